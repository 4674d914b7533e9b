"""JSON: one object, with exact fractions beside their floats."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers
from dicecalc.document.model import Document
from dicecalc.render.text import block_text

SCHEMA = 1
_UNWRAPPED = 10**6


def render(document: Document) -> str:
    whole = {"schema": SCHEMA, **plain(document.data), "rules": plain(document.rules.values)}
    if document.recommends:
        whole["recommendation"] = document.headline
    if document.working:
        whole["working"] = working_lines(document)
    return json.dumps(whole, indent=2) + "\n"


def plain(value: object) -> Any:
    """A value in the types that JSON has."""
    if isinstance(value, Fraction):
        return {"fraction": numbers.fraction(value), "value": _nearest_float(value)}
    if isinstance(value, Estimate):
        return value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def working_lines(document: Document) -> list[str]:
    blocks = (block_text(block, _UNWRAPPED) for block in document.working)
    return [line for block in blocks for line in block.splitlines()]


def _nearest_float(value: Fraction) -> float | None:
    try:
        return float(value)
    except OverflowError:
        return None
