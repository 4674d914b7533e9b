"""The options that `compare` takes in both games."""

from typing import Annotated, NamedTuple

from dicecalc.arena.replay import USUAL_SEED, Trial, read_trial
from dicecalc.cli.command import Shared
from dicecalc.cli.declare import Text, option
from dicecalc.cli.options import rolls_of
from dicecalc.core.evidence import Rolls


class Effort(NamedTuple):
    trial: Trial
    rolls: Rolls | None
    only_for_play: str = ""  # an option that was given, and has no use unless games are played


def _read_effort(
    games: Text = option("N", "Play so many games each way. Usually a few seconds' worth."),
    simulate: Text = option("N", "Roll it N times too (1e6 works), and compare."),
    seed: Text = option("S", f"Play and roll with other dice. Usually {USUAL_SEED}."),
) -> Effort:
    trial = read_trial(games, seed)
    rolls = None if simulate is None else rolls_of(simulate, str(trial.seed))
    if games is not None:
        return Effort(trial, rolls, "--games")
    if seed is not None and not rolls:
        return Effort(trial, rolls, "--seed")
    return Effort(trial, rolls)


Tried = Annotated[Effort, Shared(_read_effort)]
