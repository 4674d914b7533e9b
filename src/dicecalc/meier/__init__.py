"""Meier (Mia, Meyer, Mäxchen): two dice under one cup."""

from dicecalc.meier.api import (
    advise,
    arena,
    at_least,
    better,
    break_even,
    calls,
    chance,
    exactly,
    game_chances,
    game_length,
    is_true,
    legal,
    position,
    solve,
    strategy,
    with_rethrow,
)
from dicecalc.meier.seat import Seat

__all__ = [
    "Seat",
    "advise",
    "arena",
    "at_least",
    "better",
    "break_even",
    "calls",
    "chance",
    "exactly",
    "game_chances",
    "game_length",
    "is_true",
    "legal",
    "position",
    "solve",
    "strategy",
    "with_rethrow",
]
