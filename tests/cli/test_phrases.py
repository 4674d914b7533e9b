"""A short phrase is answered with every word used. Anything else is refused, with examples."""

import operator
import re
import shlex
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import meier
from dicecalc.core.words import ENGLISH, FRENCH

from terminal import answer, exact, refusal, run

WAYS = {
    "at least {}": operator.ge,
    "at most {}": operator.le,
    "exactly {}": operator.eq,
    "more than {}": operator.gt,
    "fewer than {}": operator.lt,
    "better than {}": operator.gt,
    "worse than {}": operator.lt,
    "beat {}": operator.gt,
    "{} or more": operator.ge,
    "{} or fewer": operator.le,
    "{} or better": operator.ge,
    "{} or worse": operator.le,
}
FOUR_DICE = list(product(range(1, 7), repeat=4))
RANKS = [meier.position(f"{a}{b}") for a, b in product("123456", repeat=2)]
PAIRS = [meier.position(11 * face) for face in range(1, 7)]
# Each thing, and for every roll how it compares: below, equal or above.
THINGS = {
    "snyd {} --dice 4": {
        "two 4s": [roll.count(4) + roll.count(1) - 2 for roll in FOUR_DICE],
        "3 of a kind": [max(r.count(f) for f in range(2, 7)) + r.count(1) - 3 for r in FOUR_DICE],
    },
    "meier {}": {
        "62": [rank - meier.position(62) for rank in RANKS],
        "a pair": [0 if rank in PAIRS else rank - PAIRS[0] for rank in RANKS],
    },
}


@pytest.mark.parametrize("no", ["", "no ", "not "])
@pytest.mark.parametrize(("line", "thing"), [(k, thing) for k in THINGS for thing in THINGS[k]])
def test_every_phrase_against_brute_force(line, thing, no):
    rolls = THINGS[line][thing]
    for way, compare in WAYS.items():
        found = answer(line.format(no + way.format(thing)))
        hits = sum(compare(roll, 0) != bool(no) for roll in rolls)
        assert exact(found["chance"]) == Fraction(hits, len(rolls)), way
        assert "at_least" not in found


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("meier pair", "1/6"),
        ("meier no pair", "5/6"),
        ("meier two of a kind", "1/6"),
        ("meier no 6s", "25/36"),
        ("meier a six --throws 2", "671/1296"),
        ("meier beat two 6s", "1/18"),
        ("meier chance 'two 6s or throw == 21'", "1/12"),
        ("snyd over one 4 --dice 2", "1/9"),
        ("meier pair --throws 2", "11/36"),
        ("meier chance 'throw>54'", "1/2"),
        ("maxchen chance beat 54", "1/2"),
        ("meier chance 'pair or no better than 31'", "2/9"),
        ("meier chance 'throw == 21 or throw == 31'", "1/9"),
        ("meiern 62", "4/9"),
        ("snyd chance 'sum <= 5' --dice 5", "1/7776"),
        ("snyd chance '2x4 | 1x4' --dice 2", "5/9"),
        ("snyd chance '2x4 & 1x5' --dice 2", "1/12"),
        ("snyd chance 'one 4 or fewer and not two 5s' --dice 2", "29/36"),
        ("snyd chance 'count(4s) = 2' --dice 2", "1/9"),
        ("meier chance 'throws(throw = 21) >= 1' --throws 2", "35/324"),
        ("cacho 2x4 --dice 2", "1/9"),
        ("perudo dos trenes --dice 2", "1/9"),
        ("perudo quatre pacos --dice 4", "1/1296"),
        ("snyd 3个6 --dice 3", "1/27"),
    ],
)
def test_it_has_its_chance(line, chance):
    found = answer(line)
    assert found.get("chance", found.get("at_least"))["fraction"] == chance


THROWS = list(product(range(1, 7), repeat=2))
COUNTING = {way: is_so for way, is_so in WAYS.items() if not re.search("better|worse|beat", way)}
COUNTING |= {"{}": operator.ge, "over {}": operator.gt, "under {}": operator.lt}


@pytest.mark.parametrize("no", ["", "not "])
@pytest.mark.parametrize(
    ("thing", "quantity", "count"),
    [
        ("two 6s", 2, lambda throw: throw.count(6)),
        ("2x1", 2, lambda throw: throw.count(1)),
        ("one six", 1, lambda throw: throw.count(6)),
        ("three fours", 3, lambda throw: throw.count(4)),
        ("2 of a kind", 2, lambda throw: throw.count(throw[0])),
    ],
)
def test_a_count_of_meiers_dice_is_no_rank(thing, quantity, count, no):
    for way, compare in COUNTING.items():
        found = answer(f"meier {no}{way.format(thing)}")
        hits = sum(compare(count(throw), quantity) != bool(no) for throw in THROWS)
        assert exact(found["chance"]) == Fraction(hits, 36), way


