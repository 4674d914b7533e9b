"""A strategy in a restricted game: how to follow it, and what a pair of them proves."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from math import inf, nextafter
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.arrays import Array
from dicecalc.solve.bidding.game import OPENER, RESPONDER, RestrictedGame

OFF_TREE = -1


class Strategy(NamedTuple):
    """A whole strategy for a tree's owner."""

    tree: RestrictedGame
    # [the owner's slots, hand]: whole numbers, in proportion to which the moves are chosen.
    weights: Array

    @property
    def slots(self) -> Array:
        """The owner's slots, one for each row of the weights."""
        return np.flatnonzero(self.tree.owned[self.tree.node])

    def totals(self) -> Array:
        """For each of the owner's slots, the weight of all the moves at its node."""
        nodes = self.tree.node[self.slots]
        _, starts, which = np.unique(nodes, return_index=True, return_inverse=True)
        if not len(starts):
            return self.weights
        wide = self.weights if self.weights.dtype == object else self.weights.astype(np.int32)
        return np.asarray(np.add.reduceat(wide, starts, dtype=wide.dtype)[which])


class Follower:
    """Follows the bidding through a strategy's tree."""

    def __init__(self, strategy: Strategy) -> None:
        tree = strategy.tree
        self.tree = tree
        self._chances = (strategy.weights / strategy.totals()).astype(float)
        self._row = np.cumsum(tree.owned[tree.node]) - 1

    def after(self, nodes: Array | int, bids: Array | int) -> Array:
        """The nodes that these bids lead to."""
        tree = self.tree
        bids = np.where(nodes == 0, np.maximum(bids, tree.floor - 1), bids)
        return np.where(nodes == OFF_TREE, OFF_TREE, tree.children[nodes, bids])

    def mixes(self, node: int) -> Array:
        """[hand, move]: the owner's chances at one of their turns."""
        tree = self.tree
        mixes = np.zeros((len(tree.duel.ways[tree.owner]), tree.duel.moves))
        if node == OFF_TREE:
            mixes[:, tree.duel.bluff] = 1
        else:
            slots = tree.slots_at(node)
            mixes[:, tree.move[slots]] = self._chances[self._row[slots]].T
        return mixes

    def along(self, history: Sequence[int]) -> tuple[int, Array]:
        """The node after some bids, and [own bid, hand]: the chance that each was made."""
        node = 0
        own = []
        for turn, bid in enumerate(history):
            if turn % 2 == self.tree.owner:
                own.append(self.mixes(node)[:, bid])
            node = int(self.after(node, bid))
        return node, np.reshape(own, (len(own), len(self.tree.duel.ways[self.tree.owner])))

    def choose(self, nodes: Array, hands: Array, rng: Generator) -> Array:
        """Draws a move for each round, from its node and its hand."""
        moves = np.empty(len(nodes), np.int64)
        order = np.argsort(nodes, kind="stable")
        by_node = np.split(order, np.flatnonzero(np.diff(nodes[order])) + 1)
        for here in by_node:
            moves[here] = rolling.choose(self.mixes(nodes[here[0]])[hands[here]], rng)
        return moves


def openers_wins(followers: Sequence[Follower], hands: Sequence[Array], rng: Generator) -> int:
    """Plays one round for each pair of hands."""
    duel = followers[OPENER].tree.duel
    rounds = np.arange(len(hands[OPENER]))  # those that are still going
    nodes = np.zeros((len(followers), len(rounds)), np.int64)
    last = np.full(len(rounds), duel.bids)
    mover = OPENER
    wins = 0
    while len(rounds):
        moves = followers[mover].choose(nodes[mover], hands[mover][rounds], rng)
        over = moves >= duel.bids
        face, least, most = duel.showdowns(last[over], moves[over]).T
        ended = rounds[over]
        count = sum(duel.counts[each][face, hands[each][ended]] for each in (OPENER, RESPONDER))
        mover_wins = (least <= count) & (count <= most)
        wins += int(np.sum(mover_wins if mover == OPENER else ~mover_wins))
        rounds = rounds[~over]
        last = moves[~over]
        mover = 1 - mover
        nodes = np.array([each.after(nodes[n, ~over], last) for n, each in enumerate(followers)])
    return wins


class Proved(NamedTuple):
    wins: float | Fraction  # at the least, whatever the other player does
    strategy: Strategy


class Stop(Enum):
    PROVED = "proved"
    WIDTH = "width"
    TIME = "time"
    INTERRUPTED = "interrupted"
    LOADED = "loaded"
    ON_THE_SPOT = "on the spot"


class Bracket(NamedTuple):
    """The opener's value, with a win as +1 and a loss as -1, and the strategy behind each end."""

    low: float
    high: float
    exact: Fraction | None
    strategies: tuple[Strategy, Strategy]
    stop: Stop
    seconds: float

    @classmethod
    def of(cls, opening: Proved, responding: Proved, stop: Stop, seconds: float = 0) -> "Bracket":
        low, high = opening.wins, -responding.wins
        exact = low if isinstance(low, Fraction) and low == high else None
        ends = max(_outwards(low, -inf), -1), min(_outwards(high, inf), 1)
        return cls(*ends, exact, (opening.strategy, responding.strategy), stop, seconds)


def _outwards(value: float | Fraction, side: float) -> float:
    """The nearest float on that side of the value, so that a bound stays a bound."""
    near = float(value)
    is_outside = near >= value if side > 0 else near <= value
    return near if is_outside else nextafter(near, side)
