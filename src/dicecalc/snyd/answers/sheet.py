"""The Snyd cheat-sheet: the card, and under it the odds of every bid."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import ceil

from dicecalc.core import limits
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Band, Column, Grid, Panel
from dicecalc.document.card import across, side_by_side
from dicecalc.document.model import Document, Sheet
from dicecalc.snyd.answers import rules_used, steps
from dicecalc.snyd.answers.page import page_data
from dicecalc.snyd.odds.grid import Row, row_of, rows_needed
from dicecalc.snyd.rules import Rules, name_faces

# The columns that fit across a page, in one grid or in two.
_COLUMNS = 29
_COLUMNS_IN_TWO = 35
_ROWS = 120  # of one grid, which may go on overleaf
_IN_DOUBT = Fraction(1, 100)

Grids = Mapping[str, Sequence[Row]]  # by the name of the bids that they serve


def snyd_sheet(players: int, each: int, rules: Rules, title: str) -> Document:
    limits.SHEET_CUP.check(each)
    limits.SHEET_DICE.check(players * each)
    turn_steps = steps.turn_steps(rules)
    other_steps = steps.other_steps(players, rules)
    strip = steps.strip((players - 1) * each, rules)
    grids = _rows_by_bids(players, each, rules)
    example = Panel("", steps.example(players, each, rules))
    notes = Panel("", [step.as_line() for step in other_steps])
    bands = [
        side_by_side(turn_steps),
        across(Panel("", list(strip.lying()))),
        [Column(1, [example]), Column(1, [notes])],
        across(Panel("How often is a bid true?", [_how_to_read(grids, players)])),
        *_grid_bands(grids),
    ]
    card = {"steps": list(map(str, turn_steps + other_steps)), "strip": list(strip.records(rules))}
    return Document(
        title,
        rules_used(rules),
        f"Up to {players} players with {counted(each, 'die', 'dice')}",
        data={"players": players, "each": each, "card": card, "grids": list(_records(grids))},
        sheet=Sheet(
            bands,
            lookup=partial(page_data, players, each, rules),
            pocket=partial(steps.pocket, players, each, rules),
        ),
    )


def _rows_by_bids(players: int, each: int, rules: Rules) -> Grids:
    plain = rules.plain_faces
    plain_name = name_faces(plain) if rules.wilds else "any face"
    faces = {f"Bids on {plain_name}": plain}
    wilds = steps.wilds_to_bid(rules)
    if wilds:
        later = ", and all later bids" if rules.jokers_until_bid else ""
        faces[f"Bids on {name_faces(wilds)}{later}"] = wilds
    needed = rows_needed(players, each, rules)
    return {
        name: [row_of(rivals, unseen, each, faces[name], rules) for rivals, unseen in needed]
        for name in faces
    }


def _records(grids: Grids) -> Iterator[dict[str, object]]:
    for name, rows in grids.items():
        for row in rows:
            place = {"grid": name, "unseen": row.unseen}
            rivals = {"rivals": row.rivals} if row.rivals else {}
            for need, chance in enumerate(row.chances[1:], start=1):
                yield {**place, "need": need, "at_least": chance, **rivals}


def _how_to_read(grids: Grids, players: int) -> str:
    said = "In %, ignoring who bid. Down: unseen dice. Across: how many more it needs."
    rows = [row for grid in grids.values() for row in grid]
    if most_rivals := rows[-1].rivals:
        points = ceil(max(map(_error, rows)))
        said += f" Each figure is within {counted(points, 'point')}."
        if most_rivals < players - 1:
            said += f" The grid serves {most_rivals + 1} players at most."
    return said


def _error(row: Row) -> Fraction:
    """The furthest that a printed figure is from a chance that it stands for, in points."""
    errors = []
    for chance, low, high in zip(row.chances, row.lows, row.highs, strict=True):
        printed = int(numbers.decimal(100 * chance, 0))
        errors += [abs(printed - 100 * low), abs(printed - 100 * high)]
    return max(errors)


def _grid_bands(grids: Grids) -> list[Band]:
    """Side by side if they fit, or else each below the last."""
    panels = [Panel(name, [part]) for name, rows in grids.items() for part in _parts(rows)]
    widths = [len(_needs_in_doubt(rows)) for rows in grids.values()]
    if len(panels) == len(grids) and sum(widths) <= _COLUMNS_IN_TWO:
        return [[Column(width + 1, [panel]) for width, panel in zip(widths, panels, strict=True)]]
    return [across(panel) for panel in panels]


def _needs_in_doubt(rows: Sequence[Row]) -> range:
    """The needs that some row makes neither all but sure nor all but hopeless."""
    chances = [row.chances for row in rows]
    first = min(sum(chance > 1 - _IN_DOUBT for chance in row) for row in chances)
    last = max(sum(chance >= _IN_DOUBT for chance in row) for row in chances)
    return range(first, last)


def _parts(rows: Sequence[Row]) -> Iterator[Grid]:
    """One grid, or for a large table several."""
    while rows:
        size = min(len(rows), _ROWS)
        while size > 1 and len(_needs_in_doubt(rows[:size])) > _COLUMNS:
            size -= 1
        needs = _needs_in_doubt(rows[:size])
        # Where even one row is wider than the page, its needs carry on in the next grid.
        for first in range(0, len(needs), _COLUMNS):
            yield _grid(rows[:size], needs[first : first + _COLUMNS])
        rows = rows[size:]


def _grid(rows: Sequence[Row], needs: range) -> Grid:
    groups = {}
    for place, row in enumerate(rows):
        if row.rivals and (place == 0 or row.rivals != rows[place - 1].rivals):
            groups[place] = counted(row.rivals, "rival")
    padding = [Fraction(0)] * needs.stop
    chances = [(row.chances + padding)[needs.start : needs.stop] for row in rows]
    labels = [str(row.unseen) for row in rows]
    return Grid("Unseen dice", "Still needed", labels, needs, chances, groups)
