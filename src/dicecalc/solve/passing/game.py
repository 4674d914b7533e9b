"""A round in which players pass one cup on, and how it ends when they follow given strategies.

Every turn starts with a fresh throw, so its whole state is the least call that will do: its need.
Calls and throws are ranks, from 0. A turn's moves are the calls, and last the blind rethrow.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import fsum
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array

OPENING = -1  # the turn that has no call before it
BLIND = -1  # the last of a turn's moves


class Table(NamedTuple):
    chances: tuple[float, ...]  # of each throw
    rise: int  # how much a call must go up: 0 or 1
    rethrow: bool  # whether one may throw again unseen, and say the least
    open_low: bool  # whether the opener, like everyone else, may say less than the throw
    pay_at_top: bool  # whether the answer to the top call, if not to lift, is to pay
    concede: bool = False  # whether paying is one answer to it, beside trusting
    players: int = 2
    stake: int = 1  # the lives lost over a lifted top call

    @property
    def top(self) -> int:
        return len(self.chances) - 1

    @property
    def needs(self) -> list[int]:
        """Of every turn that can come about, from the last to the opening."""
        return [*range(self.top, -1, -1), OPENING]


class Payoffs(NamedTuple):
    """For two players, one's payoffs at the top call. Below it, a lifted cup is +1 or -1."""

    win: float = 1
    lose: float = -1
    paid: float = 1
    pay: float = -1

    def turned(self) -> "Payoffs":
        return Payoffs(-self.lose, -self.win, -self.pay, -self.paid)

    def if_lifted(self, table: Table, need: int) -> Array:
        """[throw, move]: the caller's payoff."""
        ranks = np.arange(len(table.chances))
        least = max(need, 0)
        blind = fsum(table.chances[least:])
        true = np.c_[ranks[:, None] >= ranks, np.full(len(ranks), blind)]
        top = np.append(ranks, least) == table.top
        win = np.where(top, self.win, 1)
        lose = np.where(top, self.lose, -1)
        return np.asarray(true * win + (1 - true) * lose)

    def if_trusted(self, table: Table, theirs: Array, concedes: bool | None = None) -> Array:
        """[call]: the caller's payoff, given the other's value at each need.

        It is NaN where the listener must lift. Unless told, they concede if it pays.
        """
        payoffs = np.append(-theirs[table.rise :], [np.nan] * table.rise)
        if table.pay_at_top or concedes:
            payoffs[-1] = self.paid
        elif table.concede and concedes is None:
            payoffs[-1] = np.fmin(payoffs[-1], self.paid)
        return payoffs


class Moves(NamedTuple):
    allowed: Array  # [throw, move]
    true: Array  # [throw, move]: the chance that the call is true
    calls: Array  # [move]: what the listener hears
    stakes: Array  # [move]: the lives lost if the cup is lifted
    may_pay: Array  # [move]: whether the listener may pay a life instead


@lru_cache(maxsize=512)
def moves_at(table: Table, need: int) -> Moves:
    ranks = np.arange(len(table.chances))
    least = max(need, 0)
    may_go_low = table.open_low or need != OPENING
    may_say = (ranks >= least) & (may_go_low | (ranks >= ranks[:, None]))
    may_rethrow = np.full(len(ranks), table.rethrow and need != OPENING)
    payoff = Payoffs().if_lifted(table, need)  # +1 if true and -1 if not
    calls = np.append(ranks, least)
    top = calls == table.top
    return Moves(
        allowed=np.c_[may_say, may_rethrow],
        true=(payoff + 1) / 2,
        calls=calls,
        stakes=np.where(top, table.stake, 1),
        may_pay=top & (table.pay_at_top or table.concede),
    )


class TurnStrategy(NamedTuple):
    mixes: Array  # [throw, move]: the caller's chances
    lifts: Array  # [move]: the listener's
    concedes: bool = False  # whether the listener pays for a top call that they do not lift


Strategy = Mapping[int, TurnStrategy]  # for each need


