"""The Snyd cheat-sheet."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import ceil

from dicecalc.core import limits
from dicecalc.core.dice import FACES, show_hand
from dicecalc.core.words import counted
from dicecalc.document.blocks import Band, Column, Grid, Panel
from dicecalc.document.model import Document, Sheet
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.answers.card import how_to_play
from dicecalc.snyd.answers.page import page_data
from dicecalc.snyd.odds.grid import Row, grid_rows
from dicecalc.snyd.rules import Rules

# What fits across a page, and down it.
_COLUMNS, _BOTH, _ROWS, _SUITE_ROWS = 29, 34, 40, 31


def snyd_sheet(players: int, each: int, rules: Rules, title: str) -> Document:
    limits.SHEET_CUP.check(each)
    limits.SHEET_DICE.check(players * each)
    faces = {"Bids on 2s to 6s" if rules.wilds else "Bids on any face": list(rules.plain_faces)}
    if wilds := [face for face in rules.wilds if face in rules.faces]:
        faces[f"Bids on 1s{', and all later bids' if rules.jokers_until_bid else ''}"] = wilds
    room = _SUITE_ROWS - (5 if rules.perudo else 0)  # its steps and its chart are longer
    found = grid_rows(players, each, list(faces.values()), rules, room)
    grids = {name: list(_grids(rows)) for name, rows in zip(faces, found, strict=True)}
    columns = [
        Column(len(parts[0].columns) + 2, [Panel(name, [part]) for part in parts])
        for name, parts in grids.items()
    ]
    side_by_side = len(found[0]) <= _ROWS and sum(c.width - 2 for c in columns) <= _BOTH
    how = how_to_play(players, each, rules)
    bands: list[Band] = [how.band()]
    bands += [columns] if side_by_side else [[column] for column in columns]
    reading = (
        f"For up to {players} players with {counted(each, 'die', 'dice')}. The grids say how often "
        "a bid is true, in %, if the bids tell you nothing: find the dice that you cannot see, and "
        "how many of them the bid still needs after your own."
    )
    return Document(
        title,
        rules_used(rules, bidding=True),
        reading + (_suites_note(found, rules) if rules.suites else ""),
        data={
            "players": players,
            "each": each,
            "card": how.data(),
            "grids": [
                {"grid": name, "unseen": row.unseen, "need": need, "at_least": chance}
                | ({"rivals": row.rivals} if row.rivals else {})
                for name, rows in zip(faces, found, strict=True)
                for row in rows
                for need, chance in enumerate(row.chances)
                if need
            ],
        },
        sheet=Sheet(bands, partial(page_data, players, each, rules)),
    )


def _suites_note(found: Sequence[Sequence[Row]], rules: Rules) -> str:
    points = ceil(100 * max(row.error for rows in found for row in rows) + Fraction(1, 2))
    size, (cups, dice, *_) = max(rules.shortest_suite, 3), found[0][-1]
    short = (
        " A lone 1 counts 2."
        if rules.allows_suite(1)
        else f" It takes {rules.shortest_suite} dice or more."
    )
    return (
        " A suite is a whole hand that runs from 1 up. It counts one more than its dice, for every "
        f"face: if you hold {show_hand(FACES[:size])}, count {size + 1}.{short} The row "
        f"'{dice} in {cups}' is for {counted(dice, 'die', 'dice')} in "
        f"{counted(cups or 1, 'cup')}, however split. Every figure is within {points} points. "
        "Rare rows are left out."
    )


def _grids(rows: Sequence[Row]) -> Iterator[Grid]:
    """One grid, or for a large table several, each over the needs that are in doubt."""

    def needs(some: Sequence[Row]) -> range:
        sure = min(sum(100 * chance > 99 for chance in row.chances) for row in some)
        return range(sure, max(sum(100 * chance >= 1 for chance in row.chances) for row in some))

    while rows:
        fitting = [n for n in range(1, _ROWS + 1) if len(needs(rows[:n])) <= _COLUMNS]
        size = max(fitting, default=_ROWS)
        some, rows = rows[:size], rows[size:]
        in_doubt = needs(some)
        # Where even one row is wider than the page, its needs carry on in the next grid.
        for first in range(0, len(in_doubt), _COLUMNS):
            yield _grid(some, in_doubt[first : first + _COLUMNS])


def _grid(rows: Sequence[Row], needs: range) -> Grid:
    return Grid(
        "Unseen dice in cups" if rows[0].rivals else "Unseen dice",
        "Still needed",
        [f"{row.unseen} in {row.rivals}" if row.rivals else str(row.unseen) for row in rows],
        needs,
        [[sum(row.chances[n : n + 1], Fraction(0)) for n in needs] for row in rows],
        ("Probably holds", "Probably a bluff"),
    )
