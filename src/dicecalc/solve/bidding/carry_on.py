"""Plays a solved round from any legal history, on the strategies' trees or off them.

Where a strategy has no reply worth the name, one is found by safe subgame solving, one raise deep.
The subgame is the owner's move, the other's reply, and then a bluff call. CFR+ finds the mix that
loses least against what the bids suggest. As in Burch, Johanson and Bowling (2014), each of the
other's hands may also opt in against what the strategy had held it to, which keeps its guarantee.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.game import Duel
from dicecalc.solve.bidding.strategy import OFF_TREE, Follower, Strategy

History = tuple[int, ...]
RARELY = 0.003  # a move made less often than this is only a trace
# What the first new reply may add to any hand's chance of beating the strategy. Each later one gets
# half of the last, so that all together cost the guarantee at most twice this.
SLACK = 0.002
_NEGLIGIBLE = 1e-4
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

    def solve(self, reach: Array, belief: Array, bound: Array | None = None) -> tuple[Array, Array]:
        """[move, hand]: how often to make each, and its chance to lose against the belief."""
        total, opting = reach.sum(), np.zeros((2, len(belief)))
        regrets, summed = np.zeros((2, len(self.moves), len(reach)))
        their_regrets, their_sum = np.zeros((2, len(self._move), len(belief)))
        mixes, replies = _matched(regrets), self._replies(their_regrets)
        for iteration in range(1, _ITERATIONS + 1):
            values = self._theirs(reach / total * mixes)
            played = np.add.reduceat(values * replies, self._first)
            their_regrets = (their_regrets + values - played[self._move]).clip(0)
            replies, weights = self._replies(their_regrets), belief
            if bound is not None:
                choices = np.stack([played.sum(axis=0), bound / total])
                opting = (opting + choices - (choices * _matched(opting)).sum(axis=0)).clip(0)
                weights = belief + _OPTING_IN * self._chances * _matched(opting)[0]
            losses = self._own(weights * replies)
            regrets = (regrets + (losses * mixes).sum(axis=0) - losses).clip(0)
            mixes = _matched(regrets)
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


def _matched(regrets: Array) -> Array:
    """Regret matching: each choice in proportion to its regret."""
    return np.asarray((regrets + 1e-12) / (regrets.sum(axis=0) + 1e-12 * len(regrets)))


class _Spot(NamedTuple):
    """One of the owner's turns."""

    node: int  # OFF_TREE once the strategy's own replies have been left
    reach: Array
    mixes: Array  # [hand, move]
    slack: float  # for the next new reply


