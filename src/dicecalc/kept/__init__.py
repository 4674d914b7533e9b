"""Figures that take minutes of play to find. tools/README.md says how each is made and checked."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def entries(store: str) -> dict[str, Any]:
    return dict(json.loads((FOLDER / f"{store}.json").read_bytes()))


def figures(store: str) -> dict[str, Any]:
    return {name: entry["figures"] for name, entry in entries(store).items()}


def size(store: str, name: str) -> int:
    return int(entries(store)[name]["made"]["size"])


def group(store: str, kind: str) -> dict[str, Any]:
    """The figures whose names are this kind, a colon, and then a name of their own."""
    found = figures(store).items()
    return {name.partition(": ")[2]: each for name, each in found if name.startswith(f"{kind}: ")}
