"""Choosing among moves whose chances depend on how often the last player bluffs."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple


class Prospect(NamedTuple):
    move: Any
    informed: Fraction  # its chance if the last player went by their dice
    blind: Fraction  # and if they ignored them

    def chance(self, bluff_rate: Fraction) -> Fraction:
        return self.informed + bluff_rate * self.slope

    @property
    def slope(self) -> Fraction:
        return self.blind - self.informed

    def draws_level(self, other: "Prospect") -> Fraction:
        """The bluff rate at which the two moves have the same chance."""
        return (other.informed - self.informed) / (self.slope - other.slope)


def ranked(moves: Sequence[Prospect], bluff_rate: Fraction) -> list[Prospect]:
    """Best first. Equal moves keep their order."""
    return sorted(moves, key=lambda move: -move.chance(bluff_rate))


def best_by_bluff_rate(moves: Sequence[Prospect]) -> list[tuple[Fraction, Prospect]]:
    """The best move at a bluff rate of 0, then each rate below 1 from which another is better."""
    stretches = []
    rate = Fraction(0)
    while rate < 1:
        best = max(moves, key=lambda move: (move.chance(rate), move.slope))
        stretches.append((rate, best))
        catching_up = [move for move in moves if move.slope > best.slope]
        rate = min((move.draws_level(best) for move in catching_up), default=Fraction(1))
    return stretches
