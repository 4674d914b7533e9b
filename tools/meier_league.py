"""Plays the Meier advice against its rivals, for reports/strategy.md.

The ordinary table's shares were chosen among these rivals, on other seeds.
"""

from functools import cache, partial
from itertools import product

from dicecalc.core.evidence import Estimate
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK, Rules

from tools.kept import Recipe, Replay
from tools.meier_response import best_response_loses
from tools.rivals import MEIER_PLAYERS, among

PRESETS = ("meier", "meyer", "maxchen")
RIVALS = ("equilibrium", "safest", "honest", "jumper", "blind", "modest", "bluffer", "card")
ROWS = [*product(["meier"], ("advice", "equilibrium", "card", "modest"), [4])]
ROWS += [
    *product(["meyer", "maxchen"], ("advice", "card"), [4]),
    *product(["meier"], ["advice"], (2, 3, 5, 6, 7, 8)),
    *product(PRESETS, ["card"], (3, 6)),
    *product(["meier"], ["card"], (5, 7, 8)),
]


def row(preset: str, name: str, players: int, seed: int, rounds: int) -> dict[str, Estimate]:
    contest = MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * players)
    return {
        rival: among(contest, MEIER_PLAYERS[name], [MEIER_PLAYERS[rival]], rounds, seed)
        for rival in RIVALS
    }


def bluffed(preset: str, players: int, seed: int, rounds: int) -> dict[str, Estimate]:
    """Among those who always say one call, from the even one up: the most that the card loses, and
    the least that one of them loses among the card. Each is found on another seed.
    """
    contest, card = (
        MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * players),
        MEIER_PLAYERS["card"],
    )
    always = [partial(MEIER_PLAYERS["bluffer"], call=call) for call in contest.rules.calls[9:]]
    best = min(always, key=lambda each: among(contest, each, [card], rounds // 4, seed + 1))
    worst = max(always, key=lambda each: among(contest, card, [each], rounds // 4, seed + 1))
    return {
        "The best bluffer among the card": among(contest, best, [card], rounds, seed),
        "The card among its worst bluffers": among(contest, card, [worst], rounds, seed),
    }


def studied(players: int, seed: int, rounds: int) -> dict[str, Estimate | float]:
    """What is lost among copies of the advice: by whoever does best of those who always say one
    call, found on another seed, and by a best response.
    """
    contest = MeierContest(Rules(), [1] * players)
    advice = cache(MEIER_PLAYERS["advice"])  # the same calls come up again and again
    always = [partial(MEIER_PLAYERS["bluffer"], call=call) for call in contest.rules.calls[9:]]
    best = min(always, key=lambda each: among(contest, each, [advice], rounds // 4, seed + 1))
    return {
        "bluffer": among(contest, best, [advice], rounds, seed),
        "best response": best_response_loses(contest.rules, players),
    }


RECIPES = {
    f"{preset}: {name}" + (f", at a table of {players}" if players != 4 else ""): Recipe(
        partial(row, preset, name, players),
        seed=9_000,
        size=4_800 if players == 4 else 1_680,
        replays=[Replay("meier", {"rules": preset}, [1] * players, [name, *RIVALS], 27)],
    )
    for preset, name, players in ROWS
}

for preset, players in product(PRESETS, (3, 4, 6)):
    match = Replay("meier", {"rules": preset}, [1] * players, ["card", "bluffer"], 28)
    RECIPES[f"bluffed: {preset}, at a table of {players}"] = Recipe(
        partial(bluffed, preset, players), 9_000, 2_400, [match]
    )

for players in range(3, 9):
    match = Replay("meier", {"rules": "meier"}, [1] * players, ["advice", "bluffer"], 28)
    RECIPES[f"studied: {players}"] = Recipe(partial(studied, players), 9_000, 1_200, [match])
