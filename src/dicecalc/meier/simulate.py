"""Rolling: two real dice, ranked by the referee."""

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Rolls
from dicecalc.core.rolling import Array
from dicecalc.meier.notation import call_of
from dicecalc.meier.rules import Rules


def throw(rng: Generator, size: int, rules: Rules) -> Array:
    """The ranks of so many throws."""
    ranks = np.array([[rules.rank(call_of(one, other)) for one in FACES] for other in FACES])
    one, other = rng.integers(len(FACES), size=(2, size), dtype=np.uint32)
    return np.asarray(ranks[one, other])


def roll_throws(rules: Rules, rolls: Rolls) -> tuple[list[int], list[int]]:
    """By rank: how many first throws had it, and how many trials reached it with a rethrow."""
    calls = len(rules.calls)

    def play(rng: Generator, size: int) -> Array:
        first, second = throw(rng, size, rules), throw(rng, size, rules)
        pairs = np.bincount(first * calls + second, minlength=calls**2).reshape(calls, calls)
        # The first throw is kept if it is enough; otherwise the second must be.
        made = [pairs[need:].sum() + pairs[:need, need:].sum() for need in range(calls)]
        return np.array([pairs.sum(axis=1), made])

    first, made = rolling.run(play, rolls).tolist()
    return first, made
