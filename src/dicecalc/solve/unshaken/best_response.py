"""The best response of one player, who remembers the whole round. It alone measures the gap.

Were that player told the dice, they would face a plain Markov decision process. They are not, from
someone else's shake until their own turn. So each way that the round can go between the two is
walked, and what not knowing costs at its end is added on. A way that is too rare to walk costs
nothing, so the gap can only come out too large.

To pass or roll without a look is never better than with one, since the others answer both alike.
Only the opener may not look first and then call blind. A round that never ends counts as even.
"""

from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.unshaken.game import ACCEPT, CONCEDE, LIFT, SHAKE, Graph, Strategy

_RARE, _CLOSE, _MOST_SWEEPS = 1e-6, 1e-8, 2000


class _Ways(NamedTuple):
    """From a shake to a listener who has not seen the dice."""

    shaken: Array  # the position that it starts from
    blind: Array  # the move, if it is the listener's own blind call come round; else SHAKE
    seat: Array  # the listener's, from the shaker
    heard: Array  # the position that the listener would accept
    chances: Array  # [way, throw]


def lives_lost(graph: Graph, strategy: Strategy, *, deviating: bool) -> Array:
    """By each seat from the opener on, if it alone deviates, or if nobody does."""
    seats = graph.table.players
    lost = np.full((len(graph.call), graph.calls, seats), 1 / seats)  # seats from the mover on
    for call in reversed(range(-1, graph.calls)):
        _Level(graph, strategy, lost, call, deviating).settle()
    return np.asarray(graph.chances @ lost[-1])


def gap(graph: Graph, strategy: Strategy) -> float:
    keeping, best = (lives_lost(graph, strategy, deviating=way) for way in (False, True))
    return max(float((keeping - best).max()), 0)


