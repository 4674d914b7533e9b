"""Predictive regret matching+ (Farina, Kroer and Sandholm, 2021), compiled with numba.

Each iteration sweeps down from the top call for each seat's costs, and up from the opening for how
often each throw gets where. With three players or more nothing says that the average strategy tends
to an equilibrium, so none of this is trusted: the best response measures what it finds.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.compiling import cached_njit
from dicecalc.solve.unshaken.game import Graph, Outlook, Strategy

# numba notices a change only in this file, so all that the compiled code uses is set here.
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}
compiled = cached_njit(**_OPTIONS)
LIFT, ACCEPT, CONCEDE = range(3)  # as in game.py
_FRESH = 1e-4  # how often every turn after a shake is taken to come about, at the least
_TREMBLE = 1e-6  # how often every move is, so that even a call that is never made has a belief
_HEED = 1e-3  # the least weight of a regret, so that a position that play has left still learns
_RAREST = 0.002  # of a mix's commonest move. Between two, even that much shows in the gap


class _Arrays(NamedTuple):
    after: Array
    call: Array
    shaken: Array
    knows: Array
    knowing: Array
    stake: Array
    paid: Array
    liar: Array
    chances: Array


class Solver:
    """Here a mix of moves is [position, move, throw], and one of replies [position, move, reply].

    Throws that fall short of a position's call are all alike, so the highest stands for the rest.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.arrays = _Arrays(*(getattr(graph, name) for name in _Arrays._fields))
        self.lowest = np.maximum(graph.call - 1, 0)
        positions, calls, seats = len(graph.call), graph.calls, graph.table.players
        self.lost = np.full((positions, calls, seats), 1 / seats)
        self.arriving, self.reach = np.zeros((2, positions, calls))
        self.costs, self.made = np.zeros((*graph.after.shape, calls)), np.zeros(graph.after.shape)
        self.reply_costs = np.zeros((*graph.after.shape, 3))

    def averages(self, every: int, steps: int) -> Iterator[Strategy]:
        """The average strategy over each stretch of so many iterations, in so many whole steps.

        Play drifts among nearly equal equilibria, and a longer average would blur them. Between
        two, any blend of equilibria is one too, so the earlier stretches only fade.
        """
        graph, legal = self.graph, self.graph.after >= 0
        may = graph.may[graph.after] & legal[:, :, None]
        legal[-1, graph.calls :] = False  # the opener has no rethrow
        moves = _shares(np.repeat(legal[:, :, None], graph.calls, axis=2), axis=1)
        calling = _Matching(legal, self.lowest, moves, self.costs)
        listening = _Matching(
            may.reshape(-1, 3),
            1 - may.any(axis=2).ravel(),
            (replies := _shares(may, axis=2)).reshape(-1, 3, 1),
            self.reply_costs.reshape(-1, 3, 1),
        )
        heed = _HEED if graph.table.players > 2 else 0.1
        for iteration in count(1):
            self._down(moves, replies)
            calling.step(self.reach + heed, self.reach + 1e-12)
            self._up(moves, replies)
            made = self.made.reshape(-1, 1)
            listening.step(made + heed, np.ones(made.shape))
            if iteration % every == 0:
                throws = np.maximum(np.arange(graph.calls), self.lowest[:, None])[:, :, None]
                said = np.take_along_axis(calling.total.transpose(0, 2, 1), throws, axis=1)
                replied = listening.total.reshape(replies.shape)
                yield Strategy(
                    _rounded(said, steps, _RAREST * (graph.table.players > 2)),
                    _rounded(replied, steps, 0),
                )
                for total in (calling.total, listening.total):
                    total *= (1 - every / iteration) ** 4 if graph.table.players == 2 else 0

    def outlook(self, strategy: Strategy, *, in_lives: bool) -> Outlook:
        """If not in lives, every loss counts as one."""
        stake = self.graph.stake if in_lives else np.ones_like(self.graph.stake)
        self.arrays = self.arrays._replace(stake=stake)
        moves = np.ascontiguousarray(strategy.moves.transpose(0, 2, 1))
        for _ in range(100):
            self._down(moves, strategy.replies)
            self._up(moves, strategy.replies)
        true = self.reply_costs[..., LIFT] / stake[self.graph.after]
        return Outlook(self.made.copy(), true, self.lost[:, :, [0, -1]])

    def _down(self, moves: Array, replies: Array) -> None:
        _down(self.arrays, moves, replies, self.lost, self.costs, np.zeros_like(self.lost[:2]))

    def _up(self, moves: Array, replies: Array) -> None:
        found = (
            self.arriving,
            self.reach,
            self.made,
            self.reply_costs,
            np.zeros_like(self.reach[:2]),
        )
        _up(self.arrays, moves, replies, self.lost, *found)


class _Matching:
    """Arrays are [place, choice, case], and only the cases from a place's lowest on count."""

    def __init__(self, legal: Array, lowest: Array, mixes: Array, costs: Array) -> None:
        legal_first = np.argsort(~legal, axis=1, kind="stable")
        self.given = legal_first, legal.sum(axis=1), lowest, mixes, costs
        self.regrets, self.total = np.zeros((2, *mixes.shape))

    def step(self, heed: Array, weight: Array) -> None:
        _match(*self.given, self.regrets, self.total, heed, weight, *np.zeros((2, heed.shape[1])))


