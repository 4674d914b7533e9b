"""The inner loop of CFR+, compiled with numba. It proves nothing; the best response does that.

A sweep serves one player. Down the tree it follows the other's reach probabilities; up again it
adds up the player's counterfactual values. Where the other never comes, it skips.

Each loop over hands is plain arithmetic, since a store that depends on a test is many times slower.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numba import njit

from dicecalc.core.arrays import Array
from dicecalc.solve.compiling import cached_njit

# numba notices a change only in this file, so all that the compiled code uses is set here.
F = TypeVar("F")
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}
compiled = cached_njit(**_OPTIONS)
inlined: Callable[[F], F] = njit(forceinline=True, **_OPTIONS)

# Chances and regrets below this are dropped, before they become slow denormal numbers.
_TINY = np.float32(1e-14)
_NEVER = np.float32(1e-9)  # a move with a smaller share is not made at all
_ZERO = np.float32(0)
_ONE = np.float32(1)
# Counting references to each row would cost more than the sums, so nothing here makes an array.


class Hands(NamedTuple):
    """All that one player may hold."""

    chances: Array
    counts: Array  # [face, hand]
    has: Array  # [face, count, hand]: 1 or 0


class Arrays(NamedTuple):
    """A tree and its duel, as plain arrays."""

    first_slot: Array
    child: Array
    mover: Array
    showdowns: Array
    hands: tuple[Hands, Hands]


class Sweep(NamedTuple):
    source: Array  # for each node, its row in `reach`, or -1 if the other player never comes
    reach: Array  # [node, the other's hand]
    value: Array  # [node, own hand], and then a row for each move at the node in hand
    spare: Array  # two rows to work in


@compiled
def iterate(
    arrays: Arrays,
    first: int,
    current: Array,
    sweep: Sweep,
    regret_sum: Array,
    strategy_sum: Array,
    times: int,
) -> None:
    """The players learn in turn, each so many times."""
    for turn in range(first, first + 2 * times):
        player = turn % 2
        # 1. Follow the other's reach down the tree, and add their moves to the average strategy.
        descend(arrays, 1 - player, current, sweep, strategy_sum, np.float32(1))
        # 2. Bring the player's values up the tree, and learn from the regrets.
        ascend(arrays, player, current, sweep, regret_sum, np.bool_(True))


@compiled
def descend(
    arrays: Arrays,
    other: int,
    current: Array,
    sweep: Sweep,
    strategy_sum: Array,
    weight: np.float32,
) -> None:
    """Fills in the reach of `other`, and adds their moves, so weighted, to `strategy_sum`."""
    source = sweep.source
    reach = sweep.reach
    chances = arrays.hands[other].chances
    hands = len(chances)
    for node in range(len(source)):
        source[node] = -1
    source[0] = 0
    for hand in range(hands):
        reach[0, hand] = chances[hand]
    for node in range(len(source)):
        row = source[node]
        if row < 0:
            continue
        for slot in range(arrays.first_slot[node], arrays.first_slot[node + 1]):
            child = arrays.child[slot]
            if arrays.mover[node] != other:
                if child >= 0:
                    source[child] = row
                continue
            for hand in range(hands):
                strategy_sum[slot, hand] += weight * reach[row, hand] * current[slot, hand]
            if child >= 0:
                total = _ZERO
                for hand in range(hands):
                    chance = reach[row, hand] * current[slot, hand]
                    reach[child, hand] = chance if chance > _TINY else _ZERO
                    total += chance
                source[child] = child if total > _TINY else -1


@compiled
def ascend(
    arrays: Arrays, player: int, current: Array, sweep: Sweep, regret_sum: Array, learn: np.bool_
) -> None:
    """Fills in the player's values, and perhaps learns from them."""
    source, reach, value, spare = sweep
    mine = arrays.hands[player]
    theirs = arrays.hands[1 - player]
    hands = len(mine.chances)
    for node in range(len(source) - 1, -1, -1):
        row = source[node]
        own = arrays.mover[node] == player
        for hand in range(hands):
            value[node, hand] = _ZERO
        if row < 0:
            continue
        for slot in range(arrays.first_slot[node], arrays.first_slot[node + 1]):
            after = _row_after(arrays, node, slot)
            if arrays.child[slot] < 0:
                if not own:
                    total = _ZERO
                    for hand in range(len(theirs.chances)):
                        chance = reach[row, hand] * current[slot, hand]
                        spare[0, hand] = -chance  # what they win, I lose
                        total += chance
                    if total == 0:
                        continue
                against = reach[row] if own else spare[0]
                _winnings(arrays.showdowns[slot], mine, theirs, against, spare[1], value[after])
            if own:
                for hand in range(hands):
                    value[node, hand] += value[after, hand] * current[slot, hand]
            else:
                for hand in range(hands):
                    value[node, hand] += value[after, hand]
        if own and learn:
            _learn(arrays, node, hands, value, regret_sum, current, spare[0], spare[1])


