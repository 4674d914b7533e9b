"""Snyd (Liar's dice, Dudo, Perudo): a cup each."""

from dicecalc.snyd.api import (
    advise,
    arena,
    at_least,
    chance,
    convert,
    count,
    exactly,
    game_chances,
    game_length,
    legal,
    mean,
    raises,
    solve,
    strategy,
)
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.seat import Seat

__all__ = [
    "Bid",
    "Seat",
    "advise",
    "arena",
    "at_least",
    "chance",
    "convert",
    "count",
    "exactly",
    "game_chances",
    "game_length",
    "legal",
    "mean",
    "raises",
    "solve",
    "strategy",
]
