"""CFR+ (Tammelin 2014) in a restricted game that changes under it.

Each iteration works out every move's counterfactual value, adds to its regret, which never goes
below 0, and plays in proportion to the regrets. The average strategy tends to an equilibrium.

Between epochs the game is expanded, much as by a double oracle: raises that the average strategy
hardly makes are pruned, and those that would gain most against the other's average are added.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding.game import OPENER, Duel, RestrictedGame
from dicecalc.solve.bidding.strategy import Strategy

# An epoch is the iterations between two looks at the tree. Looking costs a small tree as much as
# learning does, so its epochs lengthen, up to this much work in slots times hands.
_SHORTEST_EPOCH = 20
_LONGER = 2  # iterations more, with each epoch
_WORK = 2_000_000
_RECENCY = 6  # the average weighs epoch n by n to this power
_GROWTH = 0.05  # new raises each time, as a share of the tree
_FEWEST_NEW = 40
_WAYS_OUT = 4  # so many ways out of the tree are looked at, for each new raise that is wanted
_LEAST_GAIN = 1e-9  # for which a move is added
_RARE = 0.003  # a raise made less often than this is pruned
# Expansions for which a new raise stays in, and a pruned one out. Both double each time it is
# pruned again, so that the tree settles, and a raise that needs a deep follow-up gets time for it.
_TRIAL = 3
_BAR = 12
# The owner is taken to try every raise this often. Otherwise a raise that is poor only for want
# of a follow-up would never be given one.
_EXPLORATION = 0.02
# Cells are slots times hands. This keeps two trees well under 2 GB, and fit to be saved.
_MOST_CELLS = 14_000_000
_MOST_NODES = 200_000
_FULL_WEIGHT = 2**16 - 1  # of a move that is always made


class Reached(NamedTuple):
    source: Array  # for each node, its row in `reach`, or -1 if the player never comes
    reach: Array  # [row, the player's hand]
    value: Array  # [node, the other's hand]


class CfrPlus(ABC):
    """The current strategy and both sums have a row for each slot, and a column for each hand.

    The walks over the tree are a subclass's: compiled for large games, in numpy for small ones.
    """

    def __init__(self, tree: RestrictedGame, width: int) -> None:
        self.epochs = 0
        self.width = width
        self._stand_on(tree)
        self.regret_sum = self._rows(len(tree.node))
        self.strategy_sum = self._rows(len(tree.node))
        self.current = self._shares(self.strategy_sum, self.strategy_sum)

    def run_epoch(self, iterations: int | None = None) -> None:
        self.epochs += 1
        self.strategy_sum *= (1 - 1 / self.epochs) ** _RECENCY
        longer = min(_SHORTEST_EPOCH + _LONGER * self.epochs, _WORK // self.current.size)
        self._iterate(iterations or max(_SHORTEST_EPOCH, longer))

    def average_strategy(self) -> Array:
        return self._shares(self.strategy_sum, self.current)

    def strategy(self) -> Strategy:
        tree = self.tree
        shares = self.average_strategy()[tree.owned[tree.node], : len(tree.duel.ways[tree.owner])]
        return Strategy(tree, np.rint(shares * _FULL_WEIGHT).astype(np.uint16))

    def move_to(self, tree: RestrictedGame, was: Array) -> None:
        """Carries what has been learnt over. At a new node, play starts by calling bluff."""
        old = self.tree
        # A key stands for one of the old tree's nodes and a move there.
        keys = old.node * tree.duel.moves + old.move
        wanted = was[tree.node] * tree.duel.moves + tree.move
        slot = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)

        def carried(rows: Array) -> Array:
            rows = rows[slot]
            rows[keys[slot] != wanted] = 0
            return np.asarray(rows)

        self.regret_sum = carried(self.regret_sum)
        self.strategy_sum = carried(self.strategy_sum)
        self.current = carried(self.current)
        self.current[(was[tree.node] >= len(old)) & (tree.move == tree.duel.bluff)] = 1
        self._stand_on(tree)
        self.current = self._shares(self.current, self.current)

    @abstractmethod
    def reach(self, player: int, current: Array, *, values: bool = False) -> Reached:
        """Where a player's hands come under a strategy, and perhaps what the other's win there."""

    @abstractmethod
    def winnings(self, reach: Array, rows: Array, showdowns: Array) -> Array:
        """[showdown, hand]: what the owner wins, against those rows of the other's reach."""

    @abstractmethod
    def _iterate(self, times: int) -> None:
        """The free player learns, and then the owner, so many times."""

    @abstractmethod
    def _shares(self, strategy_sum: Array, fallback: Array) -> Array:
        """Each move's share of the sum at its node; where that is 0, of the fallback."""

    def _stand_on(self, tree: RestrictedGame) -> None:
        self.tree = tree

    def _rows(self, rows: int) -> Array:
        """So many rows of zeros."""
        return np.zeros((rows, self.width), np.float32)


