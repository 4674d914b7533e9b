"""Exact counting, through the public functions, against icepool."""

import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import icepool

from dicecalc import snyd

from measure import Result, faster, side_by_side

# icepool adds dice up by recursion.
sys.setrecursionlimit(10_000)


def _forget() -> None:
    """Empties dicecalc's caches. icepool keeps its own on each die, and gets a new die."""
    for cached in _CACHES:
        cached.cache_clear()


_CACHES = {
    each
    for name, module in sys.modules.items()
    if name.startswith("dicecalc")
    for each in vars(module).values()
    if hasattr(each, "cache_clear")
}


def _icepool_tail(dice: int) -> Fraction:
    return (dice @ icepool.Die({0: 2, 1: 1})).probability(">=", dice // 3)


def tails() -> Iterator[Result]:
    for dice, repeats, target in ((30, 301, 50), (300, 11, 0), (900, 5, 1000)):
        jobs = [partial(snyd.at_least, dice // 3, 4, dice=dice), partial(_icepool_tail, dice)]
        (ours, theirs), (one, other) = side_by_side(jobs, repeats, _forget)
        assert one == other
        yield faster(f"One tail among {dice} dice", ours, "icepool", theirs, target)


def _icepool_suites() -> Fraction:
    def count(hand: tuple[int, ...]) -> int:
        return 6 if hand == (1, 2, 3, 4, 5) else hand.count(1) + hand.count(4)

    cup = icepool.Die(range(1, 7)).pool(5).expand().map(count, star=False)
    return (100 @ cup).probability(">=", 170)


def suites() -> Iterator[Result]:
    jobs = [partial(snyd.at_least, 170, 4, players=100, each=5, suites=True), _icepool_suites]
    (ours, theirs), (one, other) = side_by_side(jobs, 11, _forget)
    assert one == other
    yield faster("Suites, 100 cups of 5", ours, "icepool", theirs, 20)
