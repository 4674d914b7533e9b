"""Plain text for a terminal, however narrow."""

import textwrap
from collections.abc import Iterator, Sequence

from dicecalc.core.words import printable
from dicecalc.document.blocks import MARKED_KEY, Block, Code, Grid, Heading, Table
from dicecalc.document.model import Document

WIDTH = 60
_GAP = 2
_NARROWEST_PROSE = 20


def render(document: Document, width: int = WIDTH, *, bold: bool = False) -> str:
    if document.source:
        return document.source
    headline = _wrapped(document.headline, width)
    top = "\n".join(filter(None, [headline, _wrapped(document.reading, width)]))
    text = printable("\n\n".join([top, *(block_text(b, width) for b in document.body())]) + "\n")
    return f"\x1b[1m{text[: len(headline)]}\x1b[0m{text[len(headline) :]}" if bold else text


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

    rows = ([list(table.header)] if table.header else []) + table.shown()
    sides = table.sides()
    widths = _widths(rows)
    excess = sum(widths) + _GAP * (len(widths) - 1) - width
    prose = max(range(len(widths)), key=lambda n: widths[n] if sides[n] == "left" else 0)
    if excess > 0 and widths[prose] - excess >= _NARROWEST_PROSE:
        for row in rows:
            row[prose] = _wrapped(row[prose], widths[prose] - excess)
        widths = _widths(rows)
    for columns in _fitting(widths, width):
        # The header goes in as a row: tabulate pads a real one by two more spaces.
        text = tabulate(
            [[row[column] for column in columns] for row in rows],
            tablefmt="plain",
            colalign=[sides[column] for column in columns],
            disable_numparse=True,
        )
        yield "\n".join(line.rstrip() for line in text.splitlines())


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [
        max(len(line) for cell in column for line in cell.split("\n"))
        for column in zip(*rows, strict=True)
    ]


def _fitting(widths: Sequence[int], width: int) -> Iterator[list[int]]:
    columns, used = [0], widths[0]
    for column in range(1, len(widths)):
        if len(columns) > 1 and used + _GAP + widths[column] > width:
            yield columns
            columns, used = [0], widths[0]
        columns.append(column)
        used += _GAP + widths[column]
    yield columns
