"""Backward induction, from the top call down.

Each turn is one small linear program: the listener picks how often to lift each call, and the
program's prices are the caller's best mix. Where a call may be repeated, a turn's value depends on
the other player's value for the same turn, and is found as a fixed point.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from math import fsum
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.linear import Program
from dicecalc.solve.passing.best_response import guarantee
from dicecalc.solve.passing.game import OPENING, CupGame, Mix, Payoffs, if_trusted, moves_at

_CLOSE = 1e-13


class Equilibrium(NamedTuple):
    """For each player as the caller: every turn by its least call, and a bracket on opening."""

    turns: tuple[dict[int, Mix], dict[int, Mix]]
    low: tuple[float, float]
    high: tuple[float, float]


def _best_turn(game: CupGame, stakes: Payoffs, need: int, theirs: Array) -> tuple[float, Mix]:
    allowed, lifted, calls = moves_at(game, stakes, need)
    trusted = if_trusted(game, stakes, theirs)[calls]
    forced, trusted = np.isnan(trusted), np.nan_to_num(trusted)
    program = Program()
    one = program.variable(least=1, most=1)
    lifts = [program.variable(least=int(must), most=1) for must in forced]
    # Throws that fall short are all alike, so the highest of them stands for the rest.
    lowest = max(need - 1, 0)
    chances = {throw: game.chances[throw] for throw in range(lowest, len(game.chances))}
    chances[lowest] = fsum(game.chances[: lowest + 1])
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
    return -loss, Mix(
        says / says.sum(axis=1, keepdims=True),
        np.clip([values[n] for n in lifts], 0, 1),
        bool(game.concede and trusted[len(game.chances) - 1] == stakes.paid),
    )


@lru_cache(maxsize=256)
def solve_round(game: CupGame, stakes: Payoffs) -> Equilibrium:
    """`stakes` are player 0's."""
    both, calls = (stakes, stakes.turned()), len(game.chances)
    values = np.zeros((2, calls))
    turns: tuple[dict[int, Mix], dict[int, Mix]] = ({}, {})

    def settle(need: int, guess: float) -> float:
        """Player 1's value at this need, if player 0 plays best against it being `guess`."""
        values[1, need] = guess
        values[0, need], turns[0][need] = _best_turn(game, both[0], need, values[1])
        if both[0] == both[1]:
            turns[1][need] = turns[0][need]
            return float(values[0, need])
        value, turns[1][need] = _best_turn(game, both[1], need, values[0])
        return value

    for need in reversed(range(calls)):
        if game.rise:
            values[1, need] = settle(need, 0)
        else:
            values[1, need] = _fixed_point(
                partial(settle, need), values[1, min(need + 1, calls - 1)]
            )
    for player in (0, 1):
        turns[player][OPENING] = _best_turn(game, both[player], OPENING, values[1 - player])[1]
    (opens0, hears0), (opens1, hears1) = (guarantee(game, both, turns, player) for player in (0, 1))
    return Equilibrium(turns, (opens0, opens1), (-hears1, -hears0))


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
