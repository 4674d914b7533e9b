"""The standings after a match."""

from collections.abc import Sequence

from dicecalc.core.evidence import Estimate
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Table
from dicecalc.document.model import Document, RulesUsed

PROGRAMS = "These players are programs, not people."


def standings_answer(
    standings: Sequence[tuple[str, Estimate]],
    match: tuple[int, bool, int, int | None],
    start: tuple[str, Sequence[int]],
    last_one_wins: bool,
    rules: RulesUsed,
) -> Document:
    """`start` is what the players begin with, such as their dice."""
    trials, whole_games, seed, opener = match
    counts, left = start
    unit = "game" if whole_games else "round"
    seats = len(standings)
    # Not always one in so many: a round can have no loser, or several.
    par = sum(loses.estimate for _, loses in standings) / seats
    name, first = standings[0]
    rows: list[list[Cell]] = []
    for seat, (player, loses) in enumerate(standings):
        span = numbers.span(loses.low, loses.high, most=1)
        rows.append([seat + 1, player, left[seat], numbers.percent(loses.estimate), span])
    opening = "opening in turn" if opener is None else f"and seat {opener + 1} opened each"
    notes = [f"{PROGRAMS} The range holds the true share 95 times in 100."]
    if whole_games and last_one_wins:
        notes.append("A game has one winner, and everyone else loses it.")
    return Document(
        f"Seat 1, {name}, loses {numbers.percent(first.estimate)} of {unit}s: "
        f"{_verdict(first, par)} an even share ({numbers.percent(par)})",
        rules,
        f"Seats 1 to {seats} played {counted(trials, unit)} (seed {seed}), {opening}.",
        [
            Table(rows, ["Seat", "Player", counts.capitalize(), "Loses", "Range"], "rlr"),
            " ".join(notes),
        ],
        data={
            "seats": [
                {"seat": seat + 1, "player": player, counts: left[seat], "loses": loses}
                for seat, (player, loses) in enumerate(standings)
            ],
            "seed": seed,
            f"{unit}s": trials,
            "par": par,
            "opener": None if opener is None else opener + 1,
        },
        records="seats",
    )


def _verdict(loses: Estimate, par: float) -> str:
    if loses.high < par:
        return "less than"
    if loses.low > par:
        return "more than"
    return "too near to tell from"
