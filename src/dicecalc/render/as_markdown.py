"""Markdown, with every character of the text kept as text."""

import re

from tabulate import tabulate

from dicecalc.document.blocks import (
    MARKED_KEY,
    Block,
    Cell,
    Claimed,
    Code,
    Grid,
    Heading,
    Link,
    Table,
    show,
)
from dicecalc.document.model import Document


def render(document: Document) -> str:
    blocks = [document.reading, *document.body()] if document.reading else document.body()
    text = "\n\n".join([f"# {_escaped(document.headline)}", *map(_block, blocks)]) + "\n"
    return text.replace(")\n\n- [", ")\n- [")  # links in a row are one list


def _block(block: Block) -> str:
    if isinstance(block, Grid):
        return f"{_block(block.as_table())}\n\n{_escaped(MARKED_KEY)}"
    if isinstance(block, Link):
        link = f"[{_escaped(block.text)}]({block.target})"
        return f"!{link}" if block.is_picture else f"- {link}"
    if isinstance(block, Heading):
        return f"## {_escaped(block.text)}"
    if isinstance(block, Code):
        text = "\n".join(block.lines)
        fence = "```"
        while fence in text:
            fence += "`"
        return f"{fence}\n{text}\n{fence}"
    if isinstance(block, Table):
        return tabulate(
            [list(map(_cell, row)) for row in block.rows],
            headers=[_escaped(name) for name in block.header or [""] * len(block.rows[0])],
            tablefmt="pipe",
            colalign=block.sides(),
            disable_numparse=True,
        )
    # This escapes what would open a list or a quotation at the start of a paragraph.
    return re.sub(r"^(\d*)([-+>=]|[.)] )", r"\1\\\2", _escaped(str(block)))


def _cell(cell: Cell) -> str:
    """A claimed figure stands only in its claim, so that nobody can change it unchecked."""
    return f"`{cell.claim}`" if isinstance(cell, Claimed) else _escaped(show(cell))


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", " ".join(text.split()))
    return text.replace("&", "&amp;").replace("<", "&lt;")
