"""Monte Carlo, against plain numpy and against itself."""

from collections.abc import Iterator

import numpy as np

from dicecalc import snyd
from dicecalc.core.evidence import Rolls
from dicecalc.snyd.odds.simulate import roll_cups
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup

from measure import Result, faster, in_new_process, seconds, side_by_side


def ours(trials: int) -> float:
    counts = roll_cups([Cup(5)] * 4, [4], Rules(), Rolls(trials, seed=1))[4]
    return sum(counts[7:]) / trials


def _plain(trials: int) -> float:
    dice = np.random.default_rng(1).integers(1, 7, (trials, 20))
    return float((((dice == 4) | (dice == 1)).sum(axis=1) >= 7).mean())


def against_numpy() -> Iterator[Result]:
    (mine, theirs), shares = side_by_side([lambda: ours(10**6), lambda: _plain(10**6)], 21)
    assert all(abs(share - snyd.at_least(7, 4, dice=20)) < 0.003 for share in shares)
    yield faster("1e6 rolls of 20 dice", mine, "plain numpy", theirs, 8)


def _alone(trials: int, cores: int = 0) -> tuple[str, float, float, float]:
    """In a process of its own: the share, the median seconds, the cores kept busy, and the MB."""
    (share, took, busy), megabytes = in_new_process(
        f"import os, sys, time\nsys.path.insert(0, {str(__file__).rpartition('rolling.py')[0]!r})\n"
        + f"os.cpu_count = lambda: {cores}\n" * bool(cores)
        + "from rolling import ours, side_by_side\n"
        "wall, cpu = time.perf_counter(), time.process_time()\n"
        f"(took,), (share,) = side_by_side([lambda: ours({trials})], 5)\n"
        "print(share, took, (time.process_time() - cpu) / (time.perf_counter() - wall))"
    )
    return share, float(took), float(busy), megabytes


def scaling() -> Iterator[Result]:
    (share, small, _, small_mb), (_, large, busy, large_mb) = _alone(10**7), _alone(10**8)
    assert share == _alone(10**7, cores=1)[0] == _alone(10**7, cores=5)[0]
    ratio = large / small
    yield Result(
        "1e8 rolls",
        seconds(large),
        f"1e7 rolls, {seconds(small)}",
        f"{ratio:.1f} times as long",
        "11 at most",
        ratio <= 11,
    )
    flat = large_mb < min(200, 1.1 * small_mb)
    yield Result(
        "1e8 rolls, peak memory",
        f"{large_mb:.0f} MB",
        f"1e7 rolls, {small_mb:.0f} MB",
        f"{busy:.1f} cores busy",
        "the same, under 200 MB",
        flat,
    )
