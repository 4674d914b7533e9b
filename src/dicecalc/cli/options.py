"""Options that commands of both games take."""

import os
from typing import Annotated

import typer

from dicecalc.arena.match import Match, read_match
from dicecalc.cli.command import Shared
from dicecalc.cli.declare import Text, option
from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Proof, Rolls
from dicecalc.core.words import read_count

Explain = Annotated[bool, typer.Option("--explain", help="Show the working.")]
Seed = Annotated[
    str | None, typer.Option(metavar="S", help="Roll the same dice as an earlier run.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if dicecalc did not write it.")
]
Given = Annotated[str | None, typer.Option(metavar="EVENT", help="What you know to be true.")]
EventWords = Annotated[list[str], typer.Argument(metavar="EVENT", help="In quotes. See below.")]
BluffRate = Annotated[
    str | None,
    typer.Option(metavar="R", help="The chance that this one was said blind, such as 20%."),
]


def read_rolls(
    simulate: Text = option("N", "Roll it N times too (1e6 works), and compare."),
    seed: Seed = None,
) -> Rolls | None:
    if simulate is None:
        if seed is not None:
            raise Impossible("--seed only matters when dice are rolled. Add --simulate 1e6.")
        return None
    return rolls_of(simulate, seed)


def rolls_of(simulate: str | int, seed: str | None) -> Rolls:
    trials = read_count(simulate, "--simulate")
    limits.TRIALS.check(trials)
    fresh = int.from_bytes(os.urandom(3))
    return Rolls(trials, fresh if seed is None else read_count(seed, "--seed", least=0))


Simulate = Annotated[Rolls | None, Shared(read_rolls)]


def _read_proof(rolls: Simulate, explain: Explain = False) -> Proof:
    return Proof(rolls, explain)


Proved = Annotated[Proof, Shared(_read_proof)]


def _read_match(
    rounds: Text = option("N", "Play so many rounds. Usually 2000."),
    games: Text = option("N", "Play so many whole games instead."),
    seed: Seed = None,
) -> Match:
    return read_match(rounds, games, seed)


Matched = Annotated[Match, Shared(_read_match)]
