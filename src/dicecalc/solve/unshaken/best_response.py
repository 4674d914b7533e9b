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
from dicecalc.solve.unshaken.game import ACCEPT, CONCEDE, LIFT, REPLIES, SHAKE, Graph, Strategy

_RARE = 1e-6  # a way that is less likely is not walked
_CLOSE = 1e-8
_MOST_SWEEPS = 2000
_FORBIDDEN = 9  # as a cost: more lives than any reply loses


class _Ways(NamedTuple):
    """From a shake to a listener who has not seen the dice."""

    shaken: Array  # the position that it starts from
    blind: Array  # the move, if it is the listener's own blind call come round; else SHAKE
    seat: Array  # the listener's, from the shaker
    heard: Array  # the position that the listener would accept
    chances: Array  # [way, throw]

    def only(self, wanted: Array) -> "_Ways":
        return _Ways(*(each[wanted] for each in self))


def lives_lost(graph: Graph, strategy: Strategy, *, deviating: bool) -> Array:
    """By each seat from the opener on, if it alone deviates, or if nobody does."""
    seats = graph.table.players
    lost = np.full((len(graph.call), graph.calls, seats), 1 / seats)  # seats from the mover on
    for call in reversed(range(-1, graph.calls)):
        _Level(graph, strategy, lost, call, deviating).settle()
    return np.asarray(graph.chances @ lost[-1])


def gap(graph: Graph, strategy: Strategy) -> float:
    """The most lives that any one seat saves by deviating."""
    keeping = lives_lost(graph, strategy, deviating=False)
    best = lives_lost(graph, strategy, deviating=True)
    return max(float((keeping - best).max()), 0)