@pytest.mark.parametrize("words", ["at least 1 6", "better than one six", "beat a 6"])
def test_what_may_be_a_call_or_a_count_is_refused(words):
    assert "the call 61, or a count of 6s" in refusal(f"meier {words}")


@pytest.mark.parametrize("game", ["snyd", "meier"])
def test_no_first_word_is_taken_for_a_mistyped_command(game):
    openings = "over above under below beat beats just exactly more fewer less no not at"
    for word in [*openings.split(), *ENGLISH, *FRENCH, "tres", "seis", "fire", "seks", "par"]:
        assert "no command" not in run(f"{game} {word} four 4s").err
    assert "Did you mean 'solve'" in refusal(f"{game} slove")


@pytest.mark.parametrize(
    ("words", "bid"),
    [
        ("3 cinq", "3x5"),
        ("trois cinq", "3x5"),
        ("3 cinqs", "3x5"),
        ("5 six", "5x6"),
        ("3 six's", "3x6"),
        ("three five’s", "3x5"),
        ("2 ace's", "2x1"),
        ("2 seks'ere", "2x6"),
    ],
)
def test_a_face_may_be_a_number_in_words(words, bid):
    assert answer(f'snyd "{words}" --dice 9')["bid"] == bid


@pytest.mark.parametrize("word", ["suite", "trappe", "staircase", "Straße"])
def test_a_pattern_is_pointed_to_its_command(word):
    assert "dicecalc snyd hands" in refusal(f"snyd {word} --dice 4")


def test_the_reference_answer():
    for words in ("no more than five 4s", "five 4s or fewer"):
        assert f"{words.capitalize()} happens 54.7%" in run(f"snyd {words} --dice 16").words


@pytest.mark.parametrize(
    "line",
    [
        "meier should i lift 65 blind",
        "meier advise should i lift 65",
        "meyer does 11 beat 65",
        "meier chance of 21",
        "meier at least 62 or worse",
        "snyd seven 4s with five players",
        "perudo no more than about five 4s --dice 16",
    ],
)
def test_other_words_get_the_cause_and_five_questions_that_run(line):
    said = refusal(line)
    commands = [shlex.split(each) for each in re.findall(r"(?m)^  dicecalc (.*)", said)]
    assert said.startswith("Can't read") or "^" in said
    assert len(commands) == 5 and {words[0] for words in commands} == {line.split()[0]}
    assert all(run(words).code == 0 for words in commands)


@pytest.mark.parametrize(
    "event", ["throw == 21 or 31", "21 or 31", "31 or 21", "31 or throw == 21", "sum == 7 or 11"]
)
def test_a_call_that_leans_on_the_comparison_before_it_is_refused(event):
    assert "true or false" in refusal(f"meier chance '{event}'")


@pytest.mark.parametrize(
    "line",
    [
        "snyd 7x6 --have 2 --dice 15",
        "snyd 2x6 --have 1 --dice 3",
        "snyd 7x6 --have 2",
        "snyd 7x6 --have 2 --dice 15 --suites",
        "snyd 7x6 --have 6 --dice 15",
        "snyd 3x6 --hand 1446 --dice 7 --suites",
        "snyd 7x6",
        "snyd 7x6 --suites",
        "snyd 7x6 --hand 1446 --bidder best-face",
        "snyd 7x6 --hand 1446 --dice 16 --bidder-has 2",
        "meier 62 --seed 1",
        "meier game --players 3 --title Ours",
    ],
)
def test_every_flag_that_a_refusal_offers_works(line):
    said = refusal(line)
    hints = re.findall(r"--[a-z]+ \d[\d,e]*(?: -o chart.png)?(?<!,)", said)
    assert hints and all(run(f"{line} {hint}").code == 0 for hint in hints)


def test_a_negation_that_could_mean_two_things_is_asked_about():
    assert "'not exactly 62', or 'worse than 62'" in refusal("meier not 62")
    assert answer(f"meier {refusal('meier no pair --throws 2').split(': ')[1]}")["throws"] == 2


def test_meier_says_lift():
    assert "lift" in run("maxchen advise 21 --players 3").words


WORDS = ["62", "five", "4s", "no", "not", "beat", "or", "more", "than", "pair", "at", "most"]


@given(st.sampled_from(["meier", "snyd"]), st.lists(st.sampled_from(WORDS), min_size=1, max_size=5))
def test_any_words_are_answered_or_refused(game, words):
    assert run([game, "odds", *words, *["--dice", "9"] * (game == "snyd")]).code in (0, 2)


def test_a_stray_comma_is_no_bid_to_advise_on():
    table = "--hand 14 --players 3"
    answer = run(f"snyd advise , {table}")
    assert answer.code == 0
    assert answer.out == run(f"snyd advise {table}").out
