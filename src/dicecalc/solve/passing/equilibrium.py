"""An equilibrium for any number of players, by backward induction from the top call down.

A turn is a small game between the caller and the listener. At an equilibrium, all the moves that a
player mixes cost them the same (Nash, "Non-Cooperative Games", 1951). In lives, let a move's stake
be s, and let it cost the caller a and the listener b if it is trusted. Later turns give a and b.

1. Every lie that is told costs the caller the same, c. That fixes the chance p that it is lifted:
   c = p s + (1 - p) a.
2. A throw makes its cheapest honest move, a true call or a rethrow, if that costs less than c.
   That fixes T, the chance that a call is made and true.
3. A listener who only sometimes lifts is indifferent. That fixes L, the chance that it is made and
   false: b = s T / (T + L). A rethrow's T / (T + L) is given, so there this fixes p instead.
4. Every throw makes some move, which fixes c: the sum of T + L over the moves is 1.
5. A repeated call, of chance r, leads to the same turn one seat on. If seat k of n loses l[k] in
   one go, it loses V[k] = (l[k] + r l[k-1] + ... + r^(n-1) l[k-n+1]) / (1 - r^n) in all. The caller
   is then the last seat, so a repeat has a = V[n-1].

The unknowns are c, a rethrow's p, a repeat's a, and r. Step 2 makes the equations jump, so they are
solved by Merrill's simplicial algorithm (1972).
"""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.passing.game import BLIND, OPENING, Strategy, Table, TurnStrategy, moves_at
from dicecalc.solve.simplicial import zero

_TIE = 1e-7
_FIRST_GUESS = (0.5, 1, 0.5, 0.1)  # at the four unknowns
# At a large table a repeat costs next to nothing, so the search is over this root of its cost.
_ROOT = 6
_NEARLY_ONE = 0.999  # a repeat's chance and cost stay under 1, so that steps 1 and 5 can divide
_MOST_STEPS = 30  # of value iteration
_LITTLE = 1e-3  # of a life


class _Trial(NamedTuple):
    """What follows from one guess at the unknowns."""

    residuals: Array  # [unknown]: all 0 at an equilibrium
    caught: Array  # [move]: the chance that anyone lifts
    honest: Array  # [throw, move]: the chance of both, for true calls and rethrows
    lies: Array  # [move]


class _Solved(NamedTuple):
    strategy: TurnStrategy
    lost: Array  # [seat]: the lives lost from this turn on
    unknowns: Array