def smallest_game(duel: Duel, owner: int, floor: int) -> RestrictedGame:
    """The least that makes a whole strategy: a raise wherever the owner may not call."""
    parent = [-1]
    bid = [duel.bids]
    if floor and owner != OPENER:
        parent.append(0)
        bid.append(floor - 1)
    if floor or owner == OPENER:
        must_raise = len(bid) - 1
        legal = duel.follows[bid[must_raise]] & (np.arange(duel.bids) >= floor)
        for lowest in np.flatnonzero(duel.lowest_of_each_face(legal[None])).tolist():
            parent.append(must_raise)
            bid.append(lowest)
    merged = 0 if owner == OPENER else floor
    return RestrictedGame(duel, owner, merged, np.array(parent), np.array(bid))


class _Turns(NamedTuple):
    """Points at which the owner is to move, with a row for each."""

    node: Array  # or, outside the tree, the node that the other player left it from
    last: Array  # the bid to answer
    untried: Array  # [turn, bid]
    own: Array  # the reach of each of the owner's hands
    theirs: Array
    values: Array  # what each of the owner's hands wins as things are
    outside: Array  # which of the rows lie outside the tree


class Expander:
    """Changes a learner's tree between epochs. Time is counted in expansions."""

    def __init__(self, cfr: CfrPlus) -> None:
        self.cfr = cfr
        self._now = 0
        nodes = len(cfr.tree)
        self._tried_by = np.full(nodes, _TRIAL)  # when each node's trial ends
        # [node, bid]: until when a pruned raise stays out, and how long its last bar was.
        self._bars = np.zeros((nodes, cfr.tree.duel.bids), [("until", "i4"), ("turns", "i4")])

    def expand(self, floor: int) -> None:
        """No raise is added among the `floor` lowest bids."""
        self._now += 1
        old = self.cfr.tree

        # 1. Prune the raises that are hardly made, and bar them for a while.
        keep = self._worth_keeping()
        pruned = old.parent[~keep], old.bid[~keep]
        turns = np.maximum(2 * self._bars["turns"][pruned], _BAR)
        self._bars["turns"][pruned] = turns
        self._bars["until"][pruned] = self._now + turns

        # 2. Add the raises that would gain most, and carry over what has been learnt.
        tree, was = old.changed(keep, *self._worth_adding(keep, floor))
        self.cfr.move_to(tree, was)
        self._tried_by = self._tried_by[was % len(old)]
        self._bars = self._bars[was % len(old)]

        # 3. Put the new nodes on trial.
        young = was >= len(old)
        self._bars[young] = 0
        barred = self._bars["turns"][tree.parent[young], tree.bid[young]]
        self._tried_by[young] = self._now + _TRIAL * np.maximum(barred // _BAR, 1)

    def _worth_keeping(self) -> Array:
        tree = self.cfr.tree
        use = self.cfr.strategy_sum.sum(axis=1)
        rare = use < _RARE * np.add.reduceat(use, tree.first_slot[:-1])[tree.node]
        tried = self._tried_by <= self._now
        keep = np.ones(len(tree), bool)
        keep[tree.child[tree.owned[tree.node] & (tree.child >= 0) & rare]] = False
        keep |= ~tried
        # Where the owner does nothing but call bluff, there is no need for a node.
        busy = np.zeros(len(tree), bool)
        busy[tree.parent[1:][keep[1:]]] = True
        busy[tree.node[(tree.move == tree.duel.exact) & ~rare]] = True
        keep[tree.owned & tree.may_call & ~busy & tried] = False
        return keep

    def _worth_adding(self, keep: Array, floor: int) -> tuple[Array, Array]:
        """The parents and bids of new nodes."""
        cfr = self.cfr
        tree = cfr.tree
        has_room = len(tree.node) * cfr.width < _MOST_CELLS and len(tree) < _MOST_NODES
        wanted = max(_FEWEST_NEW, int(_GROWTH * len(tree))) if has_room else 0
        turns = self._turns(keep, _WAYS_OUT * wanted)
        turns.untried[:, :floor] = False
        turn, move = _most_promising(cfr, turns, wanted)

        # A turn outside the tree needs a node of its own before it can have a raise.
        entered = np.intersect1d(turn, turns.outside)
        parents = turns.node.copy()
        parents[entered] = len(tree) + np.arange(len(entered))
        raises = move < tree.duel.bids
        return (
            np.append(turns.node[entered], parents[turn[raises]]),
            np.append(turns.last[entered], move[raises]),
        )

    def _turns(self, keep: Array, most_outside: int) -> _Turns:
        """The owner's nodes `inside` the tree, and the busiest ways `out` of it."""
        cfr = self.cfr
        tree = cfr.tree
        duel = tree.duel

        # 1. Find where each player's hands come, under the average strategy.
        average = cfr.average_strategy()
        free = cfr.reach(1 - tree.owner, average, values=True)
        exploring = average + np.float32(_EXPLORATION) * (tree.child >= 0)[:, None]
        own = cfr.reach(tree.owner, exploring)
        reached = keep & (free.source >= 0) & (own.source >= 0)
        allowed = self._bars["until"] <= self._now

        # 2. Pick the turns.
        inside = np.flatnonzero(tree.owned & reached)
        out = np.flatnonzero((tree.child < 0) & (tree.move < duel.bids) & reached[tree.node])
        out = out[allowed[tree.node[out], tree.move[out]]]
        traffic = np.einsum("ij,ij->i", average[out], free.reach[free.source[tree.node[out]]])
        traffic *= own.reach.sum(axis=1)[own.source[tree.node[out]]]
        out = out[np.argsort(-traffic)[:most_outside]]

        # 3. Value them as things are. Outside the tree the owner calls bluff.
        nodes = np.append(inside, tree.node[out])
        last = np.append(tree.bid[inside], tree.move[out])
        theirs = free.reach[free.source[nodes]]
        values = free.value[nodes]
        outside = np.arange(len(inside), len(nodes))
        theirs[outside] *= average[out]
        calls = duel.showdowns(last[outside], np.full(len(out), duel.bluff))
        values[outside] = cfr.winnings(theirs, outside, calls)
        untried = np.vstack([(tree.unexplored() & allowed)[inside], duel.follows[last[outside]]])
        return _Turns(nodes, last, untried, own.reach[own.source[nodes]], theirs, values, outside)


def _most_promising(cfr: CfrPlus, turns: _Turns, wanted: int) -> tuple[Array, Array]:
    """Turns, and a new move at each. A raise is scored as if it were called at once, which is about
    the most that it is worth, and made only with the hands that like it."""
    duel = cfr.tree.duel
    turn, move = np.nonzero(duel.lowest_of_each_face(turns.untried))
    if duel.exact_call:
        turn = np.append(turn, turns.outside)
        move = np.append(move, np.full(len(turns.outside), duel.exact))
    won = cfr.winnings(turns.theirs, turn, duel.showdowns(turns.last[turn], move))
    gain = np.einsum("ij,ij->i", turns.own[turn], (won - turns.values[turn]).clip(0))
    gaining = int((gain > _LEAST_GAIN).sum())
    best = np.argsort(-gain)[: min(wanted, gaining)]
    return turn[best], move[best]
