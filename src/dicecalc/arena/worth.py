"""What the card and the advice are worth at a table, for its sheet."""

from collections.abc import Mapping, Sequence

from dicecalc import kept
from dicecalc.arena.play import Contest, Player, among
from dicecalc.core.evidence import Estimate

SEED = 9_100


def table_name(rule_words: Sequence[str], start: Sequence[int]) -> str:
    return " ".join([*rule_words, f"{len(start)}x{start[0]}"])


def measured(
    contest: Contest, players: Mapping[str, Player], rivals: Sequence[Player], table: str
) -> list[Estimate]:
    """Their shares of the rounds lost. Only the usual tables are played at length."""
    if figures := kept.figures("worth").get(table):
        return [Estimate(*each) for each in figures]
    seats = len(contest.start)
    return [among(contest, players[name], rivals, seats, SEED) for name in ("card", "advice")]