class _Level:
    """The positions with one call. Those with higher calls are settled already."""

    def __init__(self, graph: Graph, strategy: Strategy, lost: Array, call: int, deviating: bool):
        self.graph = graph
        self.strategy = strategy
        self.lost = lost
        self.deviating = deviating
        self.call = call
        self.here = np.flatnonzero(graph.call == call)
        # [position, move, seat]: what it costs each seat not to know the dice.
        self.ignorance = np.zeros((*graph.after.shape, graph.table.players))

    def settle(self) -> None:
        """By value iteration, in which only the moves that keep the call can change."""
        graph = self.graph
        here = self.here
        legal: Array = graph.after[here] >= 0
        keeps_the_call = graph.call[graph.after[here]] == self.call
        mixes = self.strategy.moves[here].transpose(0, 2, 1)
        own = np.full(mixes.shape, np.inf)  # [position, move, throw]: the mover's costs

        def add(wanted: Array, lost: Array) -> None:
            """Adds these moves' part to what each seat loses, and notes their cost to the mover."""
            rows, moves = np.nonzero(wanted)
            costs = self._costs(here[rows], moves)
            np.add.at(lost, rows, mixes[rows, moves, :, None] * costs)
            own[rows, moves] = costs[..., 0] + self.ignorance[here[rows], moves, :1]

        # 1. Walk the ways from each shake. Those that end at a higher call are settled already.
        ways = self._ways(here[graph.shaken[here] & self.deviating])
        higher = graph.call[ways.heard] > self.call
        self._add_ignorance(ways.only(higher))
        settled_ignorance = self.ignorance[here]
        unsettled = ways.only(~higher)

        # 2. So is every raise.
        by_raising = np.zeros_like(self.lost[here])
        add(legal & ~keeps_the_call, by_raising)

        # 3. The other moves stay among these positions, so sweep until nothing changes.
        for _ in range(_MOST_SWEEPS):
            self.ignorance[here] = settled_ignorance
            self._add_ignorance(unsettled)
            found = by_raising.copy()
            add(legal & keeps_the_call, found)
            found += self.ignorance[here, SHAKE, None]
            if self.deviating:
                found[..., 0] = np.where(legal.any(axis=1, keepdims=True), self._best(own), 0)
            found[graph.paid[here], :, 0] += 1
            change = abs(found - self.lost[here]).max()
            self.lost[here] = found
            if change < _CLOSE:
                break

    def _best(self, own: Array) -> Array:
        """[position, throw]: the cost of the mover's best move."""
        if self.call >= 0:
            return np.asarray(own.min(axis=1))
        # The opener chooses between looking and calling blind before seeing the throw.
        looking = own[:, : self.graph.calls].min(axis=1)
        blind = own[:, self.graph.calls :].min()
        return np.asarray(np.where(looking @ self.graph.chances <= blind, looking, blind))

    def _reply_costs(self, heard: Array, liar: Array) -> Array:
        """[way, throw, reply, seat from the caller]"""
        graph = self.graph
        seat = np.eye(graph.table.players)
        true = (np.arange(graph.calls) >= graph.call[heard, None])[:, :, None]
        loser = np.where(true, seat[1], seat[liar, None])
        found = np.empty((len(heard), graph.calls, len(REPLIES), len(seat)))
        found[:, :, LIFT] = loser * graph.stake[heard, None, None]
        found[:, :, ACCEPT] = np.roll(self.lost[heard], 1, axis=2)
        found[:, :, CONCEDE] = seat[1]
        return found

    def _costs(self, position: Array, move: Array) -> Array:
        """[way, throw, seat]: what each move costs, made from the position that goes with it."""
        graph = self.graph
        heard = graph.after[position, move]
        replies = self._reply_costs(heard, graph.liar[position])
        costs = np.einsum("wtr,wtrs->wts", self._reply_mix(position, move), replies)
        if self.deviating:
            costs[..., 1] = np.where(graph.may[heard, None], replies[..., 1], np.inf).min(axis=2)
        shakes = graph.shaken[heard]
        costs[shakes] = self.lost[heard[shakes]]
        afresh = move >= graph.calls
        costs[afresh] = (graph.chances @ costs[afresh])[:, None]
        return np.asarray(costs)

    def _reply_mix(self, position: Array, move: Array) -> Array:
        """[way, throw, reply]"""
        graph = self.graph
        heard = graph.after[position, move]
        unknowing = self.strategy.replies[position, move]
        return np.where(graph.knows[heard, None, None], graph.knowing[heard], unknowing[:, None])

    def _add_ignorance(self, ways: _Ways) -> None:
        """It is the cost of the best reply for all throws at once, less that for each by itself."""
        heard, which = np.unique(ways.heard, return_inverse=True)
        listeners = self._reply_costs(heard, liar=np.zeros_like(heard))[..., 1]
        own = np.where(self.graph.may[heard, None], listeners, _FORBIDDEN)
        unknowing = np.einsum("wt,wtr->wr", ways.chances, own[which]).min(axis=1)
        knowing = (ways.chances * own.min(axis=2)[which]).sum(axis=1)
        np.add.at(self.ignorance, (ways.shaken, ways.blind, ways.seat), unknowing - knowing)

    def _ways(self, shaken: Array) -> _Ways:
        """Every way from these positions that is not too rare."""
        graph = self.graph
        moves = self.strategy.moves
        seats = graph.table.players

        # 1. A way starts with a call that the strategy makes.
        rows, move = np.nonzero(graph.after[shaken] >= 0)
        start = shaken[rows]
        blind = move >= graph.calls
        said = graph.chances * moves[start, :, move]
        said[blind] = said[blind].sum(axis=1, keepdims=True) * graph.chances

        # 2. Or with a blind call by the deviating shaker, which has to go right round.
        own = np.r_[np.full(len(start), SHAKE), move[blind]]
        said = np.r_[said, np.tile(graph.chances, (blind.sum(), 1))]
        start = np.r_[start, start[blind]]
        move = np.r_[move, move[blind]]

        # 3. Follow each from seat to seat, for as long as the cup is passed on unshaken.
        found = []
        position = start
        for seat in range(1, seats + 1):
            heard = graph.after[position, move]
            ways = _Ways(start, own, np.full(len(own), seat % seats), heard, said)
            found.append(ways.only(own == SHAKE if seat < seats else own != SHAKE))
            said = said * self._reply_mix(position, move)[..., ACCEPT]
            passed = np.einsum("wt,wtm->wm", said, moves[heard, :, : graph.calls])
            way, move = np.nonzero(passed > _RARE)
            start = start[way]
            own = own[way]
            position = heard[way]
            said = said[way] * moves[position, :, move]
        return _Ways(*map(np.concatenate, zip(*found, strict=True)))
