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
    shown_by: str = ""  # a command, for a solved figure that `check` cannot reach


# From a game's rules to a claim's readings.
Judge = Callable[[Any], Iterable[Reading]]


class Claim(NamedTuple):
    id: str
    game: str
    words: str
    readings: Judge


def verdict(readings: Iterable[Reading]) -> str:
    found = {reading.holds for reading in readings}
    return "depends" if len(found) > 1 else str(found.pop()).lower()


def registry(game: str) -> tuple[list[Claim], Callable[[str, str], Callable[[Judge], Judge]]]:
    """A game's claims, and the decorator that adds one."""
    claims: list[Claim] = []

    def claim(id: str, words: str) -> Callable[[Judge], Judge]:
        def add(judge: Judge) -> Judge:
            claims.append(Claim(id, game, words, judge))
            return judge

        return add

    return claims, claim
