"""What the card is worth at a table: its share of the rounds lost, and the advice's."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from dicecalc.arena.play import among
from dicecalc.core import limits, progress
from dicecalc.core.evidence import Estimate
from dicecalc.snyd.contest import SnydContest
from dicecalc.snyd.players import FIELD, PLAYERS
from dicecalc.snyd.rules import RULEBOOK, Rules

MEASURED = Path(__file__).with_name("worth.json")
EFFORT = 16_000  # a round's work grows about as the square of the dice, and fourfold with suites
SEED, _MOST_ROUNDS, _MOST_DICE = 9_100, 80, 40


@lru_cache(maxsize=64)
def worth(rules: Rules, players: int, each: int) -> list[Estimate] | None:
    """The usual tables were measured at length. Any other gets a second or two."""
    if kept := json.loads(MEASURED.read_bytes()).get(name(rules, players, each)):
        return [Estimate(*share) for share in kept]
    rounds = EFFORT // (players * each * (1 + rules.suites)) ** 2
    rounds = max(min(rounds, _MOST_ROUNDS) // players, 1) * players
    if players * each > _MOST_DICE or players > limits.ADVISED_PLAYERS.most:
        return None
    progress.report("Playing the card")
    return played(rules, (each,) * players, rounds)


def played(rules: Rules, cups: Sequence[int], rounds: int) -> list[Estimate]:
    contest = SnydContest(rules, cups)
    return [among(contest, PLAYERS[n], FIELD.values(), rounds, SEED) for n in ("card", "advice")]


def name(rules: Rules, players: int, each: int) -> str:
    return " ".join([*RULEBOOK.words(rules), f"{players}x{each}"])
