"""Plays a solved round from any legal history, on the strategies' trees or off them.

Each turn is solved again as a `Subgame`. The new reply is taken if it keeps the strategy's
guarantee and does better against ordinary play. The chances to lose are against an opponent to
whom the mix is a best reply: the other strategy, or else one that the subgame finds.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.strategy import OFF_TREE, Follower, Strategy
from dicecalc.solve.bidding.subgame import ALIKE, Prices, Solved, Subgame

History = tuple[int, ...]
RARELY = 0.003  # a move made less often than this is only a trace
# What the first new reply may add to any hand's chance of beating the strategy. Each later one gets
# half of the last, so that all together cost the guarantee at most twice this.
SLACK = 0.002
_MORE_CALLS = (0.9, 0.7, 0.4)  # where the strategy only calls, it may be safe to raise this often
_NEGLIGIBLE = 1e-4
_SELDOM = 0.01  # the strategies are too rough to go by, after bids that come up less often
_BLIND = 0.05  # how often an ordinary player is taken to bid without regard to their dice


class _Spot(NamedTuple):
    """One of the owner's turns."""

    node: int  # OFF_TREE once the strategy's own replies have been left
    reach: Array
    mixes: Array  # [hand, move]
    slack: float  # for the next new reply


class CarryOn:
    """`suggested` gives each player's likely hands after some bids, in ordinary play."""

    def __init__(
        self, strategies: Sequence[Strategy], suggested: Callable[[History], Sequence[Array]]
    ) -> None:
        self.strategies, self.duel, self._suggested = strategies, strategies[0].tree.duel, suggested
        self._followers = [Follower(each) for each in strategies]
        self._chances = [ways / ways.sum() for ways in self.duel.ways]
        self._spot = lru_cache(4096)(self._find_spot)
        self._afresh = lru_cache(4096)(self._solve_afresh)
        self._answered = lru_cache(4096)(self._find_answered)
        self._values = lru_cache(2)(lambda owner: best_response.best_values(strategies[owner]))

    def mix(self, history: History, hand: int) -> Array:
        """How often the player to move makes each move, with one hand."""
        strayed, bluff = self.strayed(history, hand) is not None, self.duel.bluff
        mix = (self._afresh(history) if strayed else self._spot(history)).mixes[hand].copy()
        if history:  # neither change can help the other player
            false = self._mover_wins(history[-1], bluff, len(history) % 2, hand)
            if false.all():
                mix = np.eye(len(mix))[bluff]
            elif not false.any() and mix[bluff] and self.duel.follows[history[-1]].any():
                best = mix[:bluff].argmax()
                if not mix[best]:
                    raises = Subgame(self.duel, len(history) % 2, history[-1]).moves
                    raises = [move for move in raises if move < bluff]
                    best = raises[np.round(self.losing_chances(history, hand, raises), 6).argmin()]
                mix[best], mix[bluff] = mix[best] + mix[bluff], 0
        return np.asarray(mix / mix.sum())

    def strayed(self, history: History, hand: int) -> int | None:
        """The place of the mover's first bid that the strategy does not make with this hand."""
        for place in range(len(history) % 2, len(history), 2):
            if self._spot(history[:place]).mixes[hand, history[place]] < RARELY:
                return place
        return None

    def belief(self, history: History) -> Array:
        """The likely hands of the opponent that the chances to lose are against."""
        if (belief := self._in_equilibrium(history)) is not None:
            return belief
        if self._spot(history).reach.any():
            return self._answered(history).theirs
        return self._ordinary(history)

    def losing_chances(self, history: History, hand: int, moves: Sequence[int]) -> list[float]:
        """Against the opponent to whom this hand's mix is a best reply."""
        strayed = self.strayed(history, hand) is not None
        if strayed or (belief := self._in_equilibrium(history)) is None:
            solved = self._afresh if strayed else self._answered
            losses = solved(history).losses[hand]
            if jumps := tuple(move for move in moves if np.isinf(losses[move])):
                losses = solved(history, jumps).losses[hand]
            return [float(losses[move]) for move in moves]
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

    def _in_equilibrium(self, history: History) -> Array | None:
        """The other's likely hands, if both strategies bid like this and still hold."""
        other, spot = 1 - len(history) % 2, self._spot(history)
        _, own = self._followers[other].along(history)
        reach = self._chances[other] * own.prod(axis=0)
        if spot.node == OFF_TREE or reach.sum() * spot.reach.sum() < _SELDOM:
            return None
        return np.asarray(reach / reach.sum())

    def _ordinary(self, history: History) -> Array:
        other = 1 - len(history) % 2
        likely = self._suggested(history)[other]
        return np.asarray((1 - _BLIND) * likely + _BLIND * self._chances[other])

    def _last(self, history: History) -> int:
        return history[-1] if history else self.duel.bids

    def _mover_wins(self, last: int, move: int, owner: int, hand: int | slice) -> Array:
        """For each hand that the owner's may be up against, if the cups come up on this move."""
        face, least, most = self.duel.showdowns(np.array([last]), np.array([move]))[0]
        total = np.add.outer(self.duel.counts[owner][face, hand], self.duel.counts[1 - owner][face])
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
        if not history or not reach.any():
            return usual
        return self._resolved(history, parent, usual) or usual

    def _resolved(self, history: History, parent: int, usual: _Spot) -> _Spot | None:
        """A reply that does better against ordinary play, if there is a safe one."""
        owner, (node, reach, stored, slack) = len(history) % 2, usual
        game, belief = Subgame(self.duel, owner, history[-1]), self._ordinary(history)
        if parent == OFF_TREE:  # the strategy was to call whatever came
            before = Subgame(self.duel, owner, self._last(history[:-2]), history[-2:-1])
            bound = before.their_best(reach, np.equal(before.moves, history[-2])[:, None])
        else:
            bound = self._held_to(owner, parent, reach)
        found = game.solve(reach, belief, bound).mixes
        futile = self._futile(history, game)
        # In order of preference: no futile move; the stored reply less one of them; any.
        tried = [found * ~futile]
        for move in np.eye(len(game.moves), dtype=bool)[:, :, None]:
            if (stored.T[game.moves] * futile * move).any():
                tried.append(stored.T[game.moves] * ~(futile & move))
        tried.append(found.copy())
        if node == OFF_TREE:
            tried += [share * found for share in _MORE_CALLS]
        to_beat = np.inf if node == OFF_TREE else belief @ self._held_to(owner, node, reach) + 1e-9
        safe = []
        for mixes in tried:
            mixes[0] += (1 - mixes.sum(axis=0)).round(12)  # the rest of the time, call
            values = game.their_best(reach, mixes)
            if (values <= bound + slack * reach.sum()).all() and belief @ values < to_beat:
                safe.append((belief @ values / reach.sum(), mixes))
        for loses, mixes in safe:
            if loses < min(each for each, _ in safe) + ALIKE:
                return _Spot(OFF_TREE, reach, self._spread(game, mixes, 0), slack / 2)
        return None

    def _futile(self, history: History, game: Subgame) -> Array:
        """[move, hand]: whether the move cannot win a showdown, where a bluff call can."""
        owner = len(history) % 2
        wins = [self._mover_wins(history[-1], move, owner, slice(None)) for move in game.moves]
        can_win = np.any(wins, axis=2)
        return np.asarray(can_win[0] & ~can_win)

    def _held_to(self, owner: int, node: int, reach: Array) -> Array:
        """The strategy's values there, as chances to lose."""
        return np.asarray((self._values(owner)[node] + reach.sum()) / 2)

    def _find_answered(self, history: History, also: tuple[int, ...] = ()) -> Solved:
        """By [hand, move]: the opponent to whom the owner's mixes are a best reply."""
        owner, (node, reach, mixes, _) = len(history) % 2, self._spot(history)
        usual = np.array([self.strayed(history, hand) is None for hand in range(len(reach))])
        false = self._mover_wins(history[-1], self.duel.bluff, owner, slice(None))
        settled = (mixes > RARELY) & (usual & ~false.all(axis=1))[:, None]  # as `mix` has them
        settled[:, self.duel.bluff] &= false.any(axis=1)
        game = Subgame(self.duel, owner, history[-1], [*np.flatnonzero(mixes.any(axis=0)), *also])
        made, total = mixes.T[game.moves], reach.sum()
        bound = game.their_best(reach, made)
        worst = bound if node == OFF_TREE else self._held_to(owner, node, reach)
        prices = Prices(settled.T[game.moves], reach / total * made, worst / total)
        _, theirs, losses = game.solve(reach, self._ordinary(history), bound, prices)
        return Solved(mixes, theirs, self._spread(game, losses, np.inf))

    def _solve_afresh(self, history: History, also: tuple[int, ...] = ()) -> Solved:
        """By [hand, move]: for a player with no guarantee left to keep."""
        owner = len(history) % 2
        game = Subgame(self.duel, owner, self._last(history), also)
        mixes, theirs, losses = game.solve(self._suggested(history)[owner], self.belief(history))
        sensible = np.where(self._futile(history, game), np.inf, losses)
        best = sensible <= sensible.min(axis=0) + ALIKE
        mixes = best * np.where((best * mixes).any(axis=0), mixes, 1)
        return Solved(self._spread(game, mixes, 0), theirs, self._spread(game, losses, np.inf))

    def _spread(self, game: Subgame, rows: Array, elsewhere: float) -> Array:
        spread = np.full((rows.shape[1], self.duel.bids + 2), elsewhere, float)
        spread[:, game.moves] = rows.T
        return spread
