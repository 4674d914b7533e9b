"""One self-contained page that asks nothing of the network."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from typing import Any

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
_NO_SCRIPT = (
    "The look-up is missing because this viewer runs no scripts, as in an iPhone's preview. Open "
    "the file in a web browser, or put it on a web page. The card and the tables below still work."
)
# The most columns that a phone can show side by side.
_GRID_COLUMNS, _TABLE_COLUMNS = 18, 8


def render(document: Document) -> str:
    sheet, footer = document.sheet, document.footer()
    style, script = _asset("page.css"), ""
    if sheet:
        lookup = sheet.lookup()
        data = json.dumps(_plain(lookup) | {"key": sheet.command}, separators=(",", ":"))
        safe = data.replace("<", "\\u003c")
        code = _asset("lookup.js") + _asset(f"{type(lookup).__name__.lower()}.js")
        script = f'<script type="application/json" id="odds">{safe}</script>\n'
        script += f"<script>\n{code}</script>\n"
        style += f"@page {{ size: {sheet.paper}; margin: 9mm; }}\n"
        body = [
            f'<section id="lookup"><h2>Look it up</h2><p id="no-script">{_NO_SCRIPT}</p></section>',
            _block(document.reading),
            *map(_band, sheet.bands),
        ]
    else:
        body, caption = [], document.headline
        for block in filter(None, [document.reading, *document.body()[: -len(footer)]]):
            caption = block.text if isinstance(block, Heading) else caption
            body.append(_block(block, caption))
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


def _plain(lookup: Any) -> dict[str, Any]:
    fields: dict[str, Any] = lookup._asdict()
    return fields | {"rounds": list(map(_plain, fields.get("rounds", ())))}


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _band(band: Band) -> str:
    columns = (
        f'<div style="flex-grow:{column.width}">'
        + "".join(
            f"<section>{_block(Heading(panel.title)) if panel.title else ''}"
            f"{''.join(_block(block, panel.title) for block in panel.blocks)}</section>\n"
            for panel in column.panels
        )
        + "</div>"
        for column in band
    )
    return f'<div class="band">{"".join(columns)}</div>'


def _block(block: Block, caption: str = "") -> str:
    if isinstance(block, Heading):
        return f"<h2>{escape(block.text)}</h2>"
    if isinstance(block, Code):
        return "<pre>" + escape("\n".join(block.lines)) + "</pre>"
    if isinstance(block, Table):
        return f'<div class="tables">{"".join(_tables(block, caption))}</div>'
    if isinstance(block, Grid):
        inside, outside = map(escape, block.key)
        key = f'<p class="key"><b class="even">{inside}</b> <b>{outside}</b> {BLANKS}</p>'
        return "".join(_grids(block, caption)) + key
    if isinstance(block, Link):
        return f'<p><a href="{escape(block.target)}">{escape(block.text)}</a></p>'
    return f"<p>{escape(block)}</p>"


def _tables(table: Table, caption: str) -> Iterator[str]:
    """A wide table goes on in further pieces, which sit side by side where there is room."""
    sides = table.sides()
    step = len(sides) if len(sides) <= _TABLE_COLUMNS else 5
    for start in range(1, max(len(sides), 2), step):
        columns = [0, *range(start, min(start + step, len(sides)))]
        head = (
            [
                _row(
                    f'<th scope="col" class="{sides[n]}">{escape(table.header[n])}</th>'
                    for n in columns
                )
            ]
            if table.header
            else []
        )
        rows = (
            _row(_cell(row[n], sides[n], names_row=not n) for n in columns) for row in table.rows
        )
        yield f"<table>{_caption(caption)}{''.join([*head, *rows])}</table>"


def _caption(text: str) -> str:
    return f"<caption>{escape(text)}</caption>"


def _cell(cell: Cell, side: str, *, names_row: bool) -> str:
    text = escape(show(cell))
    if isinstance(cell, Dice):
        dice = "".join(f'<i class="die d{face}"></i>' for face in cell.faces)
        text = f'<span class="dice">{dice}</span> <b>{text}</b>'
    elif isinstance(cell, Stamp):
        text = f'<b class="stamp">{text}</b>'
    elif isinstance(cell, Chance) and cell.bar:
        text = f'<b class="bar" style="--share:{float(cell.value):.1%}">{text}</b>'
    return (
        f'<th scope="row" class="{side}">{text}</th>'
        if names_row
        else f'<td class="{side}">{text}</td>'
    )


def _grids(grid: Grid, caption: str) -> Iterator[str]:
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
        head = _row(["<td></td>", *(f'<th scope="col">{grid.columns[x]}</th>' for x in columns)])
        rows = (
            _row([f'<th scope="row">{label}</th>', *(cell(y, x) for x in columns)])
            for y, label in enumerate(grid.rows)
        )
        yield (
            f'<div class="grid" style="--columns:{len(columns) + 1}">'
            f"<p><span>&darr; {escape(grid.down)}</span>"
            f"<span>{escape(grid.across)} &rarr;</span></p>"
            f"<table>{_caption(f'{caption}: {grid.down} down, {grid.across} across')}"
            f"<thead>{head}</thead><tbody>{''.join(rows)}</tbody></table></div>"
        )


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>\n"
