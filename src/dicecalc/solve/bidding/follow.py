"""Following a strategy: along one history, or in many rounds with real dice."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.rolling import Array
from dicecalc.solve.bidding.game import OPENER
from dicecalc.solve.bidding.restricted import Strategy

OFF_TREE = -1


class Follower:
    def __init__(self, strategy: Strategy) -> None:
        self.tree = tree = strategy.tree
        self._chances = (strategy.weights / strategy.totals()).astype(float)
        self._row = np.cumsum(tree.owned[tree.node]) - 1

    def after(self, nodes: Array, bids: Array) -> Array:
        """The nodes that these bids lead to."""
        tree = self.tree
        bids = np.where(nodes == 0, np.maximum(bids, tree.floor - 1), bids)
        return np.where(nodes == OFF_TREE, OFF_TREE, tree.children[nodes, bids])

    def mixes(self, node: int) -> Array:
        """[hand, move]: the owner's chances at one of their turns."""
        tree = self.tree
        mixes = np.zeros((len(tree.duel.ways[tree.owner]), tree.duel.bids + 2))
        if node == OFF_TREE:
            mixes[:, tree.duel.bluff] = 1
        else:
            slots = slice(*tree.first_slot[node : node + 2])
            mixes[:, tree.move[slots]] = self._chances[self._row[slots]].T
        return mixes

    def along(self, history: Sequence[int]) -> tuple[int, Array]:
        """The node after some bids, and [own bid, hand]: the chance that each was made."""
        node, own = 0, []
        for turn, bid in enumerate(history):
            if turn % 2 == self.tree.owner:
                own.append(self.mixes(node)[:, bid])
            node = int(self.after(np.array(node), np.array(bid)))
        return node, np.reshape(own, (len(own), len(self.tree.duel.ways[self.tree.owner])))

    def choose(self, nodes: Array, hands: Array, rng: Generator) -> Array:
        moves = np.empty(len(nodes), np.int64)
        order = np.argsort(nodes, kind="stable")
        for here in np.split(order, np.flatnonzero(np.diff(nodes[order])) + 1):
            moves[here] = rolling.choose(self.mixes(nodes[here[0]])[hands[here]], rng)
        return moves


def openers_wins(followers: Sequence[Follower], hands: Sequence[Array], rng: Generator) -> int:
    """Plays one round for each pair of hands."""
    duel, rounds = followers[0].tree.duel, np.arange(len(hands[0]))
    nodes, last = np.zeros((2, len(rounds)), np.int64), np.full(len(rounds), duel.bids)
    wins = mover = 0
    while len(rounds):
        moves = followers[mover].choose(nodes[mover], hands[mover][rounds], rng)
        over = moves >= duel.bids
        face, least, most = duel.showdowns(last[over], moves[over]).T
        count = sum(duel.counts[player][face, hands[player][rounds[over]]] for player in (0, 1))
        wins += int((((least <= count) & (count <= most)) == (mover == OPENER)).sum())
        rounds, last, mover = rounds[~over], moves[~over], 1 - mover
        nodes = np.array(
            [follower.after(nodes[n, ~over], last) for n, follower in enumerate(followers)]
        )
    return wins
