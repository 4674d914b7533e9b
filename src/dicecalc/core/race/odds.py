"""Counting: a race's exact outcome.

Players who have as much left are alike, so a position is a sorted tuple, and it has one chance for
each distinct number in it. That takes eight players on six lives from 5.7 million positions to
3,000. A position's figures are whole numbers over unit ** (all that is left in it).
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm

from dicecalc.core import limits, work
from dicecalc.core.race import Outcome, Race

Position = tuple[int, ...]
# A position's chances, by what a player has left, and its mean number of rounds.
Figures = tuple[dict[int, int], int]
_STEPS_FOR_A_POSITION = 10  # and one for each player


class Solved:
    """Every position that can follow from some starts."""

    def __init__(self, race: Race, starts: Iterable[Sequence[int]]) -> None:
        self.race = race
        firsts = {self._position(start) for start in starts}
        self._unit = lcm(*range(1, max(map(len, firsts)) + 1))
        self._figures: dict[Position, Figures] = {}
        moves = self._explore(firsts)
        self._powers = [self._unit**left for left in range(max(map(sum, firsts)) + 1)]
        for position in sorted(moves, key=sum):
            self._figures[position] = self._solve(position, moves[position])

    def outcome(self, left: Sequence[int]) -> Outcome:
        position = self._position(left)
        chances, rounds = self._figures[position]
        whole = self._powers[sum(position)]
        each = [Fraction(chances.get(own, 0), whole) for own in left]
        return Outcome(each, Fraction(rounds, whole))

    def undecided(self) -> list[Position]:
        """The positions in which the game goes on, from the shortest game up."""
        return [position for position in self._figures if not self._is_over(position)]

    def _position(self, left: Iterable[int]) -> Position:
        return tuple(sorted(left if self.race.first_out else filter(None, left)))

    def _is_over(self, position: Position) -> bool:
        return position[0] == 0 if self.race.first_out else len(position) < 2

    def _moves(self, position: Position) -> Iterator[tuple[int, Position]]:
        """What the round's loser had, and the position that follows."""
        if not self._is_over(position):
            for own in set(position):
                yield own, self._position(self.race.after(position, position.index(own)))

    def _explore(self, firsts: set[Position]) -> dict[Position, dict[int, Position]]:
        """Every position that can be reached, with its moves."""
        moves: dict[Position, dict[int, Position]] = {}
        waiting = list(firsts)
        while waiting:
            position = waiting.pop()
            if position not in moves:
                moves[position] = dict(self._moves(position))
                waiting += moves[position].values()
                work.spend(_STEPS_FOR_A_POSITION + len(position))
                limits.POSITIONS.check(len(moves))
        return moves

    def _solve(self, position: Position, moves: dict[int, Position]) -> Figures:
        """The average over the round's losers. What follows must be solved already."""
        left = sum(position)
        if not moves:
            return dict.fromkeys(position[:1], self._powers[left]), 0
        alike = Counter(position)
        chances = dict.fromkeys(alike, 0)
        rounds = self._powers[left]  # this round, which is sure
        for lost, following in moves.items():
            later, later_rounds = self._figures[following]
            weight = self._powers[left - sum(following)] // len(position)
            rounds += weight * alike[lost] * later_rounds
            for own in alike:
                as_winner = later.get(own - self.race.winners_give, 0)
                ways = alike[lost] * as_winner
                if own == lost:  # one of those losers is this player
                    ways += later.get(own - self.race.loser_gives, 0) - as_winner
                chances[own] += weight * ways
        return chances, rounds


def outcome(race: Race, left: Sequence[int]) -> Outcome:
    return Solved(race, [left]).outcome(left)
