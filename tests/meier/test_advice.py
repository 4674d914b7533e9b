from fractions import Fraction
from itertools import product

import pytest

from dicecalc import meier
from dicecalc.meier.play import what_if
from dicecalc.meier.rules import Rules

from terminal import answer, exact, refusal, run

THROWS = [int("".join(sorted(dice, reverse=True))) for dice in product("123456", repeat=2)]


def test_reference_answers():
    assert meier.is_true(62, after=62) == Fraction(1, 11)
    assert meier.is_true(62, blind=True) == Fraction(4, 9)
    assert meier.is_true(62, after=62, bluff_rate="1/2") == (Fraction(1, 11) + Fraction(4, 9)) / 2
    assert meier.break_even([6, 6]) == Fraction(3, 4)


@pytest.mark.parametrize("preset", ["meier", "meyer", "maxchen"])
def test_every_call_after_every_call_against_brute_force(preset):
    order = meier.calls(rules=preset)
    for last in range(len(order)):
        need = last + (preset == "maxchen")
        for said in range(need, len(order)):
            ranks = [rank for rank in map(order.index, THROWS) if max(rank, need) == said]
            true = Fraction(sum(rank >= said for rank in ranks), len(ranks))
            assert meier.is_true(order[said], after=order[last], rules=preset) == true


@pytest.mark.parametrize(("preset", "lift_from"), [("meier", 64), ("meyer", 65)])
def test_where_lifting_a_blind_call_starts_to_pay(preset, lift_from):
    order = meier.calls(rules=preset)
    lifts = [c for c in order if next(iter(meier.advise(c, blind=True, rules=preset))) == "bluff"]
    assert lifts == list(order[order.index(lift_from) :])


def test_each_preset_has_its_own_moves():
    assert meier.advise(62, after=62) == {
        "bluff": Fraction(10, 11),
        "rethrow": Fraction(56, 81),
        "roll": Fraction(4, 9),
        "pass": Fraction(1, 11),
    }
    assert set(meier.advise(62, rules="meyer")) == {"bluff", "roll", "rethrow"}
    assert meier.advise(62, rules="maxchen") == {"roll": Fraction(7, 18), "bluff": 0}
    assert set(meier.advise(21, rules="maxchen")) == {"bluff"}
    assert meier.advise(62, blind=True, must_beat=True)["pass"] == Fraction(7, 18)
    assert meier.advise(21, lives=(1, 1)) == {"bluff": 0, "roll": 0}


def test_a_jump_is_always_true_and_lifting_pays_from_a_bluff_rate():
    found = answer("meyer advise 66 --after 62 --bluff-rate 0")
    assert (exact(found["true"]), exact(found["true_if_blind"])) == (1, Fraction(5, 36))
    there = meier.advise(66, after=62, rules="meyer", bluff_rate=exact(found["lift_from"]))
    assert there["bluff"] == there["rethrow"]
    assert "would lie with 62" in run("meyer advise 66 --after 62 --bluff-rate 0").words
    assert answer("meyer advise 43 --after 41 --bluff-rate 0")["lift_from"] is None


def test_with_your_own_throw():
    assert meier.advise(62, have=54) == {"rethrow": Fraction(4, 9), "62": 0}
    assert meier.advise(62, have="par 3") == {"33": 1, "rethrow": Fraction(4, 9)}
    assert meier.advise(62, have=62, rules="maxchen") == {"63": 0}


def test_a_spree_with_three_shows_both_things_that_the_next_player_may_do():
    def wins(*lives):
        return meier.game_chances(lives)[0]

    true = Fraction(1, 18)
    assert meier.advise(21, blind=True, killing_spree=True, lives=(3, 4, 5)) == {
        "bluff": true * wins(1, 4, 5) + (1 - true) * wins(3, 2, 5),
        "pay, next challenges": true * wins(2, 4, 3) + (1 - true) * wins(2, 2, 5),
        "pay, next pays": wins(2, 4, 4),
    }


@pytest.mark.parametrize("next_player", ["pays", "challenges"])
def test_at_the_break_even_chance_the_choice_is_even(next_player):
    lives = (3, 4, 3)
    true = meier.break_even(lives, next_player)
    rate = (1 - true) / (1 - Fraction(1, 18))
    moves = meier.advise(21, killing_spree=True, lives=lives, bluff_rate=rate)
    assert moves["bluff"] == moves[f"pay, next {next_player}"]


def test_a_spree_on_the_last_life_and_without_lives():
    assert meier.break_even([1, 5]) == 1
    found = answer("meyer advise 21 --killing-spree --bluff-rate 0")
    assert [move["move"] for move in found["moves"]] == ["pay", "bluff"]
    assert [exact(point["chance"]) for point in found["break_even"]] == [Fraction(1, 2)]


@pytest.mark.parametrize(
    "line",
    [
        "meier advise 65 --after 6 2 --bluff-rate 0.3",
        "maxchen advise 66 --after 55 --lives 2,2,1",
        "maxchen advise 21",
        "meyer advise 62 --have par 6 --lives 1,1",
        "meyer advise meyer --blind --killing-spree --lives 1,2,1,3",
    ],
)
def test_advice_is_played_out_and_explained(line):
    for what_if_option in ("", "" if "blind" in line or "rate" in line else "--bluff-rate 0"):
        found = answer(f"{line} {what_if_option} --simulate 2e4 --seed 2 --explain")
        assert found["simulation"]["agrees"] and found["working"]


def test_too_many_lives_to_count_are_rolled():
    line = f"meyer advise 21 --killing-spree --lives {'6,' * 14}"
    assert "--simulate" in refusal(line)
    moves = answer(f"{line} --simulate 500 --seed 1")["moves"]
    assert all(
        move["wins_game"] is None and move["wins_game_simulation"]["high"] > 0 for move in moves
    )


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("meier advise 54 --after 62", "cannot follow"),
        ("maxchen advise 62 --after 62", "must beat"),
        ("meier advise 62 --blind --bluff-rate 0.1", "not both"),
        ("maxchen advise 21 --have 66", "Leave --have out"),
        ("meier advise 62 --lives 3", "two players"),
    ],
)
def test_refusals(line, hint):
    assert hint in refusal(line)


def test_with_lives_the_move_that_wins_more_games_comes_first():
    first, second = answer("maxchen advise 66 --after 65 --lives 2,6 --bluff-rate 0")["moves"]
    assert (first["move"], second["move"]) == ("bluff", "roll")
    assert exact(first["wins_game"]) > exact(second["wins_game"])
    assert (
        "paying is no better"
        in run("meyer advise 21 --after 31 --killing-spree --lives 1,6 --bluff-rate 0").out
    )


def test_lifting_must_beat_trusting_and_not_just_tie():
    assert what_if.lift_from(Rules(), "roll") == 62  # 61 is an even bet either way
    assert what_if.lift_from(Rules(), "a move that nobody has") == 32


@pytest.mark.parametrize(
    ("challenge", "even"), [((3, 1), "1/2"), ((3, 2), 1), ((3, 3), 1), ((2, 2), 0), ((1, 0), 0)]
)
def test_break_even_against_a_sure_two(challenge, even):
    stakes = [what_if.Stakes(*map(Fraction, each)) for each in (challenge, (2, 2))]
    assert what_if.break_even(*stakes) == Fraction(even)
