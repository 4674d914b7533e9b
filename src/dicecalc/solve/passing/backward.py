"""Best play for two, by backward induction from the top call down.

Each turn is one small linear program: the listener picks how often to lift each call, so that the
caller wins least. Where a call may be repeated, a turn's value depends on the other player's value
for the same turn, and is found as a fixed point.

A turn has many best mixes, and which one a solver meets first is chance. So a second program picks
one for each player, from those that complementary slackness allows. The caller tells the truth
wherever that costs nothing; failing that the lowest throws leave it first, for a rethrow or else
for the nearest call. The listener lifts as seldom as will do, sparing the high calls first.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from math import fsum, sqrt
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.linear import Program
from dicecalc.solve.passing.best_response import guarantee
from dicecalc.solve.passing.game import OPENING, Payoffs, Strategy, Table, TurnStrategy, moves_at

_CLOSE = 1e-13
_TIE = 1e-10
_MOST_GUESSES = 50


class SolvedRound(NamedTuple):
    """For each player as the caller: every turn by its least call, and a bracket on opening."""

    turns: tuple[Strategy, Strategy]
    low: tuple[float, float]
    high: tuple[float, float]


class _Turn:
    """Throws that fall short are all alike, so the highest of them stands for the rest."""

    def __init__(self, table: Table, payoffs: Payoffs, need: int, theirs: Array) -> None:
        moves = moves_at(table, need)
        trusted = payoffs.if_trusted(table, theirs)[moves.calls]
        self.forced = np.isnan(trusted)  # [move]: whether the listener must lift it
        self.trusted = np.nan_to_num(trusted)
        self.concedes = bool(table.concede and trusted[table.top] == payoffs.paid)
        # [throw, move]: what a lift takes from the caller.
        self.swing = self.trusted - payoffs.if_lifted(table, need)
        self.lowest = max(need - 1, 0)
        self.chances = dict(list(enumerate(table.chances))[self.lowest :])
        self.chances[self.lowest] = fsum(table.chances[: self.lowest + 1])
        allowed = np.argwhere(moves.allowed).tolist()
        self.ways = [(throw, move) for throw, move in allowed if throw >= self.lowest]

        # 1. The turn's value: the listener lifts so that the caller wins least.
        program, self.lifts, self.wins = self._listening(np.zeros(self.swing.shape))
        goal = {self.wins[throw]: -chance for throw, chance in self.chances.items()}
        loss, self.found = program.optimum(goal)
        self.value = -loss

    def strategy(self) -> TurnStrategy:
        # 2. Of the caller's best mixes, the plainest.
        said = self._plainest_calls()

        # 3. Of the listener's, the one that lifts least. The root spares the high calls first.
        program, lifts, _ = self._listening(said)
        _, found = program.optimum({lift: -sqrt(100 + move) for move, lift in enumerate(lifts)})

        said[: self.lowest] = said[self.lowest]
        mixes = said / said.sum(axis=1, keepdims=True)
        return TurnStrategy(mixes, np.clip([found[lift] for lift in lifts], 0, 1), self.concedes)

    def _listening(self, said: Array) -> tuple[Program, list[int], dict[int, int]]:
        """Each move's lifts, and the most that each throw wins. What is `said` must be best."""
        program = Program()
        gains = (said * self.swing).sum(axis=0)
        one = program.variable(least=1, most=1)
        lifts = [
            program.variable(least=int(must or gain > _TIE), most=int(must or gain > -_TIE))
            for must, gain in zip(self.forced, gains, strict=True)
        ]
        wins = {throw: program.variable(least=None) for throw in self.chances}
        for throw, move in self.ways:
            spare = {wins[throw]: 1, lifts[move]: self.swing[throw, move], one: -self.trusted[move]}
            if said[throw, move]:
                program.equal(spare)
            else:
                program.at_least(spare)
        return program, lifts, wins

    def _plainest_calls(self) -> Array:
        """[throw, move]: the chance of both."""
        program = Program()
        lifts = [self.found[lift] for lift in self.lifts]
        one = program.variable(least=1, most=1)

        # A throw makes only the moves that win most with it, and always one of them.
        best = {}
        for throw, move in self.ways:
            wins = self.trusted[move] - lifts[move] * self.swing[throw, move]
            if wins > self.found[self.wins[throw]] - _TIE:
                best[throw, move] = program.variable()
        for throw, chance in self.chances.items():
            its_moves = {variable: 1 for (own, _), variable in best.items() if own == throw}
            program.equal({one: -chance} | its_moves)

        # The listener must have no reason to lift any call more often, or less.
        for move in np.flatnonzero(~self.forced).tolist():
            throws = [throw for throw in self.chances if (throw, move) in best]
            gain = {best[throw, move]: self.swing[throw, move] for throw in throws}
            if lifts[move] > _TIE:
                program.at_least(gain)
            if lifts[move] < 1 - _TIE:
                program.at_least({variable: -swing for variable, swing in gain.items()})

        rethrow = len(lifts) - 1
        goal = {
            variable: -_fuss(throw, throw if move == rethrow else move)
            for (throw, move), variable in best.items()
            if throw != move
        }
        _, found = program.optimum(goal)
        said = np.zeros(self.swing.shape)
        for way, variable in best.items():
            said[way] = found[variable] * (found[variable] > _CLOSE)
        return said


