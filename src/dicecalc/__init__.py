"""Exact odds for two bluffing dice games.

>>> from dicecalc import meier, snyd
>>> meier.at_least(62)
Fraction(4, 9)
>>> snyd.at_least(7, 4, hand=(1, 4, 4, 6), dice=16)
Fraction(107515, 177147)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dicecalc.core.errors import DiceError

__version__ = "0.3.0"
__all__ = ["DiceError", "meier", "snyd"]

if TYPE_CHECKING:
    from dicecalc import meier, snyd
else:

    def __getattr__(name: str) -> object:
        # A question about one game does not pay for loading the other.
        if name in __all__:
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
