"""Plays the Meier advice against its rivals, for reports/strategy.md.

How often the advice expects a lift was chosen against `honest`, `jumper` and `blind`, on other
seeds. The other two rivals had no part in it.
"""

from functools import partial

from dicecalc.arena.play import among
from dicecalc.core.evidence import Estimate
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK

from tools.kept import Recipe, Replay
from tools.rivals import MEIER_PLAYERS

ROWS, RIVALS = ("advice", "card", "safest"), ("no passes", "safest", "honest", "jumper", "blind")


def league(preset: str, seed: int, rounds: int) -> dict[str, dict[str, Estimate]]:
    contest = MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * 4)
    return {
        name: {
            rival: among(contest, MEIER_PLAYERS[name], [MEIER_PLAYERS[rival]], rounds, seed)
            for rival in RIVALS
        }
        for name in ROWS
    }


RECIPES = {
    preset: Recipe(
        partial(league, preset),
        seed=9_000,
        size=8_000,
        replays=[Replay("meier", {"rules": preset}, [1] * 4, [*ROWS, *RIVALS], 32)],
    )
    for preset in ("meier", "meyer")
}
