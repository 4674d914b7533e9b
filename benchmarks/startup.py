"""A whole command, from a cold start."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import dicecalc

from measure import Result, faster, seconds, side_by_side

_TRIVIAL = """import typer
app = typer.Typer(rich_markup_mode=None)
@app.command()
def hello(name: str): print(name)
app(["60.7%"])"""
_ICEPOOL = """from icepool import d6
print(f"{float((12 @ d6.is_in({1, 4})).probability('>=', 4)):.1%}")"""
_SCIPY = "from scipy.stats import binom; print(f'{binom.sf(3, 12, 1/3):.1%}')"


def _printed(*arguments: str) -> str:
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=True
    ).stdout


def cold_query() -> Iterator[Result]:
    compileall.compile_dir(Path(dicecalc.__file__).parent, quiet=1)  # as an install does
    query = "snyd 7x4 --hand 1446 --dice 16"
    jobs = [partial(_printed, "-m", "dicecalc", *query.split())]
    jobs += [partial(_printed, "-c", code) for code in (_TRIVIAL, _ICEPOOL, _SCIPY)]
    (ours, trivial, icepool, scipy), answers = side_by_side(jobs, 21)
    assert all("60.7%" in answer for answer in answers)
    ratio, work = ours / trivial, f"`{query}`, cold"
    against = f"a trivial typer command, {seconds(trivial)}"
    yield Result(
        work, seconds(ours), against, f"{ratio:.2f} times as long", "1.3 at most", ratio <= 1.3
    )
    against = f"an icepool script, {seconds(icepool)}"
    yield Result(work, seconds(ours), against, f"{ours / icepool:.1f} times as long")
    yield faster(work, ours, "a scipy.stats line", scipy)
    for table, said in (("--players 8", "8 cups of 5"), ("--others 5", "5v5")):
        query = f"snyd advise 2x5 3x3 4x5 --hand 12346 {table}"
        (took,), _ = side_by_side([partial(_printed, "-m", "dicecalc", *query.split())], 7)
        against, ratio = f"a plain bid, {seconds(ours)}", f"{took / ours:.1f} times as long"
        yield Result(
            f"`snyd advise` at {said}, cold", seconds(took), against, ratio, "1 s", took < 1
        )
    query = "meier advise 62 65 --players 8"
    (took,), _ = side_by_side([partial(_printed, "-m", "dicecalc", *query.split())], 7)
    against = f"a plain bid, {seconds(ours)}"
    result = f"{took / ours:.1f} times as long"
    yield Result("`meier advise` at 8, cold", seconds(took), against, result, "2.5 s", took < 2.5)
