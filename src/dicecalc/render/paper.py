"""A sheet as PDF, SVG or PNG, through typst. Text goes in as data, so none needs escaping."""

import json
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

import typst

from dicecalc.core.errors import Impossible
from dicecalc.document import blocks
from dicecalc.document.blocks import Block, Cell, Chance, Column, Dice, Grid, Stamp, Table
from dicecalc.document.model import Document

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_BUNDLED_LETTERS = "\u0530"  # Latin, Greek and Cyrillic come before it


def render(document: Document, format: str) -> bytes:
    assert document.sheet
    sheet = {
        "title": document.headline,
        "reading": document.reading,
        "footer": document.footer(),
        "paper": _PAPERS[document.sheet.paper],
        "bands": [list(map(_column, band)) for band in document.sheet.bands],
    }
    pages = typst.compile(
        files(__package__).joinpath("assets/sheet.typ").read_bytes(),
        format=cast(Any, format),
        ppi=150,
        sys_inputs={"sheet": json.dumps(sheet)},
        font_paths=cast(Any, [_fonts()]),
        # The same bytes on every machine, unless a title needs letters from elsewhere.
        ignore_system_fonts=max(document.headline) < _BUNDLED_LETTERS,
    )
    if not isinstance(pages, bytes):
        raise Impossible(f"This sheet has several pages, and a .{format} holds one. Use .pdf.")
    return pages


def _fonts() -> str:
    """DejaVu Sans, which matplotlib ships. Finding it does not load matplotlib."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf")


def _column(column: Column) -> dict[str, object]:
    panels = [{"title": p.title, "blocks": list(map(_block, p.blocks))} for p in column.panels]
    return {"width": column.width, "panels": panels}


def _block(block: Block) -> dict[str, object]:
    if isinstance(block, Grid):
        return {
            "kind": "grid",
            "down": block.down,
            "across": block.across,
            "rows": list(block.rows),
            "columns": list(block.columns),
            "cells": block.cells(),
            "key": block.key,
            "blanks": blocks.BLANKS,
        }
    if isinstance(block, Table):
        rows = [list(map(_cell, row)) for row in block.rows]
        return {"kind": "table", "header": block.header, "sides": block.sides(), "rows": rows}
    assert isinstance(block, str)
    return {"kind": "text", "text": block}


def _cell(cell: Cell) -> dict[str, object]:
    return {
        "text": blocks.show(cell),
        "dice": cell.faces if isinstance(cell, Dice) else [],
        "bar": float(cell.value) if isinstance(cell, Chance) and cell.bar else None,
        "stamp": isinstance(cell, Stamp),
    }
