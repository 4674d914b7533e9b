"""The best response to a strategy, over the whole game. It alone decides what has been proved.

It carries the owner's reach probabilities down the tree, and the other player's best values up.
"""

from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding.game import Duel
from dicecalc.solve.bidding.strategy import Proved, Strategy

# A value is a sum of products of chances, whose sizes add up to 1 at most, and no term goes
# through more than 10,000 roundings of 2**-53 each. Bounds are moved outwards by far more.
ROUNDING = 1e-11
MOST_EXACT_CELLS = 150_000  # slots times hands, beyond which fractions are too slow


def guarantee(strategy: Strategy) -> float:
    """What the owner wins at the least, whatever the other player does."""
    return -float(_best_response(strategy, np.array(1.0))) - ROUNDING


def proved(strategy: Strategy) -> Proved:
    """The guarantee. It is a fraction where the weights are Python's own whole numbers."""
    if strategy.weights.dtype == object:
        return Proved(-Fraction(_best_response(strategy, np.array(Fraction(1)))), strategy)
    return Proved(guarantee(strategy), strategy)


def best_values(strategy: Strategy) -> Array:
    """[node, free hand]: the most that each can win from there, weighted by the owner's reach."""
    return np.concatenate(_by_level(strategy, np.array(1.0))[::-1])


def _best_response(strategy: Strategy, one: Array) -> Any:
    """The most that the free player can win. `one` chooses between floats and fractions."""
    tree = strategy.tree
    at_start = _by_level(strategy, one)[-1][0]
    return at_start @ _hand_chances(tree.duel.ways[1 - tree.owner], one)


def _hand_chances(ways: Array, one: Array) -> Array:
    return np.asarray(ways.astype(one.dtype) * one / int(ways.sum()))


def _by_level(strategy: Strategy, one: Array) -> list[Array]:
    """[node, free hand]: the free player's best values, for each level from the deepest up."""
    tree = strategy.tree
    duel = tree.duel
    row = np.cumsum(tree.owned[tree.node]) - 1
    totals = strategy.totals()

    def chances(slots: Array) -> Array:
        return np.asarray(strategy.weights[row[slots]] * one / totals[row[slots]], one.dtype)

    def slots_of(level: slice) -> Array:
        return np.arange(tree.first_slot[level.start], tree.first_slot[level.stop])

    # 1. Go down the tree, with the chance that the owner holds each hand and has bid like this.
    reach = [_hand_chances(duel.ways[tree.owner], one)[None]]
    for above, level in pairwise(tree.levels):
        arriving = reach[-1][tree.parent[level] - above.start]
        if tree.owned[above.start]:
            slots = slots_of(above)
            arriving *= chances(slots[tree.child[slots] >= 0])
        reach.append(arriving)

    # 2. Go up again, with what each of the free player's hands can win. The owner's moves are
    # added up, and of the free player's the best is taken.
    free_hands = len(duel.ways[1 - tree.owner])
    below = np.zeros((0, free_hands), one.dtype)
    found = []
    for level in reversed(tree.levels):
        here = reach.pop()
        slots = slots_of(level)
        starts = tree.first_slot[level] - slots[0]
        goes_on = tree.child[slots] >= 0
        ends = slots[~goes_on]
        nodes = tree.node[ends] - level.start
        showdowns = tree.showdowns[ends]
        values = np.empty((len(slots), free_hands), one.dtype)
        values[goes_on] = below
        if tree.owned[level.start]:
            calling = here[nodes] * chances(ends)
            rows = np.arange(len(ends))
            values[~goes_on] = -_winnings(duel, tree.owner, calling, rows, showdowns)
            below = np.add.reduceat(values, starts)
        else:
            values[~goes_on] = _winnings(duel, tree.owner, here, nodes, showdowns)
            below = np.maximum.reduceat(values, starts)
        found.append(below)
    return found


def _winnings(duel: Duel, owner: int, reach: Array, rows: Array, showdowns: Array) -> Array:
    """[showdown, free hand]: the mover's winnings, against the owner's hands in a row of reach.

    Only the count of one face matters, so hands are first summed by that count.
    """
    theirs = duel.counts[owner]
    own = duel.counts[1 - owner]
    faces, least, most = showdowns.T
    counts = np.arange(theirs.max() + 1)
    has = (theirs[:, :, None] == counts).astype(reach.dtype)
    by_count = (reach @ has)[faces, rows]
    total = (np.arange(own.max() + 1)[:, None] + counts)[:, :, None]
    sign = np.where((least <= total) & (total <= most), 1, -1).astype(reach.dtype)
    by_own_count = (sign * by_count.T).sum(axis=1).T
    winnings = np.empty((len(rows), own.shape[1]), reach.dtype)
    for face, own_counts in enumerate(own):
        winnings[faces == face] = by_own_count[faces == face][:, own_counts]
    return winnings
