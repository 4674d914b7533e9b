"""A reply where a strategy has none worth the name: safe subgame solving, one raise deep.

The subgame is the owner's move, the other's reply, and then a bluff call. CFR+ finds the mix that
loses least against what the bids suggest. As in Burch, Johanson and Bowling (2014), each of the
other's hands may also opt in against what the strategy had held it to, which keeps its guarantee.
"""

from collections.abc import Sequence

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.bidding.game import Duel

_ITERATIONS = 120
_OPTING_IN = 30  # how much a hand that beats its bound weighs, beside its plain chance
_TRACE = 0.03


class Subgame:
    """A value here is the chance that the owner holds a hand, has bid like this, and loses."""

    def __init__(self, duel: Duel, owner: int, last: int, also: Sequence[int] = ()) -> None:
        lowest = duel.lowest_of_each_face(duel.follows)
        second = duel.lowest_of_each_face(duel.follows[[last]] & ~lowest[last])[0]
        calls = [duel.bluff, duel.exact] if duel.exact_call else [duel.bluff]
        raises = np.flatnonzero(lowest[last] | second).tolist()
        self.moves = list(dict.fromkeys([*(calls if last < duel.bids else []), *raises, *also]))
        # An ending is a move and a reply to it. A call has just one, with no reply.
        endings = [
            (n, *ending)
            for n, move in enumerate(self.moves)
            for ending in (
                [(last, move, False)]
                if move >= duel.bids
                else [(move, reply, True) for reply in (*calls, *np.flatnonzero(lowest[move]))]
            )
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

    def solve(self, reach: Array, belief: Array, bound: Array | None = None) -> tuple[Array, Array]:
        """[move, hand]: how often to make each, and its chance to lose against the belief."""
        total, opting = reach.sum(), np.zeros((2, len(belief)))
        regrets, summed = np.zeros((2, len(self.moves), len(reach)))
        their_regrets, their_sum = np.zeros((2, len(self._move), len(belief)))
        mixes = _matched(regrets, regrets.sum(axis=0))
        replies = self._replies(their_regrets)
        for iteration in range(1, _ITERATIONS + 1):
            values = self._theirs(reach / total * mixes)
            played = np.add.reduceat(values * replies, self._first)
            their_regrets = (their_regrets + values - played[self._move]).clip(0)
            replies, weights = self._replies(their_regrets), belief
            if bound is not None:
                choices = np.stack([played.sum(axis=0), bound / total])
                opting = (
                    opting + choices - (choices * _matched(opting, opting.sum(axis=0))).sum(axis=0)
                ).clip(0)
                weights = (
                    belief + _OPTING_IN * self._chances * _matched(opting, opting.sum(axis=0))[0]
                )
            losses = self._own(weights * replies)
            regrets = (regrets + (losses * mixes).sum(axis=0) - losses).clip(0)
            mixes = _matched(regrets, regrets.sum(axis=0))
            summed += iteration**2 * mixes
            their_sum += iteration**2 * replies
        summed[summed < _TRACE * summed.sum(axis=0)] = 0
        return summed / summed.sum(axis=0), self._own(belief * self._replies(their_sum))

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


def _matched(regrets: Array, total: Array) -> Array:
    return np.asarray((regrets + 1e-12) / (total + 1e-12 * len(regrets)))
