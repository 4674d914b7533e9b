"""The Snyd cheat-sheet."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import ceil

from dicecalc.core import limits
from dicecalc.core.tally import Tally
from dicecalc.core.words import ENGLISH, counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Band, Cell, Column, Grid, Panel, Table
from dicecalc.document.model import Document, Sheet
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.answers.card import how_to_play
from dicecalc.snyd.answers.page import page_data
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.rules import JOKER, Rules
from dicecalc.snyd.situation import Cup
from dicecalc.snyd.solved.habits import habits

_FACE = 6  # stands for any face that is not wild
# What fits across a page, and down it.
_COLUMNS, _BOTH, _ROWS, _RUNGS, _SHORT_GRID = 29, 34, 40, 13, 25
_ENDGAMES = ((1, 1), (1, 2), (2, 1))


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

    boxes = [Column(5, [_endgames(rules)])]
    roomy = unseen <= _SHORT_GRID
    if roomy and EXACT in rules.challenges(players):
        boxes.append(Column(2, [_exact(tallies[_FACE], rules)]))
    bands.append(boxes)
    if roomy and rules.perudo and not rules.palifico:
        bands.append([Column(1, [_ladder(players * each, rules)])])
    return Document(
        "Perudo" if rules.perudo else "Snyd",
        rules_used(rules, bidding=True),
        f"For up to {players} players with {counted(each, 'die', 'dice')}. In the grids, take what "
        "you hold from a bid, and read the chance in % that the unseen dice have the rest, if the "
        "bids tell you nothing." + _suites_note(players - 1, each, rules),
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
            "Unseen", "I need", rows, columns, chances, ("Probably holds", "Probably a bluff")
        )
        first = rows.stop


def _endgames(rules: Rules) -> Panel:
    found = {dice: habits(*dice, rules) for dice in _ENDGAMES}
    rows: list[list[Cell]] = []
    for (own, other), (_, wins, opens, calls) in found.items():
        ways = [
            f"{ENGLISH[quantity]} of {'yours' if held else 'another'} {numbers.percent(often, 0)}"
            for (quantity, held), often in sorted(opens.items(), key=lambda way: -way[1])
            if often >= 0.2
        ]
        called = [numbers.percent(round(calls[n], 2), 0) if n in calls else "-" for n in (1, 2)]
        rows.append([f"{own} v {other}", numbers.percent(wins, 0), ", ".join(ways), *called])
    play = "best play" if all(each.solved for each in found.values()) else "the advice (unsolved)"
    return Panel(
        "Two players left: mix it up, in place of the steps",
        [
            Table(
                rows,
                ["You v them", "Wins", "Opening face", "Needs 1", "Needs 2"],
                "lrlr",
            ),
            f"What {play} does on average: how often it wins as opener, its usual openings, and "
            "how often it calls a bid that needs 1 or 2 of their dice.",
        ],
    )


def _exact(every: Mapping[int, Tally], rules: Rules) -> Panel:
    dice = sorted({max(round(max(every) * share), 1) for share in (0.1, 0.25, 0.5, 0.75, 1)})
    tallies = [every[n] for n in dice]
    likeliest = [tally.ways.index(max(tally.ways)) for tally in tallies]
    chances = [t.exactly(need) for t, need in zip(tallies, likeliest, strict=True)]
    rows: list[Sequence[Cell]] = [
        ["I need", *likeliest],
        ["Wins %", *(numbers.percent(chance, 0)[:-1] for chance in chances)],
    ]
    faces = f" on {_plain_faces(rules)}" if rules.wilds else ""
    table = Table(rows, ["Unseen", *map(str, dice)])
    if rules.calza:
        return Panel(f"Best calza{faces}", [table, "Not with two players, nor in palifico."])
    return Panel(f"Best exact call{faces}", [table])


def _ladder(dice: int, rules: Rules) -> Panel:
    converted = rules.converted
    ones = range(1, min(converted(Bid(dice, _FACE)).quantity, _RUNGS) + 1)
    down = [[q for q in range(1, dice + 1) if converted(Bid(q, _FACE)).quantity == n] for n in ones]
    up = [converted(Bid(n, JOKER)).quantity for n in ones]
    rows: list[Sequence[Cell]] = [
        ["Bid over", *("-".join(map(str, quantities)) for quantities in down)],
        ["Back with", *(quantity if quantity <= dice else "-" for quantity in up)],
    ]
    half = "half, rounded up" if rules.halving == "up" else "half, rounded down, plus one"
    title = f"To 1s: {half}. From 1s: double, plus one"
    return Panel(title, [Table(rows, ["This many 1s", *map(str, ones)])])
