"""Tends a learner's tree: prunes the raises that go unused, and adds those that promise most."""

from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array
from dicecalc.solve.duel import OPENER, Duel, Tree
from dicecalc.solve.learn import Learner

_GROWTH, _FEWEST = 0.05, 40  # new raises each time, as a share of the tree and at the least
_RARE = 0.003  # a raise made less often than this is pruned
# Turns of tending for which a new raise stays in, and a pruned one out. Both double each time it is
# pruned again, so that the tree settles, and a raise that needs a deep follow-up gets time for it.
_TRIAL, _BAR = 3, 12
# The planner is taken to try every raise this often. Otherwise a raise that is poor only for want
# of a follow-up would never be given one.
_CURIOSITY = 0.02
# Cells are slots times hands. This keeps two trees well under 2 GB, and fit to be saved.
_MOST_CELLS, _MOST_NODES = 14_000_000, 200_000


def seedling(duel: Duel, planner: int, floor: int) -> Tree:
    """The least that makes a whole plan: a raise wherever the planner may not call."""
    parent, bid = [-1], [duel.bids]
    if floor and planner != OPENER:
        parent, bid = [-1, 0], [duel.bids, floor - 1]
    if floor or planner == OPENER:
        legal = duel.follows[bid[-1]] & (np.arange(duel.bids) >= floor)
        firsts = np.flatnonzero(duel.lowest_of_each_face(legal[None])).tolist()
        parent, bid = parent + [len(bid) - 1] * len(firsts), bid + firsts
    return Tree(duel, planner, floor * (planner != OPENER), np.array(parent), np.array(bid))


class _Turns(NamedTuple):
    """Points at which the planner is to move, with a row for each."""

    node: Array  # or, outside the tree, the node that the other player left it from
    last: Array  # the bid to answer
    untried: Array  # [turn, bid]
    own: Array  # the reach of each of the planner's hands
    theirs: Array
    values: Array  # what each of the planner's hands wins as things are
    outside: Array  # which of the rows lie outside the tree


class Gardener:
    def __init__(self, learner: Learner) -> None:
        self.learner, self._now, tree = learner, 0, learner.tree
        self._tried_by = np.full(len(tree), _TRIAL)
        self._bars = np.zeros((len(tree), tree.duel.bids), [("until", "i4"), ("turns", "i4")])

    def tend(self, floor: int) -> None:
        """No raise is added among the `floor` lowest bids."""
        self._now += 1
        old, keep, bars = self.learner.tree, self._worth_keeping(), self._bars
        pruned = old.parent[~keep], old.bid[~keep]
        bars["turns"][pruned] = np.maximum(2 * bars["turns"][pruned], _BAR)
        bars["until"][pruned] = self._now + bars["turns"][pruned]
        tree, was = old.changed(keep, *self._worth_adding(keep, floor))
        self.learner.move_to(tree, was)

        young = was >= len(old)
        self._tried_by, self._bars = self._tried_by[was % len(old)], bars[was % len(old)]
        self._bars[young] = 0
        barred = self._bars["turns"][tree.parent[young], tree.bid[young]]
        self._tried_by[young] = self._now + _TRIAL * np.maximum(barred // _BAR, 1)

    def _worth_keeping(self) -> Array:
        tree, use = self.learner.tree, self.learner.played.sum(axis=1)
        rare = use < _RARE * np.add.reduceat(use, tree.first_slot[:-1])[tree.node]
        tried = self._tried_by <= self._now
        keep = np.ones(len(tree), bool)
        keep[tree.child[tree.planned[tree.node] & (tree.child >= 0) & rare]] = False
        keep |= ~tried
        # Where the planner does nothing but call bluff, there is no need for a node.
        busy = np.zeros(len(tree), bool)
        busy[tree.parent[1:][keep[1:]]] = True
        busy[tree.node[(tree.move == tree.duel.exact) & ~rare]] = True
        keep[tree.planned & tree.may_call & ~busy & tried] = False
        return keep

    def _worth_adding(self, keep: Array, floor: int) -> tuple[Array, Array]:
        """The parents and bids of new nodes."""
        learner, tree, duel = self.learner, self.learner.tree, self.learner.tree.duel
        room = len(tree.node) * learner.width < _MOST_CELLS and len(tree) < _MOST_NODES
        wanted = max(_FEWEST, int(_GROWTH * len(tree))) * room
        turns = self._turns(keep, 4 * wanted)
        turns.untried[:, :floor] = False
        turn, move = _most_promising(learner, turns, wanted)

        # A turn outside the tree needs a node of its own before it can have a raise.
        entered, parents = np.intersect1d(turn, turns.outside), turns.node.copy()
        parents[entered] = len(tree) + np.arange(len(entered))
        raises = move < duel.bids
        return (
            np.append(turns.node[entered], parents[turn[raises]]),
            np.append(turns.last[entered], move[raises]),
        )

    def _turns(self, keep: Array, most_outside: int) -> _Turns:
        """The planner's nodes `inside` the tree, and the busiest ways `out` of it."""
        learner, tree, duel = self.learner, self.learner.tree, self.learner.tree.duel
        average = learner.average()
        free = learner.reach(1 - tree.planner, average, values=True)
        curious = average + np.float32(_CURIOSITY) * (tree.child >= 0)[:, None]
        own = learner.reach(tree.planner, curious)
        reached = keep & (free.source >= 0) & (own.source >= 0)
        allowed = self._bars["until"] <= self._now

        inside = np.flatnonzero(tree.planned & reached)
        out = np.flatnonzero((tree.child < 0) & (tree.move < duel.bids) & reached[tree.node])
        out = out[allowed[tree.node[out], tree.move[out]]]
        traffic = np.einsum("ij,ij->i", average[out], free.reach[free.source[tree.node[out]]])
        traffic *= own.reach.sum(axis=1)[own.source[tree.node[out]]]
        out = out[np.argsort(-traffic)[:most_outside]]

        nodes, last = np.append(inside, tree.node[out]), np.append(tree.bid[inside], tree.move[out])
        theirs, values = free.reach[free.source[nodes]], free.value[nodes]
        outside = np.arange(len(inside), len(nodes))
        theirs[outside] *= average[out]
        calls = duel.showdowns(last[outside], np.full(len(out), duel.bluff))
        values[outside] = learner.winnings(theirs, outside, calls)
        untried = np.vstack([(tree.unexplored() & allowed)[inside], duel.follows[last[outside]]])
        return _Turns(nodes, last, untried, own.reach[own.source[nodes]], theirs, values, outside)


def _most_promising(learner: Learner, turns: _Turns, wanted: int) -> tuple[Array, Array]:
    """Turns, and a new move at each. A raise is scored as if it were called at once, which is about
    the most that it is worth, and made only with the hands that like it."""
    duel = learner.tree.duel
    turn, move = np.nonzero(duel.lowest_of_each_face(turns.untried))
    if duel.exact_call:
        turn = np.append(turn, turns.outside)
        move = np.append(move, np.full(len(turns.outside), duel.exact))
    won = learner.winnings(turns.theirs, turn, duel.showdowns(turns.last[turn], move))
    gain = np.einsum("ij,ij->i", turns.own[turn], (won - turns.values[turn]).clip(0))
    best = np.argsort(-gain)[: min(wanted, int((gain > 1e-9).sum()))]
    return turn[best], move[best]