def _fuss(throw: int, call: int) -> float:
    """Of not saying the throw. The roots keep two different mixes from adding up alike."""
    return 100 + 10 * sqrt(throw + 2) + sqrt(abs(call - throw) ** 3) / 100


@lru_cache(maxsize=256)
def solve_round(table: Table, payoffs: Payoffs) -> SolvedRound:
    """`payoffs` are player 0's."""
    both = payoffs, payoffs.turned()
    calls = len(table.chances)
    values = np.zeros((2, calls))  # [player, need]: the value of being the caller
    latest: dict[tuple[int, int], _Turn] = {}

    def solve(player: int, need: int) -> float:
        twin = player == 1 and both[0] == both[1]
        turn = latest[0, need] if twin else _Turn(table, both[player], need, values[1 - player])
        latest[player, need] = turn
        return turn.value

    def settle(need: int, guess: float) -> float:
        """Player 1's value at this need, if player 0 plays best against it being `guess`."""
        values[1, need] = guess
        values[0, need] = solve(0, need)
        return solve(1, need)

    # 1. Value each turn, from the top call down to the opening.
    for need in reversed(range(calls)):
        if table.rise:  # no repeats, so the guess is not used
            values[1, need] = settle(need, 0)
        else:
            start = values[1, min(need + 1, calls - 1)]
            values[1, need] = _fixed_point(partial(settle, need), start)
    for player in (0, 1):
        solve(player, OPENING)

    # 2. Pick each turn's strategy.
    strategies = {turn: turn.strategy() for turn in set(latest.values())}

    def strategy_of(player: int) -> Strategy:
        return {need: strategies[latest[player, need]] for need in range(OPENING, calls)}

    # 3. Prove the brackets: an opener wins at most what the other player's guarantee leaves.
    turns = strategy_of(0), strategy_of(1)
    first_opens, first_hears = guarantee(table, both, turns, 0)
    second_opens, second_hears = guarantee(table, both, turns, 1)
    return SolvedRound(turns, (first_opens, second_opens), (-second_hears, -first_hears))


def _fixed_point(function: Callable[[float], float], start: float) -> float:
    """The secant method. The function is made of straight pieces, so it ends on the right one."""
    before = start
    miss_before = function(start) - start
    guess = start + miss_before
    for _ in range(_MOST_GUESSES):
        if abs(miss_before) < _CLOSE:
            return before
        miss = function(guess) - guess
        slope = (miss - miss_before) / (guess - before) if guess != before else 0
        before = guess
        miss_before = miss
        guess -= miss / (slope or -1)
    return before
