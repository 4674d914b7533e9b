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
    match: tuple[int, bool, int],
    start: tuple[str, Sequence[int]],
    last_one_wins: bool,
    rules: RulesUsed,
) -> Document:
    """`start` is what the players begin with, such as their dice."""
    (trials, whole_games, seed), (counts, left) = match, start
    unit, seats = "game" if whole_games else "round", len(standings)
    one_winner = whole_games and last_one_wins
    # Not always one in so many: a round can have no loser, or several.
    par = sum(loses.estimate for _, loses in standings) / seats
    name, first = standings[0]
    verdict = (
        "less than"
        if first.high < par
        else "more than"
        if first.low > par
        else "too near to tell from"
    )
    rows: list[list[Cell]] = [
        [
            seat + 1,
            player,
            left[seat],
            numbers.percent(loses.estimate),
            numbers.span(*loses[1:], most=1),
        ]
        for seat, (player, loses) in enumerate(standings)
    ]
    notes = [f"{PROGRAMS} The range holds the true share 95 times in 100."]
    if one_winner:
        notes.append("A game has one winner, and everyone else loses it.")
    return Document(
        f"Seat 1, {name}, loses {numbers.percent(first.estimate)} of {unit}s: {verdict} "
        f"an even share ({numbers.percent(par)})",
        rules,
        f"Seats 1 to {seats} played {counted(trials, unit)} (seed {seed}), opening in turn.",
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
        },
        records="seats",
    )
