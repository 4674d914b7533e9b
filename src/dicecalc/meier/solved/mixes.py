"""Solved mixes, [throw, move], made easier for a person to follow."""

import numpy as np

from dicecalc.core.arrays import Array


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
