"""How much to play."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from dicecalc.arena.play import Entrant, Player
from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.words import listed, quoted, read_choice, read_count, read_items, tidy

USUAL_ROUNDS = 2_000


class Match(NamedTuple):
    trials: int
    whole_games: bool
    seed: int


def read_match(rounds: object, games: object, seed: object) -> Match:
    if rounds is not None and games is not None:
        raise Impossible("Play either --rounds or whole --games. Keep one.")
    if games is None:
        trials = USUAL_ROUNDS if rounds is None else read_count(rounds, "--rounds")
        limits.ARENA_ROUNDS.check(trials)
    else:
        limits.ARENA_GAMES.check(trials := read_count(games, "--games"))
    fresh = int.from_bytes(os.urandom(3))
    return Match(
        trials, games is not None, fresh if seed is None else read_count(seed, "--seed", 0)
    )


def read_entrants(
    players: object, built_in: Mapping[str, Player], read_move: Callable[[object], Any]
) -> list[Entrant]:
    if (items := read_items(players, "the players")) is None:
        items = tidy(players).replace(",", " ").split()
    if len(items) < 2:
        raise Unreadable(f"Name two players or more, one for each seat: {listed(built_in, 'or')}.")
    limits.ADVISED_PLAYERS.check(len(items))
    return [
        Entrant(
            getattr(each, "__name__", "own"), partial(_checked, each, read_move), built_in=False
        )
        if callable(each)
        else Entrant(name := read_choice(each, "A player", list(built_in)), built_in[name])
        for each in items
    ]


def _checked(
    player: Callable[[Any], Any], read_move: Callable[[object], Any], view: Any
) -> dict[Any, float]:
    """A user's function gives one move, or a dict of how often to make each."""
    said = player(view)
    mix = said if isinstance(said, Mapping) else {read_move(said): 1}
    numbers = all(isinstance(often, Real) and 0 <= float(often) < inf for often in mix.values())
    if not numbers or not any(mix.values()):
        raise Impossible(f"{quoted(said)} is no mix of moves. Give each a share of 0 or more.")
    moves: dict[Any, float] = {}
    for typed, often in mix.items():
        move = read_move(typed)
        moves[move] = moves.get(move, 0) + float(often)
    return moves
