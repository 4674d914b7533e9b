"""Rounds played move by move, against the rules as they are written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError
from dicecalc.meier.notation import CALLS, Act
from dicecalc.meier.play.advice import advise
from dicecalc.meier.play.coach import own_turns
from dicecalc.meier.read import read_round
from dicecalc.meier.round import Round
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import Seat


def played(moves, lives=(3, 3, 3), **rules):
    """A shake is written with its throw: roll:41."""
    round = Round(RULEBOOK.resolve(rules), lives)
    for word in moves.split():
        move, _, throw = word.replace("-", " ").partition(":")
        round = round.play(int(move) if move.isdigit() else Act(move), int(throw or 0))
    return round


@pytest.mark.parametrize(
    ("moves", "rules", "legal"),
    [
        ("", {}, "roll roll-blind"),
        ("roll:66", {"rules": "meyer"}, "66 31 21"),
        ("roll:41 66", {}, "bluff roll roll-blind peek pass"),
        ("roll:41 66", {"rules": "meyer"}, "bluff roll"),
        ("roll:41 66 roll:21", {"rules": "meyer"}, "66 31 21 rethrow"),
        ("roll:41 66 roll:41 rethrow:32", {"rules": "meyer"}, "66"),
        ("roll:41 66 roll:41 rethrow:32", {}, "66 21"),
        ("roll:41 66 roll:41", {"rules": "maxchen"}, "21"),
        ("roll:41 21", {"rules": "maxchen"}, "bluff"),
        ("roll:41 21", {"killing_spree": True}, "bluff pay"),
        ("roll:41 55 pass 55 peek", {}, "55 66 21 roll roll-blind"),
        ("roll:41 55 peek roll:32", {}, "55 66 21 rethrow"),
        ("roll:41 55 pass 55 pass 55 pass", {}, "66 21"),
    ],
)
def test_what_may_be_done(moves, rules, legal):
    round = played(moves, **rules)
    assert [str(move).replace(" ", "-") for move in round.legal_moves()] == legal.split()
    with pytest.raises(DiceError):
        round.play(31 if "31" not in legal else 32)


@pytest.mark.parametrize(
    ("moves", "rules", "loser", "lives", "opener"),
    [
        ("roll:62 62 bluff", {}, 1, [3, 2, 3], 1),
        ("roll:63 62 pass 63 bluff", {}, 2, [3, 3, 2], 2),
        ("roll:63 62 pass 64 bluff", {}, 1, [3, 2, 3], 1),
        ("roll:41 21 pass 21 pass", {}, 2, [3, 3, 2], 2),
        ("roll:41 21 bluff", {"rules": "maxchen"}, 0, [1, 3, 3], 0),
        ("roll:41 21 pay bluff", {"killing_spree": True}, 0, [1, 2, 3], 0),
        ("roll:21 21 pay bluff", {"killing_spree": True}, 2, [3, 2, 1], 2),
        ("roll:41 21 concede", {"rules": "maxchen", "concede": True}, 1, [3, 2, 3], 1),
        ("roll:21 21 bluff", {"rules": "meyer", "concede": True}, 1, [3, 1, 3], 1),
        ("roll:41 21 pay pay", {"killing_spree": True}, None, [3, 2, 2], 0),
        ("roll:62 62 bluff", {"lives": (2, 0, 1, 1)}, 2, [2, 0, 0, 1], 3),
    ],
)
def test_who_loses_and_what_it_costs(moves, rules, loser, lives, opener):
    round = played(moves, **rules)
    assert (round.is_over, round.legal_moves()) == (True, [])
    assert (round.loser, round.next_lives, round.next_opener) == (loser, lives, opener)


@given(st.sampled_from(list(RULEBOOK.presets)), st.booleans(), st.integers(2, 5), st.randoms())
def test_a_round_never_gets_stuck(preset, spree, players, random):
    round = played("", (2,) * players, rules=preset, killing_spree=spree)
    while not round.is_over:
        round = round.play(random.choice(round.legal_moves()), random.choice(CALLS))
    assert sum(round.next_lives) < 2 * players and round.next_lives[round.next_opener]


@pytest.mark.parametrize(
    ("moves", "saw"),
    [
        ("roll:41 41 pass 41 pass 21", 41),
        ("roll:41 41 pass 41 pass 21 pay", None),
        ("roll-blind:41 41 peek 41 pass 21", None),
        ("roll-blind:41 41 peek 41 pass 21 pay", 41),
    ],
)
def test_in_a_spree_only_those_who_looked_know_the_dice(moves, saw):
    seat = Seat.to_move(played(moves, killing_spree=True), whole_game=True)
    assert seat.saw == saw
    if saw:
        assert advise(seat).mix == {Act.LIFT: 1}


@given(st.lists(st.integers(0, 2), max_size=3), st.randoms(use_true_random=True))
def test_a_seat_knows_the_dice_if_it_looked_since_the_last_shake(more_lives, random):
    round = played("", (2, 1, 2, *more_lives), killing_spree=True)
    looked = set()
    while not round.is_over:
        if not round.done:
            saw = round.under if round.turn in looked else None
            assert Seat.to_move(round, whole_game=False).saw == saw
        legal = round.legal_moves()
        move = random.choice([move for move in legal if move != Act.LIFT] or legal)
        if move in (Act.ROLL, Act.ROLL_BLIND, Act.RETHROW):
            looked = set()
        if move in (Act.ROLL, Act.PEEK):
            looked.add(round.turn)
        round = round.play(move, random.choice(CALLS))


def test_a_review_keeps_what_you_saw_after_another_has_paid():
    rules = RULEBOOK.resolve({"killing_spree": True})
    words = "41 blind, 41 peeked, 21 passed, pay, lift"
    table, endings, seen = read_round(rules, words, players=3, dice="32")
    seat, move = own_turns(table, endings, 2, seen)[-1]
    assert (seat.saw, move) == (32, Act.LIFT)
