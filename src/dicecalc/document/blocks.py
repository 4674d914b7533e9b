"""The pieces of a document, and its charts. All stay typed until a renderer draws them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers


class Chance(NamedTuple):
    value: Fraction
    places: int = 1
    bar: bool = False  # drawn too, where the format can


class Dice(NamedTuple):
    """Drawn where the format can, and otherwise just the text."""

    faces: Sequence[int]
    text: str
    is_captioned: bool = True  # whether the text is shown beside the drawing too


class Bold(NamedTuple):
    text: str


class Stamp(NamedTuple):
    """A word that should catch the eye."""

    text: str


class Claimed(NamedTuple):
    """A figure or a verdict, with the claim by which `check` can hold it true."""

    text: str
    claim: str


class Line(NamedTuple):
    """A paragraph or a cell with more than plain text in it. Each part has its own spaces."""

    parts: Sequence["Cell"]

    def __str__(self) -> str:
        return "".join(map(show, self.parts))


def led(lead: str, rest: str) -> Line:
    """With its first words in bold."""
    return Line([Bold(lead), rest])


Cell = str | int | Chance | Estimate | Dice | Bold | Stamp | Claimed | Line


def show(cell: Cell) -> str:
    """A cell as plain text."""
    if isinstance(cell, Chance):
        return numbers.percent(cell.value, cell.places)
    if isinstance(cell, Estimate):
        return numbers.estimate(cell)
    if isinstance(cell, Dice | Bold | Stamp | Claimed):
        return cell.text
    return str(cell) if isinstance(cell, str | Line) else numbers.digits(cell)


class Heading(NamedTuple):
    text: str


class Code(NamedTuple):
    """Lines to be shown as they are: a command, a file or a formula."""

    lines: Sequence[str]


_SIDES = {"l": "left", "c": "center", "r": "right"}


class Table(NamedTuple):
    """The first column names each row. Without a header it is a list of facts."""

    rows: Sequence[Sequence[Cell]]
    header: Sequence[str] = ()
    # One letter a column: l, c or r. Its last letter serves for all further columns.
    align: str = "lr"

    def sides(self) -> list[str]:
        """Each column's alignment: 'left', 'center' or 'right'."""
        columns = len(self.header or self.rows[0])
        letters = self.align.ljust(columns, self.align[-1])[:columns]
        return [_SIDES[letter] for letter in letters]

    def shown(self) -> list[list[str]]:
        return [[show(cell) for cell in row] for row in self.rows]


class Grid(NamedTuple):
    """Chances by two numbers, in whole per cent. Those of 50% or more are shaded."""

    down: str
    across: str
    rows: Sequence[str]
    columns: Sequence[int]
    chances: Sequence[Sequence[Fraction]]
    groups: Mapping[int, str] = {}  # a heading to put above a row, by the row's place

    def cells(self) -> list[list[tuple[str, bool]]]:
        """Each cell's text, and whether it is shaded."""
        return [[(_digits(chance), 2 * chance >= 1) for chance in row] for row in self.chances]

    def as_table(self, mark: str = "*") -> Table:
        """For a format without shading: the last even chance of each row is marked."""
        rows: list[list[Cell]] = []
        for place, (label, chances) in enumerate(zip(self.rows, self.chances, strict=True)):
            if place in self.groups:
                rows.append([self.groups[place], *[""] * len(self.columns)])
            cells = list(map(_whole, chances))
            if even := sum(2 * chance >= 1 for chance in chances):
                cells[even - 1] = mark + cells[even - 1]
            rows.append([label, *cells])
        return Table(rows, [f"{self.down} / {self.across}", *map(str, self.columns)], "r")


SHADED_KEY = "Shaded: 50% or more. Blank: over 99%, or under 1%."
MARKED_KEY = "Up to the *, the odds are even or better."


def _whole(chance: Fraction) -> str:
    """In whole per cent with no sign, and blank for never."""
    return numbers.percent(chance, 0).removesuffix("%") if chance else ""


def _digits(chance: Fraction) -> str:
    """As _whole, but blank for <1 and >99 too."""
    text = _whole(chance)
    return text if text.isdigit() else ""


class Link(NamedTuple):
    """To a file beside this one. Only the reports have links, and they are Markdown."""

    text: str
    target: str
    is_picture: bool = False


# A plain string is a paragraph.
Block = str | Line | Heading | Code | Table | Grid | Link


class Panel(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Column(NamedTuple):
    width: int  # its share of the page, beside the other columns of its band
    panels: Sequence[Panel]


# A sheet is bands of columns of panels.
Band = Sequence[Column]


def in_order(bands: Iterable[Band]) -> Iterator[Block]:
    """A sheet's blocks one after another, for a format that has no columns."""
    for column in chain.from_iterable(bands):
        for panel in column.panels:
            if panel.title:
                yield Heading(panel.title)
            yield from panel.blocks


class Ladder(NamedTuple):
    """A chance for each rung, highest rung first, with notes on some of them."""

    title: str
    axes: tuple[str, str]  # across, up
    chances: Mapping[str, Fraction]
    notes: Mapping[str, str]


class Distribution(NamedTuple):
    title: str
    axes: tuple[str, str]
    chances: Sequence[float]  # of 0, 1, 2, ...
    mark: int  # counts from here up are set apart
    legend: tuple[str, str]  # below the mark, and from it


class Convergence(NamedTuple):
    title: str
    axes: tuple[str, str]
    exact: Fraction | float | None
    bracket: tuple[float, float] | None  # where only that is proved
    runs: Mapping[int, Estimate]  # by the number of trials


class Bars(NamedTuple):
    title: str
    axes: tuple[str, str]
    chances: Mapping[str, Fraction]


class Curve(NamedTuple):
    title: str
    axes: tuple[str, str]
    across: Sequence[float | str]
    lines: Mapping[str, Sequence[Fraction]]  # by label; a lone one needs none
    are_chances: bool


class HeatMap(NamedTuple):
    """A value for each of two ranges, shaded by its size."""

    title: str
    axes: tuple[str, str]
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]  # each one's label, and then its values as shown
    values: Sequence[Fraction]  # row by row
    marks_even: bool = False  # with a line under the last even chance of each column


Chart = Ladder | Distribution | HeatMap | Convergence | Bars | Curve
