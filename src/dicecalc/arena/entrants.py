"""Who plays: built-in players by name, and a user's own functions."""

from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from numbers import Real
from typing import Any

from dicecalc.arena.bots import read_bot
from dicecalc.arena.play import Entrant, Player
from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.words import listed, quoted, read_choice, read_items, tidy


def read_entrants(
    players: object, built_in: Mapping[str, Player], read_move: Callable[[object], Any]
) -> list[Entrant]:
    if (items := read_items(players, "the players")) is None:
        items = [str(players)]
    items = [
        name for each in items for name in (names_in(each) if isinstance(each, str) else [each])
    ]
    if len(items) < 2:
        raise Unreadable(f"Name two players or more, one for each seat: {listed(built_in, 'or')}.")
    limits.ADVISED_PLAYERS.check(len(items))

    def entrant(each: object) -> Entrant:
        if isinstance(each, str) and ".py" in each:
            return Entrant(each, partial(_checked, read_bot(each), read_move), built_in=False)
        if callable(each):
            own = partial(_checked, each, read_move)
            return Entrant(getattr(each, "__name__", "own"), own, built_in=False)
        return Entrant(name := read_choice(each, "A player", list(built_in)), built_in[name])

    return list(map(entrant, items))


def names_in(typed: str) -> list[str]:
    """A file's name is kept as typed, spaces and all."""
    parts = (part.strip() for part in typed.split(","))
    return [name for part in parts for name in ([part] if ".py" in part else tidy(part).split())]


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
