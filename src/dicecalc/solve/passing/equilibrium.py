"""An equilibrium for any number of players, by backward induction from the top call down.

A turn is a small game between the caller and the listener, and clears like a market:

1. Every lie that is told costs the caller the same: its price. That fixes how often it is lifted.
2. A listener who only sometimes lifts is indifferent. That fixes how many lies a true call covers.
3. The price is the one at which the throws that want to lie are as many as there is cover for.

Where a call may be repeated, the turn leads to itself, one seat on. Then what a repeat costs its
caller, and how often there is one, are unknowns too.
"""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.passing.game import BLIND, OPENING, TurnStrategy
from dicecalc.solve.passing.table import Strategy, Table, choices
from dicecalc.solve.simplicial import zero

_TIE = 1e-7
# The price, how often a blind call is lifted, a repeat's cost, and how often there is one.
_FIRST_GUESS = (0.5, 1, 0.5, 0.1)
# At a large table a repeat costs next to nothing, so the search is over this root of its cost.
_ROOT = 6


class _Market(NamedTuple):
    """What follows from one guess at the unknowns."""

    misses: Array  # [unknown]: all 0 at an equilibrium
    caught: Array  # [move]: the chance that anyone lifts
    honest: Array  # [throw, move]: the chance of both, for true calls and rethrows
    lies: Array  # [move]