def _shares(weights: Array, axis: int) -> Array:
    return np.asarray(weights / np.maximum(weights.sum(axis=axis, keepdims=True), 1e-300))


def _rounded(weights: Array, steps: int, rarest: float) -> Array:
    common = weights >= rarest * weights.max(axis=2, keepdims=True)
    return np.asarray(np.rint(steps * _shares(weights * common, axis=2)), np.min_scalar_type(steps))


@compiled
def _down(
    graph: _Arrays,
    moves: Array,
    replies: Array,
    lost: Array,
    costs: Array,
    spare: Array,
) -> None:
    positions, calls, seats = lost.shape
    one, found = spare[0], spare[1]
    for here in range(positions):
        lowest = max(graph.call[here] - 1, 0)
        found[:] = 0
        for move in range(2 * calls + 1):
            to = graph.after[here, move]
            if to < 0:
                continue
            call, stake, liar = graph.call[to], graph.stake[to], graph.liar[here]
            lifts, accepts, concedes = replies[here, move]
            for throw in range(lowest, calls):
                if move == 2 * calls:
                    for seat in range(seats):
                        one[throw, seat] = lost[to, throw, seat]
                    continue
                if graph.knows[to]:
                    lifts, accepts, concedes = graph.knowing[to, throw]
                one[throw, 0] = accepts * lost[to, throw, seats - 1]
                one[throw, 1] = accepts * lost[to, throw, 0] + concedes
                for seat in range(2, seats):
                    one[throw, seat] = accepts * lost[to, throw, seat - 1]
                if throw >= call:
                    one[throw, 1] += lifts * stake
                else:
                    one[throw, liar] += lifts * stake
            for seat in range(seats if move >= calls else 0):  # the dice are thrown afresh
                mean = 0.0
                for throw in range(calls):
                    mean += graph.chances[throw] * one[max(throw, lowest), seat]
                for throw in range(lowest, calls):
                    one[throw, seat] = mean
            for throw in range(lowest, calls):
                costs[here, move, throw] = one[throw, 0]
                for seat in range(seats):
                    found[throw, seat] += moves[here, move, throw] * one[throw, seat]
        for throw in range(calls):
            for seat in range(seats):
                lost[here, throw, seat] = found[max(throw, lowest), seat]
            lost[here, throw, 0] += graph.paid[here]


@compiled
def _up(
    graph: _Arrays,
    moves: Array,
    replies: Array,
    lost: Array,
    arriving: Array,
    reach: Array,
    made: Array,
    costs: Array,
    spare: Array,
) -> None:
    """What arrives at a position that this sweep has passed is taken up in the next."""
    positions, calls, _ = lost.shape
    dice, said = spare[0], spare[1]
    for throw in range(calls):
        arriving[-1, throw] += graph.chances[throw]
    for here in range(positions - 1, -1, -1):
        lowest, least = max(graph.call[here] - 1, 0), _FRESH if graph.shaken[here] else 1e-30
        reach[here] = 0
        for throw in range(calls):
            dice[throw] = arriving[here, throw] + least * graph.chances[throw]
            reach[here, max(throw, lowest)] += dice[throw]
        arriving[here] = 0
        for move in range(2 * calls + 1):
            to = graph.after[here, move]
            if to < 0:
                continue
            total = true = accepting = 0.0
            for throw in range(calls):
                said[throw] = dice[throw] * (moves[here, move, max(throw, lowest)] + _TREMBLE)
                total += said[throw]
            for throw in range(calls):
                chance = total * graph.chances[throw] if move >= calls else said[throw]
                true += chance * (throw >= graph.call[to])
                accepting += chance * lost[to, throw, 0]
                if graph.knows[to]:
                    chance *= graph.knowing[to, throw, ACCEPT]
                elif not graph.shaken[to]:
                    chance *= replies[here, move, ACCEPT] + _TREMBLE
                arriving[to, throw] += chance
            made[here, move] = total
            costs[here, move, LIFT] = graph.stake[to] * true / total
            costs[here, move, ACCEPT], costs[here, move, CONCEDE] = accepting / total, 1


@compiled
def _match(
    legal: Array,
    choices: Array,
    lowest: Array,
    mixes: Array,
    costs: Array,
    regrets: Array,
    total: Array,
    heed: Array,
    weight: Array,
    usual: Array,
    whole: Array,
) -> None:
    for place in range(len(mixes)):
        cases = range(lowest[place], mixes.shape[2])
        for case in cases:
            usual[case] = whole[case] = 0
        for n in range(choices[place]):
            choice = legal[place, n]
            for case in cases:
                usual[case] += mixes[place, choice, case] * costs[place, choice, case]
        for n in range(choices[place]):
            choice = legal[place, n]
            for case in cases:
                regret = heed[place, case] * (usual[case] - costs[place, choice, case])
                kept = regrets[place, choice, case] = max(
                    regrets[place, choice, case] + regret, 0.0
                )
                # The prediction is that the latest regret comes again.
                mixes[place, choice, case] = max(kept + regret, 0.0) + 1e-60
                whole[case] += mixes[place, choice, case]
        for n in range(choices[place]):
            choice = legal[place, n]
            for case in cases:
                mixes[place, choice, case] /= whole[case]
                total[place, choice, case] += weight[place, case] * mixes[place, choice, case]
