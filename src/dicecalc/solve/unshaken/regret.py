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
from dicecalc.solve.unshaken.game import REPLIES, Graph, Outlook, Strategy

# numba notices a change only in this file, so all that the compiled code uses is set here.
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}
compiled = cached_njit(**_OPTIONS)
LIFT, ACCEPT, CONCEDE = range(3)  # as in game.py
_FRESH = 1e-4  # how often every turn after a shake is taken to come about, at the least
_TREMBLE = 1e-6  # how often every move is, so that even a call that is never made has a belief
_HEED = 1e-3  # the least weight of a regret, so that a position that play has left still learns
_HEED_FOR_TWO = 0.1
_FADING = 4  # between two, the power by which the earlier stretches fade
_SETTLING_SWEEPS = 100
_RAREST = 0.002  # of a mix's commonest move. Between two, even that much shows in the gap


class _Arrays(NamedTuple):
    """What the compiled code needs of a `Graph`, under the same names."""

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
        positions = len(graph.call)
        seats = graph.table.players
        self.lost = np.full((positions, graph.calls, seats), 1 / seats)
        self.costs = np.zeros((*graph.after.shape, graph.calls))  # of each move, to the mover
        self.reply_costs = np.zeros((*graph.after.shape, len(REPLIES)))  # to the listener
        # How often a throw is on its way to a position, how often it is there, and a move is made.
        self.arriving = np.zeros((positions, graph.calls))
        self.reach = np.zeros((positions, graph.calls))
        self.made = np.zeros(graph.after.shape)

    def averages(self, every: int, steps: int) -> Iterator[Strategy]:
        """The average strategy over each stretch of so many iterations, in so many whole steps.

        Play drifts among nearly equal equilibria, and a longer average would blur them. Between
        two, any blend of equilibria is one too, so the earlier stretches only fade.
        """
        graph = self.graph
        is_for_two = graph.table.players == 2
        heed = _HEED_FOR_TWO if is_for_two else _HEED
        rarest = 0 if is_for_two else _RAREST

        # 1. Start with every legal move and reply as likely as any other.
        legal = graph.after >= 0
        may = graph.may[graph.after] & legal[:, :, None]
        legal[-1, graph.calls :] = False  # the opener has no rethrow
        moves = _shares(np.repeat(legal[:, :, None], graph.calls, axis=2), axis=1)
        replies = _shares(may, axis=2)
        calling = _Matching(legal, self.lowest, moves, self.costs)
        # To a listener each call heard is a place, which has one case, or none if it is not legal.
        listening = _Matching(
            may.reshape(-1, len(REPLIES)),
            1 - may.any(axis=2).ravel(),
            replies.reshape(-1, len(REPLIES), 1),
            self.reply_costs.reshape(-1, len(REPLIES), 1),
        )

        for iteration in count(1):
            # 2. The callers answer the costs, and the listeners the calls that are then made.
            self._down(moves, replies)
            calling.step(self.reach + heed, self.reach + 1e-12)
            self._up(moves, replies)
            made = self.made.reshape(-1, 1)
            listening.step(made + heed, np.ones(made.shape))

            # 3. At the end of a stretch, give its average and start the next.
            if iteration % every == 0:
                throws = np.maximum(np.arange(graph.calls), self.lowest[:, None])[:, :, None]
                said = np.take_along_axis(calling.total.transpose(0, 2, 1), throws, axis=1)
                replied = listening.total.reshape(replies.shape)
                yield Strategy(_rounded(said, steps, rarest), _rounded(replied, steps, rarest=0))
                kept = (1 - every / iteration) ** _FADING if is_for_two else 0
                calling.total *= kept
                listening.total *= kept

    def outlook(self, strategy: Strategy, *, in_lives: bool) -> Outlook:
        """If not in lives, every loss counts as one."""
        stake = self.graph.stake if in_lives else np.ones_like(self.graph.stake)
        self.arrays = self.arrays._replace(stake=stake)
        moves = np.ascontiguousarray(strategy.moves.transpose(0, 2, 1))
        for _ in range(_SETTLING_SWEEPS):
            self._down(moves, strategy.replies)
            self._up(moves, strategy.replies)
        true = self.reply_costs[..., LIFT] / stake[self.graph.after]
        return Outlook(self.made.copy(), true, self.lost[:, :, [0, -1]])

    def _down(self, moves: Array, replies: Array) -> None:
        spare = np.zeros_like(self.lost[:2])
        _down(self.arrays, moves, replies, self.lost, self.costs, spare)

    def _up(self, moves: Array, replies: Array) -> None:
        spare = np.zeros_like(self.reach[:2])
        found = self.arriving, self.reach, self.made, self.reply_costs
        _up(self.arrays, moves, replies, self.lost, *found, spare)


