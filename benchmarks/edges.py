"""Runs the commands at each limit and just past it, with their memory capped. Linux only."""

import os
import pty
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import store
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.solve.bidding.game import OPENER, RESPONDER, RestrictedGame
from dicecalc.solve.bidding.strategy import Bracket, Stop, Strategy

from measure import Result, seconds

# Each line is a command with an amount of n. A limit on work is met by no round n, so there `n`
# is only near it.
Line = Callable[[int], str]
_BIDDER = "--bidder best-face --bluff-rate 0.2"
_SIX = "count(2)+count(3)*count(4)>count(5)*count(6)-count(1)"
_SLOW = ("--simulate", "solve", "arena", "play")  # these show progress instead
_ROOMY = ("solve", ".pdf", ".png")  # these may have more than 1 GB of addresses


def _cups(dice: int) -> str:
    """Every size of cup that can hold a suite, and the rest in fives."""
    sizes = [6, 4, 3, 2, 1] * 30 + [5] * ((dice - 485) // 5) + [1] * ((dice - 485) % 5)
    return f"--suites --hand 1446_ --others {','.join(map(str, sizes))}"


def _rising(bids: int) -> str:
    return ",".join(f"{1 + bid // 5}x{2 + bid % 5}" for bid in range(bids))


def _file(text: str) -> str:
    Path("given.txt").write_text(text)
    return "given.txt"


def _repeater(moves: int) -> str:
    """A turn is two moves."""
    ends = f"'bluff' if 2 * len(seat.history) >= {moves} else 'trust'"
    Path("bot.py").write_text(f"def bot(seat):\n    return 21 if seat.have else {ends}\n")
    return "bot.py:bot"


def _strategy(dice: tuple[int, int], nodes: int) -> str:
    """Two strategies that choose at random among the first so many histories."""
    game = endgame(dice, Rules())
    parent, bid = [-1], [game.duel.bids]
    for node, last in enumerate(bid):
        raises = np.flatnonzero(game.duel.follows[last])[: nodes - len(bid)].tolist()
        parent += [node] * len(raises)
        bid += raises
    trees = (
        RestrictedGame(game.duel, end, 0, np.array(parent), np.array(bid))
        for end in (OPENER, RESPONDER)
    )
    opening, responding = (
        Strategy(tree, np.ones((tree.owned[tree.node].sum(), len(hands)), np.uint16))
        for tree, hands in zip(trees, game.hands, strict=True)
    )
    store.save(Path("kept.json"), game, Bracket(-1, 1, None, (opening, responding), Stop.TIME, 0))
    return "kept.json"


def _padded(path: str, size: int) -> str:
    Path(path).write_bytes(Path(path).read_bytes().ljust(size))
    return path


CASES: dict[limits.Limit, list[Line]] = {
    limits.DICE: [
        lambda n: f"snyd 3300x4 --hand 1446 --dice {n} --explain",
        lambda n: f"snyd 3300x4 --hand 1446 --others 15,{n - 19} {_BIDDER}",
        lambda n: f"perudo advise 3300x4 --hand 1446 --others 15,{n - 19} --explain",
        lambda n: f"snyd convert 3300x4 --dice {n} --explain",
        lambda n: f"snyd legal 3300x4 3301x2 --dice {n}",
        lambda n: f"snyd judge 3300x4 1446 {'4' * (n - 4)} --explain",
    ],
    limits.TABLE_DICE: [
        lambda n: f"snyd table --hand 1446 --others 15,{n - 19} --after 330x4 {_BIDDER}",
        lambda n: f"snyd table --dice {n} --format json",
        lambda n: f"snyd table --dice {n} -o table.png",
        lambda n: f"snyd raises 1x2 --hand 1446 --dice {n} --format json",
    ],
    limits.SUITE_DICE: [
        lambda n: f"snyd 400x4 {_cups(n)} --explain",
        lambda n: f"snyd advise 400x4 {_cups(n)} --exact-call",
        lambda n: f"snyd raises 400x4 {_cups(n)} {_BIDDER}",
    ],
    limits.BIDDER_DICE: [lambda n: f"snyd 9x4 --hand 1446 --others {n},5 {_BIDDER} --explain"],
    limits.ADDING_STEPS: [
        lambda n: (
            f"snyd 200x4 --players {80 if n == limits.ADDING_STEPS.most else 600} --each 15 "
            f"--history {_rising(200)} {_BIDDER}"
        )
    ],
    limits.BIDS: [lambda n: f"snyd 99x4 --hand 14462 --players 50 --history {_rising(n)}"],
    limits.ADVISED_PLAYERS: [
        lambda n: f"snyd 70x4 --each 10 --players {n} --bidder read --history {_rising(200)}",
        lambda n: f"snyd arena {'advice ' * n} --each 10 --rounds 10",
        lambda n: f"snyd play --players {n} --each 10",
        lambda n: f"snyd review {_rising(200)} --seat 1 --hand 1446223355 --players {n}",
    ],
    limits.ADVISED_CUP: [lambda n: f"perudo arena {'advice ' * 4} --each {n} --games 2"],
    limits.ARENA_ROUNDS: [lambda n: f"snyd arena thirds thirds --each 1 --rounds {n}"],
    limits.ARENA_GAMES: [lambda n: f"snyd arena thirds thirds --each 1 --games {n}"],
    limits.EVENT_CASES: [
        lambda n: f"snyd chance {_SIX} --dice {48 if n == limits.EVENT_CASES.most else 60}",
        lambda n: f"snyd chance best --dice {200 if n == limits.EVENT_CASES.most else 400}",
        lambda n: f"snyd chance {_SIX} --suites --players {8 + 2 * (n > limits.EVENT_CASES.most)}",
    ],
    limits.EVENT_VALUES: [
        lambda n: (
            "snyd chance showing(1)+showing(2)*50+showing(3)*2500+showing(4)*125000 "
            f"--dice {30 if n == limits.EVENT_VALUES.most else 40}"
        )
    ],
    limits.THROWS: [lambda n: f"meier chance throws(pair) --throws {n}"],
    limits.PATTERN_CUP: [lambda n: f"snyd hands --each {n} --players 50"],
    limits.UNSHAKEN_PLAYERS: [lambda n: f"meier solve --players {n}"],
    limits.SOLVED_PLAYERS: [
        lambda n: f"meyer solve --players {n}",
        lambda n: f"meier arena {'advice ' * n} --rounds 100",
        lambda n: f"meyer play --players {n}",
        lambda n: f"sheet meyer --players {n} -o sheet.html",
    ],
    limits.PLAYED_POSITIONS: [
        lambda n: f"meyer game --opener 2 --players {6 + (n > limits.PLAYED_POSITIONS.most)}"
    ],
    limits.PLAYERS: [
        lambda n: f"snyd game --players {n} --each 1",
        lambda n: f"meier game --lives {','.join('1' * n)}",
    ],
    limits.GAME_LENGTH: [
        lambda n: f"meier game --lives 15,{n - 15} --explain",
        lambda n: f"snyd game --cups 15,{n - 15}",
    ],
    limits.POSITIONS: [lambda n: f"meyer game --players {12 + (n > limits.POSITIONS.most)}"],
    limits.TRIALS: [lambda n: f"meier 62 --simulate {n}"],
    limits.DICE_ROLLED: [lambda n: f"snyd 330x4 --dice 1000 --simulate {-(-n // 1000)}"],
    limits.SOLVED_DICE: [lambda n: f"perudo solve {n}v{n} --suites --save kept.json"],
    limits.SOLVED_LIVES: [lambda n: f"meyer solve --lives {n},{n} --killing-spree"],
    limits.STRATEGY_BYTES: [lambda n: f"snyd solve --load {_padded(_strategy((2, 2), 999), n)}"],
    limits.STRATEGY_NODES: [lambda n: f"snyd solve --load {_strategy((2, 2), n)}"],
    limits.STRATEGY_CELLS: [
        lambda n: (
            "snyd solve --load "
            + _strategy((5, 5), 15_000 if n == limits.STRATEGY_CELLS.most else 30_000)
        )
    ],
    limits.ROUND_MOVES: [lambda n: f"meyer arena {_repeater(n)} bot.py:bot --rounds 1"],
    limits.SHEET_DICE: [
        lambda n, kind=kind: f"sheet snyd --suites --each 5 --players {-(-n // 5)} -o sheet.{kind}"
        for kind in ("pdf", "html", "md")
    ],
    limits.SHEET_CUP: [
        lambda n, kind=kind: f"sheet perudo --players 12 --each {n} -o sheet.{kind}"
        for kind in ("pdf", "html")
    ],
    limits.TITLE: [lambda n: f"sheet meyer --title {'W' * n} -o sheet.png"],
    limits.FORMULA_DICE: [
        lambda n: f"snyd formula 33x4 --dice {n} --latex",
        lambda n: f"snyd formula 33x4 --suites --others {'5,' * 19}{n - 95}",
    ],
    limits.CLAIM_LENGTH: [lambda n: f"check {'1+' * 490}1{'0' * (n - 983)}>0"],
    limits.CLAIM_NESTING: [lambda n: f"check {'(' * n}1{')' * n}>0"],
    limits.CLAIM_DIGITS: [lambda n: f"check 2**{n * 10 // 3}>0"],
    limits.CLAIM_CASES: [lambda n: f"check n*n>=n --for n=1..{n}"],
    limits.CLAIM_STEPS: [
        lambda n: (
            "check snyd.at_least(3300,4,dice=n)>0 --for "
            f"n={9985 if n == limits.CLAIM_STEPS.most else 9000}..10000"
        )
    ],
    limits.CLAIMS: [lambda n: "check --file " + _file("meier.at_least(61) == 1/2\n" * n)],
    limits.DIGITS: [
        lambda n: f"meier advise 65 --bluff-rate 0.{'1' * n}",
        lambda n: f"meier 62 --simulate 100 --seed {'1' * n}",
        lambda n: f"check n>0 --for n={'1' * n}",
    ],
    limits.FILE_BYTES: [lambda n: f"snyd 7x4 --dice 16 --rules {_padded(_file('[snyd]'), n)}"],
}


class Run(NamedTuple):
    seconds: float
    in_time: bool
    code: int
    shown: str


def at_and_past_each_limit() -> Iterator[Result]:
    assert len(CASES) == sum(isinstance(each, limits.Limit) for each in vars(limits).values())
    home = Path.cwd()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for limit, lines in CASES.items():
            at = [_run(line(limit.most)) for line in lines]
            past = [_run(line(limit.most + 1)) for line in lines]
            answered = all(run.code == 0 and run.in_time for run in at)
            refused = all(run.code == 2 and f"{limit.most:,} " in run.shown for run in past)
            slowest, latest = (max(run.seconds for run in runs) for runs in (at, past))
            yield Result(
                f"{limit.most:,} {limit.what}",
                seconds(slowest) if answered else "failed",
                "",
                f"past it, refused in {seconds(latest)}" if refused else "not refused",
                "10 s if exact; 2 s",
                answered and refused and latest <= 2,
            )
        os.chdir(home)


def _run(line: str) -> Run:
    cap = (4 if any(word in line for word in _ROOMY) else 1) * 2**30
    screen, line_end = pty.openpty()
    moments, shown = [time.perf_counter()], b""
    with subprocess.Popen(
        [sys.executable, "-m", "dicecalc", *shlex.split(line)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=line_end,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
    ) as child:
        os.close(line_end)
        with suppress(OSError):  # how a terminal tells that its program has ended
            while True:
                shown += os.read(screen, 4096)
                moments.append(time.perf_counter())
    os.close(screen)
    moments.append(time.perf_counter())
    silence = max(later - earlier for earlier, later in pairwise(moments))
    took, may_be_slow = moments[-1] - moments[0], any(word in line for word in _SLOW)
    run = Run(took, took <= 10 or (may_be_slow and silence <= 3), child.returncode, shown.decode())
    print(f"  {seconds(run.seconds)}, exit {run.code}: {line[:70]}", file=sys.stderr)
    return run
