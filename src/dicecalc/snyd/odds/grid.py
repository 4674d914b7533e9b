"""The rows of a sheet's grid: how likely the unseen dice are to supply so many."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb
from random import Random
from typing import NamedTuple

from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup

_WIDEST = Fraction(55, 1000)  # with the rounding to whole per cent, that is 6 points
_MOST_SPLITS, _GAMES = 800, 1000


class Row(NamedTuple):
    rivals: int | None  # None without suites, where the cups do not matter
    unseen: int
    chances: list[Fraction]  # of at least 0, 1, 2, ...: the middle of all that the row stands for
    error: Fraction  # the furthest that any of those is from it


def grid_rows(
    players: int, each: int, faces: list[list[int]], rules: Rules, most: int
) -> list[list[Row]]:
    """For each group of faces. With suites, only the `most` rows that games come to oftenest."""
    tables = [(None, dice) for dice in range(1, (players - 1) * each + 1)]
    found = (
        [_row(rivals, dice, each, some, rules) for some in faces]
        for rivals, dice in (_commonest(players, each, rules) if rules.suites else tables)
    )
    close = [rows for rows in found if all(row.error <= _WIDEST for row in rows)]
    return list(map(list, zip(*sorted(close[:most] if rules.suites else close), strict=True)))


def _row(rivals: int | None, dice: int, each: int, faces: list[int], rules: Rules) -> Row:
    splits = combinations_with_replacement(range(1, each + 1), rivals) if rivals else [(dice,)]
    tallies = [
        exact.cups_tally([Cup(size) for size in split], face, rules)
        for split in splits
        if sum(split) == dice
        for face in {faces[0], faces[-1]}  # the higher a face, the more a suite adds to it
    ]
    cells = [[each.at_least(need) for each in tallies] for need in range(dice + (rivals or 0) + 1)]
    middles = [(min(cell) + max(cell)) / 2 for cell in cells]
    return Row(rivals, dice, middles, max(max(cell) - min(cell) for cell in cells) / 2)


def _commonest(players: int, each: int, rules: Rules) -> list[tuple[int | None, int]]:
    """The rivals and their dice in seeded games, most of them at a full table."""
    seen, dice = Counter[tuple[int | None, int]](), Random(1)
    for game in range(_GAMES):
        cups = [each] * (players if game % 4 else dice.randint(2, players))
        while cups[1:]:
            if comb(each + len(cups) - 2, each - 1) <= _MOST_SPLITS:
                seen[len(cups) - 1, sum(cups) - dice.choice(cups)] += 1
            cups = [own for own in rules.race.after(cups, dice.randrange(len(cups))) if own]
    return [table for table, _ in seen.most_common()]
