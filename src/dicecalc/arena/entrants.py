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
    """One for each seat, from built-in names, files and functions."""
    seated = _one_to_a_seat(players)
    if len(seated) < 2:
        raise Unreadable(f"Name two players or more, one for each seat: {listed(built_in, 'or')}.")
    limits.ADVISED_PLAYERS.check(len(seated))

    def entrant(each: object) -> Entrant:
        if isinstance(each, str) and ".py" in each:
            return Entrant(each, partial(_checked, read_bot(each), read_move), built_in=False)
        if callable(each):
            own = partial(_checked, each, read_move)
            return Entrant(getattr(each, "__name__", "own"), own, built_in=False)
        name = read_choice(each, "A player", list(built_in))
        return Entrant(name, built_in[name])

    return list(map(entrant, seated))


def _one_to_a_seat(players: object) -> list[object]:
    """The players as a flat list, since one text may name several."""
    items = read_items(players, "the players")
    if items is None:
        items = [str(players)]
    seated: list[object] = []
    for item in items:
        seated += names_in(item) if isinstance(item, str) else [item]
    return seated


def names_in(typed: str) -> list[str]:
    """The players in a text. A file's name is kept as typed, spaces and all."""
    names = []
    for part in typed.split(","):
        if ".py" in part:
            names.append(part.strip())
        else:
            names += tidy(part).split()
    return names


def _checked(
    player: Callable[[Any], Any], read_move: Callable[[object], Any], view: Any
) -> dict[Any, float]:
    """A user's function gives one move, or a dict of how often to make each."""
    said = player(view)
    mix = said if isinstance(said, Mapping) else {read_move(said): 1}
    are_shares = all(isinstance(often, Real) and 0 <= float(often) < inf for often in mix.values())
    if not are_shares or not any(mix.values()):
        raise Impossible(f"{quoted(said)} is no mix of moves. Give each a share of 0 or more.")
    moves: dict[Any, float] = {}
    for typed, often in mix.items():
        move = read_move(typed)
        moves[move] = moves.get(move, 0) + float(often)
    return moves
