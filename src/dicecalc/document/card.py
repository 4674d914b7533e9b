"""How to play, in a few steps, and what that is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers
from dicecalc.document.blocks import Column, Panel

_WITHIN = 0.02  # a share that is known less well is left out
BY_THE_CLOCK = "glance at a clock or a phone, and if its seconds are under 20 (one time in three)"
_LEVELS = "Someone who knows the card can beat it. dicecalc's advice is harder to read."


class HowToPlay(NamedTuple):
    steps: Sequence[str]
    example: Panel
    players: int
    # The share of rounds lost among the field: the card's, and the full advice's.
    worth: Sequence[Estimate]

    def band(self) -> list[Column]:
        steps = Panel(
            "The card: how to play", [f"{n}. {step}" for n, step in enumerate(self.steps, start=1)]
        )
        worth = Panel("What it is worth", [f"{_LEVELS} {self._worth_words()}".strip()])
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
            f"{numbers.percent(card.estimate, 0)} of rounds, to within 2 points. Among equals you "
            f"would lose {numbers.percent(1 / self.players, 0)}, an even share."
        )
