"""A claim from the rule texts, and the ways in which it can be read."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from dicecalc.core.evidence import Rolls, Simulation


class Reading(NamedTuple):
    name: str
    holds: bool
    brief: str  # the finding in a few words
    finding: str
    check: str  # an expression for `dicecalc check` that holds just when the reading does
    figures: Mapping[str, Fraction] = {}
    roll: Callable[[Rolls], Simulation] | None = None
    proved: bool = False  # for every number of dice, by algebra


# A claim is a function from a game's rules to its readings.
Claim = Callable[[Any], Iterable[Reading]]


def verdict(readings: Iterable[Reading]) -> str:
    found = {reading.holds for reading in readings}
    return "depends" if len(found) > 1 else str(found.pop()).lower()


def registry() -> tuple[
    dict[str, tuple[str, Claim]], Callable[[str, str], Callable[[Claim], Claim]]
]:
    """A game's claims by id, and the decorator that adds one."""
    claims: dict[str, tuple[str, Claim]] = {}

    def claim(id: str, words: str) -> Callable[[Claim], Claim]:
        def add(judge: Claim) -> Claim:
            claims[id] = words, judge
            return judge

        return add

    return claims, claim
