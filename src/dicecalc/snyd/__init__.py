"""Snyd (Liar's dice, Dudo, Perudo): a cup each."""

from dicecalc.snyd.api import *  # noqa: F403
from dicecalc.snyd.api import __all__ as __all__
