"""The round as a graph of positions. Calls and throws are ranks, from 0.

Let everyone who accepts a call peek, which can do them no harm. Then whoever is to call knows the
dice, and little of the past matters. A pass without a peek is answered like one with.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array

LIFT, ACCEPT, CONCEDE = range(3)  # a listener's replies
SHAKE = -1  # the last move. Before it come each call, and then each call after a blind rethrow
SHAKEN = -1
SEEN, BLIND, RAISED = range(3)


class Table(NamedTuple):
    chances: tuple[float, ...]  # of each throw
    players: int
    rise: int  # how much a call must go up: 0 or 1
    stake: int  # the lives lost over a lifted top call
    spree: bool  # whether to accept the top call is to pay a life, and pass it on
    concede: bool
    repeat: bool  # whether a pass may repeat the call all the same

    def need(self, call: int, *, shaken: bool) -> int:
        return max(call + (self.rise if shaken or not self.repeat else 0), 0)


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
    (call, maker, seen, story), seats, calls = position, table.players, len(table.chances)
    if call == calls - 1 and seen != SHAKEN:
        if maker == seats - 1 or (table.rise and not table.spree and not table.repeat):
            return {}
        if table.spree:
            return {call: Position(call, maker + 1, min(seen + 1, seats), story)}
    may_shake = seen != SHAKEN and table.need(call, shaken=True) < calls
    moves = {SHAKE: Position(call, maker, SHAKEN)} if may_shake else {}
    for said in range(table.need(call, shaken=seen == SHAKEN), calls):
        made = maker % seats + 1 if said == call else 1
        if seen == SHAKEN:
            moves[said] = Position(said, made, 1)
            moves[calls + said] = Position(said, made, 0, BLIND)
        elif said > call or maker < seats:
            told = story if said == call else RAISED
            all_know = seen + 1 >= seats
            moves[said] = Position(said, made, min(seen + 1, seats), SEEN if all_know else told)
    return moves


class Graph:
    """Positions run from the top call down, so that most moves lead to an earlier one.

    The opening is the last.
    """

    def __init__(self, table: Table) -> None:
        self.table, self.calls, self.chances = table, len(table.chances), np.array(table.chances)
        found, waiting = {}, [OPENING]
        while waiting:
            if (position := waiting.pop()) not in found:
                found[position] = moves_from(table, position)
                waiting += found[position].values()
        self.positions = sorted(found, key=lambda p: (-p.call, -p.seen, p))
        self.places = {position: place for place, position in enumerate(self.positions)}
        self.after = np.full((len(found), 2 * self.calls + 1), -1)  # -1 where it is not legal
        for position, moves in found.items():
            self.after[self.places[position], list(moves)] = [
                self.places[p] for p in moves.values()
            ]
        self.call, maker, seen, _ = np.array(self.positions).T.copy()
        top = self.call == self.calls - 1
        self.shaken, self.knows = seen == SHAKEN, seen >= table.players
        self.stake = np.where(top, table.stake, 1)
        self.paid = top & table.spree
        # The seat that answers for a false call from here. Those who pay only hand it on.
        self.liar = np.where(self.paid, -maker % table.players, 0)
        stuck = top & ~self.paid & ((maker == table.players - 1) | (table.rise > table.repeat))
        self.may = np.c_[np.ones_like(top), ~stuck, top & table.concede]  # [position, reply]
        # [position, throw, reply]: who knows the dice lifts a lie, and else does what is left.
        otherwise = np.where(stuck, np.where(self.may[:, CONCEDE], CONCEDE, LIFT), ACCEPT)
        true = np.arange(self.calls) >= self.call[:, None]
        self.knowing = np.eye(3)[np.where(true, otherwise[:, None], LIFT)]


graph_of = lru_cache(maxsize=16)(Graph)
