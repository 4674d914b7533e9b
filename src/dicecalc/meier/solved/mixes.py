"""Solved mixes, [throw, move], made easier for a person to follow."""

import numpy as np

from dicecalc.core.arrays import Array


def gathered(mixes: Array, chances: Array) -> Array:
    """The same lies as often, but few for each throw: the lowest throws take the lowest calls.

    False dice are all alike to everyone, so this changes no result (the north-west corner rule).
    """
    lies = np.triu(mixes[:, : len(chances)], 1) * chances[:, None]
    by_throw = lies.sum(axis=1, keepdims=True)
    by_call = lies.sum(axis=0)
    # Lay the throws' lies end to end, and the calls' beside them. Each pair gets its overlap.
    throw_ends = by_throw.cumsum(axis=0)
    call_ends = by_call.cumsum()
    starts = np.maximum(throw_ends - by_throw, call_ends - by_call)
    shared = np.minimum(throw_ends, call_ends) - starts
    found = mixes.astype(float)
    found[:, : len(chances)] += (np.triu(shared.clip(0), 1) - lies) / chances[:, None]
    return found.clip(0)
