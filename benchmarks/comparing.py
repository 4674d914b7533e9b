"""How long `compare` keeps a table waiting."""

import time
from collections.abc import Iterator

from measure import Result, in_new_process, seconds

MOST_SECONDS = 6
QUESTIONS = [
    "snyd compare --suites --players 5 --each 5",
    "snyd compare --exact-call --players 5 --each 5",
    "perudo compare --jokers-until-bid --players 5 --each 5",
    "meier compare --killing-spree --players 5",
    "meyer compare --killing-spree --players 5",
    "maxchen compare --concede --players 5",
]


def at_five() -> Iterator[Result]:
    for question in QUESTIONS:
        start = time.perf_counter()
        in_new_process(f"from dicecalc.cli.main import run; assert not run({question.split()})")
        took = time.perf_counter() - start
        target = seconds(MOST_SECONDS)
        yield Result(f"`{question}`, cold", seconds(took), "", "", target, took <= MOST_SECONDS)
