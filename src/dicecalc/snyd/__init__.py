"""Snyd (Liar's dice, Dudo, Perudo): a cup each."""

from dicecalc.snyd.api import at_least, convert, count, exactly, legal, raises
from dicecalc.snyd.notation import Bid

__all__ = ["Bid", "at_least", "convert", "count", "exactly", "legal", "raises"]
