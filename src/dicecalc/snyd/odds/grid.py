"""The rows of a sheet's grid: how likely the unseen dice are to supply so many."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb
from random import Random
from typing import NamedTuple

from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup

_MOST_SPLITS = 800  # of the rivals' dice among their cups
_COVERED = 0.99  # of the rounds at each table, which leaves room for how people really play
_TURNS = 20_000  # to look at, for each number of players


class Row(NamedTuple):
    rivals: int | None  # None without suites, where the cups do not matter
    unseen: int
    # Of at least 0, 1, 2, ...: the least and the most, over all that the row stands for.
    lows: list[Fraction]
    highs: list[Fraction]

    @property
    def chances(self) -> list[Fraction]:
        return [(low + high) / 2 for low, high in zip(self.lows, self.highs, strict=True)]


def rows_needed(players: int, each: int, rules: Rules) -> Sequence[tuple[int | None, int]]:
    """Each row's rivals and unseen dice. With suites, all but those that games rarely come to."""
    if not rules.suites:
        return [(None, dice) for dice in range(1, (players - 1) * each + 1)]
    rows: set[tuple[int, int]] = set()
    for rivals in range(1, players):
        splits = comb(each + rivals - 1, rivals)
        if splits <= _MOST_SPLITS:
            rows.update(_usual_rows(rivals + 1, each, rules))
    return sorted(rows)


def row_of(rivals: int | None, unseen: int, each: int, faces: Sequence[int], rules: Rules) -> Row:
    """One row, over these faces and every way to split the unseen dice among the rivals."""
    splits = combinations_with_replacement(range(1, each + 1), rivals) if rivals else [(unseen,)]
    extremes = {faces[0], faces[-1]}  # the higher a face, the more a suite adds to it
    tallies = []
    for split in splits:
        if sum(split) == unseen:
            cups = [Cup(size) for size in split]
            tallies += [exact.cups_tally(cups, face, rules) for face in extremes]
    needs = range(unseen + (rivals or 0) + 1)
    cells = [[tally.at_least(need) for tally in tallies] for need in needs]
    return Row(rivals, unseen, list(map(min, cells)), list(map(max, cells)))


def _usual_rows(players: int, each: int, rules: Rules) -> Iterator[tuple[int, int]]:
    """The rows that cover most rounds, in seeded games where each round is a toss-up."""
    met = defaultdict[tuple[int, int], float](float)  # rounds
    dice = Random(1)
    turns = 0
    while turns < _TURNS:
        cups = [each] * players
        while len(cups) > 1:
            for own, seats in Counter(cups).items():
                met[len(cups) - 1, sum(cups) - own] += seats / len(cups)
            turns += len(cups)
            left = rules.race.after(cups, dice.randrange(len(cups)))
            cups = [own for own in left if own]
    wanted = _COVERED * sum(met.values())
    for row in sorted(met, key=met.__getitem__, reverse=True):
        if wanted > 0:
            yield row
        wanted -= met[row]