class CarryOn:
    """`suggested` gives each player's likely hands after some bids, for off the equilibrium."""

    def __init__(
        self, strategies: Sequence[Strategy], suggested: Callable[[History], Sequence[Array]]
    ) -> None:
        self.strategies, self.duel, self._suggested = strategies, strategies[0].tree.duel, suggested
        self._followers = [Follower(each) for each in strategies]
        self._chances = [ways / ways.sum() for ways in self.duel.ways]
        self._spot = lru_cache(4096)(self._find_spot)
        self._afresh = lru_cache(4096)(self._solve_afresh)
        self._values = lru_cache(2)(lambda owner: best_response.best_values(strategies[owner]))

    def mix(self, history: History, hand: int) -> Array:
        """How often the player to move makes each move, with one hand."""
        duel, owner = self.duel, len(history) % 2
        strayed = self.strayed(history, hand) is not None
        mixes = self._afresh(history)[0] if strayed else self._spot(history).mixes
        mix = mixes[hand].astype(float)
        if history:  # neither change can help the other player
            false = self._mover_wins(history[-1], duel.bluff, owner, hand)
            if false.all():
                mix = np.eye(len(mix))[duel.bluff]
            elif not false.any() and mix[duel.bluff] and duel.follows[history[-1]].any():
                best = mix[: duel.bids].argmax()
                if not mix[best]:
                    best = self._afresh(history)[1][hand, : duel.bids].argmin()
                mix[best], mix[duel.bluff] = mix[best] + mix[duel.bluff], 0
        return np.asarray(mix / mix.sum())

    def strayed(self, history: History, hand: int) -> int | None:
        """The place of the mover's first bid that the strategy does not make with this hand."""
        for place in range(len(history) % 2, len(history), 2):
            if self._spot(history[:place]).mixes[hand, history[place]] < RARELY:
                return place
        return None

    def belief(self, history: History) -> Array | None:
        """The other's likely hands, if their own strategy bids like this."""
        other = 1 - len(history) % 2
        _, own = self._followers[other].along(history)
        reaches = np.cumprod(np.vstack([self._chances[other], own]), axis=0)
        totals = reaches.sum(axis=1)
        return reaches[-1] / totals[-1] if (totals[1:] > RARELY * totals[:-1]).all() else None

    def losing_chances(self, history: History, hand: int, moves: Sequence[int]) -> list[float]:
        """Against the other's strategy; or where they have left it, against their best reply."""
        if (belief := self.belief(history)) is None or self.strayed(history, hand) is not None:
            return [*map(float, self._solve_afresh(history, tuple(moves))[1][hand, moves])]
        owner = len(history) % 2

        def after(nodes: Sequence[int], last: int, mover: int, move: int, theirs: Array) -> float:
            if move >= self.duel.bids or theirs.sum() < _NEGLIGIBLE:
                wins = self._mover_wins(last, move, owner, hand)
                return float(theirs @ (~wins if mover == owner else wins))
            nodes = [int(each.after(nodes[n], move)) for n, each in enumerate(self._followers)]
            mixes = self._followers[1 - mover].mixes(nodes[1 - mover])
            weighted = theirs[:, None] * (mixes if mover == owner else mixes[hand])
            replies = np.flatnonzero(weighted.any(axis=0)).tolist()
            return sum(after(nodes, move, 1 - mover, m, weighted[:, m]) for m in replies)

        nodes = [each.along(history)[0] for each in self._followers]
        return [after(nodes, self._last(history), owner, move, belief) for move in moves]

    def _last(self, history: History) -> int:
        return history[-1] if history else self.duel.bids

    def _mover_wins(self, last: int, move: int, owner: int, hand: int) -> Array:
        """For each hand that the owner's may be up against, if the cups come up on this move."""
        face, least, most = self.duel.showdowns(np.array([last]), np.array([move]))[0]
        total = self.duel.counts[owner][face, hand] + self.duel.counts[1 - owner][face]
        return np.asarray((least <= total) & (total <= most))

    def _find_spot(self, history: History) -> _Spot:
        owner, follower = len(history) % 2, self._followers[len(history) % 2]
        node, reach, slack = 0, self._chances[owner], SLACK
        if len(history) > 1:
            before = self._spot(history[:-2])
            node = int(follower.after(before.node, history[-2]))
            reach, slack = before.reach * before.mixes[:, history[-2]], before.slack
        parent = node
        if history:
            node = int(follower.after(node, history[-1]))
        usual = _Spot(node, reach, follower.mixes(node), slack)
        if not reach.any() or (node != OFF_TREE and self.belief(history) is not None):
            return usual
        return self._resolved(history, parent, usual) or usual

    def _resolved(self, history: History, parent: int, usual: _Spot) -> _Spot | None:
        """A better reply to a bid that the equilibrium avoids, if there is a safe one."""
        owner, (node, reach, _, slack) = len(history) % 2, usual
        game, belief = Subgame(self.duel, owner, history[-1]), self._suggested(history)[1 - owner]

        def held_to(node: int) -> Array:
            """The strategy's values there, as chances to lose."""
            return np.asarray((self._values(owner)[node] + reach.sum()) / 2)

        if parent == OFF_TREE:  # the strategy was to call whatever came
            before = Subgame(self.duel, owner, self._last(history[:-2]), history[-2:-1])
            bound = before.their_best(reach, np.equal(before.moves, history[-2])[:, None])
        else:
            bound = held_to(parent)
        found, calling = game.solve(reach, belief, bound)[0], np.eye(len(game.moves))[:, :1]
        for share in (1, 0.9, 0.7, 0.4):
            mixes = share * found + (1 - share) * calling
            if ((values := game.their_best(reach, mixes)) <= bound + slack * reach.sum()).all():
                if node != OFF_TREE and belief @ values > belief @ held_to(node):
                    return None
                return _Spot(OFF_TREE, reach, self._spread(game, mixes, 0), slack / 2)
        return None

    def _solve_afresh(self, history: History, also: tuple[int, ...] = ()) -> tuple[Array, Array]:
        """[hand, move]: mixes and chances to lose, for a player with no guarantee left to keep."""
        owner, likely, belief = len(history) % 2, self._suggested(history), self.belief(history)
        game = Subgame(self.duel, owner, self._last(history), also)
        mixes, losses = game.solve(likely[owner], likely[1 - owner] if belief is None else belief)
        return self._spread(game, mixes, 0), self._spread(game, losses, np.inf)

    def _spread(self, game: Subgame, rows: Array, elsewhere: float) -> Array:
        spread = np.full((rows.shape[1], self.duel.bids + 2), elsewhere, float)
        spread[:, game.moves] = rows.T
        return spread
