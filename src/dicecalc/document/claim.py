"""A claim about a game, and the ways in which it can be read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from dicecalc.core.evidence import Rolls, Simulation


class Reading(NamedTuple):
    name: str
    holds: bool
    finding: str
    check: str  # an expression for `dicecalc check` that holds just when the reading does
    figures: Mapping[str, Fraction] = {}
    roll: Callable[[Rolls], Simulation] | None = None
    rolled_as: Mapping[str, str] = {}  # for each figure that is a chance, its name among the rolls
    proved: bool = False  # for every number of dice, by algebra
    shown_by: str = ""  # a command, for a solved figure that `check` cannot reach

    def cross_check(self, rolls: Rolls, runs: int) -> Simulation | None:
        """The dice against this reading's own figures, as they are printed."""
        if not self.roll:
            return None
        simulation = self.roll(rolls)
        rolled = {figure.name: figure for figure in simulation.figures}
        own = [
            rolled[rolled_name]._replace(exact=self.figures[name])
            for name, rolled_name in self.rolled_as.items()
        ]
        return simulation._replace(figures=own, runs=runs)


# One plain sentence under the rules in force, and every reading.
Case = tuple[str, Sequence[Reading]]
Judge = Callable[[Any], Case]


class Claim(NamedTuple):
    id: str
    game: str
    words: str
    source: str  # stated, implied or folklore
    judge: Judge


def verdict(readings: Iterable[Reading]) -> str:
    found = {reading.holds for reading in readings}
    if len(found) > 1:
        return "depends"
    return "true" if found.pop() else "false"


def registry(game: str) -> tuple[list[Claim], Callable[..., Callable[[Judge], Judge]]]:
    """A game's claims, and the decorator that adds one."""
    claims: list[Claim] = []

    def claim(id: str, words: str, source: str = "stated") -> Callable[[Judge], Judge]:
        def add(judge: Judge) -> Judge:
            claims.append(Claim(id, game, words, source, judge))
            return judge

        return add

    return claims, claim
