"""One self-contained page that asks nothing of the network."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from dicecalc.document.blocks import (
    BLANKS,
    Band,
    Block,
    Cell,
    Chance,
    Code,
    Dice,
    Grid,
    Heading,
    Link,
    Stamp,
    Table,
    show,
)
from dicecalc.document.model import Document

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
# The most columns that a phone can show side by side.
_GRID_COLUMNS, _TABLE_COLUMNS = 18, 8


def render(document: Document) -> str:
    sheet, footer = document.sheet, document.footer()
    style, script = _asset("page.css"), ""
    if sheet:
        lookup = sheet.lookup()
        data = json.dumps(
            {"kind": type(lookup).__name__, **lookup._asdict()}, separators=(",", ":")
        )
        safe = data.replace("<", "\\u003c")
        script = f'<script type="application/json" id="odds">{safe}</script>\n'
        script += f"<script>\n{_asset('lookup.js')}</script>\n"
        style += f"@page {{ size: {sheet.paper}; margin: 9mm; }}\n"
        body = [
            '<section id="lookup" hidden></section>',
            _block(document.reading),
            *map(_band, sheet.bands),
        ]
    else:
        body = list(map(_block, filter(None, [document.reading, *document.body()[: -len(footer)]])))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<link rel="icon" href="data:,">',
            f"<title>{escape(document.headline)}</title>\n<style>\n{style}</style>\n</head>",
            f'<body class="{"sheet" if sheet else "answer"}">',
            f"<h1>{escape(document.headline)}</h1>",
            *body,
            f"<footer>{''.join(map(_block, footer))}</footer>\n{script}</body>\n</html>\n",
        ]
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _band(band: Band) -> str:
    columns = (
        f'<div style="flex-grow:{column.width}">'
        + "".join(
            f"<section>{_block(Heading(panel.title)) if panel.title else ''}"
            f"{''.join(map(_block, panel.blocks))}</section>\n"
            for panel in column.panels
        )
        + "</div>"
        for column in band
    )
    return f'<div class="band">{"".join(columns)}</div>'


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h2>{escape(block.text)}</h2>"
    if isinstance(block, Code):
        return "<pre>" + escape("\n".join(block.lines)) + "</pre>"
    if isinstance(block, Table):
        return f'<div class="tables">{"".join(_tables(block))}</div>'
    if isinstance(block, Grid):
        inside, outside = map(escape, block.key)
        key = f'<p class="key"><b class="even">{inside}</b> <b>{outside}</b> {BLANKS}</p>'
        return "".join(_grids(block)) + key
    if isinstance(block, Link):
        return f'<p><a href="{escape(block.target)}">{escape(block.text)}</a></p>'
    return f"<p>{escape(block)}</p>"


def _tables(table: Table) -> Iterator[str]:
    """A wide table goes on in further pieces, which sit side by side where there is room."""
    sides = table.sides()
    step = len(sides) if len(sides) <= _TABLE_COLUMNS else 5
    for start in range(1, max(len(sides), 2), step):
        columns = [0, *range(start, min(start + step, len(sides)))]
        head = (
            [_row(f'<th class="{sides[n]}">{escape(table.header[n])}</th>' for n in columns)]
            if table.header
            else []
        )
        rows = (_row(_cell(row[n], sides[n]) for n in columns) for row in table.rows)
        yield f"<table>{''.join([*head, *rows])}</table>"


def _cell(cell: Cell, side: str) -> str:
    text = escape(show(cell))
    if isinstance(cell, Dice):
        dice = "".join(f'<i class="die d{face}"></i>' for face in cell.faces)
        text = f'<span class="dice">{dice}</span> <b>{text}</b>'
    elif isinstance(cell, Stamp):
        text = f'<b class="stamp">{text}</b>'
    elif isinstance(cell, Chance) and cell.bar:
        text = f'<b class="bar" style="--share:{float(cell.value):.1%}">{text}</b>'
    return f'<td class="{side}">{text}</td>'


def _grids(grid: Grid) -> Iterator[str]:
    cells = grid.cells()

    def cell(y: int, x: int) -> str:
        text, even = cells[y][x]
        last = x + 1 == len(grid.columns) or not cells[y][x + 1][1]
        first = y > 0 and not cells[y - 1][x][1]
        classes = (
            f' class="even{" edge" if last else ""}{" step" if first else ""}"' if even else ""
        )
        return f"<td{classes}>{escape(text)}</td>"

    for start in range(0, len(grid.columns), _GRID_COLUMNS):
        columns = range(start, min(start + _GRID_COLUMNS, len(grid.columns)))
        head = _row(["<th></th>", *(f"<th>{grid.columns[x]}</th>" for x in columns)])
        rows = (
            _row([f"<th>{label}</th>", *(cell(y, x) for x in columns)])
            for y, label in enumerate(grid.rows)
        )
        yield (
            f'<div class="grid" style="--columns:{len(columns) + 1}">'
            f"<p><span>&darr; {escape(grid.down)}</span>"
            f"<span>{escape(grid.across)} &rarr;</span></p>"
            f"<table><thead>{head}</thead><tbody>{''.join(rows)}</tbody></table></div>"
        )


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>\n"
