"""CFR+ for games of any size, on the compiled sweeps. Importing this loads numba."""

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding import sweeps
from dicecalc.solve.bidding.cfr import CfrPlus, Reached
from dicecalc.solve.bidding.game import RestrictedGame

_LANES = 8  # how many hands the processor takes at a time


class CompiledCfr(CfrPlus):
    def __init__(self, tree: RestrictedGame) -> None:
        opener, responder = map(_hands, tree.duel.counts, tree.duel.ways)
        self._hands = opener, responder
        super().__init__(tree, max(len(opener.chances), len(responder.chances)))

    def reach(self, player: int, current: Array, *, values: bool = False) -> Reached:
        sweep = self._new_sweep()
        sweeps.descend(self.arrays, player, current, sweep, self.strategy_sum, np.float32(0))
        if values:
            sweeps.ascend(self.arrays, 1 - player, current, sweep, self.regret_sum, np.False_)
        return Reached(sweep.source, sweep.reach, sweep.value)

    def winnings(self, reach: Array, rows: Array, showdowns: Array) -> Array:
        won = self._rows(len(rows))
        spare = self.sweep.spare[0]
        sweeps.winnings(self.arrays, self.tree.owner, reach, rows.copy(), showdowns, spare, won)
        return won

    def _iterate(self, times: int) -> None:
        first = 1 - self.tree.owner
        sweeps.iterate(
            self.arrays, first, self.current, self.sweep, self.regret_sum, self.strategy_sum, times
        )

    def _stand_on(self, tree: RestrictedGame) -> None:
        super()._stand_on(tree)
        arrays = (tree.first_slot, tree.child, tree.mover, tree.showdowns)
        first_slot, child, mover, showdowns = (np.ascontiguousarray(a, np.int64) for a in arrays)
        self.arrays = sweeps.Arrays(first_slot, child, mover, showdowns, self._hands)
        self.sweep = self._new_sweep()

    def _new_sweep(self) -> sweeps.Sweep:
        nodes = len(self.tree)
        return sweeps.Sweep(
            source=np.zeros(nodes, np.int64),
            reach=self._rows(nodes),
            value=self._rows(nodes + self.tree.duel.moves),
            spare=self._rows(2),
        )

    def _shares(self, strategy_sum: Array, fallback: Array) -> Array:
        shares = np.empty_like(strategy_sum)
        sweeps.shares(self.arrays.first_slot, strategy_sum, fallback, self.sweep.spare[0], shares)
        return shares


def _hands(counts: Array, ways: Array) -> sweeps.Hands:
    """Filled up with hands that never come, to a whole number of the processor's lanes."""
    filler = (0, -len(ways) % _LANES)
    counts = np.pad(counts, ((0, 0), filler))
    has = counts[:, None] == np.arange(counts.max() + 1)[:, None]
    chances = np.pad(ways / ways.sum(), filler)
    return sweeps.Hands(chances.astype(np.float32), counts.astype(np.uint8), has.astype(np.float32))
