"""The round as a graph of positions. Calls and throws are ranks, from 0.

Let everyone who accepts a call peek, which can do them no harm. Then whoever is to call knows the
dice, and little of the past matters. A pass without a peek is answered like one with.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array

REPLIES = LIFT, ACCEPT, CONCEDE = range(3)  # a listener's
SHAKE = -1  # the last move. Before it come each call, and then each call after a blind rethrow
SHAKEN = -1  # see `Position.seen`
SEEN, BLIND, RAISED = range(3)  # see `Position.story`
_ILLEGAL = -1


class Table(NamedTuple):
    chances: tuple[float, ...]  # of each throw
    players: int
    rise: int  # how much a call must go up: 0 or 1
    stake: int  # the lives lost over a lifted top call
    spree: bool  # whether to accept the top call is to pay a life, and pass it on
    concede: bool
    repeat: bool  # whether a pass may repeat the call all the same

    def need(self, call: int, *, shaken: bool) -> int:
        """The least call that may follow."""
        rise = self.rise if shaken or not self.repeat else 0
        return max(call + rise, 0)


class Position(NamedTuple):
    """A player has accepted a call and looks at the dice."""

    call: int  # -1 before the first
    maker: int  # how many seats back it was first made. With all of them, it is your own
    seen: int  # how many of the latest players have seen these dice, or SHAKEN if you just did
    story: int = SEEN  # how the call came to these dice


OPENING = Position(-1, 0, SHAKEN)


class Strategy(NamedTuple):
    moves: Array  # [position, throw, move]
    replies: Array  # [position, move, reply], by a listener who does not know the dice

    def as_chances(self) -> "Strategy":
        """From whole-number weights."""
        return Strategy(*(each / np.maximum(each.sum(axis=2, keepdims=True), 1) for each in self))


class Outlook(NamedTuple):
    """What a strategy leads to, in lives lost."""

    often: Array  # [position, move]: how often a round has it
    true: Array  # [position, move]: the chance that its call is true
    lost: Array  # [position, throw, 2]: by the mover, and by the player before


def moves_from(table: Table, position: Position) -> dict[int, Position]:
    """Each legal move, and the position that it leads to if it is accepted."""
    call, maker, seen, story = position
    seats = table.players
    calls = len(table.chances)
    is_shaken = seen == SHAKEN
    seen_next = min(seen + 1, seats)

    if call == calls - 1 and not is_shaken:
        is_last_to_accept = maker == seats - 1
        must_rise = table.rise and not table.spree and not table.repeat
        if is_last_to_accept or must_rise:
            return {}
        if table.spree:
            return {call: Position(call, maker + 1, seen_next, story)}

    moves = {}
    if not is_shaken and table.need(call, shaken=True) < calls:
        moves[SHAKE] = Position(call, maker, SHAKEN)
    for said in range(table.need(call, shaken=is_shaken), calls):
        made = maker % seats + 1 if said == call else 1
        if is_shaken:
            moves[said] = Position(said, made, seen=1)
            moves[calls + said] = Position(said, made, seen=0, story=BLIND)
        elif said > call or maker < seats:  # nobody may pass their own call on
            told = story if said == call else RAISED
            all_know = seen_next == seats
            moves[said] = Position(said, made, seen_next, SEEN if all_know else told)
    return moves


def _reachable(table: Table) -> dict[Position, dict[int, Position]]:
    """Every position that a round can come to, with its moves."""
    found = {}
    waiting = [OPENING]
    while waiting:
        position = waiting.pop()
        if position not in found:
            found[position] = moves_from(table, position)
            waiting += found[position].values()
    return found


class Graph:
    """Positions run from the top call down, so that most moves lead to an earlier one.

    The opening is the last.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.calls = len(table.chances)
        self.chances = np.array(table.chances)
        found = _reachable(table)
        self.positions = sorted(found, key=lambda each: (-each.call, -each.seen, each))
        self.places = {position: place for place, position in enumerate(self.positions)}

        # [position, move]: the place that it leads to, which is negative if it is not legal.
        self.after = np.full((len(found), 2 * self.calls + 1), _ILLEGAL)
        for position, moves in found.items():
            places = [self.places[to] for to in moves.values()]
            self.after[self.places[position], list(moves)] = places

        # These are [position].
        self.call = np.array([position.call for position in self.positions])
        maker = np.array([position.maker for position in self.positions])
        seen = np.array([position.seen for position in self.positions])
        top = self.call == self.calls - 1
        self.shaken = seen == SHAKEN
        self.knows = seen >= table.players  # whether the listener had seen these dice
        self.stake = np.where(top, table.stake, 1)
        self.paid = top & table.spree
        # The seat that answers for a false call from here. Those who pay only hand it on.
        self.liar = np.where(self.paid, -maker % table.players, 0)

        must_rise = bool(table.rise and not table.repeat)
        stuck = top & ~self.paid & ((maker == table.players - 1) | must_rise)
        self.may = np.c_[np.ones_like(top), ~stuck, top & table.concede]  # [position, reply]
        # [position, throw, reply]: who knows the dice lifts a lie, and else does what is left.
        if_stuck = np.where(self.may[:, CONCEDE], CONCEDE, LIFT)
        if_true = np.where(stuck, if_stuck, ACCEPT)
        true = np.arange(self.calls) >= self.call[:, None]
        self.knowing = np.eye(len(REPLIES))[np.where(true, if_true[:, None], LIFT)]


graph_of = lru_cache(maxsize=16)(Graph)
