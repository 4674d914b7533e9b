"""Figures that take minutes of play to find. tools/README.md says how each is made and checked."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def entries(store: str) -> dict[str, Any]:
    """All that a store holds, by name: the figures, and how they were made."""
    return dict(json.loads((FOLDER / f"{store}.json").read_bytes()))


def figures(store: str) -> dict[str, Any]:
    return {name: entry["figures"] for name, entry in entries(store).items()}


def size(store: str, name: str) -> int:
    """How much was played to find an entry's figures."""
    return int(entries(store)[name]["made"]["size"])


def group(store: str, kind: str) -> dict[str, Any]:
    """The figures whose names are this kind, a colon, and then a name of their own."""
    prefix = f"{kind}: "
    found = figures(store).items()
    return {name.removeprefix(prefix): each for name, each in found if name.startswith(prefix)}
