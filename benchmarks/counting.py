"""Exact counting, through the public functions, against icepool."""

import sys
import time
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import icepool

from dicecalc import snyd

from measure import Result, faster, in_new_process, seconds, side_by_side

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


class _Best(icepool.MultisetEvaluator):
    """Written for this one question: the jokers, and the most of any other face."""

    def initial_state(self, *_: object) -> tuple[int, int]:
        return 0, 0

    def next_state(self, state: tuple[int, int], _: object, face: int, count: int) -> object:
        return (count, state[1]) if face == 1 else (state[0], max(state[1], count))

    def final_outcome(self, state: tuple[int, int], *_: object) -> bool:
        return sum(state) >= 12


def events() -> Iterator[Result]:
    def theirs() -> Fraction:
        return _Best().evaluate(icepool.Die(range(1, 7)).pool(30)).probability(True)

    jobs = [partial(snyd.chance, "best >= 12", dice=30), theirs]
    (ours, peer), (one, other) = side_by_side(jobs, 21, _forget)
    assert one == other
    yield faster("`best >= 12` among 30 dice", ours, "an icepool evaluator", peer, 1)


def every_count() -> Iterator[Result]:
    """The whole command, on an event that needs all six counts."""
    event = "count(2)+count(3)*count(4)>count(5)*count(6)-count(1)"
    for table in ("--dice 40", "--players 8 --suites"):
        arguments, start = ["snyd", "chance", event, *table.split()], time.perf_counter()
        _, peak = in_new_process(f"from dicecalc.cli.main import run; assert not run({arguments})")
        took = time.perf_counter() - start
        met, cost = took <= 2 and peak <= 500, f"{seconds(took)}, {peak:.0f} MB"
        yield Result(f"All six counts, `{table}`", cost, "", "", "2 s, 500 MB", met)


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
