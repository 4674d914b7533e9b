"""CSV: one rectangle, with the keys of the JSON form as its columns."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from dicecalc.document.blocks import Block, Grid, Heading, Table
from dicecalc.document.model import Document
from dicecalc.render.as_json import plain, working_lines


def render(document: Document) -> str:
    return _sheet(document) if document.sheet else _records(document)


def _sheet(document: Document) -> str:
    """A sheet keeps its layout, so that it can be printed from a spreadsheet."""
    blocks = [document.headline, document.reading, *document.body()]
    rows = [row for block in blocks for row in _as_rows(block)]
    width = max(map(len, rows))
    return _written(row + [""] * (width - len(row)) for row in rows)


def _as_rows(block: Block) -> list[list[str]]:
    if isinstance(block, Grid):
        block = block.as_table(mark="")
    if isinstance(block, Table):
        return [list(block.header), *block.shown()] if block.header else block.shown()
    if isinstance(block, Heading):
        return [[], [block.text]]  # with a blank row above
    return [[str(block)]]


def _records(document: Document) -> str:
    """A row for each record, or a single row if the answer has no list of them."""
    data = plain(document.data)
    records = [row for key in document.records.split(" ") for row in data.pop(key, [{}])]
    if not records:
        return _written([[*document.columns, "rules"]])
    # Whatever belongs to the whole answer follows each record. Other lists are left to JSON.
    shared = dict(_flat({key: item for key, item in data.items() if not _is_records(item)}))
    rows = [dict(_flat(record)) for record in records]
    columns = dict.fromkeys(key for row in rows for key in row)
    shared = {f"answer_{key}" if key in columns else key: item for key, item in shared.items()}
    rows = [row | shared | {"rules": document.rules.words} for row in rows]
    if document.working:
        rows[0]["working"] = "\n".join(working_lines(document))
    if document.recommends:
        rows = [row | {"recommendation": document.headline} for row in rows]
    header = list(columns | dict.fromkeys(rows[0]))
    return _written([header, *([row.get(key) for key in header] for row in rows)])


def _is_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """A record's cells, with nested keys joined by _."""
    for key, value in record.items():
        if isinstance(value, dict) and value.keys() == {"fraction", "value"}:
            yield prefix + key, value["value"]
            yield f"{prefix}{key}_fraction", value["fraction"]
        elif isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}_")
        elif isinstance(value, list):
            yield prefix + key, json.dumps(value)
        else:
            yield prefix + key, value


def _written(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return file.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, str) and re.match(r"\s*[=+@-]", cell):
        is_figure = re.fullmatch(r"-|[+-][0-9./]+%?", cell)
        return cell if is_figure else f"'{cell}"
    return cell
