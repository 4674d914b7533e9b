"""The library's functions for playing Meier: a player's moves, and matches between players."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from dicecalc.arena.match import read_match
from dicecalc.core.words import read_choice
from dicecalc.meier.api import CallLike
from dicecalc.meier.notation import move_name, read_history
from dicecalc.meier.rules import RULEBOOK, RuleOptions
from dicecalc.meier.seat import Seat, read_seat

if TYPE_CHECKING:
    from dicecalc.arena.play import Standing


class Knowing(RuleOptions, total=False):
    players: int
    have: CallLike
    peek: CallLike
    saw: CallLike
    lives: Sequence[int]


class Meeting(RuleOptions, total=False):
    lives: Sequence[int]
    rounds: int
    games: int
    seed: int


def strategy(
    history: Sequence[CallLike] | str = (), *, player: str = "advice", **options: Unpack[Knowing]
) -> dict[str, float]:
    """How often a built-in player makes each move, after the calls of this round.

    >>> strategy(["65", "65 blind"], players=4, rules="meyer")
    {'bluff': 1.0}
    """
    from dicecalc.meier.players import PLAYERS

    rules, told = RULEBOOK.split(options, Knowing)
    seat = read_seat(rules, read_history(history, rules.ranking), **told)
    mix = PLAYERS[read_choice(player, "player", list(PLAYERS))](seat)
    return {move_name(move, opening=not seat.last): float(often) for move, often in mix.items()}


def arena(
    players: Sequence[str | Callable[[Seat], Any]] | str, **options: Unpack[Meeting]
) -> "list[Standing]":
    """Each seat's share of the losses. A player is a built-in one's name, or your own function."""
    from dicecalc.arena.play import standings
    from dicecalc.meier.contest import read_contest

    rules, told = RULEBOOK.split(options, Meeting)
    match = read_match(*(told.pop(key, None) for key in ("rounds", "games", "seed")))
    return standings(*read_contest(rules, players, match, **told), match)