class _Turn:
    def __init__(self, table: Table, need: int, later: dict[int, Array]) -> None:
        game, self.seats = table.game, table.players
        self.allowed, self.true, calls, self.stakes = choices(table, need)
        top, needs = calls == table.top, calls + game.rise
        paying = top & (game.pay_at_top or game.concede)
        self.chances, self.blind = np.array(game.chances), self.true[0, BLIND]
        self.spree, self.concede = top & game.pay_at_top, game.concede
        self.repeats = (needs == need) & (need not in later) & ~paying & self.allowed.any(axis=0)
        # [move, seat]: the lives lost if the call is not lifted.
        self.trusted = np.array([np.roll(later.get(n, np.zeros(self.seats)), 1) for n in needs])
        self.trusted[paying] = np.eye(self.seats)[1]
        self.forced = (needs > table.top) & ~paying | (self.trusted[:, 1] >= self.stakes)
        self.harmless = (self.trusted[:, 1] < _TIE / 10) & ~self.forced & ~self.repeats
        # Of true calls that cost the same, the highest is said.
        self.no_lie = np.where(self.allowed & (self.true > 0), -1e-12 * calls, np.inf)
        self.upwards = not self.allowed[BLIND, :BLIND][self.allowed[0, :BLIND]].all()

    def solve(self, guess: Array) -> tuple[TurnStrategy, Array, Array]:
        """The strategy, each seat's lives lost, and the unknowns."""
        said, caught, found = self._clear(np.ones(len(self.chances), bool), guess)
        lost = self._for_good(said, caught)
        tidy, lifts = self._tidied(said, caught, lost), self._lifts(caught)
        if abs(self._for_good(tidy, caught) - lost).max() < _TIE:
            said = tidy
        said *= said > _TIE * self.chances[:, None]
        return (
            TurnStrategy(said / said.sum(axis=1, keepdims=True), lifts, self.concede),
            lost,
            found,
        )

    def _clear(self, ranks: Array, guess: Array) -> tuple[Array, Array, Array]:
        """Among these throws and calls: the chance of each throw and move, and the lifting."""
        market = partial(self._market, self.chances * ranks, np.append(ranks, False))
        points, weights = zero(lambda at: market(at).misses, guess[: 2 + 2 * self.repeats.any()])
        parts = zip(*map(market, points), strict=True)
        _, caught, honest, lies = (np.tensordot(weights, part, 1) for part in parts)
        found = np.r_[weights @ points, guess[points.shape[1] :]]
        liars = np.maximum(self.chances * ranks - honest.sum(axis=1), 0)
        spare = (liars - lies[:BLIND]).cumsum()
        if self.upwards and spare.min() < -_TIE / 10:
            # An opener may not say less than the throw, so the low calls have a price of their own.
            low = np.append(np.arange(len(ranks)) <= spare.argmin(), False)
            below, above = (self._clear(ranks & part[:BLIND], guess) for part in (low, ~low))
            return below[0] + above[0], np.where(low, below[1], above[1]), found
        caught = np.where(caught < _TIE, 0, np.where(caught > 1 - _TIE, 1, caught))
        return honest + self._matched(liars, lies), caught, found

    def _market(self, chances: Array, calls: Array, unknowns: Array) -> _Market:
        raw = [*unknowns.tolist(), 0, 0]
        price, lift, root, often = max(raw[0], 0), *(min(max(x, 0), 1) for x in raw[1:4])
        again, often = min(root**_ROOT, 0.999), min(often, 0.999)

        passed = self.trusted[:, 0] + again * self.repeats
        caught = np.where(self.forced, 1, ((price - passed) / (self.stakes - passed)).clip(0, 1))
        caught[BLIND] = 1 if self.forced[BLIND] else lift
        costs = (1 - caught) * passed
        costs[BLIND] += caught[BLIND] * self.stakes[BLIND] * (1 - self.blind)
        costs = costs + self.no_lie
        best = costs.min(axis=1)
        honest = np.zeros(costs.shape)
        honest[np.arange(len(best)), costs.argmin(axis=1)] = chances * (best < price)

        trusting = self.trusted[:, 1] + self.repeats * (chances @ np.minimum(best, price))
        true = honest.sum(axis=0)
        cover = true * (self.stakes / np.maximum(trusting, 1e-9) - 1) * ~self.forced
        # There is no end to the cover for a call that is always lifted, or that no listener fears.
        cover = np.where(self.harmless, price > passed, cover) + (price > self.stakes)
        lies = cover * calls * self.allowed[0]
        said = true + lies
        true[BLIND] *= self.blind

        misses = [
            chances.sum() - said.sum() + price - raw[0],
            trusting[BLIND] - self.blind * self.stakes[BLIND] + lift - raw[1],
        ]
        if unknowns[2:].size:
            lost, repeated = self._once(said, true, caught)
            last = lost[::-1] @ often ** np.arange(self.seats) / (1 - often**self.seats)
            slope = _ROOT * max(root, 0.01) ** (_ROOT - 1)
            misses += [(last - again) / slope + root - raw[2], repeated - raw[3]]
        return _Market(np.array(misses), caught, honest, lies)

    def _once(self, said: Array, true: Array, caught: Array) -> tuple[Array, float]:
        """Each seat's lives lost, but for those after a repeat; and the chance of a repeat."""
        lifts = self._lifts(caught)
        accepted, wrong = said * (1 - lifts), lifts * true * self.stakes
        lost = accepted @ self.trusted
        lost[0] += (caught * self.stakes) @ (said - true)
        lost[1] += wrong.sum()
        for move in np.flatnonzero(self.spree):
            reached = (1 - lifts[move]) ** np.arange(1, self.seats - 1)
            lost[2:] += reached * (accepted[move] + wrong[move])
        return lost, float(accepted @ self.repeats)

    def _for_good(self, said: Array, caught: Array) -> Array:
        lost, again = self._once(said.sum(axis=0), (said * self.true).sum(axis=0), caught)
        seats = np.arange(self.seats)
        return np.asarray(lost[seats[:, None] - seats] @ again**seats / (1 - again**self.seats))

    def _lifts(self, caught: Array) -> Array:
        """In a killing spree, each of the others has a chance to lift."""
        return np.where(self.spree, 1 - (1 - caught) ** (1 / (self.seats - 1)), caught)

    def _matched(self, liars: Array, lies: Array) -> Array:
        """From the lowest call up, each takes its lies evenly from the throws that may tell it."""
        said, left = np.zeros(self.allowed.shape), liars.copy()
        for call in np.flatnonzero(lies > 0):
            may = left * self.allowed[:, call]
            said[:, call] = may * min(lies[call] / (may.sum() or 1), 1)
            left -= said[:, call]
        return said

    def _tidied(self, said: Array, caught: Array, lost: Array) -> Array:
        """Many throws may be indifferent, so this is the way that is easiest to learn.

        The lowest of them tell the lies that may be lifted. The rest say the truth, or rethrow.
        """
        passed = self.trusted[:, 0] + self.repeats * lost[-1]
        costs = caught * self.stakes * (1 - self.true) + (1 - caught) * passed
        costs = np.where(self.allowed, costs, np.inf)
        best = costs.min(axis=1)
        plain = (costs < best[0] + _TIE) & (self.true > 0) & (caught == 0)
        plain[:, BLIND] = costs[:, BLIND] < best[0] + _TIE
        calm = plain.any(axis=1) & (abs(best - best[0]) < _TIE)
        lying = said * (self.true == 0)
        if lying[~calm][:, caught == 0].sum() > _TIE:  # they need the cover just as it is
            return said
        lying *= calm[:, None] & (caught > 0)
        spare = calm * (lying + said * ((caught == 0) | plain)).sum(axis=1)
        liars = np.clip(lying.sum() - (spare.cumsum() - spare), 0, spare)
        tidy = said - lying - said * (calm[:, None] & ((caught == 0) | plain))
        for throw in np.flatnonzero(calm):
            true = np.flatnonzero(plain[throw, :BLIND])
            tidy[throw, true[-1] if len(true) else BLIND] += spare[throw] - liars[throw]
        return np.asarray(tidy + self._matched(liars, lying.sum(axis=0)))


@lru_cache(maxsize=64)
def solve_table(table: Table) -> Strategy:
    strategy: dict[int, TurnStrategy] = {}
    later: dict[int, Array] = {}
    guess = np.array(_FIRST_GUESS)
    for need in table.needs:
        repeats = need != OPENING and not table.game.rise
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
    for step in range(30):
        mix, lost, _ = _Turn(table, need, later | {need: worth}).solve(guess)
        if abs(lost - worth).max() < _TIE:
            return mix, worth
        if step and lost[0] > 1e-3:
            break
        worth = lost
    return None