@inlined
def _row_after(arrays: Arrays, node: int, slot: int) -> int:
    """Where a move's value is: in its child's row, or else in one of the rows after the nodes."""
    child: int = arrays.child[slot]
    return child if child >= 0 else len(arrays.mover) + slot - arrays.first_slot[node]


@inlined
def _winnings(
    showdown: Array, mine: Hands, theirs: Hands, reach: Array, by_count: Array, out: Array
) -> None:
    """What each of my hands wins against this reach, if a total count within the bounds wins."""
    face = showdown[0]
    least, most = showdown[1], showdown[2]
    counts = mine.has.shape[1]
    for own in range(counts):
        by_count[own] = _ZERO
    for count in range(theirs.has.shape[1]):
        chance = _ZERO
        for hand in range(len(theirs.chances)):
            chance += reach[hand] * theirs.has[face, count, hand]
        for own in range(counts):
            by_count[own] += chance if least <= own + count <= most else -chance
    for hand in range(len(mine.chances)):
        out[hand] = by_count[mine.counts[face, hand]]


@inlined
def _learn(
    arrays: Arrays,
    node: int,
    hands: int,
    value: Array,
    regret_sum: Array,
    current: Array,
    scale: Array,
    stays: Array,
) -> None:
    """Each hand plays in proportion to its regrets. A hand with none stays as it is."""
    # 1. Add each move's regret to its sum, which never goes below 0.
    slots = range(arrays.first_slot[node], arrays.first_slot[node + 1])
    for hand in range(hands):
        scale[hand] = _ZERO
    for slot in slots:
        after = _row_after(arrays, node, slot)
        for hand in range(hands):
            total = regret_sum[slot, hand] + value[after, hand] - value[node, hand]
            total = total if total > _TINY else _ZERO
            regret_sum[slot, hand] = total
            scale[hand] += total

    # 2. Match the strategy to those sums.
    for hand in range(hands):
        stays[hand] = _ONE if scale[hand] == 0 else _ZERO
        scale[hand] = _ONE / max(scale[hand], _TINY)
    for slot in slots:
        for hand in range(hands):
            current[slot, hand] = (
                regret_sum[slot, hand] * scale[hand] + current[slot, hand] * stays[hand]
            )


@compiled
def shares(
    first_slot: Array, strategy_sum: Array, fallback: Array, total: Array, out: Array
) -> None:
    """Each move's share of the sum at its node; where that is 0, of the fallback."""
    for node in range(len(first_slot) - 1):
        for hand in range(len(total)):
            total[hand] = _ZERO
        for slot in range(first_slot[node], first_slot[node + 1]):
            for hand in range(len(total)):
                weight = strategy_sum[slot, hand] + _TINY * (fallback[slot, hand] + _TINY)
                out[slot, hand] = weight
                total[hand] += weight
        for slot in range(first_slot[node], first_slot[node + 1]):
            for hand in range(len(total)):
                share = out[slot, hand] / total[hand]
                out[slot, hand] = share if share > _NEVER else _ZERO


@compiled
def winnings(
    arrays: Arrays,
    player: int,
    reach: Array,
    rows: Array,
    showdowns: Array,
    spare: Array,
    out: Array,
) -> None:
    """[showdown, hand]: what the player wins, each against its own row of the other's reach."""
    mine = arrays.hands[player]
    theirs = arrays.hands[1 - player]
    for n in range(len(rows)):
        _winnings(showdowns[n], mine, theirs, reach[rows[n]], spare, out[n])
