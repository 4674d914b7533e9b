"""Regret matching over a tree, compiled with numba. It proves nothing; the judge does that.

A sweep serves one player. Down the tree it follows the chance of each of the other player's hands;
up again it adds up what each of the player's own hands wins. Where the other never comes, it skips.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from dicecalc.core.rolling import Array

F = TypeVar("F", bound=Callable[..., Any])
# Chances and regrets below this are dropped, before they become slow denormal numbers.
_TINY = np.float32(1e-14)
_ZERO, _TWO = np.float32(0), np.float32(2)


def _compiled(function: F) -> F:
    options: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # nowhere to keep the compiled code
        return cast(F, numba.njit(**options)(function))


def _inlined(function: F) -> F:
    return cast(F, numba.njit(inline="always")(function))


class Board(NamedTuple):
    """A tree and its duel, as plain arrays. Rows of hands are as long as the longer player's."""

    first_slot: Array
    child: Array
    mover: Array
    showdowns: Array
    counts: Array  # [player, face, hand]
    chances: Array  # [player, hand]
    hands: Array  # how many each player has


class Sweep(NamedTuple):
    source: Array  # for each node, its row in `reach`, or -1 if the other player never comes
    reach: Array  # [node, the other's hand]
    value: Array  # [node, own hand]


@_compiled
def descend(
    board: Board, other: int, play: Array, sweep: Sweep, played: Array, weight: float
) -> None:
    """Fills in the reach of `other`, and adds their moves, so weighted, to `played`."""
    source, reach, hands, share = sweep.source, sweep.reach, board.hands[other], np.float32(weight)
    source[:] = -1
    source[0] = 0
    for hand in range(hands):
        reach[0, hand] = board.chances[other, hand]
    for node in range(len(source)):
        row = source[node]
        if row < 0:
            continue
        for slot in range(board.first_slot[node], board.first_slot[node + 1]):
            child = board.child[slot]
            if board.mover[node] != other:
                if child >= 0:
                    source[child] = row
                continue
            for hand in range(hands):
                played[slot, hand] += share * reach[row, hand] * play[slot, hand]
            if child >= 0:
                total = _ZERO
                for hand in range(hands):
                    chance = reach[row, hand] * play[slot, hand]
                    reach[child, hand] = chance if chance > _TINY else _ZERO
                    total += chance
                source[child] = child if total > _TINY else -1


@_inlined
def _below(
    counts: Array, player: int, face: int, reach: Array, row: int, hands: int, below: Array
) -> None:
    """below[face, k] becomes the reach of the hands that count less than k."""
    for count in range(1, below.shape[1]):
        total = _ZERO
        for hand in range(hands):
            total += reach[row, hand] if counts[player, face, hand] < count else _ZERO
        below[face, count] = total


@_inlined
def _winnings(
    counts: Array,
    player: int,
    hands: int,
    face: int,
    least: int,
    most: int,
    below: Array,
    out: Array,
    row: int,
) -> None:
    """What each of the player's hands wins, if a total count from `least` to `most` wins."""
    top = below.shape[1] - 1
    for own in range(top):
        wins = (
            below[face, min(max(most + 1 - own, 0), top)]
            - below[face, min(max(least - own, 0), top)]
        )
        value = _TWO * wins - below[face, top]
        for hand in range(hands):
            out[row, hand] = value if counts[player, face, hand] == own else out[row, hand]


