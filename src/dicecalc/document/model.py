"""A document: the answer, the blocks that back it, and the same facts as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers


class Chance(NamedTuple):
    value: Fraction
    places: int = 1


Cell = str | int | Chance | Estimate


def show(cell: Cell) -> str:
    if isinstance(cell, Chance):
        return numbers.percent(cell.value, cell.places)
    if isinstance(cell, Estimate):
        return numbers.estimate(cell)
    return cell if isinstance(cell, str) else numbers.digits(cell)


class Heading(NamedTuple):
    text: str


class Code(NamedTuple):
    """Lines to be shown as they are: a command, a file or a formula."""

    lines: Sequence[str]


class Table(NamedTuple):
    """The first column names each row. Without a header it is a list of facts."""

    rows: Sequence[Sequence[Cell]]
    header: Sequence[str] = ()
    # One letter a column, l or r. Its last letter serves for all further columns.
    align: str = "lr"

    def sides(self) -> list[str]:
        columns = len(self.header or self.rows[0])
        letters = self.align.ljust(columns, self.align[-1])[:columns]
        return ["left" if letter == "l" else "right" for letter in letters]

    def shown(self) -> list[list[str]]:
        return [[show(cell) for cell in row] for row in self.rows]


# A plain string is a paragraph.
Block = str | Heading | Code | Table


class RulesUsed(NamedTuple):
    words: str
    values: Mapping[str, object]


@dataclass
class Document:
    headline: str
    rules: RulesUsed
    # How the input was read: shown right under the headline.
    reading: str = ""
    blocks: list[Block] = field(default_factory=list)
    working: list[Block] = field(default_factory=list)
    # For JSON and CSV. A Fraction stays exact.
    data: dict[str, object] = field(default_factory=dict)
    # The key in `data` whose items are the rows of the CSV form.
    records: str = ""
    # The CSV header, where there may be no rows to take it from.
    columns: Sequence[str] = ()
    # False when the thing checked is false.
    holds: bool = True
    # Bad input that spoiled only part of the answer.
    complaint: str = ""
    # An answer that is itself a file to be saved is printed as just that.
    source: str = ""

    def body(self) -> list[Block]:
        """All that a reader sees under the headline and the reading."""
        working = [Heading("Working"), *self.working] if self.working else []
        return [*self.blocks, *working, f"Rules: {self.rules.words}."]
