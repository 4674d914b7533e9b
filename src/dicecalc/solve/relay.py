"""A round in which two players pass one cup back and forth, solved from the top call down.

Every turn starts with a fresh throw, so all that matters is the least call that will do. That makes
each turn one small linear program: the listener picks how often to lift each call, and the
program's prices are the caller's best mix. Where a call may be repeated, a turn's value depends on
the other player's value for the same turn, and is found as a fixed point.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import fsum
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.linear import Program

OPENING = -1  # the turn that has no call before it
BLIND = -1  # the last of a turn's moves
ROUNDING = 1e-13  # a judged value takes a few hundred roundings of numbers up to about 2
_CLOSE = 1e-13


class Relay(NamedTuple):
    """Calls and throws are ranks, from 0."""

    chances: tuple[float, ...]  # of each throw
    rise: int  # how much a call must go up: 0 or 1
    rethrow: bool  # whether one may throw again unseen, and say the least
    open_low: bool  # whether the opener, like everyone else, may say less than the throw
    pay_at_top: bool  # whether the answer to the top call, if not to lift, is to pay


class Payoffs(NamedTuple):
    """One player's payoffs at the top call. Below it, a lifted cup is +1 or -1."""

    win: float = 1
    lose: float = -1
    paid: float = 1
    pay: float = -1

    def turned(self) -> "Payoffs":
        return Payoffs(-self.lose, -self.win, -self.pay, -self.paid)


class Play(NamedTuple):
    """Best play in one turn. Moves are the calls, and last the blind rethrow."""

    says: Array  # [throw, move]: the caller's chances
    lifts: Array  # [move]: the listener's


class Round(NamedTuple):
    """For each player as the caller: every turn by its least call, and a bracket on opening."""

    turns: tuple[dict[int, Play], dict[int, Play]]
    low: tuple[float, float]
    high: tuple[float, float]


class _Moves(NamedTuple):
    """A turn's moves, from the caller's side."""

    allowed: Array  # [throw, move]
    lifted: Array  # [throw, move]: the payoff if the cup is lifted
    calls: Array  # [move]: what the listener hears


@lru_cache(maxsize=512)
def _moves(relay: Relay, stakes: Payoffs, need: int) -> _Moves:
    ranks, least = np.arange(len(relay.chances)), max(need, 0)
    allowed = (ranks >= least) & ((relay.open_low or need != OPENING) | (ranks >= ranks[:, None]))
    may_rethrow = np.full(len(ranks), relay.rethrow and need != OPENING)
    true = np.c_[ranks[:, None] >= ranks, np.full(len(ranks), fsum(relay.chances[least:]))]
    calls = np.append(ranks, least)
    top = calls == ranks[-1]
    lifted = true * np.where(top, stakes.win, 1) + (1 - true) * np.where(top, stakes.lose, -1)
    return _Moves(np.c_[allowed, may_rethrow], lifted, calls)


def _trusted(relay: Relay, stakes: Payoffs, theirs: Array) -> Array:
    """The caller's payoff for each call that is not lifted, given the other's value at each need.

    It is NaN where the listener has no choice but to lift.
    """
    payoffs = np.append(-theirs[relay.rise :], [np.nan] * relay.rise)
    if relay.pay_at_top:
        payoffs[-1] = stakes.paid
    return payoffs


def _best_turn(relay: Relay, stakes: Payoffs, need: int, theirs: Array) -> tuple[float, Play]:
    allowed, lifted, calls = _moves(relay, stakes, need)
    trusted = _trusted(relay, stakes, theirs)[calls]
    forced, trusted = np.isnan(trusted), np.nan_to_num(trusted)
    program = Program()
    one = program.variable(least=1, most=1)
    lifts = [program.variable(least=int(must), most=1) for must in forced]
    # Throws that fall short are all alike, so the highest of them stands for the rest.
    lowest = max(need - 1, 0)
    chances = {throw: relay.chances[throw] for throw in range(lowest, len(relay.chances))}
    chances[lowest] = fsum(relay.chances[: lowest + 1])
    wins, rows = {throw: program.variable(least=None) for throw in chances}, {}
    for throw, move in (np.argwhere(allowed[lowest:]) + np.array([lowest, 0])).tolist():
        swing = trusted[move] - lifted[throw, move]
        rows[throw, move] = program.at_least(
            {wins[throw]: 1, lifts[move]: swing, one: -trusted[move]}
        )
    loss = program.maximise({wins[throw]: -chance for throw, chance in chances.items()})
    assert loss is not None
    values, prices = program.solution()
    says = np.zeros(allowed.shape)
    for (throw, move), row in rows.items():
        says[throw, move] = prices[row] * (prices[row] > _CLOSE)
    says[:lowest] = says[lowest]
    return -loss, Play(
        says / says.sum(axis=1, keepdims=True), np.clip([values[n] for n in lifts], 0, 1)
    )


