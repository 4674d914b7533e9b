"""CFR+ (Tammelin 2014) in a restricted game that changes under it.

Each iteration works out every move's counterfactual value, adds to its regret, which never goes
below 0, and plays in proportion to the regrets. The average strategy tends to an equilibrium.
"""

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.bidding import sweeps
from dicecalc.solve.bidding.restricted import RestrictedGame, Strategy

# An epoch is the iterations between two looks at the tree. Looking costs a small tree as much as
# learning does, so its epochs lengthen, up to this much work in slots times hands.
_EPOCH, _LONGER, _WORK = 20, 2, 2_000_000
_RECENCY = 6  # the average weighs epoch n by n to this power


class CfrPlus:
    """The current strategy and both sums have a row for each slot, and a column for each hand."""

    def __init__(self, tree: RestrictedGame) -> None:
        self.epochs = 0
        opener, responder = map(_hands, tree.duel.counts, tree.duel.ways)
        self._hands = opener, responder
        self.width = max(len(opener.chances), len(responder.chances))
        self._stand_on(tree)
        self.regret_sum, self.strategy_sum = self._rows(len(tree.node)), self._rows(len(tree.node))
        self.current = self._shares(self.strategy_sum, self.strategy_sum)

    def run_epoch(self) -> None:
        self.epochs += 1
        self.strategy_sum *= (1 - 1 / self.epochs) ** _RECENCY
        first = 1 - self.tree.owner
        times = max(_EPOCH, min(_EPOCH + _LONGER * self.epochs, _WORK // self.current.size))
        sweeps.iterate(
            self.arrays, first, self.current, self.sweep, self.regret_sum, self.strategy_sum, times
        )

    def average_strategy(self) -> Array:
        return self._shares(self.strategy_sum, self.current)

    def strategy(self) -> Strategy:
        tree = self.tree
        shares = self.average_strategy()[tree.owned[tree.node], : len(tree.duel.ways[tree.owner])]
        return Strategy(tree, np.rint(shares * (2**16 - 1)).astype(np.uint16))

    def reach(self, player: int, current: Array, *, values: bool = False) -> sweeps.Sweep:
        """Where a player's hands come under a strategy, and perhaps what the other's win there."""
        sweep = self._new_sweep()
        sweeps.descend(self.arrays, player, current, sweep, self.strategy_sum, np.float32(0))
        if values:
            sweeps.ascend(self.arrays, 1 - player, current, sweep, self.regret_sum, np.False_)
        return sweep

    def winnings(self, reach: Array, rows: Array, showdowns: Array) -> Array:
        """[showdown, hand]: what the owner wins, against those rows of the other's reach."""
        won, spare = self._rows(len(rows)), self.sweep.spare[0]
        sweeps.winnings(self.arrays, self.tree.owner, reach, rows.copy(), showdowns, spare, won)
        return won

    def move_to(self, tree: RestrictedGame, was: Array) -> None:
        """Carries what has been learnt over. At a new node, play starts by calling bluff."""
        old, moves = self.tree, tree.duel.bids + 2
        keys, wanted = old.node * moves + old.move, was[tree.node] * moves + tree.move
        slot = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)

        def carried(rows: Array) -> Array:
            rows = rows[slot]
            rows[keys[slot] != wanted] = 0
            return np.asarray(rows)

        self.regret_sum = carried(self.regret_sum)
        self.strategy_sum = carried(self.strategy_sum)
        self.current = carried(self.current)
        self.current[(was[tree.node] >= len(old)) & (tree.move == tree.duel.bluff)] = 1
        self._stand_on(tree)
        self.current = self._shares(self.current, self.current)

    def _stand_on(self, tree: RestrictedGame) -> None:
        self.tree = tree
        arrays = (tree.first_slot, tree.child, tree.mover, tree.showdowns)
        first_slot, child, mover, showdowns = (np.ascontiguousarray(a, np.int64) for a in arrays)
        self.arrays = sweeps.Arrays(first_slot, child, mover, showdowns, self._hands)
        self.sweep = self._new_sweep()

    def _new_sweep(self) -> sweeps.Sweep:
        nodes = len(self.tree)
        rows = map(self._rows, (nodes, nodes + self.tree.duel.bids + 2, 2))
        return sweeps.Sweep(np.zeros(nodes, np.int64), *rows)

    def _shares(self, strategy_sum: Array, fallback: Array) -> Array:
        shares = np.empty_like(strategy_sum)
        sweeps.shares(self.arrays.first_slot, strategy_sum, fallback, self.sweep.spare[0], shares)
        return shares

    def _rows(self, rows: int) -> Array:
        return np.zeros((rows, self.width), np.float32)


def _hands(counts: Array, ways: Array) -> sweeps.Hands:
    """Filled up with hands that never come, since the processor takes eight at a time."""
    filler = (0, -len(ways) % 8)
    counts = np.pad(counts, ((0, 0), filler))
    has = counts[:, None] == np.arange(counts.max() + 1)[:, None]
    chances = np.pad(ways / ways.sum(), filler)
    return sweeps.Hands(chances.astype(np.float32), counts.astype(np.uint8), has.astype(np.float32))
