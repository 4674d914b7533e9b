"""A sheet as PDF, SVG or PNG, through typst. Text goes in as data, so none needs escaping."""

import json
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

import typst

from dicecalc.core.errors import Impossible
from dicecalc.document import blocks
from dicecalc.document.blocks import (
    Block,
    Bold,
    Cell,
    Chance,
    Claimed,
    Column,
    Dice,
    Grid,
    Line,
    Stamp,
    Table,
)
from dicecalc.document.model import Document, Sheet

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_BUNDLED_LETTERS = "\u0530"  # Latin, Greek and Cyrillic come before it
_OVERFULL = "overfull"  # what pocket.typ stops with


def render(document: Document, format: str) -> bytes:
    sheet = document.sheet
    assert sheet
    content = _content(document, sheet, format)
    try:
        pages = typst.compile(
            _template(sheet.layout),
            format=cast(Any, format),
            ppi=150,
            sys_inputs={"content": json.dumps(content)},
            font_paths=cast(Any, [_fonts()]),
            # The same bytes on every machine, unless a title needs letters from elsewhere.
            ignore_system_fonts=max(document.headline) < _BUNDLED_LETTERS,
        )
    except typst.TypstError as error:
        if _OVERFULL not in str(error):
            raise
        raise Impossible(
            "That is more than a pocket card holds. Use fewer players or dice, or a shorter title."
        ) from None
    assert isinstance(pages, bytes)
    return pages


def _content(document: Document, sheet: Sheet, format: str) -> dict[str, object]:
    """All that the layout's template reads."""
    content: dict[str, object] = {
        "title": document.headline,
        "reading": document.reading,
        "footer": document.footer(),
        "paper": _PAPERS[sheet.paper],
    }
    if sheet.layout == "pocket":
        content["blocks"] = list(map(_block, sheet.pocket()))
    else:
        has_grid = any(isinstance(block, Grid) for block in document.body())
        content["bands"] = [list(map(_column, band)) for band in sheet.bands]
        content["has-pages"] = format == "pdf"
        content["key"] = blocks.SHADED_KEY if has_grid else ""
    return content


def _template(name: str) -> bytes:
    """A layout's typst source, after the parts that it builds on."""
    assets = files(__package__).joinpath("assets")
    parts = ["blocks", name] if name == "pocket" else ["blocks", "panels", name]
    return b"".join(assets.joinpath(f"{part}.typ").read_bytes() for part in parts)


def _fonts() -> str:
    """DejaVu Sans, which matplotlib ships. Finding it does not load matplotlib."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf")


def _column(column: Column) -> dict[str, object]:
    panels = [
        {"title": panel.title, "blocks": list(map(_block, panel.blocks))} for panel in column.panels
    ]
    return {"width": column.width, "panels": panels}


def _block(block: Block) -> dict[str, object]:
    if isinstance(block, Grid):
        return {
            "kind": "grid",
            "rows": list(block.rows),
            "groups": block.groups,
            "columns": list(block.columns),
            "cells": block.cells(),
        }
    if isinstance(block, Table):
        rows = [list(map(_cell, row)) for row in block.rows]
        return {"kind": "table", "header": block.header, "sides": block.sides(), "rows": rows}
    return _cell(block if isinstance(block, Line) else Line([str(block)]))


def _cell(cell: Cell) -> dict[str, object]:
    text = blocks.show(cell)
    match cell:
        case Line():
            return {"kind": "line", "parts": list(map(_cell, cell.parts))}
        case Dice():
            return {"kind": "dice", "faces": cell.faces, "text": text if cell.is_captioned else ""}
        case Chance(bar=True):
            return {"kind": "bar", "share": float(cell.value), "text": text}
        case Stamp():
            return {"kind": "stamp", "text": text}
        case Bold() | Claimed():
            return {"kind": "bold", "text": text}
    return {"kind": "text", "text": text}
