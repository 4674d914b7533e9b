"""What a solve has proved."""

from enum import Enum
from fractions import Fraction
from math import inf, nextafter
from typing import NamedTuple

from dicecalc.solve.bidding.restricted import Strategy


class Stop(Enum):
    PROVED = "proved"
    WIDTH = "width"
    TIME = "time"
    INTERRUPTED = "interrupted"
    LOADED = "loaded"


class Bracket(NamedTuple):
    """The opener's value, with a win as +1 and a loss as -1, and the strategy behind each end."""

    low: float
    high: float
    exact: Fraction | None
    strategies: tuple[Strategy, Strategy]
    stop: Stop
    seconds: float

    @classmethod
    def of(
        cls,
        low: float | Fraction,
        high: float | Fraction,
        strategies: tuple[Strategy, Strategy],
        stop: Stop,
        seconds: float,
    ) -> "Bracket":
        exact = low if isinstance(low, Fraction) and low == high else None
        return cls(
            max(outwards(low, -inf), -1),
            min(outwards(high, inf), 1),
            exact,
            strategies,
            stop,
            seconds,
        )


def outwards(value: float | Fraction, side: float) -> float:
    near = float(value)
    return near if near == value or (near > value) == (side > 0) else nextafter(near, side)
