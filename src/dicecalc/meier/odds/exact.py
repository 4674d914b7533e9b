"""Counting: the exact odds of a call."""

from fractions import Fraction
from functools import lru_cache
from itertools import product

from dicecalc.core.dice import FACES
from dicecalc.core.tally import Tally
from dicecalc.meier.notation import call_of
from dicecalc.meier.rules import Rules

THROWS = len(FACES) ** 2


@lru_cache(maxsize=32)
def throw_tally(rules: Rules) -> Tally:
    """How many of the 36 throws have each rank."""
    return Tally.of((rules.rank(call_of(*dice)), 1) for dice in product(FACES, repeat=2))


def exactly(call: int, rules: Rules) -> Fraction:
    return throw_tally(rules).exactly(rules.rank(call))


def at_least(call: int, rules: Rules) -> Fraction:
    return throw_tally(rules).at_least(rules.rank(call))


def better(call: int, rules: Rules) -> Fraction:
    return throw_tally(rules).at_least(rules.rank(call) + 1)


def with_rethrow(one_throw: Fraction) -> Fraction:
    """Look, and throw again blind if the first throw falls short."""
    return one_throw + (1 - one_throw) * one_throw


def middle_by_position(rules: Rules) -> int:
    return rules.calls[len(rules.calls) // 2]


def middle_by_chance(rules: Rules) -> int:
    """The highest call that one throw makes at least half the time."""
    return rules.calls[throw_tally(rules).median()]
