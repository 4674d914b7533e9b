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
_TRACE = 0.03  # a move made less often than this is dropped
_STEP = 100  # how fast a price rises
_FORESIGHT = 3  # how many steps ahead it is charged
_TINY = 1e-12  # added to each regret, so that a hand with none mixes evenly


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
        self._settled = settled[:, None]
        self._made = made
        self._owed = worst - ALIKE
        self._of_moves = np.zeros((len(made), *made.shape))  # [settled move, other move, hand]
        self._of_playing_badly = 0.0

    def charge(self, theirs: Array, losses: Array) -> tuple[Array, Array]:
        """What to add to the owner's [move, hand] reach, and to the bound on the other's hands."""
        # 1. Price each settled move that does worse than another.
        behind = _STEP * self._settled * (losses[:, None] - losses - ALIKE)
        self._of_moves = (self._of_moves + behind).clip(0)
        due = (self._of_moves + _FORESIGHT * behind).clip(0) / losses.shape[1]

        # 2. Price what the other player could win and does not.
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
        own_calls = calls if last < duel.bids else []
        self.moves = list(dict.fromkeys([*own_calls, *raises, *also]))

        # An ending is a move and a reply to it. A call has just one, with no reply.
        endings = []
        for place, move in enumerate(self.moves):
            if move >= duel.bids:
                endings.append((place, last, move, False))
                continue
            for reply in (*calls, *np.flatnonzero(lowest[move])):
                endings.append((place, move, reply, True))
        self._move, before, made, is_reply = np.array(endings).T
        self._first = np.flatnonzero(np.diff(self._move, prepend=-1))  # of each move's endings

        face, least, most = duel.showdowns(before, made).T
        own = duel.counts[owner]
        theirs = duel.counts[1 - owner]
        total = np.add.outer(np.arange(own.max() + 1), np.arange(theirs.max() + 1))
        mover_wins = (least[:, None, None] <= total) & (total <= most[:, None, None])
        # [ending, own count, their count]
        self._loses = (mover_wins == is_reply[:, None, None]).astype(float)
        self._own_has = _has(own, face)
        self._their_has = _has(theirs, face)
        self._chances = duel.chances(1 - owner)

    def their_best(self, reach: Array, mixes: Array) -> Array:
        """What each of the other's hands can make of [move, hand] mixes."""
        return np.asarray(np.maximum.reduceat(self._theirs(reach * mixes), self._first).sum(axis=0))

    def solve(
        self, reach: Array, belief: Array, bound: Array | None = None, prices: Prices | None = None
    ) -> Solved:
        """The owner's mixes against a belief. With a bound, they also hold each hand to that."""
        total = reach.sum()
        regrets, summed, charged = np.zeros((3, len(self.moves), len(reach)))
        their_regrets, their_sum = np.zeros((2, len(self._move), len(belief)))
        opting = np.zeros((2, len(belief)))  # the regrets for coming in, and for staying out
        owed = np.zeros(len(belief))
        mixes = _matched(regrets)
        replies = self._replies(their_regrets)
        iterations = 2 * _ITERATIONS if prices else _ITERATIONS
        for iteration in range(1, iterations + 1):
            # 1. The other player learns how to reply.
            values = self._theirs(reach / total * mixes + charged)
            played = np.add.reduceat(values * replies, self._first)
            their_regrets = (their_regrets + values - played[self._move]).clip(0)
            replies = self._replies(their_regrets)

            # 2. Each of their hands learns whether to opt in.
            weights = belief
            if bound is not None:
                choices = np.stack([played.sum(axis=0), bound / total + owed])
                opting = (opting + choices - (choices * _matched(opting)).sum(axis=0)).clip(0)
                weights = belief + _OPTING_IN * self._chances * _matched(opting)[0]

            # 3. The owner learns how to move.
            losses = self._own(weights * replies)
            regrets = (regrets + (losses * mixes).sum(axis=0) - losses).clip(0)
            mixes = _matched(regrets)

            # 4. The prices follow.
            if prices:
                charged, owed = prices.charge(weights / weights.sum(), losses / weights.sum())

            # 5. Both players' play goes into the averages, where later iterations weigh more.
            summed += iteration**2 * mixes
            their_sum += iteration**2 * weights * replies

        summed[summed < _TRACE * summed.sum(axis=0)] = 0
        theirs = their_sum[self._move == 0].sum(axis=0)
        losses = self._own(their_sum / theirs.sum())
        return Solved(summed / summed.sum(axis=0), theirs / theirs.sum(), losses)

    def _replies(self, regrets: Array) -> Array:
        """[ending, their hand]: regret matching, among the replies to each move."""
        weights = regrets + _TINY
        return np.asarray(weights / np.add.reduceat(weights, self._first)[self._move])

    def _theirs(self, moving: Array) -> Array:
        """[ending, their hand]: what the owner loses, from their reach after each move."""
        by_count = self._own_has @ moving[self._move, :, None]
        return np.asarray((by_count.transpose(0, 2, 1) @ self._loses @ self._their_has)[:, 0])

    def _own(self, replying: Array) -> Array:
        """[move, own hand]: what the owner loses, from the other's reach after each reply."""
        by_count = self._loses @ (self._their_has @ replying[:, :, None])
        return np.add.reduceat((by_count.transpose(0, 2, 1) @ self._own_has)[:, 0], self._first)


def _has(counts: Array, faces: Array) -> Array:
    """[ending, count, hand]: 1 where the hand has that count of the ending's face."""
    every = np.arange(counts.max() + 1)[:, None]
    return np.asarray(counts[faces, None] == every, float)


def _matched(regrets: Array) -> Array:
    """Regret matching: each choice in proportion to its regret."""
    return np.asarray((regrets + _TINY) / (regrets.sum(axis=0) + _TINY * len(regrets)))
