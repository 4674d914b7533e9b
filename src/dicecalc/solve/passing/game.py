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
        ranks, least = np.arange(len(table.chances)), max(need, 0)
        true = np.c_[ranks[:, None] >= ranks, np.full(len(ranks), fsum(table.chances[least:]))]
        top = np.append(ranks, least) == table.top
        return np.asarray(
            true * np.where(top, self.win, 1) + (1 - true) * np.where(top, self.lose, -1)
        )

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


@lru_cache(maxsize=512)
def moves_at(table: Table, need: int) -> Moves:
    ranks, least = np.arange(len(table.chances)), max(need, 0)
    allowed = (ranks >= least) & ((table.open_low or need != OPENING) | (ranks >= ranks[:, None]))
    may_rethrow = np.full(len(ranks), table.rethrow and need != OPENING)
    true = (Payoffs().if_lifted(table, need) + 1) / 2  # from +1 if true and -1 if not
    calls = np.append(ranks, least)
    stakes = np.where(calls == table.top, table.stake, 1)
    return Moves(np.c_[allowed, may_rethrow], true, calls, stakes)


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
        first = -seats % len(self.lives)
        return Ending(
            self.lives[first:] + self.lives[:first], (self.opener + seats) % len(self.lives)
        )


class Outlook:
    """The chance of each ending, from each turn. Seats are counted from the player about to roll.

    All play one strategy, or two players have one each.
    """

    def __init__(self, table: Table, *strategies: Strategy) -> None:
        self.table, self.strategies = table, strategies
        # In a killing spree each of the others may lift in turn, after those between have paid.
        self._lifters = range(1, table.players if table.pay_at_top else 2)
        self._all_pay = Ending((0, *[1] * (table.players - 1)), 0)
        lifts = product((False, True), (1, 2), self._lifters)
        firsts = [self._lifted(seat, stake, true) for true, stake, seat in lifts]
        turned = (e.turned(n) for e in [*firsts, self._all_pay] for n in range(table.players))
        self.endings = list(dict.fromkeys(turned))
        self._places = {ending: place for place, ending in enumerate(self.endings)}
        self._back = [self._places[ending.turned(-1)] for ending in self.endings]
        self.lives = np.array([ending.lives for ending in self.endings])  # [ending, seat]
        self.turns: dict[int, Array] = {}  # [whose strategy, ending]
        for need in table.needs:
            self.turns[need] = self._turn(need)

    def after(self, need: int, move: int, true: float, player: int = 0) -> Array:
        """The endings once seat 0 has made a move whose call is true so often."""
        table, turn = self.table, self.strategies[player][need]
        _, _, calls, stakes = moves_at(table, need)
        top, stake = calls[move] == table.top, int(stakes[move])
        found, reach = np.zeros(len(self.endings)), 1.0
        for seat in self._lifters if top else [1]:
            lifted = reach * turn.lifts[move]
            found[self._places[self._lifted(seat, stake, true=False)]] += lifted * (1 - true)
            found[self._places[self._lifted(seat, stake, true=True)]] += lifted * true
            reach *= 1 - turn.lifts[move]
        if top and table.pay_at_top:
            found[self._places[self._all_pay]] += reach
        elif top and turn.concedes:
            found[self._places[self._lifted(seat=1, stake=1, true=True)]] += reach
        elif (later := self.turns.get(calls[move] + table.rise)) is not None:
            found += reach * later[(player + 1) % len(later), self._back]
        return found

    def _turn(self, need: int) -> Array:
        true, chances = moves_at(self.table, need).true, np.array(self.table.chances)
        found = np.zeros((len(self.strategies), len(self.endings)))
        for player, strategy in enumerate(self.strategies):
            said = chances[:, None] * strategy[need].mixes
            for move in np.flatnonzero(total := said.sum(axis=0)):
                truth = said[:, move] @ true[:, move] / total[move]
                found[player] += total[move] * self.after(need, int(move), truth, player)
        # What is left is the same turn again, one seat on: a geometric series.
        again, whole = 1 - found.sum(axis=1, keepdims=True), found.copy()
        for _ in range(self.table.players - 1):
            found = again * np.roll(found, -1, axis=0)[:, self._back]
            whole += found
        return np.asarray(whole / whole.sum(axis=1, keepdims=True))

    def _lifted(self, seat: int, stake: int, true: bool) -> Ending:
        loser = seat if true else 0
        lives = [int(0 < other < seat) for other in range(self.table.players)]
        lives[loser] = stake
        return Ending(tuple(lives), loser)
