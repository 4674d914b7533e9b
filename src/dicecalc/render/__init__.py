"""A document in, a format out. Nothing here knows a game."""

from importlib import import_module

from dicecalc.document.model import Document

# Each format's module, and its file endings. A module loads only when it is asked for.
FORMATS = {
    "text": ("text", (".txt", ".toml")),
    "json": ("as_json", (".json",)),
    "csv": ("as_csv", (".csv",)),
    "markdown": ("markdown", (".md", ".markdown")),
}


def render(document: Document, format: str) -> str | bytes:
    rendered: str | bytes = import_module(f"{__name__}.{FORMATS[format][0]}").render(document)
    return rendered
