"""How to play, in a few steps, and what that is worth."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from dicecalc import kept
from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers
from dicecalc.document.blocks import Column, Panel


def by_the_clock(seconds: int) -> str:
    return (
        f"glance at a clock, and if its seconds are under {seconds} (one time in {60 // seconds})"
    )


def table_name(rule_words: Sequence[str], players: int, each: int = 0) -> str:
    return " ".join(rule_words) + f", {players} players" + (f" with {each} dice" if each else "")


class HowToPlay(NamedTuple):
    steps: Sequence[str]
    example: Panel
    # The sheet's own table by name, and then others like it. The first that was measured is used.
    tables: Sequence[str]

    def band(self) -> list[Column]:
        steps = [f"{n}. {step}" for n, step in enumerate(self.steps, start=1)]
        worth = Panel("What it is worth", [self._worth_words()])
        return [
            Column(9, [Panel("The card: how to play", steps)]),
            Column(4, [self.example, worth]),
        ]

    def data(self) -> dict[str, Any]:
        """Shares of whole games lost."""
        table = next(name for name in self.tables if name in kept.entries("worth"))
        found = kept.figures("worth")[table]
        among = {rival: Estimate(*lost) for rival, lost in found["among"].items()}
        return {
            "steps": list(self.steps),
            "table": table,
            "loses": fmean(each.estimate for each in among.values()),
            "par": found["par"],
            "best": min(among.values()),
            "worst": max(among.values()),
            "among": among,
        } | {name: Estimate(*found[name]) for name in ("measured", "advice")}

    def _worth_words(self) -> str:
        found = self.data()
        ends = found["best"], found["worst"]
        margin = max(max(high - share, share - low) for share, low, high in ends)
        verb, shares = "loses", [ends[0].estimate, ends[1].estimate, found["par"]]
        if found["par"] > 0.5:
            verb, shares = "wins", [1 - share for share in shares]
        best, worst, par = (numbers.percent(share, 0) for share in shares)
        where = "At this table"
        if found["table"] != self.tables[0]:
            where = f"At the nearest table that was measured ({found['table']})"
        return (
            f"{where}, the card {verb} {best} of whole games among the easiest of "
            f"{len(found['among'])} programs and {worst} among the hardest, give or take "
            f"{numbers.decimal(100 * margin + 0.5, 0)} points. An even share is {par}. "
            "Friends who know the card can beat it."
        )