class _Matching:
    """Arrays are [place, choice, case], and only the cases from a place's lowest on count."""

    def __init__(self, legal: Array, lowest: Array, mixes: Array, costs: Array) -> None:
        legal_first = np.argsort(~legal, axis=1, kind="stable")
        self.given = legal_first, legal.sum(axis=1), lowest, mixes, costs
        self.regrets = np.zeros(mixes.shape)
        self.total = np.zeros(mixes.shape)

    def step(self, heed: Array, weight: Array) -> None:
        """Changes the mixes in place. Regrets count by `heed`, and the new mixes by `weight`."""
        usual, whole = np.zeros((2, heed.shape[1]))
        _match(*self.given, self.regrets, self.total, heed, weight, usual, whole)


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
    """Fills `lost` and `costs`. Compiled code makes no arrays, so it is given `spare` ones."""
    positions, calls, seats = lost.shape
    shake = 2 * calls
    one = spare[0]  # [throw, seat]: the lives lost after one move
    found = spare[1]  # and after the mix of them
    for here in range(positions):
        lowest = max(graph.call[here] - 1, 0)
        found[:] = 0
        for move in range(shake + 1):
            to = graph.after[here, move]
            if to < 0:
                continue
            call = graph.call[to]
            stake = graph.stake[to]
            liar = graph.liar[here]
            lifts, accepts, concedes = replies[here, move]

            # 1. What each seat loses after this move, with each throw under the cup.
            for throw in range(lowest, calls):
                if move == shake:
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

            # 2. After a rethrow or a shake, the old throw no longer matters.
            for seat in range(seats if move >= calls else 0):
                mean = 0.0
                for throw in range(calls):
                    mean += graph.chances[throw] * one[max(throw, lowest), seat]
                for throw in range(lowest, calls):
                    one[throw, seat] = mean

            # 3. Add it to the mix.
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
    """Fills `reach`, `made` and the listeners' `costs`.

    What arrives at a position that this sweep has passed is taken up in the next.
    """
    positions, calls = lost.shape[:2]
    dice = spare[0]  # [throw]: how often it is at one position
    said = spare[1]  # and how often one move is made with it
    for throw in range(calls):
        arriving[-1, throw] += graph.chances[throw]
    for here in range(positions - 1, -1, -1):
        # 1. Take up what has arrived.
        lowest = max(graph.call[here] - 1, 0)
        least = _FRESH if graph.shaken[here] else 1e-30
        reach[here] = 0
        for throw in range(calls):
            dice[throw] = arriving[here, throw] + least * graph.chances[throw]
            reach[here, max(throw, lowest)] += dice[throw]
        arriving[here] = 0
        for move in range(2 * calls + 1):
            to = graph.after[here, move]
            if to < 0:
                continue

            # 2. Send on what makes this move and is accepted.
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

            # 3. What each reply costs a listener who does not know the dice.
            made[here, move] = total
            costs[here, move, LIFT] = graph.stake[to] * true / total
            costs[here, move, ACCEPT] = accepting / total
            costs[here, move, CONCEDE] = 1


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

        # 1. What the present mix costs.
        for case in cases:
            usual[case] = whole[case] = 0
        for n in range(choices[place]):
            choice = legal[place, n]
            for case in cases:
                usual[case] += mixes[place, choice, case] * costs[place, choice, case]

        # 2. Add each choice's regret, and weigh the choice by what its regrets will come to.
        for n in range(choices[place]):
            choice = legal[place, n]
            for case in cases:
                regret = heed[place, case] * (usual[case] - costs[place, choice, case])
                kept = max(regrets[place, choice, case] + regret, 0.0)
                regrets[place, choice, case] = kept
                # The prediction is that the latest regret comes again.
                mixes[place, choice, case] = max(kept + regret, 0.0) + 1e-60
                whole[case] += mixes[place, choice, case]

        # 3. Make the weights a mix, and add it to the average.
        for n in range(choices[place]):
            choice = legal[place, n]
            for case in cases:
                mixes[place, choice, case] /= whole[case]
                total[place, choice, case] += weight[place, case] * mixes[place, choice, case]
