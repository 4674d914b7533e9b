from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecalc import DiceError, meier
from dicecalc.meier.notation import read_call, read_ranking

from terminal import answer, exact, refusal, run

MEIER = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, 21)
MEYER = (*MEIER[1:-1], 31, 21)
THROWS = [int("".join(sorted(dice, reverse=True))) for dice in product("123456", repeat=2)]


def test_the_presets_rankings():
    assert meier.calls() == meier.calls(rules="Mäxchen") == MEIER
    assert meier.calls(rules="meyer") == meier.calls(ranking="meyer") == MEYER


def test_reference_answers():
    assert (meier.at_least(62), meier.better(62)) == (Fraction(4, 9), Fraction(7, 18))
    assert meier.at_least(61) == meier.at_least(62, rules="meyer") == Fraction(1, 2)
    assert meier.with_rethrow(62) == Fraction(56, 81)
    assert meier.exactly(21) == 2 * meier.exactly(66) == Fraction(1, 18)
    assert meier.position(62) == meier.position(63, rules="meyer") == 11


@settings(max_examples=30)
@given(st.permutations(MEIER), st.sampled_from(MEIER))
def test_any_ranking_agrees_with_brute_force(high_to_low, call):
    good = high_to_low[: high_to_low.index(call) + 1]
    if high_to_low[-1] == 21:
        high_to_low = ">".join(map(str, high_to_low))
    hits = sum(throw in good for throw in THROWS)
    made = sum(first in good or second in good for first, second in product(THROWS, repeat=2))
    assert meier.at_least(call, ranking=high_to_low) == Fraction(hits, 36)
    assert meier.exactly(call, ranking=high_to_low) == Fraction(THROWS.count(call), 36)
    assert meier.better(call, ranking=high_to_low) == Fraction(hits - THROWS.count(call), 36)
    assert meier.with_rethrow(call, ranking=high_to_low) == Fraction(made, 36**2)


@given(st.permutations(MEIER) | st.sampled_from([MEIER[::-1], MEYER[::-1]]))
def test_rankings_and_calls_print_and_parse_back(calls):
    ranking = read_ranking(calls)
    assert read_ranking(str(ranking)) == ranking
    assert [read_call(str(call)) for call in calls] == list(calls)


@pytest.mark.parametrize(
    ("call", "spellings"),
    [
        ("62", ["62", "6 2", "6-2", "6+2", "26", "⚅⚁", "⚅ ⚁", "six two", "6,2"]),
        ("66", ["par 6", "Pair of 6s", "double 6", "DOUBLE SIX", "par seksere"]),
        ("21", ["21", "12", "meier", "Meyer", "MIA", "mäxchen"]),
        ("31", ["lille meyer", "Lille Meyer"]),
    ],
)
def test_spellings_as_one_argument_or_several(call, spellings):
    for typed in spellings:
        assert answer(f"meyer {typed}")["call"] == answer(f"meyer odds '{typed}'")["call"] == call


def test_two_sixes_is_a_call_where_only_a_call_can_stand():
    assert read_call("two sixes") == 66
    assert answer("meyer legal 65 two sixes")["legal"]


@pytest.mark.parametrize("typed", ["", "6", "67", "621", "six twos", "par 7", "60", 0, 6.2])
def test_what_is_not_a_call(typed):
    with pytest.raises(DiceError):
        read_call(typed)


def test_refusals_name_the_fix():
    assert "--ranking meyer" in refusal("meier lille meyer")
    assert "lacks 66" in refusal("meier 62 --ranking 21,31")
    assert "repeats 21" in refusal(f"meier 62 --ranking 21,{','.join(map(str, MEIER))}")
    assert "'meyer'" in refusal("meier 62 --ranking meyr")


@pytest.mark.parametrize(("game", "middles"), [("meier", ("62", "61")), ("meyer", ("63", "62"))])
def test_ranks_marks_both_middles(game, middles):
    ranks = answer(f"{game} ranks")
    assert (ranks["middle_by_position"], ranks["middle_by_chance"]) == middles
    assert sum(exact(call["exactly"]) for call in ranks["calls"]) == 1
    assert tuple(int(call["call"]) for call in ranks["calls"]) == meier.calls(rules=game)
    text = run(f"{game} ranks").out
    assert f"{middles[0]} is halfway" in text and f"{middles[1]} is the highest even" in text


def test_odds_come_in_36ths_and_as_a_bet():
    assert "44.4% 16/36 5 to 4 against" in run("meier 62").words


def test_must_beat_says_what_it_takes_to_follow():
    assert "63 or better is 38.9% (7/18)" in run("meier 62 --must-beat").words
    assert "Nothing beats 21" in run("meier 21 --rules maxchen").words
