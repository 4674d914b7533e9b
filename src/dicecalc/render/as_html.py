"""One self-contained page that asks nothing of the network."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from html import escape
from importlib.resources import files

from dicecalc.document import blocks
from dicecalc.document.model import Document, Sheet
from dicecalc.document.page import Bids, Calls, Lookup

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_NO_SCRIPT = (
    "The look-up is missing because this viewer runs no scripts, as in an iPhone's preview. Open "
    "the file in a web browser, or put it on a web page. The card and the tables below still work."
)
_LOOKUP = (
    f'<section id="lookup" aria-label="Look it up"><p id="no-script">{_NO_SCRIPT}</p></section>'
)
# The most columns that a phone can show side by side.
_GRID_COLUMNS = 16
_TABLE_COLUMNS = 8
_COLUMNS_IN_A_PIECE = 5  # of a table that is wider
_SCRIPTS = {Bids: ("lookup", "snyd-card", "bids"), Calls: ("lookup", "calls")}
_STYLES = {Bids: "bids.css", Calls: "calls.css"}
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)
# Printed type shrinks as the longest grid grows, within these sizes.
_PRINT_POINTS = (8, 10.5)
_POINTS_WITH_NO_ROWS = 13.5
_ROWS_TO_A_POINT = 6


def render(document: Document) -> str:
    style = _asset("page.css")
    script = ""
    sheet = document.sheet
    if sheet:
        style += _print_style(document, sheet)
        body = [_block(document.reading), *map(_band, sheet.bands)]
        if sheet.lookup:
            lookup = sheet.lookup()
            style += _asset("lookup.css") + _asset(_STYLES[type(lookup)])
            script = _script(lookup, f"dicecalc {document.command}")
            body.insert(0, _LOOKUP)
    else:
        body = list(_answer(document))
    footer = "".join(map(_block, document.footer()))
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
            f"<footer>{footer}</footer>\n{script}</body>\n</html>\n",
        ]
    )


def _answer(document: Document) -> Iterator[str]:
    """All but the headline and the footer. A table's caption is the heading above it."""
    caption = document.headline
    above_footer = document.body()[: -len(document.footer())]
    for block in filter(None, [document.reading, *above_footer]):
        if isinstance(block, blocks.Heading):
            caption = block.text
        yield _block(block, caption)


def _print_style(document: Document, sheet: Sheet) -> str:
    """The paper, and a size of type at which the sheet prints on one page."""
    grids = (block for block in document.body() if isinstance(block, blocks.Grid))
    rows = max((len(grid.rows) for grid in grids), default=0)
    least, most = _PRINT_POINTS
    fitting = _POINTS_WITH_NO_ROWS - rows / _ROWS_TO_A_POINT
    points = min(max(least, fitting), most)
    return f"@page {{ size: {sheet.paper}; margin: 9mm; }}\nbody {{ --print: {points:.1f}pt; }}\n"


