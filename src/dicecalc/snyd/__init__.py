"""Snyd (Liar's dice, Dudo, Perudo): a cup each."""

from dicecalc.snyd.api import (
    advise,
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
)
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.playing import arena, strategy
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
