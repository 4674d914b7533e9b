"""Plays the Meier advice against its rivals, for reports/strategy.md.

How far the advice leans was chosen at each table among these rivals, on other seeds.
"""

from functools import partial
from itertools import product

from dicecalc.arena.play import among
from dicecalc.core.evidence import Estimate
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK

from tools.kept import Recipe, Replay
from tools.rivals import MEIER_PLAYERS

RIVALS = ("equilibrium", "safest", "honest", "jumper", "blind", "modest")
ROWS = [*product(["meier"], ("advice", "equilibrium", "card", "card, wary", "modest"), [4])]
ROWS += [
    *product(["meyer", "maxchen"], ("advice", "card"), [4]),
    *product(["meier"], ["advice"], (2, 3, 5, 6, 7, 8)),
]


def row(preset: str, name: str, players: int, seed: int, rounds: int) -> dict[str, Estimate]:
    contest = MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * players)
    return {
        rival: among(contest, MEIER_PLAYERS[name], [MEIER_PLAYERS[rival]], rounds, seed)
        for rival in RIVALS
    }


RECIPES = {
    f"{preset}: {name}" + (f", at a table of {players}" if players != 4 else ""): Recipe(
        partial(row, preset, name, players),
        seed=9_000,
        size=4_800 if players == 4 else 1_680,
        replays=[Replay("meier", {"rules": preset}, [1] * players, [name, *RIVALS], 28)],
    )
    for preset, name, players in ROWS
}
