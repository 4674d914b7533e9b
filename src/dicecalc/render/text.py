"""Plain text for a terminal, however narrow."""

import textwrap
from collections.abc import Iterator, Sequence

from dicecalc.core.words import printable
from dicecalc.document.blocks import MARKED_KEY, Block, Code, Grid, Heading, Table
from dicecalc.document.model import Document

WIDTH = 60
_GAP = 2
_NARROWEST_PROSE = 20
_BOLD = "\x1b[1m"
_PLAIN = "\x1b[0m"


def render(document: Document, width: int = WIDTH, *, bold: bool = False) -> str:
    if document.source:
        return document.source
    headline = _wrapped(document.headline, width)
    top = "\n".join(filter(None, [headline, _wrapped(document.reading, width)]))
    body = [block_text(block, width) for block in document.body()]
    text = printable("\n\n".join([top, *body]) + "\n")
    if not bold:
        return text
    end = len(headline)
    return _BOLD + text[:end] + _PLAIN + text[end:]


def block_text(block: Block, width: int) -> str:
    if isinstance(block, Grid):
        return f"{block_text(block.as_table(), width)}\n\n{_wrapped(MARKED_KEY, width)}"
    if isinstance(block, Heading):
        title = _wrapped(block.text, width)
        return f"{title}\n{'-' * min(len(title), width)}"
    if isinstance(block, Code):
        return "\n".join(f"  {line}".rstrip() for line in block.lines)
    if isinstance(block, Table):
        return "\n\n".join(_panels(block, width))
    return _wrapped(str(block), width)


def _wrapped(text: str, width: int) -> str:
    # A long fraction or path stays in one piece, so that it can be copied.
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


def _panels(table: Table, width: int) -> Iterator[str]:
    """A table that is too wide wraps its prose, or else continues below with its first column."""
    from tabulate import tabulate

    rows = table.shown()
    if table.header:  # it goes in as a row: tabulate pads a real one by two more spaces
        rows.insert(0, list(table.header))
    sides = table.sides()
    _wrap_prose(rows, sides, width)
    for columns in _fitting(_widths(rows), width):
        text = tabulate(
            [[row[column] for column in columns] for row in rows],
            tablefmt="plain",
            colalign=[sides[column] for column in columns],
            disable_numparse=True,
        )
        yield "\n".join(line.rstrip() for line in text.splitlines())


def _wrap_prose(rows: list[list[str]], sides: Sequence[str], width: int) -> None:
    """Wraps the widest left-aligned column in place, if that makes the table fit."""
    widths = _widths(rows)
    excess = sum(widths) + _GAP * (len(widths) - 1) - width
    prose = max(range(len(widths)), key=lambda n: widths[n] if sides[n] == "left" else 0)
    room = widths[prose] - excess
    if excess > 0 and room >= _NARROWEST_PROSE:
        for row in rows:
            row[prose] = _wrapped(row[prose], room)


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [
        max(len(line) for cell in column for line in cell.split("\n"))
        for column in zip(*rows, strict=True)
    ]


def _fitting(widths: Sequence[int], width: int) -> Iterator[list[int]]:
    """Runs of columns that fit side by side, each led by the first column."""
    columns = [0]
    for column in range(1, len(widths)):
        used = sum(widths[each] + _GAP for each in columns)
        if len(columns) > 1 and used + widths[column] > width:
            yield columns
            columns = [0]
        columns.append(column)
    yield columns