@_compiled
def ascend(
    board: Board, player: int, play: Array, sweep: Sweep, regret: Array, learn: bool
) -> None:
    """Fills in the player's values. To learn, each hand then plays in proportion to its regrets,
    which never go below 0 (CFR+, Tammelin 2014)."""
    source, reach, value, counts = sweep.source, sweep.reach, sweep.value, board.counts
    other = 1 - player
    hands, theirs, width = board.hands[player], board.hands[other], play.shape[1]
    below = np.zeros((counts.shape[1], int(counts.max()) + 2), np.float32)
    moves = np.zeros((np.max(board.first_slot[1:] - board.first_slot[:-1]), width), np.float32)
    scratch = np.zeros((1, width), np.float32)
    for node in range(len(source) - 1, -1, -1):
        row, first, last = source[node], board.first_slot[node], board.first_slot[node + 1]
        for hand in range(hands):
            value[node, hand] = _ZERO
        if row < 0:
            continue
        own, summed = board.mover[node] == player, 0
        for slot in range(first, last):
            child, move = board.child[slot], slot - first
            face, least, most = (
                board.showdowns[slot, 0],
                board.showdowns[slot, 1],
                board.showdowns[slot, 2],
            )
            sign = np.float32(1)
            if child >= 0:
                for hand in range(hands):
                    moves[move, hand] = value[child, hand]
            elif own:
                if not summed >> face & 1:
                    _below(counts, other, face, reach, row, theirs, below)
                    summed |= 1 << face
                _winnings(counts, player, hands, face, least, most, below, moves, move)
            else:
                total = _ZERO
                for hand in range(theirs):
                    scratch[0, hand] = reach[row, hand] * play[slot, hand]
                    total += scratch[0, hand]
                if total == 0:
                    continue
                _below(counts, other, face, scratch, 0, theirs, below)
                _winnings(counts, player, hands, face, least, most, below, moves, move)
                sign = np.float32(-1)
            for hand in range(hands):
                value[node, hand] += moves[move, hand] * (play[slot, hand] if own else sign)
        if own and learn:
            for hand in range(hands):
                scratch[0, hand] = _ZERO
            for slot in range(first, last):
                for hand in range(hands):
                    total = regret[slot, hand] + moves[slot - first, hand] - value[node, hand]
                    regret[slot, hand] = total if total > _TINY else _ZERO
                    scratch[0, hand] += regret[slot, hand]
            for slot in range(first, last):
                for hand in range(hands):
                    share = regret[slot, hand] / max(scratch[0, hand], _TINY)
                    play[slot, hand] = share if scratch[0, hand] > 0 else play[slot, hand]


@_compiled
def shares(first_slot: Array, played: Array, fallback: Array) -> Array:
    """Each move's share of what was played at its node; where nothing was, of the fallback."""
    result, total = np.empty_like(played), np.zeros(played.shape[1], np.float32)
    for node in range(len(first_slot) - 1):
        total[:] = 0
        for slot in range(first_slot[node], first_slot[node + 1]):
            for hand in range(len(total)):
                result[slot, hand] = played[slot, hand] + _TINY * (fallback[slot, hand] + _TINY)
                total[hand] += result[slot, hand]
        for slot in range(first_slot[node], first_slot[node + 1]):
            for hand in range(len(total)):
                share = result[slot, hand] / total[hand]
                result[slot, hand] = share if share > 1e-9 else _ZERO
    return result


@_compiled
def gains(
    board: Board, planner: int, free: Array, own: Array, now: Array, tries: Array, showdowns: Array
) -> Array:
    """For each try, what the planner would gain by making a move with the hands that like it.

    A try is a row of `free`, `own` and `now`: the two reaches, and the planner's present values.
    A raise is scored as if it were called at once, which is about the most that it can be worth.
    """
    hands, other = board.hands[planner], 1 - planner
    below = np.zeros((board.counts.shape[1], int(board.counts.max()) + 2), np.float32)
    out, result = np.zeros((1, hands), np.float32), np.zeros(len(tries), np.float32)
    for n in range(len(tries)):
        row, face, least, most = tries[n], showdowns[n, 0], showdowns[n, 1], showdowns[n, 2]
        _below(board.counts, other, face, free, row, board.hands[other], below)
        _winnings(board.counts, planner, hands, face, least, most, below, out, 0)
        total = _ZERO
        for hand in range(hands):
            total += own[row, hand] * max(out[0, hand] - now[row, hand], _ZERO)
        result[n] = total
    return result
