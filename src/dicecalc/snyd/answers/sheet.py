"""The Snyd cheat-sheet."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import ceil

from dicecalc.core import limits
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted, listed
from dicecalc.document.blocks import Band, Column, Grid, Panel
from dicecalc.document.model import Document, Sheet
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.answers.card import how_to_play
from dicecalc.snyd.answers.page import page_data
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup

_FACE = 6  # stands for any face that is not wild
# What fits across a page, and down it.
_COLUMNS, _BOTH, _ROWS = 29, 34, 40


def snyd_sheet(players: int, each: int, rules: Rules) -> Document:
    limits.SHEET_CUP.check(each)
    limits.SHEET_DICE.check(players * each)
    unseen = (players - 1) * each
    titles = {_FACE: f"Bids on {_plain_faces(rules) or 'any face'}"}
    if wilds := [face for face in rules.wilds if face in rules.faces]:
        titles[wilds[0]] = f"Bids on {listed(f'{face}s' for face in wilds)}"
        titles[wilds[0]] += ", and all later bids" if rules.jokers_until_bid else ""
    tallies = {face: _tallies(players - 1, each, face, rules) for face in titles}
    grids = {title: list(_grids(tallies[face])) for face, title in titles.items()}
    columns = [
        Column(len(parts[0].columns) + 1, [Panel(title, [part]) for part in parts])
        for title, parts in grids.items()
    ]
    side_by_side = unseen <= _ROWS and sum(c.width - 1 for c in columns) <= _BOTH
    how = how_to_play(players, each, rules)
    bands: list[Band] = [how.band(), *([columns] if side_by_side else [[c] for c in columns])]
    if rules.perudo and not rules.palifico:
        bands.append([Column(1, [_conversion(rules)])])
    return Document(
        "Perudo" if rules.perudo else "Snyd",
        rules_used(rules, bidding=True),
        f"For up to {players} players with {counted(each, 'die', 'dice')}. The steps need no grid, "
        "and are only a rough guide once few dice are left. The grids say how often a bid is true, "
        "in %, if the bids tell you nothing: find the dice that you cannot see, and how many of "
        "them the bid still needs after your own." + _suites_note(players - 1, each, rules),
        data={
            "players": players,
            "each": each,
            "card": how.data(),
            "grids": [
                {"grid": title, "unseen": dice, "need": need, "at_least": chance}
                for title, parts in grids.items()
                for grid in parts
                for dice, row in zip(grid.rows, grid.chances, strict=True)
                for need, chance in zip(grid.columns, row, strict=True)
            ],
        },
        sheet=Sheet(bands, partial(page_data, players, each, rules)),
    )


def _plain_faces(rules: Rules) -> str:
    """Such as '2s to 6s'; nothing if all faces are alike."""
    return f"{rules.plain_faces[0]}s to {rules.plain_faces[-1]}s" if rules.wilds else ""


def _tallies(cups: int, each: int, face: int, rules: Rules) -> dict[int, Tally]:
    """For each number of unseen dice, spread over the cups as evenly as can be."""
    return {
        dice: exact.cups_tally(
            [Cup((dice + n) // cups) for n in range(cups) if dice + n >= cups], face, rules
        )
        for dice in range(1, cups * each + 1)
    }


def _suites_note(cups: int, each: int, rules: Rules) -> str:
    if not rules.suites:
        return ""
    shown, low = (_tallies(cups, each, face, rules) for face in (_FACE, rules.plain_faces[0]))
    less = max(shown[n].at_least(k) - low[n].at_least(k) for n in shown for k in range(n + 1))
    points = ceil(100 * less)
    return (
        f" They count suites, with the dice spread evenly over {counted(cups, 'cup')}. They are "
        f"exact for 6s and 1s; other faces are up to {points} points less likely."
    )


def _grids(tallies: Mapping[int, Tally]) -> Iterator[Grid]:
    """One grid, or for a large table several, each over the needs that are in doubt."""
    unseen = max(tallies)

    def needs(first: int, last: int) -> range:
        sure = sum(ways * 100 > tallies[first].total * 99 for ways in tallies[first].tails())
        in_reach = sum(ways * 100 >= tallies[last].total for ways in tallies[last].tails())
        return range(sure, in_reach)

    first = 1
    while first <= unseen:
        lasts = range(first, min(first + _ROWS, unseen + 1))
        rows = range(first, max(n for n in lasts if len(needs(first, n)) <= _COLUMNS) + 1)
        columns = needs(first, rows[-1])
        chances = [[tallies[dice].at_least(need) for need in columns] for dice in rows]
        yield Grid(
            "Unseen dice",
            "Still needed",
            rows,
            columns,
            chances,
            ("Probably holds", "Probably a bluff"),
        )
        first = rows.stop


def _conversion(rules: Rules) -> Panel:
    half = "half, rounded up" if rules.halving == "up" else "half, rounded down, plus one"
    ones = rules.converted(usual := Bid(7, _FACE))
    said = (
        f"To go to 1s, bid at least {half}: {ones} may follow {usual}. To leave 1s, bid at least "
        f"double, plus one: {rules.converted(ones)} may follow {ones}."
    )
    return Panel("Raising to 1s and back", [said])
