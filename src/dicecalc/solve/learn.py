"""Learns a plan on a tree that changes under it."""

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve import regret
from dicecalc.solve.duel import Plan, Tree

SEASON = 20  # iterations between two looks at the tree
_RECENCY = 6  # the average weighs season n by n to this power


class Learner:
    """`play`, `regrets` and `played` have a row for each slot, and a column for each hand."""

    def __init__(self, tree: Tree) -> None:
        self.seasons = 0
        duel = tree.duel
        hands = np.array([len(ways) for ways in duel.ways], np.int64)
        self.width = int(hands.max())
        counts = np.zeros((2, len(duel.counts[0]), self.width), np.int32)
        chances = np.zeros((2, self.width), np.float32)
        for player, ways in enumerate(duel.ways):
            counts[player, :, : len(ways)] = duel.counts[player]
            chances[player, : len(ways)] = ways / ways.sum()
        self._hands = counts, chances, hands
        self._stand_on(tree)
        self.regrets, self.played = np.zeros((2, len(tree.node), self.width), np.float32)
        self.play = regret.shares(self.board.first_slot, self.played, self.played)

    def season(self) -> None:
        self.seasons += 1
        self.played *= (1 - 1 / self.seasons) ** _RECENCY
        for _ in range(SEASON):
            for player in (1 - self.tree.planner, self.tree.planner):
                regret.descend(self.board, 1 - player, self.play, self.sweep, self.played, 1.0)
                regret.ascend(self.board, player, self.play, self.sweep, self.regrets, True)

    def average(self) -> Array:
        return regret.shares(self.board.first_slot, self.played, self.play)

    def plan(self) -> Plan:
        tree = self.tree
        shares = self.average()[tree.planned[tree.node], : len(tree.duel.ways[tree.planner])]
        return Plan(tree, np.rint(shares * (2**16 - 1)).astype(np.uint16))

    def reach(self, player: int, play: Array, *, values: bool = False) -> regret.Sweep:
        """Where a player's hands come under some play, and perhaps what the other's win there."""
        sweep = self._new_sweep()
        regret.descend(self.board, player, play, sweep, self.played, 0.0)
        if values:
            regret.ascend(self.board, 1 - player, play, sweep, self.regrets, False)
        return sweep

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
        self.play = regret.shares(self.board.first_slot, self.play, self.play)

    def _stand_on(self, tree: Tree) -> None:
        self.tree = tree
        arrays = (tree.first_slot, tree.child, tree.mover, tree.showdowns)
        first_slot, child, mover, showdowns = (np.ascontiguousarray(a, np.int64) for a in arrays)
        self.board = regret.Board(first_slot, child, mover, showdowns, *self._hands)
        self.sweep = self._new_sweep()

    def _new_sweep(self) -> regret.Sweep:
        reach, value = np.zeros((2, len(self.tree), self.width), np.float32)
        return regret.Sweep(np.zeros(len(self.tree), np.int64), reach, value)
