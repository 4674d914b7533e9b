"""The chart for the last dice, as it is printed."""

from dicecalc.document.blocks import Band, Cell, Column, Panel, Table
from dicecalc.snyd.play import chart
from dicecalc.snyd.play.card import LAST_DICE
from dicecalc.snyd.rules import Rules

_TABLES = [(False, dice) for dice in range(2, LAST_DICE + 1)]
_TABLES += [(True, dice) for dice in range(3, LAST_DICE + 1)]


def chart_cells(rules: Rules) -> list[dict[str, object]]:
    return [
        {"rivals": "more" if crowd else "one", "dice": dice, **cell._asdict(), "move": word}
        for crowd, dice in (() if rules.palifico else _TABLES)
        for cell, word in chart.chart_for(rules, crowd, dice).items()
    ]


def chart_bands(rules: Rules) -> list[Band]:
    if rules.palifico:
        return []
    own, columns = chart.own_rows(rules), []
    rest = [face for face in sorted(rules.faces) if face not in own]
    for crowd, dice in _TABLES:
        cells, rows = chart.chart_for(rules, crowd, dice), list[list[Cell]]()
        for quantity, face in dict.fromkeys(cell[:2] for cell in cells):
            last = f"{quantity}x{face or f'{rest[0]}-{rest[-1]}'}" if quantity else "Open"
            rows.append([last, *(cells.get(chart.Cell(quantity, face, n), "-") for n in range(3))])
        title = f"{dice} dice, {'2+ rivals' if crowd else '1 rival'}"
        shown = Table(rows, ["Bid", "0", "1", "2+"], "l") if rows else "Follow the steps."
        columns.append(Column(7 if crowd else 6, [Panel(title, [shown])]))
    ones = " Your own 1s first: go to 1s if they alone make that bid true." * rules.perudo
    key = (
        f"With {LAST_DICE} dice or fewer in all, find the last bid's row. The column is your count "
        f"of its face{', jokers too' * bool(rules.wilds)} (to open: of {own[0]}s). Bid the least "
        "that you may: 6s is on 6s, +1 on the same face, best on your best other face. With "
        "a dash or no row, or if the move is not allowed or cannot win, use the steps. Always call "
        f"bluff on a bid that cannot be true.{ones}"
    )
    return [[Column(1, [Panel("The chart for the last dice", [key])])], columns]
