"""Timing, and a row of results."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Result(NamedTuple):
    work: str
    ours: str
    theirs: str
    result: str
    target: str = ""
    met: bool = True


def side_by_side(
    jobs: Sequence[Callable[[], Any]], repeats: int, before: Callable[[], object] = lambda: None
) -> tuple[list[float], list[Any]]:
    """Each job's median time, and its last answer. The jobs take turns, to share any noise."""
    times: list[list[float]] = [[] for _ in jobs]
    answers: list[Any] = [None] * len(jobs)
    for _ in range(repeats):
        for number, job in enumerate(jobs):
            before()
            start = time.perf_counter()
            answers[number] = job()
            times[number].append(time.perf_counter() - start)
    return [statistics.median(each) for each in times], answers


def faster(work: str, ours: float, peer: str, theirs: float, target: float = 0) -> Result:
    ratio = theirs / ours
    wanted = f"{target:,g} times" if target else ""
    said = f"{ratio:,.{int(ratio < 100)}f} times faster"
    return Result(work, seconds(ours), f"{peer}, {seconds(theirs)}", said, wanted, ratio >= target)


def seconds(value: float) -> str:
    unit, scale = ("s", 1) if value >= 1 else ("ms", 1e3) if value >= 1e-3 else ("µs", 1e6)
    return f"{value * scale:.3g} {unit}"


def in_new_process(code: str) -> tuple[list[str], float]:
    """The words that some code prints, and its peak memory in MB. Linux only."""
    peak = "print(next(l for l in open('/proc/self/status') if 'VmHWM' in l).split()[1])"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}\n{peak}"], capture_output=True, text=True, check=True
    )
    *words, kilobytes = done.stdout.split()
    return words, int(kilobytes) / 1024
