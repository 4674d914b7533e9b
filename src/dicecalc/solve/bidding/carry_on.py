"""Plays a solved round from any legal history, on the strategies' trees or off them.

Each turn is solved again as a `Subgame`. The new reply is taken if it keeps the strategy's
guarantee and does better against ordinary play. The chances to lose are against an opponent to
whom the mix is a best reply: the other strategy, or else one that the subgame finds.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.game import OPENER, RESPONDER
from dicecalc.solve.bidding.strategy import OFF_TREE, Follower, Strategy
from dicecalc.solve.bidding.subgame import ALIKE, Prices, Solved, Subgame

History = tuple[int, ...]
RARELY = 0.003  # a move made less often than this is only a trace
# What the first new reply may add to any hand's chance of beating the strategy. Each later one gets
# half of the last, so that all together cost the guarantee at most twice this.
SLACK = 0.002
_MORE_CALLS = (0.9, 0.7, 0.4)  # where the strategy only calls, it may be safe to raise this often
_NEGLIGIBLE = 1e-4  # a line of bidding that is less likely is taken to end in a bluff call
_ROUNDING = 1e-9  # a new reply this close to the strategy's own is no worse
_REMEMBERED = 4096  # histories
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
        self.strategies = strategies
        self.duel = strategies[OPENER].tree.duel
        self._suggested = suggested
        self._followers = [Follower(each) for each in strategies]
        self._chances = [self.duel.chances(player) for player in (OPENER, RESPONDER)]
        self._spot = lru_cache(_REMEMBERED)(self._find_spot)
        self._afresh = lru_cache(_REMEMBERED)(self._solve_afresh)
        self._answered = lru_cache(_REMEMBERED)(self._find_answered)
        self._values = cache(lambda owner: best_response.best_values(strategies[owner]))

    def mix(self, history: History, hand: int) -> Array:
        """How often the player to move makes each move, with one hand."""
        strayed = self.strayed(history, hand) is not None
        found = self._afresh(history) if strayed else self._spot(history)
        mix = found.mixes[hand].copy()
        if history:
            self._heed_certainty(history, hand, mix)
        return np.asarray(mix / mix.sum())

    def _heed_certainty(self, history: History, hand: int, mix: Array) -> None:
        """Makes the mix call a bid that must be false, and raise one that must be true.

        Neither change can help the other player.
        """
        bluff = self.duel.bluff
        false = self._mover_wins(history[-1], bluff, _mover(history), hand)
        if false.all():
            mix[:] = 0
            mix[bluff] = 1
        elif not false.any() and mix[bluff] and self.duel.follows[history[-1]].any():
            best = int(mix[:bluff].argmax())
            if not mix[best]:
                best = self._safest_raise(history, hand)
            mix[best] += mix[bluff]
            mix[bluff] = 0

    def _safest_raise(self, history: History, hand: int) -> int:
        moves = Subgame(self.duel, _mover(history), history[-1]).moves
        raises = [move for move in moves if move < self.duel.bids]
        losses = np.round(self.losing_chances(history, hand, raises), 6)  # so that ties are ties
        return raises[losses.argmin()]

    def strayed(self, history: History, hand: int) -> int | None:
        """The place of the mover's first bid that the strategy does not make with this hand."""
        for place in range(_mover(history), len(history), 2):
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
        if self.strayed(history, hand) is not None:
            solved = self._afresh
        elif (belief := self._in_equilibrium(history)) is None:
            solved = self._answered
        else:
            return self._played_out(history, hand, moves, belief)
        losses = solved(history).losses[hand]
        if jumps := tuple(move for move in moves if np.isinf(losses[move])):
            losses = solved(history, jumps).losses[hand]
        return [float(losses[move]) for move in moves]

    def _played_out(
        self, history: History, hand: int, moves: Sequence[int], belief: Array
    ) -> list[float]:
        """Each move's chance to lose, if both strategies are followed from there on."""
        owner = _mover(history)

        def loses(nodes: Sequence[int], last: int, mover: int, move: int, theirs: Array) -> float:
            if move >= self.duel.bids or theirs.sum() < _NEGLIGIBLE:
                wins = self._mover_wins(last, move, owner, hand)
                return float(theirs @ (~wins if mover == owner else wins))
            nodes = [int(each.after(nodes[n], move)) for n, each in enumerate(self._followers)]
            replier = 1 - mover
            mixes = self._followers[replier].mixes(nodes[replier])
            weighted = theirs[:, None] * (mixes[hand] if replier == owner else mixes)
            replies = np.flatnonzero(weighted.any(axis=0)).tolist()
            return sum(loses(nodes, move, replier, each, weighted[:, each]) for each in replies)

        nodes = [each.along(history)[0] for each in self._followers]
        return [loses(nodes, self._last(history), owner, move, belief) for move in moves]

    def _in_equilibrium(self, history: History) -> Array | None:
        """The other's likely hands, if both strategies bid like this and still hold."""
        other = 1 - _mover(history)
        spot = self._spot(history)
        _, own = self._followers[other].along(history)
        reach = self._chances[other] * own.prod(axis=0)
        if spot.node == OFF_TREE or reach.sum() * spot.reach.sum() < _SELDOM:
            return None
        return np.asarray(reach / reach.sum())

    def _ordinary(self, history: History) -> Array:
        """The other's likely hands, if they are an ordinary player."""
        other = 1 - _mover(history)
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
        owner = _mover(history)
        follower = self._followers[owner]
        node = 0
        reach = self._chances[owner]
        slack = SLACK
        if len(history) > 1:
            before = self._spot(history[:-2])
            node = int(follower.after(before.node, history[-2]))
            reach = before.reach * before.mixes[:, history[-2]]
            slack = before.slack
        parent = node
        if history:
            node = int(follower.after(node, history[-1]))
        usual = _Spot(node, reach, follower.mixes(node), slack)
        if not history or not reach.any():
            return usual
        return self._resolved(history, parent, usual) or usual

    def _resolved(self, history: History, parent: int, usual: _Spot) -> _Spot | None:
        """A reply that does better against ordinary play, if there is a safe one."""
        owner = _mover(history)
        reach = usual.reach
        game = Subgame(self.duel, owner, history[-1])
        belief = self._ordinary(history)

        # 1. Find what the strategy holds each of the other's hands to.
        if parent == OFF_TREE:  # the strategy was to call whatever came
            before = Subgame(self.duel, owner, self._last(history[:-2]), history[-2:-1])
            bound = before.their_best(reach, np.equal(before.moves, history[-2])[:, None])
        else:
            bound = self._held_to(owner, parent, reach)

        # 2. Solve the turn again, within that bound.
        found = game.solve(reach, belief, bound).mixes

        # 3. Keep the replies that are safe, and that do better than the strategy's own.
        to_beat = np.inf
        if usual.node != OFF_TREE:
            to_beat = belief @ self._held_to(owner, usual.node, reach) + _ROUNDING
        safe = []
        for mixes in self._candidates(history, game, usual, found):
            values = game.their_best(reach, mixes)
            if (values <= bound + usual.slack * reach.sum()).all() and belief @ values < to_beat:
                safe.append((belief @ values / reach.sum(), mixes))
        if not safe:
            return None

        # 4. Take the first that is about as good as the best.
        least = min(loses for loses, _ in safe)
        chosen = next(mixes for loses, mixes in safe if loses < least + ALIKE)
        return _Spot(OFF_TREE, reach, self._spread(game, chosen, 0), usual.slack / 2)

    def _candidates(
        self, history: History, game: Subgame, usual: _Spot, found: Array
    ) -> list[Array]:
        """[move, hand] mixes, in order of preference.

        First is the new reply with no futile move, then the stored reply less one futile move, and
        then the new reply as it is.
        """
        futile = self._futile(history, game)
        stored = usual.mixes.T[game.moves]
        candidates = [found * ~futile]
        for move in np.eye(len(game.moves), dtype=bool)[:, :, None]:
            if (stored * futile * move).any():
                candidates.append(stored * ~(futile & move))
        candidates.append(found.copy())
        if usual.node == OFF_TREE:
            candidates += [share * found for share in _MORE_CALLS]
        for mixes in candidates:
            mixes[0] += (1 - mixes.sum(axis=0)).round(12)  # the rest of the time, call
        return candidates

    def _futile(self, history: History, game: Subgame) -> Array:
        """[move, hand]: whether the move cannot win a showdown, where a bluff call can."""
        owner = _mover(history)
        wins = [self._mover_wins(history[-1], move, owner, slice(None)) for move in game.moves]
        can_win = np.any(wins, axis=2)
        return np.asarray(can_win[0] & ~can_win)

    def _held_to(self, owner: int, node: int, reach: Array) -> Array:
        """The strategy's values there, as chances to lose."""
        return np.asarray((self._values(owner)[node] + reach.sum()) / 2)

    def _find_answered(self, history: History, also: tuple[int, ...] = ()) -> Solved:
        """By [hand, move]: the opponent to whom the owner's mixes are a best reply."""
        owner = _mover(history)
        spot = self._spot(history)
        reach = spot.reach
        mixes = spot.mixes

        # 1. Mark the moves that must come out as best replies: those that `mix` advises.
        usual = np.array([self.strayed(history, hand) is None for hand in range(len(reach))])
        false = self._mover_wins(history[-1], self.duel.bluff, owner, slice(None))
        settled = (mixes > RARELY) & (usual & ~false.all(axis=1))[:, None]
        settled[:, self.duel.bluff] &= false.any(axis=1)

        # 2. Find how much each of the other's hands can make of the mixes.
        game = Subgame(self.duel, owner, history[-1], [*np.flatnonzero(mixes.any(axis=0)), *also])
        made = mixes.T[game.moves]
        bound = game.their_best(reach, made)
        worst = bound if spot.node == OFF_TREE else self._held_to(owner, spot.node, reach)

        # 3. Solve the turn under prices that steer the other player to both.
        total = reach.sum()
        prices = Prices(settled.T[game.moves], reach / total * made, worst / total)
        solved = game.solve(reach, self._ordinary(history), bound, prices)
        return Solved(mixes, solved.theirs, self._spread(game, solved.losses, np.inf))

    def _solve_afresh(self, history: History, also: tuple[int, ...] = ()) -> Solved:
        """By [hand, move]: for a player with no guarantee left to keep."""
        owner = _mover(history)
        game = Subgame(self.duel, owner, self._last(history), also)
        mixes, theirs, losses = game.solve(self._suggested(history)[owner], self.belief(history))
        sensible = np.where(self._futile(history, game), np.inf, losses)
        best = sensible <= sensible.min(axis=0) + ALIKE
        mixes = best * np.where((best * mixes).any(axis=0), mixes, 1)
        return Solved(self._spread(game, mixes, 0), theirs, self._spread(game, losses, np.inf))

    def _spread(self, game: Subgame, rows: Array, elsewhere: float) -> Array:
        """From a subgame's [move, hand] to [hand, move] over all of the duel's moves."""
        spread = np.full((rows.shape[1], self.duel.moves), elsewhere, float)
        spread[:, game.moves] = rows.T
        return spread


def _mover(history: History) -> int:
    return len(history) % 2
