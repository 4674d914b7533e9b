"""A round in which two players pass one cup back and forth.

Every turn starts with a fresh throw, so its whole state is the least call that will do: its need.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array

OPENING = -1  # the turn that has no call before it
BLIND = -1  # the last of a turn's moves


class CupGame(NamedTuple):
    """Calls and throws are ranks, from 0."""

    chances: tuple[float, ...]  # of each throw
    rise: int  # how much a call must go up: 0 or 1
    rethrow: bool  # whether one may throw again unseen, and say the least
    open_low: bool  # whether the opener, like everyone else, may say less than the throw
    pay_at_top: bool  # whether the answer to the top call, if not to lift, is to pay
    concede: bool = False  # whether paying is one answer to it, beside trusting


class Payoffs(NamedTuple):
    """One player's payoffs at the top call. Below it, a lifted cup is +1 or -1."""

    win: float = 1
    lose: float = -1
    paid: float = 1
    pay: float = -1

    def turned(self) -> "Payoffs":
        return Payoffs(-self.lose, -self.win, -self.pay, -self.paid)


class TurnStrategy(NamedTuple):
    """Best play in one turn. Moves are the calls, and last the blind rethrow."""

    says: Array  # [throw, move]: the caller's chances
    lifts: Array  # [move]: the listener's
    concedes: bool = False  # whether the listener pays for a top call that they do not lift


class Moves(NamedTuple):
    """A turn's moves, from the caller's side."""

    allowed: Array  # [throw, move]
    lifted: Array  # [throw, move]: the payoff if the cup is lifted
    calls: Array  # [move]: what the listener hears


@lru_cache(maxsize=512)
def moves_at(game: CupGame, stakes: Payoffs, need: int) -> Moves:
    ranks, least = np.arange(len(game.chances)), max(need, 0)
    allowed = (ranks >= least) & ((game.open_low or need != OPENING) | (ranks >= ranks[:, None]))
    may_rethrow = np.full(len(ranks), game.rethrow and need != OPENING)
    true = np.c_[ranks[:, None] >= ranks, np.full(len(ranks), fsum(game.chances[least:]))]
    calls = np.append(ranks, least)
    top = calls == ranks[-1]
    lifted = true * np.where(top, stakes.win, 1) + (1 - true) * np.where(top, stakes.lose, -1)
    return Moves(np.c_[allowed, may_rethrow], lifted, calls)


def if_trusted(
    game: CupGame, stakes: Payoffs, theirs: Array, concedes: bool | None = None
) -> Array:
    """The caller's payoff for each call that is not lifted, given the other's value at each need.

    It is NaN where the listener has no choice but to lift. Unless told, they concede if it pays.
    """
    payoffs = np.append(-theirs[game.rise :], [np.nan] * game.rise)
    if game.pay_at_top or concedes:
        payoffs[-1] = stakes.paid
    elif game.concede and concedes is None:
        payoffs[-1] = np.fmin(payoffs[-1], stakes.paid)
    return payoffs
