"""The coach's reasons follow from the figures."""

from random import Random

import pytest
from render.test_printed_card import seats_met

from dicecalc.snyd.answers.lessons import lessons
from dicecalc.snyd.notation import BLUFF, Bid
from dicecalc.snyd.play.coach import wins_now
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.snyd.seat import Seat

from terminal import answer


def last_mark(line):
    return answer(line)["moves"][-1]


def test_an_overbid_is_blamed_for_its_risk():
    moves = "8x6 9x6 5x1 11x3 12x3 12x6 bluff"
    mark = last_mark(f"perudo review {moves} --seat 6 --hand 11236 --others 5,4,4,5,5")
    assert mark["habit"] == "making the riskier bid" and "12x6 only 35%" in mark["why"]


def test_what_only_a_suite_can_supply_is_said_to_take_one():
    seat = Seat((5,), (1, 1), (Bid(3, 1),), RULEBOOK.resolve({"suites": True}))
    *_, lesson = lessons(seat, Bid(4, 3), BLUFF)
    assert "needs 3 from the 2 unseen dice, which takes a suite" in lesson.why


@pytest.mark.parametrize("options", [{"suites": True}, {"rules": "perudo"}], ids=str)
def test_a_bid_is_called_too_timid_or_too_open_only_if_it_is_safe(options):
    contest = SnydContest(RULEBOOK.resolve(options), (3, 2, 3))
    dice = Random(1)
    habits = set()
    for seat in seats_met(contest, [PLAYERS["liar"]], 25):
        moves = seat.legal_moves()[:14]
        if len(moves) < 2:
            continue
        move, better = dice.sample(moves, 2)
        own, other = wins_now(seat, move), wins_now(seat, better)
        for habit, _ in lessons(seat, move, better):
            habits.add(habit)
            if habit in ("leaving an easy raise", "giving your hand away"):
                assert own >= 0.5 and other - own < 0.08
            elif habit != "bidding the impossible":
                assert other > own
    assert {"leaving an easy raise", "making the riskier bid"} <= habits
