"""A small game for one turn: the owner's move, the other's reply, and then a bluff call.

CFR+ finds the mix that loses least against a belief. As in Burch, Johanson and Bowling (2014), each
of the other's hands may also opt in against a bound, so that the mix holds it to that. The mix is
then a best reply, not to the belief, but to the hands that come in and to how they reply.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding.game import Duel

ALIKE = 0.02  # moves whose chances to lose are this close are as good as each other
_ITERATIONS = 120
_OPTING_IN = 30  # how much a hand that beats its bound weighs, beside its plain chance
_TRACE = 0.03
_STEP, _FORESIGHT = 100, 3  # how fast a price rises, and how many steps ahead it is charged


class Solved(NamedTuple):
    mixes: Array  # [move, hand]
    theirs: Array  # the chance of each of the other's hands
    losses: Array  # [move, hand]: the chance to lose, against those hands and their replies


class Prices:
    """Steer the other player to play well, and so that mixes which are settled are a best reply.

    They pay where a settled move does worse than another, and where they win less than they could
    from the owner's strategy. A price rises for as long as that lasts (an augmented Lagrangian).
    """

    def __init__(self, settled: Array, made: Array, worst: Array) -> None:
        """[move, hand] marks and chances; and what each of the other's hands can make of them."""
        self._settled, self._made, self._owed = settled[:, None], made, worst - ALIKE
        self._of_moves, self._of_playing_badly = np.zeros((len(made), *made.shape)), 0.0

    def charge(self, theirs: Array, losses: Array) -> tuple[Array, Array]:
        """What to add to the owner's [move, hand] reach, and to the bound on the other's hands."""
        behind = _STEP * self._settled * (losses[:, None] - losses - ALIKE)
        self._of_moves = (self._of_moves + behind).clip(0)
        due = (self._of_moves + _FORESIGHT * behind).clip(0) / losses.shape[1]
        short = _STEP * float(theirs @ self._owed - (self._made * losses).sum())
        self._of_playing_badly = max(self._of_playing_badly + short, 0)
        fine = max(self._of_playing_badly + _FORESIGHT * short, 0)
        reach = due.sum(axis=0) - due.sum(axis=1) + fine * self._made
        return reach, fine * self._owed - ALIKE * due.sum()


class Subgame:
    """A value here is the chance that the owner holds a hand, has bid like this, and loses."""

    def __init__(self, duel: Duel, owner: int, last: int, also: Sequence[int] = ()) -> None:
        lowest = duel.lowest_of_each_face(duel.follows)
        second = duel.lowest_of_each_face(duel.follows[[last]] & ~lowest[last])[0]
        calls = [duel.bluff, duel.exact] if duel.exact_call else [duel.bluff]
        raises = np.flatnonzero(lowest[last] | second).tolist()
        self.moves = list(dict.fromkeys([*(calls if last < duel.bids else []), *raises, *also]))
        # An ending is a move and a reply to it. A call has just one, with no reply.
        endings = []
        for n, move in enumerate(self.moves):
            if move >= duel.bids:
                endings.append((n, last, move, False))
            else:
                endings += [
                    (n, move, reply, True) for reply in (*calls, *np.flatnonzero(lowest[move]))
                ]
        self._move, before, made, theirs = np.array(endings).T
        self._first = np.flatnonzero(np.diff(self._move, prepend=-1))
        face, least, most = duel.showdowns(before, made).T[:, :, None, None]
        mine, other = duel.counts[owner], duel.counts[1 - owner]
        total = np.add.outer(np.arange(mine.max() + 1), np.arange(other.max() + 1))
        # [ending, own count, their count], and for each player [ending, count, hand].
        self._loses = (((least <= total) & (total <= most)) == theirs[:, None, None]).astype(float)
        self._has = [
            (each[face[:, 0, 0], None] == np.arange(each.max() + 1)[:, None]).astype(float)
            for each in (mine, other)
        ]
        self._chances = duel.ways[1 - owner] / duel.ways[1 - owner].sum()

    def their_best(self, reach: Array, mixes: Array) -> Array:
        """What each of the other's hands can make of [move, hand] mixes."""
        return np.asarray(np.maximum.reduceat(self._theirs(reach * mixes), self._first).sum(axis=0))

    def solve(
        self, reach: Array, belief: Array, bound: Array | None = None, prices: Prices | None = None
    ) -> Solved:
        total, opting, owed = reach.sum(), np.zeros((2, len(belief))), np.zeros(len(belief))
        regrets, summed, charged = np.zeros((3, len(self.moves), len(reach)))
        their_regrets, their_sum = np.zeros((2, len(self._move), len(belief)))
        mixes, replies = _matched(regrets), self._replies(their_regrets)
        for iteration in range(1, (2 if prices else 1) * _ITERATIONS + 1):
            values = self._theirs(reach / total * mixes + charged)
            played = np.add.reduceat(values * replies, self._first)
            their_regrets = (their_regrets + values - played[self._move]).clip(0)
            replies, weights = self._replies(their_regrets), belief
            if bound is not None:
                choices = np.stack([played.sum(axis=0), bound / total + owed])
                opting = (opting + choices - (choices * _matched(opting)).sum(axis=0)).clip(0)
                weights = belief + _OPTING_IN * self._chances * _matched(opting)[0]
            losses = self._own(weights * replies)
            regrets = (regrets + (losses * mixes).sum(axis=0) - losses).clip(0)
            mixes = _matched(regrets)
            if prices:
                charged, owed = prices.charge(weights / weights.sum(), losses / weights.sum())
            summed += iteration**2 * mixes
            their_sum += iteration**2 * weights * replies
        summed[summed < _TRACE * summed.sum(axis=0)] = 0
        theirs = their_sum[self._move == 0].sum(axis=0)
        losses = self._own(their_sum / theirs.sum())
        return Solved(summed / summed.sum(axis=0), theirs / theirs.sum(), losses)

    def _replies(self, weights: Array) -> Array:
        weights = weights + 1e-12
        return np.asarray(weights / np.add.reduceat(weights, self._first)[self._move])

    def _theirs(self, moving: Array) -> Array:
        """[ending, their hand]"""
        by_count = self._has[0] @ moving[self._move, :, None]
        return np.asarray((by_count.transpose(0, 2, 1) @ self._loses @ self._has[1])[:, 0])

    def _own(self, replying: Array) -> Array:
        """[move, own hand]"""
        by_count = self._loses @ (self._has[1] @ replying[:, :, None])
        return np.add.reduceat((by_count.transpose(0, 2, 1) @ self._has[0])[:, 0], self._first)


def _matched(regrets: Array) -> Array:
    """Regret matching: each choice in proportion to its regret."""
    return np.asarray((regrets + 1e-12) / (regrets.sum(axis=0) + 1e-12 * len(regrets)))
