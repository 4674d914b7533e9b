"""Plays the Meier advice against its rivals, for reports/strategy.md.

The ordinary table's shares were chosen among these rivals, on other seeds.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from dicecalc.core.evidence import Estimate
from dicecalc.meier.notation import Mix
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import USUAL_PLAYERS, Seat

from tools.kept import Recipe, Replay
from tools.meier_response import best_response_loses
from tools.rivals import MEIER_PLAYERS, among

PRESETS = ("meier", "meyer", "maxchen")
RIVALS = ("equilibrium", "safest", "honest", "jumper", "blind", "modest", "bluffer", "card")
ROWS = [
    *product(["meier"], ("advice", "equilibrium", "card", "modest"), [USUAL_PLAYERS]),
    *product(["meyer", "maxchen"], ("advice", "card"), [USUAL_PLAYERS]),
    *product(["meier"], ["advice"], (2, 3, 5, 6, 7, 8)),
    *product(PRESETS, ["card"], (3, 6)),
    *product(["meier"], ["card"], (5, 7, 8)),
]
SEED = 9_000
_LOWEST_BLUFF = 9  # the rank of a call near the even one
_SEARCH_SHARE = 4  # the search for a bluffer plays so many times fewer rounds

Player = Callable[[Seat], Mix]


def _table(preset: str, players: int) -> MeierContest:
    return MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * players)


def _bluffers(contest: MeierContest) -> list[Player]:
    """Each always says one call."""
    calls = contest.rules.calls[_LOWEST_BLUFF:]
    return [partial(MEIER_PLAYERS["bluffer"], call=call) for call in calls]


def _tried(contest: MeierContest, one: Player, rest: Player, seed: int, rounds: int) -> Estimate:
    """A shorter match on another seed, to choose a bluffer by."""
    return among(contest, one, [rest], rounds // _SEARCH_SHARE, seed + 1)


def _best_bluffer_loses(contest: MeierContest, rest: Player, seed: int, rounds: int) -> Estimate:
    best = min(_bluffers(contest), key=lambda each: _tried(contest, each, rest, seed, rounds))
    return among(contest, best, [rest], rounds, seed)


def row(preset: str, name: str, players: int, seed: int, rounds: int) -> dict[str, Estimate]:
    """What one player loses among copies of each rival."""
    contest = _table(preset, players)
    return {
        rival: among(contest, MEIER_PLAYERS[name], [MEIER_PLAYERS[rival]], rounds, seed)
        for rival in RIVALS
    }


def bluffed(preset: str, players: int, seed: int, rounds: int) -> dict[str, Estimate]:
    """The least that a bluffer loses among the card, and the most that it loses among bluffers."""
    contest = _table(preset, players)
    card = MEIER_PLAYERS["card"]
    worst = max(_bluffers(contest), key=lambda each: _tried(contest, card, each, seed, rounds))
    return {
        "The best bluffer among the card": _best_bluffer_loses(contest, card, seed, rounds),
        "The card among its worst bluffers": among(contest, card, [worst], rounds, seed),
    }


def studied(players: int, seed: int, rounds: int) -> dict[str, Estimate | float]:
    """What the best bluffer loses among copies of the advice, and what a best response does."""
    contest = _table("meier", players)
    advice = cache(MEIER_PLAYERS["advice"])  # the same calls come up again and again
    return {
        "bluffer": _best_bluffer_loses(contest, advice, seed, rounds),
        "best response": best_response_loses(contest.rules, players),
    }


def _replay(preset: str, players: int, names: list[str], rounds: int) -> list[Replay]:
    return [Replay("meier", {"rules": preset}, [1] * players, names, rounds)]


RECIPES: dict[str, Recipe] = {}

for preset, name, players in ROWS:
    is_usual = players == USUAL_PLAYERS
    where = "" if is_usual else f", at a table of {players}"
    RECIPES[f"{preset}: {name}{where}"] = Recipe(
        partial(row, preset, name, players),
        SEED,
        size=4_800 if is_usual else 1_680,
        replays=_replay(preset, players, [name, *RIVALS], rounds=27),
    )

for preset, players in product(PRESETS, (3, 4, 6)):
    RECIPES[f"bluffed: {preset}, at a table of {players}"] = Recipe(
        partial(bluffed, preset, players),
        SEED,
        size=2_400,
        replays=_replay(preset, players, ["card", "bluffer"], rounds=28),
    )

for players in range(3, 9):
    RECIPES[f"studied: {players}"] = Recipe(
        partial(studied, players),
        SEED,
        size=1_200,
        replays=_replay("meier", players, ["advice", "bluffer"], rounds=28),
    )
