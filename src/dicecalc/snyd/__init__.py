"""Snyd (Liar's dice, Dudo, Perudo): a cup each."""

from dicecalc.snyd.api import (
    advise,
    at_least,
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

__all__ = [
    "Bid",
    "advise",
    "at_least",
    "convert",
    "count",
    "exactly",
    "game_chances",
    "game_length",
    "legal",
    "mean",
    "raises",
    "solve",
]
