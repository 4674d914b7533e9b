"""A closed form, in sympy: the fundamental matrix (I - Q)**-1 of a small race's Markov chain."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

import sympy

from dicecalc.core.race import Outcome, Race


def outcome(race: Race, start: Sequence[int]) -> Outcome:
    players = range(len(start))
    fewest = len(start) if race.first_out else 2
    seatings = product(*(range(own, -1, -1) for own in start))  # the start comes first
    going = {left: n for n, left in enumerate(s for s in seatings if sum(map(bool, s)) >= fewest)}
    onward, ending = sympy.zeros(len(going)), sympy.zeros(len(going), len(start))
    for left, row in going.items():
        still_in = [player for player in players if left[player]]
        for loser in still_in:
            gives = [race.loser_gives if p == loser else race.winners_give for p in players]
            after = tuple(max(left[player] - gives[player], 0) for player in players)
            if after in going:
                onward[row, going[after]] += sympy.Rational(1, len(still_in))
            else:
                singled = after.index(0) if race.first_out else after.index(max(after))
                ending[row, singled] += sympy.Rational(1, len(still_in))
    visits = (sympy.eye(len(going)) - onward).inv()[0, :]
    chances = [Fraction(str(chance)) for chance in visits * ending]
    return Outcome(chances, Fraction(str(sum(visits))))
