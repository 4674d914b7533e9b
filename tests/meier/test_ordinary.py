"""The advice for an ordinary table, and what is said where there is no belief."""

import re
from collections import Counter
from itertools import product
from random import Random
from statistics import fmean

import numpy as np
import pytest

from dicecalc import kept, meier
from dicecalc.meier.answers.coach import MeierTutor, mark
from dicecalc.meier.answers.solved import share
from dicecalc.meier.notation import LIFT, PEEK, ROLL, Said, read_history
from dicecalc.meier.play import ordinary
from dicecalc.meier.play.advice import advise
from dicecalc.meier.play.card import by_card
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.standing import InEquilibrium
from dicecalc.solve.unshaken.value import ROUNDS, lost_from

from terminal import answer, run
from tools.rivals import MEIER_PLAYERS, among

SIZES = range(3, 9)
HOUSE_RULES = [
    {},
    {"killing_spree": True},
    {"concede": True},
    {"must_beat": True},
    {"must_beat": True, "repeat_unshaken": True},
    {"ranking": "meyer"},
]


def seat_after(calls, players=4, rules=None, **dice):
    return Seat(rules or Rules(), players, tuple(read_history(calls)), **dice)


def league(player, players):
    name = player + f", at a table of {players}" * (players != 4)
    return kept.group("meier-league", "meier")[name]


def mean(row):
    return fmean(lost for lost, *_ in row.values())


@pytest.mark.parametrize("players", SIZES)
def test_over_the_eight_rivals_it_loses_less_than_the_card(players):
    assert mean(league("advice", players)) < mean(league("card", players))
    assert players != 4 or mean(league("advice", players)) < 0.13


@pytest.mark.parametrize("players", SIZES)
def test_among_the_card_it_loses_under_an_even_share(players):
    lost, *_ = league("advice", players)["card"]
    assert lost < 1 / players


@pytest.mark.parametrize("players", range(3, 7))
def test_among_bluffers_it_does_no_worse_than_the_card(players):
    assert league("advice", players)["bluffer"][0] <= league("card", players)["bluffer"][0]


@pytest.mark.parametrize("players", [7, 8])
def test_among_bluffers_at_a_large_table_it_is_level_with_the_card(players):
    lost, *_ = league("advice", players)["bluffer"]
    _, low, high = league("card", players)["bluffer"]
    assert low < lost < high


@pytest.mark.parametrize("players", SIZES)
def test_always_saying_one_call_among_it_loses_85_percent_of_an_even_share(players):
    lost, *_ = kept.group("meier-league", "studied")[str(players)]["bluffer"]
    assert lost >= 0.85 / players


def test_played_now_it_loses_under_an_even_share_among_the_card():
    contest = MeierContest(Rules(), [1] * 4)
    assert among(contest, MEIER_PLAYERS["advice"], [by_card], 400, seed=77).high < 1 / 4


def test_the_belief_after_62_65_by_hand():
    # Of 36 throws, 20 are under 62. Eleven calls are 62 or higher, and 10 throws make 65.
    stray = ordinary.STRAY / 11
    lies = 20 * (1 - ordinary.STRAY) * ordinary.LYING / 11
    truths = 2 * (1 - ordinary.STRAY)
    true = (truths + 10 * stray) / (truths + lies + 36 * stray)
    found = answer("meier advise 62 65 --players 4")
    lift = next(row for row in found["play"] if row["move"] == "bluff")
    assert found["true"]["value"] == pytest.approx(true) == lift["loses"]


def test_an_opening_52_is_told_no_lie():
    assert meier.strategy(have=52, players=4) == {"52": 1}


@pytest.mark.parametrize("passed", ["passed", "unshaken", "passed unseen"])
def test_a_blind_21_that_nobody_saw_is_true_one_time_in_18(passed):
    line = f'meier advise "21 blind, 21 {passed}, 21 {passed}" --players 4'
    assert answer(line)["true"]["value"] == pytest.approx(1 / 18)
    assert "Nobody has seen these dice" in run(line).words


@pytest.mark.parametrize("players", [2, 4])
def test_only_a_peek_tells_you_anything(players):
    assert advise(seat_after("64 blind, 64 passed", players)).true == pytest.approx(12 / 36)
    assert advise(seat_after("64 blind, 64 peeked", players)).true > 0.4
    assert meier.strategy("55 blind, 55 passed", players=players) == {"bluff": 1}


