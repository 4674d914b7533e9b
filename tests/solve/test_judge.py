"""Sets the judge against a plain recursion over every history of the full game."""

from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

from dicecalc.snyd.endgame.duel import endgame
from dicecalc.snyd.rules import Rules
from dicecalc.solve import judge
from dicecalc.solve.duel import Plan, is_fair_floor
from dicecalc.solve.follow import OFF_TREE, Follower
from dicecalc.solve.grow import Gardener, seedling
from dicecalc.solve.learn import Learner

import oracle

RULES = [
    {},
    {"jokers": False},
    {"suites": True},
    {"suites": True, "shortest_suite": 2, "ones": "barred"},
    {"raising": "no-lower-face", "ones": "high"},
    {"raising": "one-number"},
    {"perudo": True, "open_ones": False, "exact_call": True},
    {"perudo": True, "raising": "one-number", "suites": True},
    {"palifico": True, "exact_call": True},
]


def best_response(game, plan, options):
    """The most that the other player can win, trying every legal bid at every turn."""
    counting = {
        key: options[key]
        for key in options
        if key in ("jokers", "suites", "shortest_suite", "palifico")
    }
    bidding = {
        key: options[key] for key in options if key in ("raising", "ones", "perudo", "palifico")
    }
    planner, follower = plan.tree.planner, Follower(plan)
    mine, theirs = (list(product(oracle.DIE, repeat=game.dice[p])) for p in (1 - planner, planner))
    columns = [game.hands[planner].index(tuple(sorted(hand))) for hand in theirs]
    most = sum(max(oracle.worth(hand, 6, **counting) for hand in hands) for hands in (mine, theirs))
    faces = range(1 + (options.get("ones") == "barred"), 7)
    bids = list(product(range(1, most + 1), faces))

    @cache
    def callers_payoff(bid, exact):
        counts = np.add.outer(
            *([oracle.worth(h, bid[1], **counting) for h in hands] for hands in (mine, theirs))
        )
        return np.where(counts == bid[0] if exact else counts < bid[0], 1, -1)

    def legal(last):
        if last is None:
            return [bid for bid in bids if bid[1] > 1 or options.get("open_ones", True)]
        return [bid for bid in bids if oracle.may_follow(last, bid, **bidding)]

    def value(last, node, reach, mover):
        def after(bid, reach):
            return value(
                bid,
                int(follower.after(np.array(node), np.array(game.bids.index(bid)))),
                reach,
                1 - mover,
            )

        calls = [False, True][: 1 + options.get("exact_call", False)] if last else []
        if mover != planner:
            ends = [callers_payoff(last, exact) @ reach for exact in calls]
            return np.max(ends + [after(bid, reach) for bid in legal(last)], axis=0)
        mix = follower.mixes(node)[columns].astype(float)
        moves = {bid: mix[:, game.bids.index(bid)] for bid in legal(last)}
        calling = {exact: mix[:, len(bids) + exact] for exact in calls}
        assert np.allclose(sum(moves.values()) + sum(calling.values()), 1), "an illegal move"
        ends = [-callers_payoff(last, exact) @ (reach * calling[exact]) for exact in calls]
        return sum(ends + [after(bid, reach * moves[bid]) for bid in moves if moves[bid].any()])

    return value(None, 0, np.full(len(theirs), 1 / len(theirs)), 0).mean()


@pytest.mark.parametrize("options", RULES, ids=str)
@pytest.mark.parametrize(
    ("dice", "planner", "floor"), [((1, 1), 0, 0), ((1, 2), 0, 0), ((2, 1), 1, 0), ((1, 2), 1, 4)]
)
def test_the_bound_is_the_best_response_in_the_full_game(dice, planner, floor, options):
    game = endgame(dice, Rules(**options))
    floor = max(each for each in range(floor + 1) if is_fair_floor(game.duel, each))
    learner = Learner(seedling(game.duel, planner, floor))
    gardener = Gardener(learner)
    for _ in range(4):
        learner.season()
        gardener.tend(floor)
    learnt = learner.plan()
    scrambled = np.random.default_rng(1).integers(1, 9, learnt.weights.shape) ** 3
    for plan in (learnt, Plan(learnt.tree, scrambled)):
        assert judge.sure_of(plan) == pytest.approx(-best_response(game, plan, options), abs=1e-6)


def test_floats_stay_within_the_margin_of_exact_arithmetic():
    learner = Learner(seedling(endgame((2, 2), Rules()).duel, 1, 0))
    gardener = Gardener(learner)
    for _ in range(4):
        learner.season()
        gardener.tend(0)
    plan = learner.plan()
    exact = judge.exactly_sure_of(Plan(plan.tree, plan.weights.astype(object)))
    assert exact - Fraction(judge.sure_of(plan)) == pytest.approx(judge.ROUNDING, rel=1e-3)


def test_a_bad_strategy_gets_a_bad_bound():
    duel = endgame((1, 1), Rules()).duel
    always_calls = Plan(seedling(duel, 1, 0), np.zeros((0, 6), np.uint16))
    assert judge.sure_of(always_calls) == pytest.approx(-1)
    assert Follower(always_calls).mixes(OFF_TREE)[:, duel.bluff].all()