class _Turn:
    """`later` has the lives that each seat loses from each turn that is solved already."""

    def __init__(self, table: Table, need: int, later: dict[int, Array]) -> None:
        self.seats = table.players
        self.chances = np.array(table.chances)
        self.concede = table.concede
        self.allowed, self.true, calls, self.stakes, paying = moves_at(table, need)
        self.blind = self.true[0, BLIND]  # the chance that a rethrow makes the call
        needs = calls + table.rise  # [move]: the turn that it leads to
        self.spree = (calls == table.top) & table.pay_at_top
        self.repeats = (needs == need) & (need not in later) & ~paying & self.allowed.any(axis=0)
        # [move, seat]: the lives lost if the call is not lifted.
        self.trusted = np.array([np.roll(later.get(n, np.zeros(self.seats)), 1) for n in needs])
        self.trusted[paying] = np.eye(self.seats)[1]
        # [move]: whether it is always lifted, and whether trusting it costs nothing.
        self.forced = (needs > table.top) & ~paying | (self.trusted[:, 1] >= self.stakes)
        self.harmless = (self.trusted[:, 1] < _TIE / 10) & ~self.forced & ~self.repeats
        # Of true calls that cost the same, the highest is said.
        self.no_lie = np.where(self.allowed & (self.true > 0), -1e-12 * calls, np.inf)
        # Whether a high throw is barred from a low call, as some openers' are.
        self.upwards = not self.allowed[BLIND, :BLIND][self.allowed[0, :BLIND]].all()

    def solve(self, guess: Array) -> _Solved:
        said, caught, unknowns = self._balance(np.ones(len(self.chances), bool), guess)
        lost = self._lives_lost(said, caught)
        tidy = self._tidied(said, caught, lost)
        if abs(self._lives_lost(tidy, caught) - lost).max() < _TIE:
            said = tidy
        said *= said > _TIE * self.chances[:, None]
        mixes = said / said.sum(axis=1, keepdims=True)
        return _Solved(TurnStrategy(mixes, self._lifts(caught), self.concede), lost, unknowns)

    def _balance(self, ranks: Array, guess: Array) -> tuple[Array, Array, Array]:
        """Among these throws and calls: the chance of each throw and move, the chance that each
        move is lifted, and the unknowns.
        """
        trial = partial(self._trial, self.chances * ranks, np.append(ranks, False))
        unknowns = 4 if self.repeats.any() else 2  # the last two are a repeat's
        points, weights = zero(lambda at: trial(at).residuals, guess[:unknowns])
        found = np.r_[weights @ points, guess[unknowns:]]
        # The equations jump at the zero, so the equilibrium is a blend of the points around it.
        parts = zip(*map(trial, points), strict=True)
        blend = _Trial(*(np.tensordot(weights, part, 1) for part in parts))

        liars = np.maximum(self.chances * ranks - blend.honest.sum(axis=1), 0)
        spare = (liars - blend.lies[:BLIND]).cumsum()
        if self.upwards and spare.min() < -_TIE / 10:
            # An opener may not say less than the throw, so low lies have a cost of their own.
            low = np.append(np.arange(len(ranks)) <= spare.argmin(), False)
            said_low, caught_low, _ = self._balance(ranks & low[:BLIND], guess)
            said_high, caught_high, _ = self._balance(ranks & ~low[:BLIND], guess)
            return said_low + said_high, np.where(low, caught_low, caught_high), found
        caught = blend.caught
        caught[caught < _TIE] = 0
        caught[caught > 1 - _TIE] = 1
        return blend.honest + self._matched(liars, blend.lies), caught, found

    def _trial(self, chances: Array, calls: Array, unknowns: Array) -> _Trial:
        # The search may step out of range. A residual then gains the overshoot, to point back in.
        raw_cost, raw_lift, raw_root, raw_repeat = [*unknowns.tolist(), 0, 0][:4]
        lie_cost = max(raw_cost, 0)
        blind_lift = min(max(raw_lift, 0), 1)
        root = min(max(raw_root, 0), 1)
        repeat = min(max(raw_repeat, 0), _NEARLY_ONE)
        repeat_cost = min(root**_ROOT, _NEARLY_ONE)

        # Step 1: the caller's indifference.
        passed = self.trusted[:, 0] + repeat_cost * self.repeats
        caught = np.where(self.forced, 1, ((lie_cost - passed) / (self.stakes - passed)).clip(0, 1))
        caught[BLIND] = 1 if self.forced[BLIND] else blind_lift

        # Step 2: the honest moves.
        costs = (1 - caught) * passed
        costs[BLIND] += caught[BLIND] * self.stakes[BLIND] * (1 - self.blind)
        costs = costs + self.no_lie
        best = costs.min(axis=1)
        honest = np.zeros(costs.shape)
        honest[np.arange(len(best)), costs.argmin(axis=1)] = chances * (best < lie_cost)

        # Step 3: the listener's indifference.
        trusting = self.trusted[:, 1] + self.repeats * (chances @ np.minimum(best, lie_cost))
        true = honest.sum(axis=0)
        lies = true * (self.stakes / np.maximum(trusting, 1e-9) - 1) * ~self.forced

        # Step 3b: where no lift can deter it, a lie that is cheap enough takes every liar.
        everyone = 1.0
        lies[self.harmless] = everyone * (passed < lie_cost)[self.harmless]  # nobody fears these
        lies[self.stakes < lie_cost] += everyone  # and these pay even if they are lifted
        lies = lies * calls * self.allowed[0]
        said = true + lies
        true[BLIND] *= self.blind

        # Step 4: every throw makes a move. And step 3 for a rethrow.
        residuals = [
            chances.sum() - said.sum() + lie_cost - raw_cost,
            trusting[BLIND] - self.blind * self.stakes[BLIND] + blind_lift - raw_lift,
        ]

        # Step 5: a repeat's cost and chance.
        if len(unknowns) > 2:
            lost, repeated = self._once(said, true, caught)
            weights = repeat ** np.arange(self.seats)
            last = lost[::-1] @ weights / (1 - repeat**self.seats)  # V[n-1]
            slope = _ROOT * max(root, 0.01) ** (_ROOT - 1)
            residuals += [(last - repeat_cost) / slope + root - raw_root, repeated - raw_repeat]
        return _Trial(np.array(residuals), caught, honest, lies)

    def _once(self, said: Array, true: Array, caught: Array) -> tuple[Array, float]:
        """l and r of step 5: each seat's lives lost short of a repeat, and a repeat's chance."""
        lifts = self._lifts(caught)
        accepted = said * (1 - lifts)
        wrong = lifts * true * self.stakes
        lost = accepted @ self.trusted
        lost[0] += (caught * self.stakes) @ (said - true)
        lost[1] += wrong.sum()
        for move in np.flatnonzero(self.spree):
            reached = (1 - lifts[move]) ** np.arange(1, self.seats - 1)
            lost[2:] += reached * (accepted[move] + wrong[move])
        return lost, float(accepted @ self.repeats)

    def _lives_lost(self, said: Array, caught: Array) -> Array:
        """V of step 5."""
        lost, repeat = self._once(said.sum(axis=0), (said * self.true).sum(axis=0), caught)
        seats = np.arange(self.seats)
        before = lost[seats[:, None] - seats]  # [k, j]: l[k-j], round the table
        return np.asarray(before @ repeat**seats / (1 - repeat**self.seats))

    def _lifts(self, caught: Array) -> Array:
        """In a killing spree, each of the others has a chance to lift."""
        return np.where(self.spree, 1 - (1 - caught) ** (1 / (self.seats - 1)), caught)

    def _matched(self, liars: Array, lies: Array) -> Array:
        """From the lowest call up, each takes its lies evenly from the throws that may tell it."""
        said = np.zeros(self.allowed.shape)
        left = liars.copy()
        for call in np.flatnonzero(lies > 0):
            may = left * self.allowed[:, call]
            said[:, call] = may * min(lies[call] / (may.sum() or 1), 1)
            left -= said[:, call]
        return said

    def _tidied(self, said: Array, caught: Array, lost: Array) -> Array:
        """Many throws may be indifferent, so this is the way that is easiest to learn.

        The lowest of them tell the lies that may be lifted. The rest say the truth, or rethrow.
        """
        # 1. Find the throws that lose as much by a plain move as the lowest throw does at best.
        passed = self.trusted[:, 0] + self.repeats * lost[-1]
        costs = caught * self.stakes * (1 - self.true) + (1 - caught) * passed
        costs = np.where(self.allowed, costs, np.inf)
        best = costs.min(axis=1)
        plain = (costs < best[0] + _TIE) & (self.true > 0) & (caught == 0)
        plain[:, BLIND] = costs[:, BLIND] < best[0] + _TIE
        indifferent = plain.any(axis=1) & (abs(best - best[0]) < _TIE)

        # 2. Take back what they say.
        lying = said * (self.true == 0)
        if lying[~indifferent][:, caught == 0].sum() > _TIE:
            return said  # the other throws' lies need the true calls just as they are
        lying *= indifferent[:, None] & (caught > 0)
        movable = said * (indifferent[:, None] & ((caught == 0) | plain))
        spare = (lying + movable).sum(axis=1)
        tidy = said - lying - movable

        # 3. Hand the lies out from the lowest throw up, and let the rest be plain.
        liars = np.clip(lying.sum() - (spare.cumsum() - spare), 0, spare)
        for throw in np.flatnonzero(indifferent):
            true = np.flatnonzero(plain[throw, :BLIND])
            tidy[throw, true[-1] if len(true) else BLIND] += spare[throw] - liars[throw]
        return np.asarray(tidy + self._matched(liars, lying.sum(axis=0)))


@lru_cache(maxsize=64)
def solve_table(table: Table) -> Strategy:
    strategy: dict[int, TurnStrategy] = {}
    later: dict[int, Array] = {}
    guess = np.array(_FIRST_GUESS)
    for need in table.needs:
        repeats = need != OPENING and not table.rise
        if repeats and (found := _by_value_iteration(table, need, later, guess)):
            strategy[need], later[need] = found
        else:
            strategy[need], later[need], guess = _Turn(table, need, later).solve(guess)
    return strategy


def _by_value_iteration(
    table: Table, need: int, later: dict[int, Array], guess: Array
) -> tuple[TurnStrategy, Array] | None:
    """For the turns whose equilibria lie too close together for the search to tell apart.

    They are worth just what the last turn is, or are always lifted, or cost the caller little.
    """
    worth = later.get(need + 1, np.full(table.players, 0.5))
    for step in range(_MOST_STEPS):
        solved = _Turn(table, need, later | {need: worth}).solve(guess)
        if abs(solved.lost - worth).max() < _TIE:
            return solved.strategy, worth
        if step and solved.lost[0] > _LITTLE:
            break
        worth = solved.lost
    return None