class Ending(NamedTuple):
    lives: tuple[int, ...]  # lost by each seat
    opener: int  # of the next round

    def turned(self, seats: int) -> "Ending":
        """With everyone so many seats further on."""
        players = len(self.lives)
        first = -seats % players
        return Ending(self.lives[first:] + self.lives[:first], (self.opener + seats) % players)


class Outlook:
    """The chance of each ending, from each turn. Seats are counted from the player about to roll.

    All play one strategy, or two players have one each.
    """

    def __init__(self, table: Table, *strategies: Strategy) -> None:
        self.table = table
        self.strategies = strategies
        # In a killing spree each of the others may lift in turn, after those between have paid.
        self._lifters = range(1, table.players if table.pay_at_top else 2)
        self._all_pay = Ending((0, *[1] * (table.players - 1)), 0)
        self.endings = self._every_ending()
        self._places = {ending: place for place, ending in enumerate(self.endings)}
        self._back = [self._places[ending.turned(-1)] for ending in self.endings]
        self.lives = np.array([ending.lives for ending in self.endings])  # [ending, seat]
        self.turns: dict[int, Array] = {}  # [whose strategy, ending]
        for need in table.needs:
            self.turns[need] = self._turn(need)

    def after(self, need: int, move: int, true: float, player: int = 0) -> Array:
        """The endings once seat 0 has made a move whose call is true so often."""
        table = self.table
        turn = self.strategies[player][need]
        moves = moves_at(table, need)
        top = moves.calls[move] == table.top
        stake = int(moves.stakes[move])
        found = np.zeros(len(self.endings))
        reach = 1.0  # the chance that nobody has lifted yet
        for seat in self._lifters if top else [1]:
            lifted = reach * turn.lifts[move]
            found[self._places[self._lifted(seat, stake, true=False)]] += lifted * (1 - true)
            found[self._places[self._lifted(seat, stake, true=True)]] += lifted * true
            reach *= 1 - turn.lifts[move]
        if top and table.pay_at_top:
            found[self._places[self._all_pay]] += reach
        elif top and turn.concedes:
            found[self._places[self._lifted(seat=1, stake=1, true=True)]] += reach
        elif (later := self.turns.get(moves.calls[move] + table.rise)) is not None:
            found += reach * later[(player + 1) % len(later), self._back]
        return found

    def _every_ending(self) -> list[Ending]:
        lifts = product((False, True), (1, 2), self._lifters)
        after_seat_0 = [self._lifted(seat, stake, true) for true, stake, seat in lifts]
        after_any_seat = product([*after_seat_0, self._all_pay], range(self.table.players))
        return list(dict.fromkeys(ending.turned(seats) for ending, seats in after_any_seat))

    def _turn(self, need: int) -> Array:
        # 1. The endings of every move, but for a repeat that is trusted.
        true = moves_at(self.table, need).true
        chances = np.array(self.table.chances)
        found = np.zeros((len(self.strategies), len(self.endings)))
        for player, strategy in enumerate(self.strategies):
            said = chances[:, None] * strategy[need].mixes
            made = said.sum(axis=0)
            for move in np.flatnonzero(made):
                truth = said[:, move] @ true[:, move] / made[move]
                found[player] += made[move] * self.after(need, int(move), truth, player)

        # 2. What is left is the same turn again, one seat on: a geometric series.
        again = 1 - found.sum(axis=1, keepdims=True)
        whole = found.copy()
        for _ in range(self.table.players - 1):
            found = again * np.roll(found, -1, axis=0)[:, self._back]
            whole += found
        return np.asarray(whole / whole.sum(axis=1, keepdims=True))

    def _lifted(self, seat: int, stake: int, true: bool) -> Ending:
        """The ending when this seat lifts seat 0's call, and those between have paid."""
        loser = seat if true else 0
        lives = [int(0 < other < seat) for other in range(self.table.players)]
        lives[loser] = stake
        return Ending(tuple(lives), loser)
