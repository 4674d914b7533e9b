"""The steps of a card, as a sheet and its JSON show them."""

from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.document.blocks import Band, Column, Line, Panel, led


class Step(NamedTuple):
    name: str
    text: str

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"

    def as_line(self) -> Line:
        return led(f"{self.name}:", f" {self.text}")


def side_by_side(steps: Sequence[Step]) -> Band:
    """Each under its number and name."""
    panels = (Panel(f"{n} {step.name}", [step.text]) for n, step in enumerate(steps, start=1))
    return [Column(1, [panel]) for panel in panels]


def across(*panels: Panel) -> Band:
    """Each as wide as the page."""
    return [Column(1, panels)]
