"""The Snyd cheat-sheet."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import ceil

from dicecalc.core import limits
from dicecalc.core.dice import show_hand
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Band, Cell, Chance, Column, Dice, Grid, Panel, Table
from dicecalc.document.model import Document, Sheet
from dicecalc.snyd import odds
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.cups import Clue, Cup
from dicecalc.snyd.lookup import lookup
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.rules import JOKER, LONGEST_SUITE, Rules

_FACE = 4  # stands for any face that is not wild
_HAND = (4, 1, 4, 6, 2, 5, 3, 6, 2, 5)
# What fits across a page, and down it.
_COLUMNS, _ROWS, _RUNGS = 29, 40, 13
# By the number of boxes, which of them share a column, so that the three come out about as tall.
_STACKS = {3: ([0], [1], [2]), 4: ([0], [2], [1, 3]), 5: ([0, 1], [2, 3], [4])}


def snyd_sheet(players: int, each: int, rules: Rules) -> Document:
    limits.SHEET_CUP.check(each)
    limits.SHEET_DICE.check(players * each)
    unseen = (players - 1) * each
    titles = {_FACE: f"Bids on {_plain_faces(rules) or 'any face'}"}
    if wilds := [face for face in rules.wilds if face in rules.faces]:
        titles[wilds[0]] = f"Bids on {listed(f'{face}s' for face in wilds)}"
        titles[wilds[0]] += ", and all later bids" if rules.jokers_until_bid else ""
    grids = {title: list(_grids(unseen, face, rules)) for face, title in titles.items()}
    columns = [
        Column(len(parts[0].columns) + 1, [Panel(title, [part]) for part in parts])
        for title, parts in grids.items()
    ]
    side_by_side = unseen <= _ROWS and sum(c.width - 1 for c in columns) <= _COLUMNS
    bands: list[Band] = [columns] if side_by_side else [[column] for column in columns]

    boxes = [_example(players, each, rules), _thumb(unseen, rules), _bidder(each, rules)]
    boxes += [_exact(unseen, rules)] if EXACT in rules.challenges(players) else []
    boxes += [_suites(players, each, rules)] if rules.suites else []
    bands.append([Column(1, [boxes[n] for n in stack]) for stack in _STACKS[len(boxes)]])
    if rules.perudo and not rules.palifico:
        bands.append([Column(1, [_ladder(players * each, rules)])])
    return Document(
        f"{'Perudo' if rules.perudo else 'Snyd'} odds",
        rules_used(rules, bidding=True),
        f"For up to {players} players with {counted(each, 'die', 'dice')}. Take what you hold from "
        "the bid, and read off the chance in % that the unseen dice have the rest."
        + (" The grids leave out the others' suites." if rules.suites else ""),
        data={
            "players": players,
            "each": each,
            "grids": [
                {"grid": title, "unseen": dice, "need": need, "at_least": chance}
                for title, parts in grids.items()
                for grid in parts
                for dice, row in zip(grid.rows, grid.chances, strict=True)
                for need, chance in zip(grid.columns, row, strict=True)
            ],
        },
        sheet=Sheet(bands, partial(lookup, players, each, rules)),
    )


def _plain_faces(rules: Rules) -> str:
    """Such as '2s to 6s'; nothing if all faces are alike."""
    return f"{rules.plain_faces[0]}s to {rules.plain_faces[-1]}s" if rules.wilds else ""


def _loose(dice: int, face: int, rules: Rules) -> Tally:
    return odds.die_tally(face, rules).times(dice)


def _grids(unseen: int, face: int, rules: Rules) -> Iterator[Grid]:
    """One grid, or for a large table several, each over the needs that are in doubt."""
    tallies = {dice: _loose(dice, face, rules) for dice in range(1, unseen + 1)}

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


def _example(players: int, each: int, rules: Rules) -> Panel:
    hand, unseen = sorted(_HAND[:each]), (players - 1) * each
    tally, held = _loose(unseen, _FACE, rules), rules.count(hand, _FACE)
    need = max(tally.median(), 1)
    jokers = ", joker included" if any(die in rules.wilds for die in hand) else ""
    return Panel(
        "Example",
        [
            Table([[Dice(hand, show_hand(hand) if each <= LONGEST_SUITE else "")]]),
            f"The bid is {Bid(held + need, _FACE).spoken()}. You hold {held}{jokers}, so you need "
            f"{need} of the {unseen} unseen. Row {unseen}, column {need}: it holds "
            f"{numbers.percent(tally.at_least(need), 0)} of the time.",
        ],
    )


def _thumb(unseen: int, rules: Rules) -> Panel:
    share, most = odds.die_tally(_FACE, rules).exactly(1), max(unseen, 60)
    right = all(
        _loose(dice, _FACE, rules).median() == ceil(dice * share - Fraction(1, 2))
        for dice in range(1, most + 1)
    )
    part = {2: "half", 3: "a third", 6: "a sixth"}[share.denominator]
    halves = ", halves down" if share.denominator % 2 == 0 else ""
    checked = f"That is the highest even bet, checked for 1 to {most} dice."
    rough = "The highest even bet is near it: see the line in the grid."
    text = (
        f"Expect {part} of the unseen dice, to the nearest{halves}. {checked if right else rough}"
    )
    return Panel("Rule of thumb", [text])


def _bidder(each: int, rules: Rules) -> Panel:
    sizes = range(1, each + 1)[-5:]
    blind = [odds.cups_tally([Cup(size)], _FACE, rules).mean() for size in sizes]
    best = [
        odds.cup_tally(Cup(size, clue=Clue(rules, _FACE)), _FACE, rules).mean() for size in sizes
    ]
    rows = [
        [name, *(numbers.decimal(mean, 1) for mean in means)]
        for name, means in (("Blind", blind), ("Best", best))
    ]
    return Panel(
        "What the bidder holds",
        [
            "The grids assume a blind bid. One who names their best face holds more, on average:",
            Table(rows, ["Dice", *map(str, sizes)]),
        ],
    )


def _exact(unseen: int, rules: Rules) -> Panel:
    dice = sorted({max(round(unseen * share), 1) for share in (0.1, 0.25, 0.5, 0.75, 1)})
    tallies = [_loose(n, _FACE, rules) for n in dice]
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


def _suites(players: int, each: int, rules: Rules) -> Panel:
    rows: list[list[Cell]] = []
    for size in filter(rules.allows_suite, range(1, each + 1)):
        cup = odds.cups_tally([Cup(size)], 6, rules)
        extra = cup.mean() - _loose(size, 6, rules).mean()
        rows.append([size, Chance(cup.exactly(size + 1)), f"+{numbers.decimal(extra)}"])
    plain = _loose((players - 1) * each, 6, rules)
    suited = odds.cups_tally([Cup(each)] * (players - 1), 6, rules)
    need = plain.median() + 1
    effect = (
        f"Needing {need} from {counted(players - 1, 'cup')} of {each}, on 6s, goes from "
        f"{numbers.percent(plain.at_least(need), 0)} to "
        f"{numbers.percent(suited.at_least(need), 0)}."
    )
    table = [Table(rows, ["Cup of", "Is a suite", "Mean 6s"])] if rows else []
    return Panel("What suites add", [*table, effect])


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