def _script(lookup: Lookup, storage_key: str) -> str:
    """The look-up's data, and its modules joined into one."""
    data = json.dumps(asdict(lookup) | {"key": storage_key}, separators=(",", ":"))
    safe = data.replace("<", "\\u003c")
    modules = (_asset(f"{name}.js") for name in _SCRIPTS[type(lookup)])
    code = _IMPORT.sub("", "\n".join(modules))
    return (
        f'<script type="application/json" id="odds">{safe}</script>\n'
        f'<script type="module">\n{code}</script>\n'
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _band(band: blocks.Band) -> str:
    html = '<div class="band">'
    for column in band:
        panels = "".join(map(_panel, column.panels))
        html += f'<div style="flex-grow:{column.width}">{panels}</div>'
    return html + "</div>"


def _panel(panel: blocks.Panel) -> str:
    heading = _block(blocks.Heading(panel.title)) if panel.title else ""
    inside = "".join(_block(block, panel.title) for block in panel.blocks)
    return f"<section>{heading}{inside}</section>\n"


def _block(block: blocks.Block, caption: str = "") -> str:
    if isinstance(block, blocks.Heading):
        return f"<h2>{escape(block.text)}</h2>"
    if isinstance(block, blocks.Code):
        return "<pre>" + escape("\n".join(block.lines)) + "</pre>"
    if isinstance(block, blocks.Table):
        return f'<div class="tables">{"".join(_tables(block, caption))}</div>'
    if isinstance(block, blocks.Grid):
        return "".join(_grids(block, caption)) + f'<p class="key">{blocks.SHADED_KEY}</p>'
    if isinstance(block, blocks.Line):
        return f"<p>{_content(block)}</p>"
    return f"<p>{escape(str(block))}</p>"


def _tables(table: blocks.Table, caption: str) -> Iterator[str]:
    """A wide table goes on in further pieces, which sit side by side where there is room."""
    sides = table.sides()
    if not caption:
        caption = table.header[0] if table.header else "Example"
    step = len(sides) if len(sides) <= _TABLE_COLUMNS else _COLUMNS_IN_A_PIECE
    for start in range(1, max(len(sides), 2), step):
        columns = [0, *range(start, min(start + step, len(sides)))]
        html = f"<table>{_caption(caption)}"
        if table.header:
            names = ((sides[n], escape(table.header[n])) for n in columns)
            html += _row(f'<th scope="col" class="{side}">{name}</th>' for side, name in names)
        for row in table.rows:
            html += _row(_cell(row[n], sides[n], names_row=n == 0) for n in columns)
        yield html + "</table>"


def _caption(text: str) -> str:
    return f"<caption>{escape(text)}</caption>"


def _content(cell: blocks.Cell) -> str:
    if isinstance(cell, blocks.Line):
        return "".join(map(_content, cell.parts))
    text = escape(blocks.show(cell))
    if isinstance(cell, blocks.Dice):
        dice = "".join(f'<i class="die d{n}" role="img" aria-label="{n}"></i>' for n in cell.faces)
        if cell.is_captioned:
            return f'<span class="captioned"><span class="dice">{dice}</span> <b>{text}</b></span>'
        return f'<span class="dice">{dice}</span>'
    if isinstance(cell, blocks.Bold | blocks.Claimed):
        return f"<b>{text}</b>"
    if isinstance(cell, blocks.Stamp):
        return f'<b class="stamp">{text}</b>'
    if isinstance(cell, blocks.Chance) and cell.bar:
        return f'<b class="bar" style="--share:{float(cell.value):.1%}">{text}</b>'
    return text


def _cell(cell: blocks.Cell, side: str, *, names_row: bool) -> str:
    text = _content(cell)
    if names_row:
        return f'<th scope="row" class="{side}">{text}</th>'
    return f'<td class="{side}">{text}</td>'


def _grids(grid: blocks.Grid, caption: str) -> Iterator[str]:
    """A grid, in as many pieces as it takes to fit a phone."""
    cells = grid.cells()
    label_width = max(map(len, grid.rows))
    for start in range(0, len(grid.columns), _GRID_COLUMNS):
        shown = slice(start, start + _GRID_COLUMNS)
        columns = grid.columns[shown]
        head = _row(["<td></td>", *(f'<th scope="col">{need}</th>' for need in columns)])
        rows = []
        for place, label in enumerate(grid.rows):
            if group := grid.groups.get(place):
                span = f'scope="rowgroup" colspan="{len(columns) + 1}"'
                heading = f'<th class="group" {span}>{escape(group)}</th>'
                rows.append(_row([heading]))
            chances = (_grid_cell(text, is_even) for text, is_even in cells[place][shown])
            rows.append(_row([f'<th scope="row">{label}</th>', *chances]))
        style = f"--columns:{len(columns) + label_width / 2};--label:{label_width}"
        yield (
            f'<div class="grid" style="{style}">'
            f"<table>{_caption(f'{caption}: {grid.down} down, {grid.across} across')}"
            f"<thead>{head}</thead><tbody>{''.join(rows)}</tbody></table></div>"
        )


def _grid_cell(text: str, is_even: bool) -> str:
    return f'<td class="even">{text}</td>' if is_even else f"<td>{text}</td>"


def _row(cells: Iterable[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>\n"
