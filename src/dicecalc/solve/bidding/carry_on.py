"""Plays a solved round from any legal history, on the strategies' trees or off them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.follow import OFF_TREE, Follower
from dicecalc.solve.bidding.resolve import Subgame
from dicecalc.solve.bidding.restricted import Strategy

History = tuple[int, ...]
RARELY = 0.003  # a move made less often than this is only a trace
# What the first new reply may add to any hand's chance of beating the strategy. Each later one gets
# half of the last, so that all together cost the guarantee at most twice this.
SLACK = 0.002
_NEGLIGIBLE = 1e-4


class _Spot(NamedTuple):
    """One of the owner's turns."""

    node: int  # OFF_TREE once the strategy's own replies have been left
    reach: Array
    mixes: Array  # [hand, move]
    slack: float  # for the next new reply


class CarryOn:
    """`suggested` gives each player's likely hands after some bids, for where good play is left."""

    def __init__(
        self, strategies: Sequence[Strategy], suggested: Callable[[History], Sequence[Array]]
    ) -> None:
        self.strategies, self.duel, self._suggested = strategies, strategies[0].tree.duel, suggested
        self._followers = [Follower(each) for each in strategies]
        self._chances = [ways / ways.sum() for ways in self.duel.ways]
        self._spot, self._afresh = (
            lru_cache(4096)(self._find_spot),
            lru_cache(4096)(self._solve_afresh),
        )
        self._values = lru_cache(2)(lambda owner: best_response.best_values(strategies[owner]))

    def mix(self, history: History, hand: int) -> Array:
        """How often the player to move makes each move, with one hand."""
        duel, owner = self.duel, len(history) % 2
        lost = self.strayed(history, hand) is not None
        mix = (self._afresh(history)[0] if lost else self._spot(history).mixes)[hand].astype(float)
        if history:  # neither change can help the other player
            face, _, most = duel.showdowns(np.array(history[-1:]), np.array([duel.bluff]))[0]
            false = duel.counts[owner][face, hand] + duel.counts[1 - owner][face] <= most
            if false.all():
                mix = np.eye(len(mix))[duel.bluff]
            elif not false.any() and mix[duel.bluff] and duel.follows[history[-1]].any():
                raising = mix[: duel.bids]
                best = (
                    raising.argmax()
                    if raising.any()
                    else self._afresh(history)[1][hand, : duel.bids].argmin()
                )
                mix[best], mix[duel.bluff] = mix[best] + mix[duel.bluff], 0
        return np.asarray(mix / mix.sum())

    def strayed(self, history: History, hand: int) -> int | None:
        """The place of the mover's first bid that the strategy does not make with this hand."""
        own = range(len(history) % 2, len(history), 2)
        return next(
            (n for n in own if self._spot(history[:n]).mixes[hand, history[n]] < RARELY), None
        )

    def belief(self, history: History) -> Array | None:
        """The other's likely hands, if their own strategy bids like this."""
        other = 1 - len(history) % 2
        _, own = self._followers[other].along(history)
        reaches = np.cumprod(np.vstack([self._chances[other], own]), axis=0)
        totals = reaches.sum(axis=1)
        return reaches[-1] / totals[-1] if (totals[1:] > RARELY * totals[:-1]).all() else None

    def losing_chances(self, history: History, hand: int, moves: Sequence[int]) -> list[float]:
        """Against the other's strategy; or where they have left it, against their best reply."""
        if (belief := self.belief(history)) is None or self.strayed(history, hand) is not None:
            return [*map(float, self._solve_afresh(history, tuple(moves))[1][hand, moves])]
        nodes, last = (
            [each.along(history)[0] for each in self._followers],
            (self.duel.bids, *history)[-1],
        )
        owner = len(history) % 2

        def after(nodes: Sequence[int], last: int, mover: int, move: int, theirs: Array) -> float:
            if move >= self.duel.bids or theirs.sum() < _NEGLIGIBLE:
                face, least, most = self.duel.showdowns(np.array([last]), np.array([move]))[0]
                total = self.duel.counts[owner][face, hand] + self.duel.counts[1 - owner][face]
                return float(theirs @ (((least <= total) & (total <= most)) != (mover == owner)))
            nodes = [
                int(f.after(np.array(n), np.array(move)))
                for f, n in zip(self._followers, nodes, strict=True)
            ]
            mixes = self._followers[1 - mover].mixes(nodes[1 - mover])
            weighted = theirs[:, None] * (mixes if mover == owner else mixes[hand])
            return sum(
                after(nodes, move, 1 - mover, m, weighted[:, m])
                for m in np.flatnonzero(weighted.any(axis=0)).tolist()
            )

        return [after(nodes, last, owner, move, belief) for move in moves]

    def _find_spot(self, history: History) -> _Spot:
        owner, follower = len(history) % 2, self._followers[len(history) % 2]
        node, reach, slack = 0, self._chances[owner], SLACK
        if len(history) > 1:
            before = self._spot(history[:-2])
            node = int(follower.after(np.array(before.node), np.array(history[-2])))
            reach, slack = before.reach * before.mixes[:, history[-2]], before.slack
        parent = node
        if history:
            node = int(follower.after(np.array(node), np.array(history[-1])))
        planned = _Spot(node, reach, follower.mixes(node), slack)
        if not reach.any() or (node != OFF_TREE and self.belief(history) is not None):
            return planned
        return self._replanned(history, parent, planned) or planned

    def _replanned(self, history: History, parent: int, planned: _Spot) -> _Spot | None:
        """A better reply to a bid that good play avoids, if there is a safe one."""
        owner, (node, reach, _, slack) = len(history) % 2, planned
        game, belief = Subgame(self.duel, owner, history[-1]), self._suggested(history)[1 - owner]
        if parent == OFF_TREE:  # the plan was to call whatever came
            before = Subgame(self.duel, owner, (self.duel.bids, *history)[-3], history[-2:-1])
            bound = before.their_best(reach, np.equal(before.moves, history[-2])[:, None])
        else:
            bound = (self._values(owner)[parent] + reach.sum()) / 2
        found, calling = game.solve(reach, belief, bound)[0], np.eye(len(game.moves))[:, :1]
        for share in (1, 0.9, 0.7, 0.4):
            mixes = share * found + (1 - share) * calling
            if ((values := game.their_best(reach, mixes)) <= bound + slack * reach.sum()).all():
                if (
                    node != OFF_TREE
                    and belief @ values > belief @ (self._values(owner)[node] + reach.sum()) / 2
                ):
                    return None
                return _Spot(OFF_TREE, reach, self._spread(game, mixes, 0), slack / 2)
        return None

    def _solve_afresh(self, history: History, also: tuple[int, ...] = ()) -> tuple[Array, Array]:
        """[hand, move]: mixes and chances to lose, for a player with no guarantee left to keep."""
        owner, likely, belief = len(history) % 2, self._suggested(history), self.belief(history)
        game = Subgame(self.duel, owner, (self.duel.bids, *history)[-1], also)
        mixes, losses = game.solve(likely[owner], likely[1 - owner] if belief is None else belief)
        return self._spread(game, mixes, 0), self._spread(game, losses, np.inf)

    def _spread(self, game: Subgame, rows: Array, elsewhere: float) -> Array:
        spread = np.full((rows.shape[1], self.duel.bids + 2), elsewhere, float)
        spread[:, game.moves] = rows.T
        return spread
