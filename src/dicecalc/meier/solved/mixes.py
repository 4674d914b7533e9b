"""Solved mixes, [throw, move], made easier for a person to follow."""

import numpy as np

from dicecalc.core.arrays import Array

_MOST_MOVES, _RAREST = 3, 0.1
_SOUND = 0.03  # the most that a move may cost beside the best


def sound(mixes: Array, costs: Array) -> Array:
    """Without the costly moves; or if that leaves none, the best. An illegal one costs infinity."""
    least = np.minimum(costs.min(axis=-1, keepdims=True), 1e9)
    return _whole(mixes * (costs < least + _SOUND) + 1e-6 * (costs == least))


def gathered(mixes: Array, chances: Array) -> Array:
    """The same lies as often, but few for each throw: the lowest throws take the lowest calls.

    False dice are all alike to everyone, so this changes no result (the north-west corner rule).
    """
    lies = np.triu(mixes[:, : len(chances)], 1) * chances[:, None]
    by_throw, by_call = lies.sum(axis=1, keepdims=True), lies.sum(axis=0)
    throws, calls = by_throw.cumsum(axis=0), by_call.cumsum()
    shared = np.minimum(throws, calls) - np.maximum(throws - by_throw, calls - by_call)
    found = mixes.astype(float)
    found[:, : len(chances)] += (np.triu(shared.clip(0), 1) - lies) / chances[:, None]
    return found.clip(0)


def shortened(mixes: Array) -> Array:
    """Without the rare moves. This does change the results, so they are measured after it."""
    places = (-mixes).argsort(axis=-1, kind="stable").argsort(axis=-1)
    return _whole(mixes * ((places == 0) | ((places < _MOST_MOVES) & (mixes >= _RAREST))))


def _whole(mixes: Array) -> Array:
    return np.asarray(mixes / np.maximum(mixes.sum(axis=-1, keepdims=True), 1e-9))
