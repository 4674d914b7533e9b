"""How to play, in a few steps."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dicecalc.document.blocks import Column, Panel


def by_the_clock(seconds: int) -> str:
    return (
        f"glance at a clock, and if its seconds are under {seconds} (one time in {60 // seconds})"
    )


def table_name(rule_words: Sequence[str], players: int) -> str:
    return " ".join(rule_words) + f", {players} players"


class HowToPlay(NamedTuple):
    steps: Sequence[str]
    example: Panel
    tables: Sequence[str] = ()

    def band(self) -> list[Column]:
        steps = [f"{n}. {step}" for n, step in enumerate(self.steps, start=1)]
        return [Column(9, [Panel("The card: how to play", steps)]), Column(4, [self.example])]

    def data(self) -> dict[str, Any]:
        return {"steps": list(self.steps)}
