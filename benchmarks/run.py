"""Runs dicecalc beside its peers, checks that they agree, and prints the ratios.

pip install -e '.[bench]'
python benchmarks/run.py [PART...]
"""

import os
import platform
import sys
from collections.abc import Callable, Iterable

from tabulate import tabulate

import advising
import comparing
import counting
import edges
import kernel
import practice
import rolling
import solving
import startup
from measure import Result

PARTS: dict[str, Callable[[], Iterable[Result]]] = {
    "startup": startup.cold_query,
    "tails": counting.tails,
    "suites": counting.suites,
    "events": counting.events,
    "counts": counting.every_count,
    "rolling": rolling.against_numpy,
    "scaling": rolling.scaling,
    "kernel": kernel.against_numpy,
    "openspiel": solving.against_openspiel,
    "one-die": solving.one_die_each,
    "endgames": solving.endgames,
    "advice": advising.quick_enough,
    "practice": practice.replies,
    "compare": comparing.at_five,
    "meyer": advising.solver,
    "limits": edges.at_and_past_each_limit,
}


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]!r}. Choose from: {', '.join(PARTS)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    results = []
    for name in names or PARTS:
        print(f"Running {name} ...", file=sys.stderr)
        results += PARTS[name]()
    rows = [(*result[:-1], "" if result.met else "MISSED") for result in results]
    headers = ["Work", "dicecalc", "Against", "Result", "Target", ""]
    print(tabulate(rows, headers, tablefmt="github", disable_numparse=True))
    return 0 if all(result.met for result in results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
