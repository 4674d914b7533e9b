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
