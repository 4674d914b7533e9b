"""CFR+ in plain numpy, a level of the tree at a time, where both players have the same few hands.

It keeps a table of hand against hand for each showdown, which only a small game can afford.
"""

from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding.cfr import CfrPlus, Reached
from dicecalc.solve.bidding.game import OPENER, RestrictedGame

_TINY = np.float32(1e-14)  # stands in for 0 under a division


class _Level(NamedTuple):
    """The nodes after the same number of bids. Arrays number its nodes and slots from 0."""

    mover: int
    slots: slice
    node: Array  # of each slot
    first_slot: Array  # of each node
    raises: Array  # the slots that lead to the next level's nodes, in their order
    # For each player, [slot, their hand, the other's]: what they win if the round ends there.
    payoffs: tuple[Array, Array]

    def by_node(self, rows: Array) -> Array:
        return np.add.reduceat(rows, self.first_slot)

    def by_slot(self, rows: Array) -> Array:
        return rows.take(self.node, axis=0)


class PlainCfr(CfrPlus):
    def __init__(self, tree: RestrictedGame) -> None:
        self._chances = [(ways / ways.sum()).astype(np.float32) for ways in tree.duel.ways]
        super().__init__(tree, len(tree.duel.ways[tree.owner]))

    def reach(self, player: int, current: Array, *, values: bool = False) -> Reached:
        at_nodes, at_slots = self._descend(player, current)
        reach = np.concatenate(at_nodes)
        source = np.where(reach.sum(axis=1) > _TINY, np.arange(len(reach)), -1)
        value = self._rows(len(reach))
        if values:
            value = np.concatenate(self._ascend(1 - player, current, at_slots, learn=False))
        return Reached(source, reach, value)

    def winnings(self, reach: Array, rows: Array, showdowns: Array) -> Array:
        return _against(self._payoffs(self.tree.owner, showdowns), reach[rows])

    def _iterate(self, times: int) -> None:
        for _ in range(times):
            self._sweep(1 - self.tree.owner)
            self._sweep(self.tree.owner)

    def _sweep(self, player: int) -> None:
        # 1. Follow the other player's reach down the tree.
        _, at_slots = self._descend(1 - player, self.current)
        # 2. Add their moves to the average strategy.
        for level, reach in zip(self._levels, at_slots, strict=True):
            if level.mover != player:
                self.strategy_sum[level.slots] += reach
        # 3. Bring the player's values up the tree, and learn from the regrets.
        self._ascend(player, self.current, at_slots, learn=True)

    def _descend(self, player: int, current: Array) -> tuple[list[Array], list[Array]]:
        """For each level: the player's reach at its nodes, and once each slot's move is made."""
        at_nodes = []
        at_slots = []
        arriving = self._chances[player][None]
        for level in self._levels:
            moved = level.by_slot(arriving)
            if level.mover == player:
                moved *= current[level.slots]
            at_nodes.append(arriving)
            at_slots.append(moved)
            arriving = moved.take(level.raises, axis=0)
        return at_nodes, at_slots

    def _ascend(
        self, player: int, current: Array, theirs: list[Array], *, learn: bool
    ) -> list[Array]:
        """For each level: the player's counterfactual values at its nodes."""
        below = self._rows(0)
        found = []
        for level, reach in zip(self._levels[::-1], theirs[::-1], strict=True):
            values = _against(level.payoffs[player], reach)
            values[level.raises] = below
            own = level.mover == player
            below = level.by_node(values * current[level.slots] if own else values)
            if own and learn:
                self._learn(level, values - level.by_slot(below))
            found.append(below)
        return found[::-1]

    def _learn(self, level: _Level, regrets: Array) -> None:
        """Each hand plays in proportion to its regrets. A hand with none stays as it is."""
        regret_sum = self.regret_sum[level.slots]
        np.maximum(regret_sum + regrets, 0, out=regret_sum)
        totals = level.by_slot(level.by_node(regret_sum))
        np.divide(regret_sum, totals, out=self.current[level.slots], where=totals > _TINY)

    def _shares(self, strategy_sum: Array, fallback: Array) -> Array:
        weights = strategy_sum + _TINY * (fallback + _TINY)
        totals = np.add.reduceat(weights, self.tree.first_slot[:-1])
        return np.asarray(weights / totals[self.tree.node])

    def _stand_on(self, tree: RestrictedGame) -> None:
        super()._stand_on(tree)
        self._levels = [self._level(nodes) for nodes in tree.levels]

    def _level(self, nodes: slice) -> _Level:
        tree = self.tree
        mover = int(tree.mover[nodes.start])
        slots = slice(tree.first_slot[nodes.start], tree.first_slot[nodes.stop])
        movers = self._payoffs(mover, tree.showdowns[slots])
        others = -movers.transpose(0, 2, 1).copy()
        return _Level(
            mover=mover,
            slots=slots,
            node=tree.node[slots] - nodes.start,
            first_slot=tree.first_slot[nodes] - slots.start,
            raises=np.flatnonzero(tree.child[slots] >= 0),
            payoffs=(movers, others) if mover == OPENER else (others, movers),
        )

    def _payoffs(self, mover: int, showdowns: Array) -> Array:
        """[showdown, the mover's hand, the other's]: 1 where the mover wins, and else -1."""
        counts = self.tree.duel.counts
        face, least, most = showdowns.T
        total = (counts[mover][:, :, None] + counts[1 - mover][:, None])[face]
        wins = (least[:, None, None] <= total) & (total <= most[:, None, None])
        return np.where(wins, np.float32(1), np.float32(-1))


def _against(payoffs: Array, reach: Array) -> Array:
    """[slot, hand]: what each hand wins against the other player's reach."""
    return np.asarray(np.einsum("sij,sj->si", payoffs, reach))
