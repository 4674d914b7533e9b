"""Throws random words at the parsers of histories, events and the prompt, for some seconds each.

    python benchmarks/fuzz.py 120

Anything but an answer or a DiceError is printed, and makes the exit code 1.
"""

import io
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from random import Random
from unittest.mock import patch

from dicecalc import DiceError, meier, snyd
from dicecalc.cli.main import run

ODD = ["", " ", ",", "'", '"', "-", "\0", "⚃", "²", "9" * 50, "None", "1e9", "0.5", "(", ")"]
CALLS = "31 43 54 62 65 11 66 21 mia par 6 blind passed peeked unshaken ; ->"
MOVES = "bluff trust peek pass rethrow pay concede exact hint odds 2x4 3x5 4x1 9x6 five 4s"
EVENTS = "count(4) showing(1) best suite pair throw 2x4 62 0 1 3 1/2 50% True no 1s of a kind"
SHAPES = [
    "{} and {}",
    "{} or {}",
    "not {}",
    "{} >= {}",
    "{} == {}",
    "{} < {} < {}",
    "({})",
    "{} {}",
]
SHAPES += [*(f"{{}} {sign} {{}}" for sign in ("+", "-", "*", "/", "**", "%")), "cup({}, {})"]
SHAPES += [f"{name}({{}})" for name in ("cups", "throws", "count", "abs", "round", "len", "max")]
SHAPES += ["max({}, {}, {})", "comb({}, {})", "{}[{}]", "-{}"]
PRESETS = ["meier", "meyer", "maxchen", "meier --killing-spree", "meier --concede --must-beat"]


def words(random: Random, pool: str, most: int) -> str:
    count = random.randint(1, most)
    return " ".join(
        random.choice(ODD if random.random() < 0.05 else pool.split()) for _ in range(count)
    )


def event(random: Random, depth: int = 3) -> str:
    if not depth or random.random() < 0.25:
        return words(random, EVENTS, 1)
    return random.choice(SHAPES).format(*(event(random, depth - 1) for _ in range(3)))


def command(*arguments: str, typed: str = "") -> None:
    with (
        redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")),
        redirect_stderr(io.StringIO()),
        patch("sys.stdin", io.StringIO(typed)),
    ):
        assert run(arguments) in (0, 2)


def histories(random: Random) -> None:
    said = words(random, CALLS, 5)
    extra = random.choice(["", "--have 41", "--peek 66", "--saw 41", "--caller jumper", "--blind"])
    extra += random.choice(["", " --players 2", " --lives 1,2,3", " --explain"])
    preset, *flags = random.choice(PRESETS).split()
    command(preset, "advise", "--history", said, *extra.split(), *flags)
    command("perudo", "review", words(random, MOVES, 4), "--seat=2", "--hand=1_", "--players=3")
    with suppress(DiceError):
        meier.strategy(said, player=random.choice(["card", "safest", "blind", "jumper", "honest"]))


def events(random: Random) -> None:
    given = ["--given", event(random)] if random.random() < 0.3 else []
    given += ["--simulate=50", "--explain"] if random.random() < 0.1 else []
    command("snyd", "chance", event(random), "--hand=1_", "--others=2,1", "--suites", *given)
    command("meier", "chance", event(random), f"--throws={random.randint(1, 2)}", *given)
    command("check", f"snyd.chance({event(random)}, dice=n)", "--for=n=1..2")
    with suppress(DiceError):
        snyd.at_least(words(random, EVENTS + " at most exactly three", 4), dice=4)
    with suppress(DiceError):
        meier.chance(event(random))


def prompts(random: Random) -> None:
    preset, *flags = random.choice([*PRESETS, "snyd", "perudo", "snyd --suites"]).split()
    table = "--lives=2,1,2" if preset[0] == "m" else "--cups=2,1,2"
    typed = "\n".join(
        words(random, f"{CALLS} {MOVES}", random.choice((1, 1, 2))) for _ in range(80)
    )
    command(preset, "play", table, f"--seed={random.randrange(10**6)}", *flags, typed=typed)


def fuzz(parser: Callable[[Random], None], seconds: float) -> int:
    end, seed, faults = time.monotonic() + seconds, 0, set()
    while time.monotonic() < end:
        try:
            parser(Random(seed := seed + 1))
        except Exception as error:
            place = str(traceback.extract_tb(error.__traceback__)[-1])
            if place not in faults:
                print(f"Seed {seed}: {traceback.format_exc(-3)}")
            faults.add(place)
    print(f"{parser.__name__}: {seed:,} tries, {len(faults)} faults", flush=True)
    return len(faults)


if __name__ == "__main__":
    sys.exit(sum(fuzz(parser, float(sys.argv[1])) for parser in (histories, events, prompts)) > 0)
