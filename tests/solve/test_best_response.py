"""Sets the judge against a plain recursion over every history of the full game."""

from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.cfr import Expander, smallest_game
from dicecalc.solve.bidding.compiled_cfr import CompiledCfr
from dicecalc.solve.bidding.game import is_fair_floor
from dicecalc.solve.bidding.strategy import OFF_TREE, Follower, Strategy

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
    {"raising": "higher-face", "ones": "high"},
    {"perudo": True, "halving": "plus-one", "exact_call": True, "calza": True},
    {"perudo": True, "halving": "plus-one", "doubling": "even"},
]


def by_recursion(game, strategy, options):
    """The most that the other player can win, trying every legal bid at every turn."""
    counting = {
        key: options[key]
        for key in options
        if key in ("jokers", "suites", "shortest_suite", "palifico")
    }
    bidding = {
        key: options[key]
        for key in options
        if key in ("raising", "ones", "perudo", "palifico", "halving", "doubling")
    }
    owner, follower = strategy.tree.owner, Follower(strategy)
    mine, theirs = (list(product(oracle.DIE, repeat=game.dice[p])) for p in (1 - owner, owner))
    columns = [game.hands[owner].index(tuple(sorted(hand))) for hand in theirs]
    most = sum(max(oracle.worth(hand, 6, **counting) for hand in hands) for hands in (mine, theirs))
    faces = range(1 + (options.get("ones") == "barred"), 7)
    bids = list(product(range(1, most + 1), faces))

    @cache
    def callers_payoff(bid, exact):
        counts = np.add.outer(
            *([oracle.worth(h, bid[1], **counting) for h in hands] for hands in (mine, theirs))
        )
        return np.where(counts == bid[0] if exact else counts < bid[0], 1, -1)

    @cache
    def legal(last):
        if last is None:
            return [bid for bid in bids if bid[1] > 1 or options.get("open_ones", True)]
        return [bid for bid in bids if oracle.may_follow(last, bid, **bidding)]

    @cache
    def node_after(node, bid):
        return int(follower.after(np.array(node), np.array(game.bids.index(bid))))

    @cache
    def played(last, node, calls):
        mix = follower.mixes(node)[columns].astype(float)
        moves = {bid: mix[:, game.bids.index(bid)] for bid in legal(last)}
        calling = {exact: mix[:, len(bids) + exact] for exact in calls}
        assert np.allclose(sum(moves.values()) + sum(calling.values()), 1), "an illegal move"
        return {bid: often for bid, often in moves.items() if often.any()}, calling

    def value(last, node, reach, mover):
        def after(bid, reach):
            return value(bid, node_after(node, bid), reach, 1 - mover)

        calls = (
            [False, True][: 1 + (options.get("exact_call", False) > options.get("calza", False))]
            if last
            else []
        )
        if mover != owner:
            ends = [callers_payoff(last, exact) @ reach for exact in calls]
            return np.max(ends + [after(bid, reach) for bid in legal(last)], axis=0)
        moves, calling = played(last, node, tuple(calls))
        ends = [-callers_payoff(last, exact) @ (reach * calling[exact]) for exact in calls]
        return sum(ends + [after(bid, reach * moves[bid]) for bid in moves])

    return value(None, 0, np.full(len(theirs), 1 / len(theirs)), 0).mean()


@pytest.mark.parametrize("options", RULES, ids=str)
@pytest.mark.parametrize(
    ("dice", "owner", "floor"), [((1, 1), 0, 0), ((1, 2), 0, 0), ((2, 1), 1, 0), ((1, 2), 1, 4)]
)
@pytest.mark.slow("dice[23].*suites")
def test_the_bound_is_the_best_response_in_the_full_game(dice, owner, floor, options):
    game = endgame(dice, Rules(**options))
    floor = max(each for each in range(floor + 1) if is_fair_floor(game.duel, each))
    cfr = CompiledCfr(smallest_game(game.duel, owner, floor))
    expander = Expander(cfr)
    for _ in range(4):
        cfr.run_epoch()
        expander.expand(floor)
    learnt = cfr.strategy()
    scrambled = np.random.default_rng(1).integers(1, 9, learnt.weights.shape) ** 3
    for strategy in (learnt, Strategy(learnt.tree, scrambled)):
        assert best_response.guarantee(strategy) == pytest.approx(
            -by_recursion(game, strategy, options), abs=1e-6
        )


def test_floats_stay_within_the_margin_of_exact_arithmetic():
    cfr = CompiledCfr(smallest_game(endgame((2, 2), Rules()).duel, 1, 0))
    expander = Expander(cfr)
    for _ in range(4):
        cfr.run_epoch()
        expander.expand(0)
    strategy = cfr.strategy()
    exact = best_response.proved(Strategy(strategy.tree, strategy.weights.astype(object))).wins
    assert exact - Fraction(best_response.guarantee(strategy)) == pytest.approx(
        best_response.ROUNDING, rel=1e-3
    )


def test_a_bad_strategy_gets_a_bad_bound():
    duel = endgame((1, 1), Rules()).duel
    always_calls = Strategy(smallest_game(duel, 1, 0), np.zeros((0, 6), np.uint16))
    assert best_response.guarantee(always_calls) == pytest.approx(-1)
    assert Follower(always_calls).mixes(OFF_TREE)[:, duel.bluff].all()