class _Level:
    """The positions with one call. Those with higher calls are settled already."""

    def __init__(self, graph: Graph, strategy: Strategy, lost: Array, call: int, deviating: bool):
        self.graph, self.strategy, self.lost, self.deviating = graph, strategy, lost, deviating
        self.call, self.here = call, np.flatnonzero(graph.call == call)
        # [position, move, seat]: what it costs each seat not to know the dice.
        self.ignorance = np.zeros((*graph.after.shape, graph.table.players))

    def settle(self) -> None:
        """By value iteration, in which only the moves that keep the call can change."""
        graph, here, lost = self.graph, self.here, self.lost
        ways = self._ways(here[graph.shaken[here] & self.deviating])
        higher = graph.call[ways.heard] > self.call
        self._add_ignorance(_Ways(*(each[higher] for each in ways)))
        ways, settled = _Ways(*(each[~higher] for each in ways)), self.ignorance[here]

        legal: Array = graph.after[here] >= 0
        keeps = graph.call[graph.after[here]] == self.call
        raises, repeats = np.nonzero(legal & ~keeps), np.nonzero(legal & keeps)
        mixes = self.strategy.moves[here].transpose(0, 2, 1)
        own = np.full(mixes.shape, np.inf)  # [position, move, throw]: the mover's costs

        def add(moves: tuple[Array, ...], to: Array) -> Array:
            costs = self._costs(here[moves[0]], moves[1])
            np.add.at(to, moves[0], mixes[moves][:, :, None] * costs)
            own[moves] = costs[..., 0] + self.ignorance[here[moves[0]], moves[1], :1]
            return to

        by_raising = add(raises, np.zeros_like(lost[here]))
        for _ in range(_MOST_SWEEPS):
            self.ignorance[here] = settled
            self._add_ignorance(ways)
            found = add(repeats, by_raising.copy()) + self.ignorance[here, SHAKE, None]
            if self.deviating:
                found[..., 0] = np.where(legal.any(axis=1, keepdims=True), self._best(own), 0)
            found[graph.paid[here], :, 0] += 1
            change, lost[here] = abs(found - lost[here]).max(), found
            if change < _CLOSE:
                break

    def _best(self, own: Array) -> Array:
        """[position, throw]"""
        if self.call >= 0:
            return np.asarray(own.min(axis=1))
        looking, blind = own[:, : self.graph.calls].min(axis=1), own[:, self.graph.calls :].min()
        return np.asarray(np.where(looking @ self.graph.chances <= blind, looking, blind))

    def _replies(self, heard: Array, liar: Array) -> Array:
        """[way, throw, reply, seat from the caller]"""
        graph, seat = self.graph, np.eye(self.graph.table.players)
        true = (np.arange(graph.calls) >= graph.call[heard, None])[:, :, None]
        found = np.empty((len(heard), graph.calls, 3, len(seat)))
        found[:, :, LIFT] = (
            np.where(true, seat[1], seat[liar, None]) * graph.stake[heard, None, None]
        )
        found[:, :, ACCEPT] = np.roll(self.lost[heard], 1, axis=2)
        found[:, :, CONCEDE] = seat[1]
        return found

    def _costs(self, position: Array, move: Array) -> Array:
        """[way, throw, seat]"""
        graph, heard = self.graph, self.graph.after[position, move]
        replies = self._replies(heard, graph.liar[position])
        costs = np.einsum("wtr,wtrs->wts", self._mix(position, move), replies)
        if self.deviating:
            costs[..., 1] = np.where(graph.may[heard, None], replies[..., 1], np.inf).min(axis=2)
        shakes = graph.shaken[heard]
        costs[shakes] = self.lost[heard[shakes]]
        afresh = move >= graph.calls
        costs[afresh] = (graph.chances @ costs[afresh])[:, None]
        return np.asarray(costs)

    def _mix(self, position: Array, move: Array) -> Array:
        """[way, throw, reply]"""
        heard, unknowing = self.graph.after[position, move], self.strategy.replies[position, move]
        return np.where(
            self.graph.knows[heard, None, None], self.graph.knowing[heard], unknowing[:, None]
        )

    def _add_ignorance(self, ways: _Ways) -> None:
        graph, (heard, which) = self.graph, np.unique(ways.heard, return_inverse=True)
        own = np.where(graph.may[heard, None], self._replies(heard, 0 * heard)[..., 1], 9)
        unknowing = np.einsum("wt,wtr->wr", ways.chances, own[which]).min(axis=1)
        knowing = (ways.chances * own.min(axis=2)[which]).sum(axis=1)
        np.add.at(self.ignorance, ways[:3], unknowing - knowing)

    def _ways(self, shaken: Array) -> _Ways:
        graph, moves, seats = self.graph, self.strategy.moves, self.graph.table.players
        calls, found = graph.calls, []
        start, move = np.nonzero(graph.after[shaken] >= 0)
        start, blind = shaken[start], move >= calls
        said = graph.chances * moves[start, :, move]
        said[blind] = said[blind].sum(axis=1, keepdims=True) * graph.chances
        # By the strategy, and then the shaker's own blind calls, which have to go right round.
        own = np.r_[np.full(len(start), SHAKE), move[blind]]
        said = np.r_[said, np.tile(graph.chances, (blind.sum(), 1))]
        start, position, move = (np.r_[each, each[blind]] for each in (start, start, move))
        for seat in range(1, seats + 1):
            heard, ends = graph.after[position, move], (own == SHAKE) == (seat < seats)
            ways = _Ways(start, own, np.full(len(own), seat % seats), heard, said)
            found.append([each[ends] for each in ways])
            said = said * self._mix(position, move)[..., ACCEPT]
            way, move = np.nonzero(np.einsum("wt,wtm->wm", said, moves[heard, :, :calls]) > _RARE)
            start, own, position = start[way], own[way], heard[way]
            said = said[way] * moves[position, :, move]
        return _Ways(*map(np.concatenate, zip(*found, strict=True)))