@lru_cache(maxsize=256)
def solve_round(relay: Relay, stakes: Payoffs) -> Round:
    """`stakes` are player 0's."""
    both, calls = (stakes, stakes.turned()), len(relay.chances)
    values = np.zeros((2, calls))
    turns: tuple[dict[int, Play], dict[int, Play]] = ({}, {})

    def settle(need: int, guess: float) -> float:
        """Player 1's value at this need, if player 0 plays best against it being `guess`."""
        values[1, need] = guess
        values[0, need], turns[0][need] = _best_turn(relay, both[0], need, values[1])
        if both[0] == both[1]:
            turns[1][need] = turns[0][need]
            return float(values[0, need])
        value, turns[1][need] = _best_turn(relay, both[1], need, values[0])
        return value

    for need in reversed(range(calls)):
        if relay.rise:
            values[1, need] = settle(need, 0)
        else:
            values[1, need] = _fixed_point(
                partial(settle, need), values[1, min(need + 1, calls - 1)]
            )
    for player in (0, 1):
        turns[player][OPENING] = _best_turn(relay, both[player], OPENING, values[1 - player])[1]
    (opens0, hears0), (opens1, hears1) = (_sure_of(relay, both, turns, player) for player in (0, 1))
    return Round(turns, (opens0, opens1), (-hears1, -hears0))


def _fixed_point(function: Callable[[float], float], start: float) -> float:
    """The secant method. The function is made of straight pieces, so it ends on the right one."""
    before, miss_before = start, function(start) - start
    guess = start + miss_before
    for _ in range(50):
        if abs(miss_before) < _CLOSE:
            return before
        miss = function(guess) - guess
        slope = (miss - miss_before) / (guess - before) if guess != before else 0
        before, miss_before, guess = guess, miss, guess - miss / (slope or -1)
    return before


def _sure_of(
    relay: Relay, both: Sequence[Payoffs], turns: Sequence[dict[int, Play]], player: int
) -> tuple[float, float]:
    """What a player's strategy wins at the least, as opener and not, against a best response.

    Values start at the worst and only rise, so they are floors wherever the iteration stops.
    """
    other, chances, calls = 1 - player, np.array(relay.chances), len(relay.chances)
    worst = min(-1, *both[player])
    own, theirs = np.full(calls, worst, float), np.full(calls, -worst, float)

    def calling(need: int) -> float:
        _, lifted, heard = _moves(relay, both[player], need)
        said = chances[:, None] * turns[player][need].says
        trusted = said.sum(axis=0) * _trusted(relay, both[player], theirs)[heard]
        return float(np.fmin((said * lifted).sum(axis=0), trusted).sum())

    def listening(need: int) -> float:
        """The most that the other player can win as the caller."""
        allowed, lifted, heard = _moves(relay, both[other], need)
        trusted = _trusted(relay, both[other], own)[heard]
        lifts = np.where(np.isnan(trusted), 1, turns[other][need].lifts)
        payoffs = lifts * lifted + (1 - lifts) * np.nan_to_num(trusted)
        return float(chances @ np.where(allowed, payoffs, -np.inf).max(axis=1))

    for need in reversed(range(calls)):
        for _ in range(1000):
            before = own[need]
            theirs[need] = listening(need)
            own[need] = calling(need)
            if own[need] <= before + 1e-15:
                break
        theirs[need] = listening(need)
    return calling(OPENING) - ROUNDING, -listening(OPENING) - ROUNDING
