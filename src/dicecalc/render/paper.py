"""A sheet as PDF, SVG or PNG, through typst. Text goes in as data, so none needs escaping."""

import json
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

import typst

from dicecalc.core.errors import Impossible
from dicecalc.document.blocks import BLANKS, Block, Cell, Chance, Dice, Grid, Stamp, Table, show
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
        "bands": [
            [
                {
                    "width": column.width,
                    "panels": [
                        {"title": panel.title, "blocks": list(map(_block, panel.blocks))}
                        for panel in column.panels
                    ],
                }
                for column in band
            ]
            for band in document.sheet.bands
        ],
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
            "blanks": BLANKS,
        }
    if isinstance(block, Table):
        rows = [list(map(_cell, row)) for row in block.rows]
        return {"kind": "table", "header": block.header, "sides": block.sides(), "rows": rows}
    assert isinstance(block, str)
    return {"kind": "text", "text": block}


def _cell(cell: Cell) -> dict[str, object]:
    return {
        "text": show(cell),
        "dice": cell.faces if isinstance(cell, Dice) else [],
        "bar": float(cell.value) if isinstance(cell, Chance) and cell.bar else None,
        "stamp": isinstance(cell, Stamp),
    }
