"""A closed form, in sympy: the fundamental matrix (I - Q)**-1 of a small race's Markov chain."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

import sympy

from dicecalc.core.race import Outcome, Race


def outcome(race: Race, start: Sequence[int]) -> Outcome:
    players = range(len(start))
    row_of = {left: row for row, left in enumerate(_undecided(race, start))}
    onward = sympy.zeros(len(row_of))  # Q: from one position to the next
    ending = sympy.zeros(len(row_of), len(start))  # from a position to the one singled out
    for left, row in row_of.items():
        still_in = [player for player in players if left[player]]
        chance = sympy.Rational(1, len(still_in))
        for loser in still_in:
            gives = [race.winners_give] * len(start)
            gives[loser] = race.loser_gives
            after = tuple(max(left[player] - gives[player], 0) for player in players)
            if after in row_of:
                onward[row, row_of[after]] += chance
            else:
                singled = after.index(0 if race.first_out else max(after))
                ending[row, singled] += chance
    visits = (sympy.eye(len(row_of)) - onward).inv()[0, :]
    chances = [Fraction(str(chance)) for chance in visits * ending]
    return Outcome(chances, Fraction(str(sum(visits))))


def _undecided(race: Race, start: Sequence[int]) -> list[tuple[int, ...]]:
    """Every position in which the game goes on, with the start first."""
    fewest_in = len(start) if race.first_out else 2
    positions = product(*(range(own, -1, -1) for own in start))
    return [left for left in positions if sum(map(bool, left)) >= fewest_in]
