"""Meier (Mia, Meyer, Mäxchen): two dice under one cup."""

from dicecalc.meier.api import (
    advise,
    at_least,
    better,
    break_even,
    calls,
    exactly,
    game_chances,
    game_length,
    is_true,
    legal,
    position,
    solve,
    with_rethrow,
)

__all__ = [
    "advise",
    "at_least",
    "better",
    "break_even",
    "calls",
    "exactly",
    "game_chances",
    "game_length",
    "is_true",
    "legal",
    "position",
    "solve",
    "with_rethrow",
]
