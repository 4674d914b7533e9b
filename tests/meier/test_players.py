"""Meier's card and the simple players, in played rounds."""

import pytest
from render.test_printed_card import seats_met

from dicecalc import meier
from dicecalc.arena.play import Entrant, rounds
from dicecalc.core.errors import DiceError
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.notation import LIFT
from dicecalc.meier.play import players as meier_players
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK as MEIER

from terminal import answer, run


def test_the_card_calls_what_cannot_be_true():
    own_lie = [42, 65, "65 passed"]
    assert meier.strategy(own_lie, players=2, saw=32, player="card") == {"bluff": 1}


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("preset", ["meier", "meyer", "maxchen"])
def test_the_meier_card_is_legal_has_a_reason_and_lifts_a_lie_that_it_saw(preset, players):
    rules = MEIER.resolve({"rules": preset})
    card = meier_players.PLAYERS["card"]
    rivals = [meier_players.PLAYERS[name] for name in ("card", "bluffer", "jumper", "blind")]
    for seat in seats_met(MeierContest(rules, [1] * players), rivals, 300):
        mix = card(seat)
        assert set(mix) <= set(seat.legal_moves()) and card_turn(seat)[1]
        if seat.saw and not rules.stands(seat.last.call, seat.saw):
            assert mix == {LIFT: 1}


@pytest.mark.parametrize("line", ["maxchen", "meyer --killing-spree", "meier --concede"])
def test_the_sheet_and_the_card_say_what_21_costs(line):
    assert "21 costs its loser two lives" in " ".join(answer(f"sheet {line}")["card"]["steps"])
    for asked in ("62 21", "66 --have 21"):
        assert "21 costs its loser two lives" in run(f"{line} advise {asked} --player card").words


@pytest.mark.parametrize("preset", ["meier", "meyer"])
@pytest.mark.parametrize("name", ["bluffer", "blind", "honest"])
def test_a_table_of_repeaters_finishes_its_rounds(preset, name):
    seats = [Entrant("", meier_players.PLAYERS[name])] * 3
    played = rounds(MeierContest(MEIER.resolve({"rules": preset}), [1] * 3), seats, range(40), 77)
    assert max(len(round.calls) for round in played) < 60


def test_bots_that_never_end_a_round_are_stopped():
    seats = [Entrant("", lambda seat: {66 if seat.have else "roll": 1})] * 3
    with pytest.raises(DiceError, match="moves in a played round"):
        next(rounds(MeierContest(MEIER.resolve({"rules": "meyer"}), [1] * 3), seats, range(1), 1))


def test_advise_gives_the_cards_move_with_its_sums():
    assert "just repeats the last" in run("meyer advise 66 66 --player card").words
