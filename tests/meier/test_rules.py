"""Pins each preset's moves and stakes, and the referee's words."""

import pytest

from dicecalc import meier
from dicecalc.meier.rules import RULEBOOK, Moves, Rules


@pytest.mark.parametrize(
    ("preset", "name", "second", "words", "turn"),
    [
        (
            "meier",
            "Meier",
            "",
            "meier ranking, a call may equal the last",
            Moves(True, True, True, True, 1, 1),
        ),
        (
            "meyer",
            "Meyer",
            "Lille Meyer",
            "meyer ranking, a call may equal the last",
            Moves(True, False, False, False, 6, 1),
        ),
        (
            "maxchen",
            "Mäxchen",
            "",
            "meier ranking, a call must beat the last, maxchen turns",
            Moves(False, False, True, False, 6, 2),
        ),
    ],
)
def test_the_presets(preset, name, second, words, turn):
    rules = RULEBOOK.resolve({"rules": preset})
    assert (rules.name(21), rules.name(31), rules.name(66)) == (name, second, "")
    assert (rules.describe(), rules.moves) == (words, turn)
    assert (rules.stake(66), rules.stake(21)) == (1, turn.top_stake)


def test_a_spree_doubles_only_the_top_call():
    rules = Rules(killing_spree=True)
    assert (rules.stake(66), rules.stake(21)) == (1, 2)
    assert rules.describe() == "meier ranking, a call may equal the last, killing spree"


def test_what_may_follow():
    assert meier.legal(62, 62) and meier.legal(62, 11) and not meier.legal(11, 65)
    assert not meier.legal(62, 62, must_beat=True) and not meier.legal(21, 21, must_beat=True)
    assert Rules(must_beat=True).least_after(None) == 31


def test_rules_are_frozen_and_named():
    with pytest.raises(AttributeError):
        Rules().must_beat = True
    with pytest.raises(TypeError):
        Rules(Rules().ranking)
