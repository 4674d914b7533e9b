"""What a chart shows, apart from how it is drawn."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Estimate


class Ladder(NamedTuple):
    """A chance for each rung, highest rung first, with notes on some of them."""

    title: str
    axes: tuple[str, str]  # across, up
    chances: Mapping[str, Fraction]
    notes: Mapping[str, str]


class Distribution(NamedTuple):
    title: str
    axes: tuple[str, str]
    chances: Sequence[float]  # of 0, 1, 2, ...
    mark: int  # counts from here up are set apart
    legend: tuple[str, str]  # below the mark, and from it


class HeatMap(NamedTuple):
    title: str
    axes: tuple[str, str]
    columns: Sequence[str]
    chances: Sequence[Sequence[Fraction]]  # a row for 1, 2, 3, ...


class Convergence(NamedTuple):
    title: str
    axes: tuple[str, str]
    exact: Fraction | float | None
    bracket: tuple[float, float] | None  # where only that is proved
    runs: Mapping[int, Estimate]  # by the number of trials


class Bars(NamedTuple):
    title: str
    axes: tuple[str, str]
    chances: Mapping[str, Fraction]


class Curve(NamedTuple):
    title: str
    axes: tuple[str, str]
    across: Sequence[float | str]
    values: Sequence[Fraction]
    are_chances: bool


class Patchwork(NamedTuple):
    """A value for each of two ranges, shaded by its size."""

    title: str
    axes: tuple[str, str]
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]  # each one's label, and then its values as shown
    values: Sequence[Fraction]  # row by row


Chart = Ladder | Distribution | HeatMap | Convergence | Bars | Curve | Patchwork
