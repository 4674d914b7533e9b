"""Holds Meier's card to the advice on blind calls, and to what the manual says it can do."""

from functools import partial

import pytest

from dicecalc import kept, meier
from dicecalc.arena.play import Entrant, rounds
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.answers.steps import pocket
from dicecalc.meier.notation import LIFT, RETHROW, Said
from dicecalc.meier.play.advice import advise
from dicecalc.meier.play.card import by_card, card_for, turn
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import Seat

from tools.rivals import among

PRESETS = ["meier", "meyer", "maxchen"]
STAKES = [{}, {"killing_spree": True}, {"concede": True}]
NEW_SEED = 77
EVEN_AT_FOUR = 1 / 4


def table(preset, players):
    return MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * players)


def always(call):
    return partial(PLAYERS["bluffer"], call=call)


def blind_calls(rules, players):
    """A seat for each call that can follow a rethrow."""
    for before in filter(rules.rolls_after, rules.calls):
        yield Seat(rules, players, (Said(before), Said(rules.least_after(before), RETHROW)))


@pytest.mark.parametrize("players", [3, 5])
@pytest.mark.parametrize("must_beat", [False, True])
@pytest.mark.parametrize("stakes", STAKES, ids=str)
def test_meyers_card_answers_every_blind_call_as_the_equilibrium_does(stakes, must_beat, players):
    rules = RULEBOOK.resolve({"rules": "meyer", "must_beat": must_beat, **stakes})
    for seat in blind_calls(rules, players):
        assert by_card(seat) == advise(seat).mix, seat.history


@pytest.mark.parametrize("players", [3, 4, 6])
@pytest.mark.parametrize("must_beat", [False, True])
def test_meiers_card_lifts_every_blind_call_as_often_as_the_advice_does(must_beat, players):
    for seat in blind_calls(RULEBOOK.resolve({"must_beat": must_beat}), players):
        assert by_card(seat).get(LIFT, 0) == advise(seat).mix.get(LIFT, 0), seat.history


def test_between_two_meiers_advice_lifts_a_blind_call_from_62():
    seats = blind_calls(RULEBOOK.resolve({}), 2)
    first = next(seat for seat in seats if advise(seat).mix.get(LIFT, 0) > 1 / 2)
    assert first.last.call == 62


@pytest.mark.parametrize(("preset", "is_excepted"), [("meier", True), ("meyer", False)])
def test_the_pocket_card_excepts_a_blind_repeat_that_the_card_may_trust(preset, is_excepted):
    rules = RULEBOOK.resolve({"rules": preset})
    words = " ".join(map(str, pocket(rules)))
    repeat = card_for(rules).doubtful
    blind = Seat(rules, 4, (Said(repeat), Said(repeat, RETHROW)))
    assert ("and not blind" in words) == (by_card(blind) != {LIFT: 1}) == is_excepted


@pytest.mark.parametrize("players", [3, 4])
def test_a_blind_21_is_lifted_and_never_conceded(players):
    assert meier.strategy("21, 21 blind", players=players, player="card", concede=True) == {
        "bluff": 1
    }


@pytest.mark.parametrize("must_beat", [False, True])
def test_between_two_the_equilibrium_lifts_just_one_more_blind_call(must_beat):
    rules = RULEBOOK.resolve({"rules": "meyer", "must_beat": must_beat})
    seats = blind_calls(rules, 2)
    differing = [seat.last.call for seat in seats if by_card(seat) != advise(seat).mix]
    assert differing == [63 if must_beat else 64]


def test_the_card_lifts_a_blind_65_and_gives_its_odds():
    options = {"rules": "meyer", "killing_spree": True}
    assert meier.strategy([65, "65 blind"], players=5, player="card", **options) == {"bluff": 1}
    seat = Seat(RULEBOOK.resolve(options), 5, (Said(65), Said(65, RETHROW)))
    assert "true only 33% of the time" in card_turn(seat)[1]
    assert turn(seat._replace(history=(Said(65), Said(65))))[0] != LIFT


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("call", [65, 11, 66, 21])
def test_at_four_one_high_call_still_loses_over_half_an_even_share(preset, call):
    lost = among(table(preset, 4), always(call), [by_card], 600, NEW_SEED)
    assert lost.low > EVEN_AT_FOUR / 2


def test_without_its_lot_the_card_would_let_that_call_through():
    def never_by_lot(seat):
        return {turn(seat)[0]: 1}

    lost = among(table("meyer", 4), always(21), [never_by_lot], 600, NEW_SEED)
    assert lost.high < EVEN_AT_FOUR / 2


@pytest.mark.parametrize(("players", "call"), [(3, 66), (4, 21)])
def test_at_a_small_table_always_saying_one_call_beats_meyers_card(players, call):
    lost = among(table("meyer", players), always(call), [by_card], 600, NEW_SEED)
    assert lost.high < 1 / players


@pytest.mark.parametrize("rival", ["honest", "bluffer"])
@pytest.mark.parametrize(("players", "row"), [(4, "card"), (6, "card, at a table of 6")])
def test_meyers_card_loses_more_than_an_even_share_among(rival, players, row):
    _, low, _ = kept.group("meier-league", "meyer")[row][rival]
    assert low > 1 / players


@pytest.mark.parametrize("rival", ["safest", "honest", "jumper", "blind"])
def test_meiers_card_loses_under_a_fifth_among_each_simple_player(rival):
    assert among(table("meier", 4), by_card, [PLAYERS[rival]], 400, NEW_SEED).estimate < 0.2


def test_rounds_among_meiers_cards_do_not_drag():
    played = rounds(table("meier", 4), [Entrant("", by_card)] * 4, range(300), NEW_SEED)
    calls = [len(round.calls) for round in played]
    assert sum(calls) < 9 * len(calls)
    assert sorted(calls)[-15] < 25
