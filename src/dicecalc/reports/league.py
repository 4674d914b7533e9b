"""Figures from the arena, as tables."""

from collections.abc import Mapping, Sequence

from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Table

Shares = Mapping[str, Sequence[float]]  # each an estimate and its interval
_ROUND_UP = 0.05  # a margin is shown to one place, and must not be rounded down


def margin(rows: Mapping[str, Shares]) -> str:
    widest = max(high - share for row in rows.values() for share, _, high in row.values())
    points = numbers.decimal(100 * widest + _ROUND_UP, 1)
    return f"Each is good to {points} points, 95 times in 100."


def league_table(title: str, rows: Mapping[str, Shares]) -> Table:
    cells: list[list[Cell]] = [
        [name, *(numbers.percent(share[0]) for share in rows[name].values())] for name in rows
    ]
    return Table(cells, [title, *next(iter(rows.values()))])


def change(before: Estimate, after: Estimate) -> str:
    """What a habit does to the share of rounds lost."""
    points = numbers.decimal(100 * abs(after.estimate - before.estimate), 1)
    first = numbers.percent(before.estimate)
    then = numbers.percent(after.estimate)
    shares = f"{first} of rounds lost becomes {then}"
    if after.low > before.high or after.high < before.low:
        return f"{'costs' if after > before else 'gains'} {points} points: {shares}"
    return f"makes no clear difference: {shares}"
