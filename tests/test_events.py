"""Any event: against brute force on small tables, and icepool on large ones."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecalc import DiceError, meier, snyd
from dicecalc.core.tally import Shares
from dicecalc.document import numbers

from terminal import answer, exact, refusal, run

FACES = range(1, 7)


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("snyd 8 of a kind --dice 20", "40930605258523/50779978334208"),
        ("snyd chance '7x4 and 6x6' --hand 1446 --dice 16", "295623011/725594112"),
        ("snyd chance 'seven 4s and six sixes' --hand 1446 --dice 16", "295623011/725594112"),
        ("snyd chance 2x4 --given 'cup(1, count(4)) >= 1' --hand 22356 --others 5", "131/211"),
        ("snyd five of a kind --others 3,2,1 --suites", "1249/5832"),
        ("snyd chance 'cups(suite) >= 1' --players 5 --each 4", "40969531/459165024"),
        ("snyd chance 7x4 --hand 144_ --dice 16", "1080275/1594323"),
        (
            "snyd chance 5x4 --hand 145 --others 3,2,4 --history 3x6,5x4 --bidder best-face",
            "797/972",
        ),
        ("snyd no 1s --dice 5", "3125/7776"),
        ("snyd at most three 4s --dice 4", "80/81"),
        ("snyd exactly five 4s --dice 5", "1/243"),
        ("meier 21 --throws 3", "919/5832"),
        ("meier chance 'throws(throw == meier) >= 1' --throws 3", "919/5832"),
        ("meyer chance 'throw >= 62'", "1/2"),
    ],
)
def test_published_answers_and_the_dice_agree(line, chance):
    found = answer(f"{line} --simulate 5000 --seed 1 --explain")
    assert exact(found["chance"]) == Fraction(chance) and found["simulation"]["agrees"]
    assert chance in " ".join(found["working"])


def random_event(random, cups, depth=2, inside=False):
    """In the language, and in Python over a list of hands `t` whose last is your own."""

    def number(depth):
        face, kind = random.choice(FACES), random.randrange(4 if inside else 7)
        if kind < 3 or not depth:
            words = [f"count({face})", f"showing({face})", "best"]
            code = [f"count(t, {face})", f"sum(h.count({face}) for h in t)", "best(t)"]
            return words[kind % 3], code[kind % 3]
        if kind == 3:
            (a, x), (b, y), sign = number(depth - 1), number(depth - 1), random.choice("+-*")
            return f"({a} {sign} {b})", f"({x} {sign} {y})"
        words, code = random_event(random, cups, depth - 1, inside=True)
        if kind == 4:
            return f"cups({words})", f"sum((lambda t: {code})([h]) for h in t[:{cups}])"
        cup = random.randrange(cups)
        return f"cup({cup + 1}, count({face}))", f"count([t[{cup}]], {face})"

    kind = random.randrange(5 if depth else 3)
    if kind == 0:
        quantity, face = random.randint(1, 3), random.choice(FACES)
        bid = f"{quantity}x{face}", f"count(t, {face}) >= {quantity}"
        return ("suite", "is_suite(t[0])") if inside and quantity == 3 else bid
    if kind < 3:
        (words, code), rest = (
            number(depth),
            f"{random.choice(['<', '>=', '==', '!='])} {random.randrange(4)}",
        )
        return f"{words} {rest}", f"{code} {rest}"
    (a, x), (b, y) = (random_event(random, cups, depth - 1, inside) for _ in "ab")
    joiner = random.choice(["and", "or", "and not"])
    return f"({a} {joiner} {b})", f"({x} {joiner} {y})"


@pytest.mark.parametrize("seed", range(60))
def test_random_events_agree_with_brute_force(seed):
    random = Random(seed)
    rules = random.choice([{}, {"suites": True}, {"suites": True}, {"jokers": False}])
    hand, others = random.choice(
        [
            ("", (2, 1, 1)),
            ("21_", (2, 1)),
            ("12", (3, 1)),
            ("_4", (1, 2)),
            ("__", (2, 1)),
            ("4", (1, 1, 1, 1)),
        ]
    )

    def is_suite(h):
        return sorted(h) == list(range(1, len(h) + 1))

    def count(t, face):
        wild = (face, 1) if rules.get("jokers", True) else (face,)
        suites = rules.get("suites")
        return sum(
            len(h) + 1 if suites and is_suite(h) else sum(d in wild for d in h) for h in t if h
        )

    names = {
        "count": count,
        "is_suite": is_suite,
        "best": lambda t: max(count(t, f) for f in FACES),
    }
    (event, happens), (condition, holds) = (random_event(random, len(others)) for _ in "ab")
    happens, holds = (eval(f"lambda t: {code}", names) for code in (happens, holds))
    cups = [list(product(FACES, repeat=size)) for size in others]
    own = list(product(*(FACES if die == "_" else [int(die)] for die in hand)))
    found = Counter((holds(t), happens(t)) for t in product(*cups, own))
    table = {"hand": hand or None, "others": others} | rules
    assert snyd.chance(event, **table) == Fraction(
        found[True, True] + found[False, True], found.total()
    )
    if kept := found[True, True] + found[True, False]:
        assert snyd.chance(event, condition, **table) == Fraction(found[True, True], kept)
    else:
        with pytest.raises(DiceError, match="never be true"):
            snyd.chance(event, condition, **table)


@pytest.mark.parametrize(
    "table", [{"suites": True}, {"history": "2x4 3x4 4x4", "bidder": "best-face"}]
)
def test_equal_cups_are_alike_whatever_their_number(table):
    first, *rest = (
        snyd.chance(f"cup({n}, count(4))", hand="__", others=(2, 2, 2), **table) for n in (1, 2, 3)
    )
    assert len(first) > 1 and rest == [first, first]


def test_icepool_agrees_on_large_tables():
    die = icepool.Die([(face in (1, 4), face in (1, 6)) for face in FACES]).map(
        icepool.Vector, star=False
    )
    spread = (24 @ die.map(lambda v: icepool.Vector(map(int, v)), star=False)).map(
        lambda v: v[0] - v[1], star=False
    )
    assert snyd.chance("count(4) - count(6)", dice=24) == {n: spread.probability(n) for n in spread}
    best = icepool.d6.pool(30).largest_count()
    assert snyd.chance("best", dice=30, jokers=False) == {n: best.probability(n) for n in best}


@pytest.mark.parametrize(
    "assumed", [{}, {"bidder": "best-face", "bluff_rate": 0.2}, {"bidder_has": 1}]
)
def test_a_bid_as_an_event_is_the_bid(assumed):
    table = {"hand": "14_", "others": (3, 2, 2), "history": "2x4 3x5", "suites": True} | assumed
    assert snyd.chance("5x5", **table) == snyd.at_least(5, 5, **table)


def test_meier_events_agree_with_brute_force():
    calls = meier.calls(rules="meyer")
    ranks = [calls.index(10 * max(dice) + min(dice)) for dice in product(FACES, repeat=2)]
    kept = [two for two in product(ranks, repeat=2) if any(calls[r] % 11 == 0 for r in two)]
    found = Counter(sum(calls.index(61) < rank <= calls.index(33) for rank in two) for two in kept)
    spread = meier.chance("throws(61 < throw <= 33)", "throws(pair) > 0", throws=2, rules="meyer")
    assert spread == {n: Fraction(found[n], len(kept)) for n in found}
    assert [row["value"] for row in answer("meyer chance throw")["values"]] == list(map(str, calls))


def test_a_spread_has_its_mean_its_bars_and_its_chart():
    line = "snyd chance 'count(4)' --hand 1446 --dice 16"
    found = answer(f"{line} --simulate 5000 --seed 1")
    assert exact(found["mean"]) == 7 == exact(answer("snyd 7x4 --hand 1446 --dice 16")["mean"])
    assert [exact(row["at_least"]) for row in found["values"] if row["value"] == 7] == [
        Fraction(107515, 177147)
    ]
    assert "####" in run(line).out and "the count of 4s with jokers" in run(line).words
    assert run(f"{line} -o spread.svg --title 'A $x$ <b>'").code == 0
    assert "A $x$ &lt;b&gt;" in Path("spread.svg").read_text()


def test_the_patterns_of_one_cup():
    found = answer("snyd hands --each 5 --simulate 5000 --seed 1")
    rows = {row["pattern"]: row for row in found["patterns"]}
    assert exact(rows["five alike"]["with_jokers"]) == Fraction(13, 648)
    assert exact(rows["a full house"]["as_they_lie"]) == Fraction(25, 648)
    assert sum(exact(row["with_jokers"]) for row in list(rows.values())[:-3]) == 1
    suite = answer("snyd hands --each 4 --players 5")["patterns"][-3]
    assert exact(suite["anyone_as_they_lie"]) == Fraction(40969531, 459165024)


def test_check_draws_curves_and_grids_and_knows_events():
    assert answer("check 'snyd.chance(showing(1) == 0, dice=n) == (5/6)^n' --for n=1..9")["holds"]
    spread = 'snyd.chance("showing(4)", given="True", dice=5)'
    quoted = f"check '{spread}[k] == comb(5, k) * 5^(5-k) / 6^5'"
    assert answer(f"{quoted} --for k=0..5")["holds"]
    line = "check 'snyd.chance(best >= k, dice=n)' --for n=4..6"
    assert "n / k" in run(f"{line} --for k=2..4").out
    for ranges in ("--for k=2..4", ""):
        assert (
            run(f"{line.replace('k,', '3,') if not ranges else line} {ranges} -o c.svg").code == 0
        )
    assert "one or two ranges" in refusal("check 1+1 -o c.svg")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("snyd 0x1 --dice 5", "no 1s"),
        ("snyd chance 2x4 --given 9x4 --dice 5", "never be true"),
        ("snyd chance 2x4 --given 'count(4)' --dice 5", "true or false"),
        ("snyd chance 2x4 --given 'showing(1) == 9' --dice 9 --simulate 100", "too rare"),
        ("snyd chance 'cup(1, 2x4)' --dice 5", "--others"),
        ("snyd chance 'cup(3, 2x4)' --others 2,2", "no cup 3"),
        ("snyd chance 'cups(cups(suite) > 0)' --others 2,2", "no cups in it"),
        ("snyd chance suite --others 2,2", "Whose suite"),
        ("snyd chance 'count(7)' --dice 5", "no 7"),
        ("snyd chance 'count(3 == 1)' --dice 5", "whole number"),
        ("snyd chance 'cup(2 > 1, 2x4)' --others 2,2", "whole number"),
        ("snyd chance 'cont(4)' --dice 5", "count(4)"),
        ("snyd chance '1 / count(4)' --dice 5", "divides by zero"),
        ("snyd chance 'best >= 200' --dice 500", "--simulate"),
        ("meier chance pair --throws 2", "Which throw"),
        ("meier chance 'throw > 67'", "no 7"),
        *(
            (line.format(event), "names no dice")
            for line in ("snyd chance '{}' --dice 5", "meier chance '{}'")
            for event in ("3 + 4", "7-4", "1 < 2", "true", "max(1, 2)", "7")
        ),
        ("meier chance 'throws(1 < 2)'", "names no dice"),
        ("snyd chance 4×7 --dice 9", "Did you mean 7x4"),
        ("meier chance 67", "no 7"),
        ("meier 62 --title x", "for a chart"),
    ],
)
def test_what_cannot_be_is_refused_with_its_reason(line, reason):
    assert reason in refusal(line)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((f"snyd chance '{bid}' --dice 16", "snyd 7x4 --dice 16") for bid in ("7×4", "7 x 4")),
        ("snyd chance '(2*4)and not 2 × 6' --dice 4", "snyd chance '2x4 and not 2x6' --dice 4"),
        (
            "snyd chance 2x4 --given 'cup(1, 1×4)' --others 5",
            "snyd chance 2x4 --given 1x4 --dice 5",
        ),
        ("snyd chance 'count(2×2) >= 2×3' --dice 9", "snyd 6x4 --dice 9"),
        ("meier chance 62", "meier 62"),
        ("meyer chance 'lille meyer'", "meyer 31"),
        ("meier chance mia --throws 3", "meier 21 --throws 3"),
        ("meier chance 'throws(62) > 0' --throws 3", "meier 62 --throws 3"),
        ("meier chance pair --given 62", "meier chance pair --given 'throw >= 62'"),
    ],
)
def test_a_bid_or_a_call_is_an_event_in_any_spelling(typed, meant):
    found = answer(meant)
    assert answer(typed)["chance"] == found["chance" if "chance" in found else "at_least"]


def test_a_long_spread_reduces_only_the_fractions_that_it_shows(monkeypatch):
    read, reduce = [], Shares.__getitem__
    monkeypatch.setattr(Shares, "__getitem__", lambda *both: read.append(1) or reduce(*both))
    assert "On average 500; the likeliest is 500" in run("snyd chance count(4) --dice 1500").out
    assert 0 < len(read) < 300


@given(st.integers(0, 10**6), st.integers(1, 10**6), *[st.integers(0, 900)] * 4)
def test_long_fractions_are_reduced_and_written_exactly(top, bottom, a, b, c, d):
    top, bottom = top * 2**a * 15**b, bottom * 6**c * 5**d
    assert Shares({0: top}, bottom)[0] == Fraction(top, bottom)
    assert numbers.digits(top - bottom) == str(top - bottom)


def test_large_whole_numbers_stay_exact():
    found = snyd.chance("count(4) * 2000000000 * 2000000000 + 2000000000 + 2000000000", dice=1)
    assert found == {4 * 10**9: Fraction(2, 3), 4 * 10**18 + 4 * 10**9: Fraction(1, 3)}


def test_a_case_that_is_ruled_out_cannot_divide_by_zero():
    assert snyd.chance("1x4 and 1 / count(4) == 1", dice=1) == Fraction(1, 3)
    assert snyd.chance("1 / count(4)", "1x4", dice=1) == {1: 1}


def test_past_the_limit_the_dice_answer_alone():
    found = answer("snyd chance 'best >= 150' --dice 500 --simulate 500 --seed 1")
    assert found["chance"] is None and found["simulation"]["low"] > 0.9


PIECES = "count( showing( cup(1, cups( throws( max( ( ) ) best suite pair throw 2x4 4 0 62 "
PIECES += "1/2 50% , == > + - * / ** % and or not no 1s 'x' None [0] of a kind"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join) | st.text(max_size=12))
def test_any_text_ends_in_an_answer_or_a_clean_error(text):
    for ask in (lambda: snyd.chance(text, others=(2, 1), suites=True), lambda: meier.chance(text)):
        with suppress(DiceError):
            found = ask()
            assert sum(found.values()) == 1 if isinstance(found, dict) else 0 <= found <= 1
