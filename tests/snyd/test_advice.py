from fractions import Fraction

import pytest

from dicecalc import snyd

import oracle
from terminal import answer, exact, refusal, run

TABLE = {"hand": "1446", "others": (4, 4, 4)}
SEATED = "--hand 1446 --others 4,4,4"
BEST_FACE, BLIND = Fraction(448561, 531441), Fraction(107515, 177147)


def test_reference_answer_and_its_mix_with_a_blind_bid():
    assert snyd.at_least(7, 4, bidder="best-face", **TABLE) == BEST_FACE
    mixed = snyd.at_least(7, 4, bidder="best-face", bluff_rate=0.2, **TABLE)
    assert mixed == (4 * BEST_FACE + BLIND) / 5


@pytest.mark.parametrize("rules", [{}, {"jokers": False}, {"suites": True}], ids=str)
@pytest.mark.parametrize("named", [1, 2, 6])
@pytest.mark.parametrize("size", [1, 3, 4])
def test_best_face_moves_every_face_as_brute_force_says(size, named, rules):
    def names_it(cup):
        if named == 1 and rules.get("jokers", True):
            is_suite = oracle.worth(cup, 1, **rules) > len(cup)
            scores = {face: face == 1 if is_suite else cup.count(face) for face in oracle.DIE}
        else:
            faces = range(2 if rules.get("jokers", True) else 1, 7)
            scores = {face: oracle.worth(cup, face, **rules) for face in faces}
        best = [face for face in scores if scores[face] == max(scores.values())]
        return Fraction(named in best, len(best))

    options = {"hand": "2_", "others": [size], "bidder": "best-face", "after": (1, named)}
    for face in (1, 2, 5):
        expected = oracle.distribution([(None,) * size, (2, None)], face, names_it, **rules)
        assert {k: snyd.exactly(k, face, **options, **rules) for k in expected} == expected


def test_table_and_raises_share_the_assumption():
    table = answer(f"snyd table {SEATED} --bidder best-face --after 7x4")["bids"]
    chances = {bid["bid"]: bid["at_least"] for bid in table}
    assert exact(chances["7x4"]) == BEST_FACE
    raises = answer(f"snyd raises 7x4 {SEATED} --bidder best-face")["bids"]
    assert raises and all(bid["at_least"] == chances[bid["bid"]] for bid in raises)


def test_advice_ranks_the_challenges_and_the_best_raises():
    advice = answer(f"snyd advise 7x4 {SEATED} --exact-call --bidder best-face")
    moves = {move["move"]: exact(move["chance"]) for move in advice["moves"]}
    assert moves == snyd.advise("7x4", exact_call=True, **TABLE)
    assert list(moves.values()) == sorted(moves.values(), reverse=True)
    assert moves["bluff"] == 1 - BEST_FACE and moves["exact"] == BEST_FACE - moves["8x4"]
    assert max(moves.values()) == max(snyd.raises("7x4", bidder="best-face", **TABLE).values())
    assert "best face" in advice["assumption"]
    assert "exact" not in snyd.advise("7x4", **TABLE)


def test_the_advice_flips_just_where_it_says():
    first, then = answer(f"snyd advise 7x4 {SEATED} --bidder best-face")["by_bluff_rate"]
    rate, hair = exact(then["from"]), Fraction(1, 10**6)
    best = [
        next(iter(snyd.advise("7x4", bluff_rate=rate + step, **TABLE))) for step in (-hair, hair)
    ]
    assert best == [first["move"], then["move"]] == ["8x4", "bluff"]


def test_without_the_cups_the_bidder_is_blind_and_it_says_so():
    assert snyd.advise("7x4", hand=1446, dice=16)["bluff"] == 1 - BLIND
    assert "--others" in run("snyd advise 7x4 --hand 1446 --dice 16").out


@pytest.mark.parametrize("raising", ["any-face", "no-lower-face", "one-number"])
@pytest.mark.parametrize("last", [None, "1x2", "2x1", "16x6"])
def test_every_bid_suggested_is_legal(last, raising):
    options = {"hand": "1114", "players": 4, "rules": "perudo", "raising": raising}
    moves = snyd.advise(last, **options)
    assert moves
    assert all(
        snyd.legal(last, move, **options) for move in moves if move not in ("bluff", "exact")
    )


def test_openings_run_from_sure_to_even():
    assert list(snyd.advise(**TABLE)) == ["3x4", "5x4", "6x4", "7x4"]
    assert snyd.advise(dice=1) == {"1x6": Fraction(1, 3)}


@pytest.mark.parametrize(
    "line", ["advise 7x4 --exact-call --bluff-rate 30%", "advise", "advise 3x1 --suites"]
)
def test_advice_is_played_out_and_explained(line):
    advice = answer(f"snyd {line} {SEATED} --simulate 2e4 --seed 2 --explain")
    assert advice["simulation"]["agrees"] and advice["working"]
    first = advice["moves"][0]["move"] if "moves" in advice else "x"
    assert first in advice["simulation"]["figure"]


@pytest.mark.parametrize("command", ["odds 9x4", "table --after 9x4", "raises 9x4", "advise 9x4"])
def test_a_huge_bidder_cup_is_rolled_alone(command):
    line = f"snyd {command} --others 16,2 --bidder best-face"
    assert "--simulate" in refusal(line)
    rolled = answer(f"{line} --simulate 2000 --seed 1")
    assert rolled["simulation"]["agrees"] is None
    assert all(each["low"] <= each["estimate"] <= each["high"] for each in rolled["estimates"])


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("7x4 --dice 16 --bidder best-face", "--others"),
        ("7x4 --players 4 --bluff-rate 0.2", "--bidder best-face"),
        ("7x4 --players 4 --bidder blind --bidder-has 1", "Keep one"),
        ("table --players 4 --bidder best-face", "--history"),
        ("table --players 4 --after 7x4", "--bidder best-face"),
        ("advise --players 4 --bidder blind", "opening"),
        ("advise 7x4 --players 4 --bluff-rate 20", "20%"),
    ],
)
def test_refusals(line, hint):
    assert hint in refusal(f"snyd {line}")


def test_of_equal_moves_the_one_that_needs_no_assumption_comes_first():
    assert next(iter(snyd.advise("1x1", hand="24", others=[1]))) == "1x4"
