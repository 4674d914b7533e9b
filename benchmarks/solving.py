"""The Snyd solver, against OpenSpiel and against the clock."""

import sys
import time
from collections.abc import Iterator
from functools import partial

from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.solve.bidding.compiled_cfr import CompiledCfr
from dicecalc.solve.bidding.search import Search

from measure import Result, faster, in_new_process, seconds, side_by_side


def against_openspiel() -> Iterator[Result]:
    """Its liars_dice has 6s as jokers and ranks them highest, which is our --ones high.

    Its clock stops while its width is measured, and is read at the last check that it failed. Ours
    runs throughout. Neither counts loading.
    """
    import pyspiel

    def ours(width: float) -> tuple[float, float]:
        duel = endgame((1, 1), Rules(ones="high")).duel
        bracket = Search(CompiledCfr, duel, [0], width, seconds=10, proof_seconds=0).run()
        return bracket.low, bracket.high

    ours(1)  # compiles
    game = pyspiel.load_game("liars_dice")
    solver, iterations, clock, theirs = pyspiel.CFRPlusSolver(game), 0, 0.0, 0.0
    for width in (1e-3, 1e-4):
        while pyspiel.nash_conv(game, solver.average_policy()) > width:
            theirs, start, batch = clock, time.perf_counter(), max(20, iterations // 8)
            for _ in range(batch):
                solver.evaluate_and_update_policy()
            iterations, clock = iterations + batch, clock + time.perf_counter() - start
            print(f"  OpenSpiel: {iterations} iterations, {clock:.0f} s", file=sys.stderr)
        value = pyspiel.expected_returns(
            game.new_initial_state(), solver.average_policy(), -1, True
        )[0]
        (mine,), ((low, high),) = side_by_side([partial(ours, width)], 7)
        assert low - width <= value <= high + width
        result = faster(f"1v1 to width {width:g}", mine, "OpenSpiel's C++ CFR+", theirs, 100)
        if high - low > width:
            result = result._replace(result=f"only reached {high - low:.1e}", met=False)
        yield result


def one_die_each() -> Iterator[Result]:
    """Processor time in a new process that cannot load numba, from its start to the answer."""
    limit = 2
    for question in ("advise 1x5 --hand 3 --others 1", "solve 1v1"):
        for rules in ("--no-jokers", "--jokers-until-bid", "--suites --exact-call"):
            line = f"snyd {question} {rules}"
            (took,), _ = in_new_process(
                "import contextlib, io, os, sys, tempfile, time\nsys.modules['numba'] = None\n"
                "from dicecalc.cli.main import run\n"
                "with tempfile.TemporaryDirectory() as os.environ['XDG_CACHE_HOME']:\n"
                "    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())):\n"
                f"        run('{line} --rules snyd'.split())\n"
                "print(time.process_time())"
            )
            met = float(took) <= limit
            yield Result(f"`{line}`, cold", seconds(float(took)), "", "", f"{limit} s", met)


def endgames() -> Iterator[Result]:
    for size, width, limit in (
        ("2v2", 1e-3, 10),
        ("3v3", 3e-3, 60),
        ("5v5", 1e-2, 120),
        ("5v5", 5e-3, 600),
    ):
        start = time.perf_counter()
        (low, high), megabytes = in_new_process(
            "import contextlib, io, json\nfrom dicecalc.cli.main import run\n"
            "with contextlib.redirect_stdout(out := io.TextIOWrapper(io.BytesIO())):\n"
            f"    run('snyd solve {size} --rules snyd --width {width} --seconds {limit}'\n"
            "        ' --format json'.split())\n"
            "value = json.loads(out.buffer.getvalue())['value']\nprint(value['low'], value['high'])"
        )
        took = time.perf_counter() - start
        met = float(high) - float(low) <= width and took <= limit and megabytes < 2000
        found = f"{float(low):.4f} to {float(high):.4f}"
        yield Result(
            f"`snyd solve {size}` to width {width:g}",
            f"{seconds(took)}, {megabytes:.0f} MB",
            "",
            found,
            f"{limit} s, 2 GB",
            met,
        )
