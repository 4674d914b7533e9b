"""How to play, in a few steps, and what that is worth."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers
from dicecalc.document.blocks import Column, Panel

_WITHIN = 0.02  # a share that is known less well is left out
_NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six"), start=1))
_NUMBERS |= {10: "ten", 20: "twenty"}
_PARTS = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth"}


class HowToPlay(NamedTuple):
    steps: Sequence[str]
    example: Panel
    players: int
    # The share of rounds lost among the field: the card's, and the full advice's.
    worth: Sequence[Estimate] | None
    caveat: str

    def band(self) -> list[Column]:
        steps = Panel("How to play", [f"{n}. {step}" for n, step in enumerate(self.steps, start=1)])
        worth = Panel("What it is worth", [f"{self._worth_words()} {self.caveat}".strip()])
        return [Column(5, [steps]), Column(4, [self.example, worth])]

    def data(self) -> dict[str, object]:
        card, advice = self.worth or (None, None)
        return {
            "steps": list(self.steps),
            "loses": card and card.estimate,
            "par": 1 / self.players,
            "measured": card,
            "advice": advice,
        }

    def _worth_words(self) -> str:
        card = self.worth[0] if self.worth else None
        if not card or card.high - card.estimate > _WITHIN:
            return ""
        return (
            f"At a table of {self.players}, among programs and not people, these steps lose "
            f"{numbers.percent(card.estimate, 0)} of rounds, to within 2 points. An even share is "
            f"{numbers.percent(1 / self.players, 0)}."
        )


def how_often(share: Fraction) -> str:
    """
    >>> [how_often(Fraction(n, 6)) for n in (0, 1, 3, 4, 6)]
    ['never', 'one time in six', 'half the time', 'two times in three', 'always']
    """
    times, of = share.as_integer_ratio()
    plain = {Fraction(0): "never", Fraction(1, 2): "half the time", Fraction(1): "always"}
    return plain.get(share) or f"{_NUMBERS[times]} time{'s' if times > 1 else ''} in {_NUMBERS[of]}"


def part(share: Fraction | float) -> str:
    """
    >>> part(1 / 4)
    'a quarter'
    """
    return _PARTS[round(1 / share)]