def test_an_unseen_pass_leaves_the_belief_as_it_was():
    assert advise(seat_after("54, 65, 65 passed")).true == advise(seat_after("54, 65")).true


def test_whoever_passed_unseen_is_not_taken_to_know_the_dice():
    unseen = seat_after("11 blind, 11 passed, 11 passed", 3, peek=41)
    seen = seat_after("11 blind, 11 peeked, 11 peeked", 3, peek=41)
    assert advise(unseen).caught[22] < 0.5 and advise(seen).caught[22] == 1


def test_the_review_knows_what_a_pass_tells():
    line = "meier review '55 blind, 55 passed, lift' --seat 3 --players 4"
    (move,) = answer(line)["moves"]
    assert move["advised"] and move["loses"] == pytest.approx(4 / 36)


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_played_through_the_referee_the_table_loses_as_valued(options):
    rules = RULEBOOK.resolve(options)
    table = ordinary.ordinary(rules, 3).table
    graph = table.graph
    contest = MeierContest(rules, [9] * 3)
    dice = Random(1)
    lost = Counter()
    for _ in range(trials := 1200):
        round = contest.deal(contest.start, 0, dice)
        while not round.is_over:
            mix = InEquilibrium(contest.view(round), table).mix()
            round = contest.play(round, dice.choices(list(mix), list(mix.values()))[0], dice)
        lost.update(list(round.losses))
    valued = graph.chances @ lost_from(graph, table.strategy, np.ones_like(graph.stake))[-1]
    assert [lost[seat] / trials for seat in range(3)] == pytest.approx(valued, abs=0.045)
    assert graph.chances @ table.lost[ROUNDS, -1] == pytest.approx(valued[-1])


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_it_is_the_cards_move_unless_another_is_clearly_better(options):
    rules = RULEBOOK.resolve(options)
    for last, have in product(rules.calls[:-1:3], rules.calls[::2]):
        seat = Seat(rules, 3, (Said(last),), have)
        found = advise(seat)
        (advised,) = found.mix
        (card,) = by_card(seat)
        lives = {move: cost.lives_lost for move, cost in found.costs.items()}
        best = min(lives.values())
        if lives[card] > best + ordinary.MARGIN:
            assert lives[advised] == pytest.approx(best)
        else:
            assert advised == card


@pytest.mark.parametrize("players", [3, 6])
def test_no_figure_in_the_answer_points_to_another_move(players):
    for last, dice in product(
        (32, 54, 63, 65, 11, 55), ("", "--have 41", "--peek 41", "--have 22")
    ):
        printed = run(f"meier advise {last} {dice} --players {players}").out
        advised, *others = map(int, re.findall(r"(?m)(?:%|-)  +(\d+)%$", printed))
        assert all(advised <= other for other in others), printed


@pytest.mark.parametrize("line", ["meyer advise 32 41", "meier advise 62 65 --players 2"])
def test_a_call_that_the_equilibrium_never_makes_has_no_belief(line):
    found = answer(line)
    moves = {row["move"]: row for row in found["play"] + found["other_moves"]}
    assert found["true"] is None and moves["bluff"]["loses"] is None
    assert 0 < found["lift_below"] <= moves["trust"]["loses"] + 1e-9
    words = run(line).words
    assert "Lifting pays if it is true less than" in words and " is true 100%" not in words


def test_where_trusting_is_free_lifting_never_pays():
    assert "lifting gains nothing" in run("maxchen advise 32 41").words


def test_the_coach_charges_nothing_for_want_of_a_belief():
    seat = seat_after("32, 41", 4, RULEBOOK.resolve({"rules": "maxchen"}))
    for move in (LIFT, ROLL):
        assert (mark(seat, move).cost, mark(seat, move).loses) == (0, None)
    assert "nobody knows" in MeierTutor(MeierContest(seat.rules, [1] * 4)).odds(seat)


def test_the_coachs_reason_has_the_figures_that_made_the_error():
    seat = seat_after("62, 64")
    costs = advise(seat).costs
    lifting = mark(seat, LIFT)
    assert lifting.cost == pytest.approx(costs[LIFT].loses - costs[PEEK].loses)
    assert f"{costs[LIFT].loses:.0%}" in lifting.why and f"{costs[PEEK].loses:.0%}" in lifting.why
    seat = seat_after("54", have=62)
    lying = mark(seat, 66)
    assert lying.habit == "lying needlessly"
    assert f"lifts it {share(advise(seat).caught[66])}" in lying.why
