"""A document in, a format out. Nothing here knows a game."""

from importlib import import_module

from dicecalc.core.errors import Impossible
from dicecalc.core.words import printable
from dicecalc.document.model import Document

# Each format's file endings.
FORMATS = {
    "text": (".txt", ".toml"),
    "json": (".json",),
    "csv": (".csv",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "pdf": (".pdf",),
    "svg": (".svg",),
    "png": (".png",),
}
PICTURES = ("pdf", "svg", "png")
_BYTE_ORDER_MARK = "\ufeff"


def render(document: Document, format: str) -> str | bytes:
    """A format's module loads only when it is asked for: the drawing libraries are slow to."""
    return _picture(document, format) if format in PICTURES else _text(document, format)


def _text(document: Document, format: str) -> str:
    module = "text" if format == "text" else f"as_{format}"
    text = printable(import_module(f"{__name__}.{module}").render(document))
    # Excel takes a file with no mark for the system's own code page. Programs, which read the
    # other answers, would take a mark for part of the first column's name.
    is_marked = format == "csv" and document.sheet and not text.isascii()
    return _BYTE_ORDER_MARK + text if is_marked else text


def _picture(document: Document, format: str) -> bytes:
    if document.sheet:
        from dicecalc.render import paper

        return paper.render(document, format)
    if not document.chart:
        raise no_picture(format)
    from dicecalc.render import chart

    return chart.render(document.chart(), document.footer(), format)


def no_picture(format: str) -> Impossible:
    return Impossible(
        f"This answer has no picture, so use .html or .md in place of .{format}. "
        "Sheets, odds, chance, ranks and table have one, as do most answers with --simulate."
    )
