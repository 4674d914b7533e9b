"""Learns a plan on a tree that changes under it."""

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve import regret
from dicecalc.solve.duel import Plan, Tree

# A season is the iterations between two looks at the tree. Looking costs a small tree as much as
# learning does, so its seasons lengthen, up to this much work in slots times hands.
_SEASON, _LONGER, _WORK = 20, 2, 2_000_000
_RECENCY = 6  # the average weighs season n by n to this power


class Learner:
    """`play`, `regrets` and `played` have a row for each slot, and a column for each hand."""

    def __init__(self, tree: Tree) -> None:
        self.seasons = 0
        opener, responder = map(_hands, tree.duel.counts, tree.duel.ways)
        self._hands = opener, responder
        self.width = max(len(opener.chances), len(responder.chances))
        self._stand_on(tree)
        self.regrets, self.played = self._rows(len(tree.node)), self._rows(len(tree.node))
        self.play = self._shares(self.played, self.played)

    def season(self) -> None:
        self.seasons += 1
        self.played *= (1 - 1 / self.seasons) ** _RECENCY
        first = 1 - self.tree.planner
        times = max(_SEASON, min(_SEASON + _LONGER * self.seasons, _WORK // self.play.size))
        regret.iterate(self.board, first, self.play, self.sweep, self.regrets, self.played, times)

    def average(self) -> Array:
        return self._shares(self.played, self.play)

    def plan(self) -> Plan:
        tree = self.tree
        shares = self.average()[tree.planned[tree.node], : len(tree.duel.ways[tree.planner])]
        return Plan(tree, np.rint(shares * (2**16 - 1)).astype(np.uint16))

    def reach(self, player: int, play: Array, *, values: bool = False) -> regret.Sweep:
        """Where a player's hands come under some play, and perhaps what the other's win there."""
        sweep = self._new_sweep()
        regret.descend(self.board, player, play, sweep, self.played, np.float32(0))
        if values:
            regret.ascend(self.board, 1 - player, play, sweep, self.regrets, np.False_)
        return sweep

    def winnings(self, reach: Array, rows: Array, showdowns: Array) -> Array:
        """[showdown, hand]: what the planner wins, against those rows of the other's reach."""
        won, spare = self._rows(len(rows)), self.sweep.spare[0]
        regret.winnings(self.board, self.tree.planner, reach, rows.copy(), showdowns, spare, won)
        return won

    def move_to(self, tree: Tree, was: Array) -> None:
        """Carries what has been learnt over. At a new node, play starts by calling bluff."""
        old, moves = self.tree, tree.duel.bids + 2
        keys, wanted = old.node * moves + old.move, was[tree.node] * moves + tree.move
        slot = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)

        def carried(rows: Array) -> Array:
            rows = rows[slot]
            rows[keys[slot] != wanted] = 0
            return np.asarray(rows)

        self.regrets = carried(self.regrets)
        self.played = carried(self.played)
        self.play = carried(self.play)
        self.play[(was[tree.node] >= len(old)) & (tree.move == tree.duel.bluff)] = 1
        self._stand_on(tree)
        self.play = self._shares(self.play, self.play)

    def _stand_on(self, tree: Tree) -> None:
        self.tree = tree
        arrays = (tree.first_slot, tree.child, tree.mover, tree.showdowns)
        first_slot, child, mover, showdowns = (np.ascontiguousarray(a, np.int64) for a in arrays)
        self.board = regret.Board(first_slot, child, mover, showdowns, self._hands)
        self.sweep = self._new_sweep()

    def _new_sweep(self) -> regret.Sweep:
        nodes = len(self.tree)
        rows = map(self._rows, (nodes, nodes + self.tree.duel.bids + 2, 2))
        return regret.Sweep(np.zeros(nodes, np.int64), *rows)

    def _shares(self, played: Array, fallback: Array) -> Array:
        shares = np.empty_like(played)
        regret.shares(self.board.first_slot, played, fallback, self.sweep.spare[0], shares)
        return shares

    def _rows(self, rows: int) -> Array:
        return np.zeros((rows, self.width), np.float32)


def _hands(counts: Array, ways: Array) -> regret.Hands:
    """Filled up with hands that never come, since the processor takes eight at a time."""
    filler = (0, -len(ways) % 8)
    counts = np.pad(counts, ((0, 0), filler))
    has = counts[:, None] == np.arange(counts.max() + 1)[:, None]
    chances = np.pad(ways / ways.sum(), filler)
    return regret.Hands(chances.astype(np.float32), counts.astype(np.uint8), has.astype(np.float32))
