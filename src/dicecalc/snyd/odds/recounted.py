"""How often two sets of rules count a cup differently."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from dicecalc.core.dice import FACES, hands
from dicecalc.snyd.rules import Rules


def recounted_hands(size: int, before: Rules, after: Rules) -> dict[tuple[int, ...], int]:
    """The hands that count differently for some face, each with its number of ways."""
    return {
        hand: ways
        for hand, ways in hands(size)
        if any(before.count(hand, face) != after.count(hand, face) for face in FACES)
    }


def anyone_recounted(cups: Iterable[int], before: Rules, after: Rules) -> Fraction:
    """The chance that at least one of these cups holds such a hand."""

    def chance(size: int) -> Fraction:
        return Fraction(sum(recounted_hands(size, before, after).values()), len(FACES) ** size)

    return 1 - prod((1 - chance(size) for size in cups), start=Fraction(1))
