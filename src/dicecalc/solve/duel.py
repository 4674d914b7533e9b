"""One round of bidding between two players, and trees of its histories."""

from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array

OPENER, RESPONDER = 0, 1


class Duel(NamedTuple):
    """Bids are numbered so that a raise always has a higher number.

    Two more numbers follow them. As moves they are the bluff call and the exact call; as a last
    bid, the first of them stands for none.
    """

    quantity: Array  # of each bid
    face: Array  # of each bid, from 0
    follows: Array  # [last bid, bid]: whether it is legal
    counts: tuple[Array, Array]  # for each player, [face, hand]
    ways: tuple[Array, Array]  # for each player, to roll each hand
    exact_call: bool

    @property
    def bids(self) -> int:
        return len(self.quantity)

    @property
    def bluff(self) -> int:
        return self.bids

    @property
    def exact(self) -> int:
        return self.bids + 1

    @property
    def highest(self) -> int:
        return int(self.quantity.max())

    def showdowns(self, last: Array, move: Array) -> Array:
        """If the cups come up on each move: the face, and the least and most counts that win it."""
        bid = np.where(move < self.bids, move, last % self.bids)
        quantity, bluff = self.quantity[bid], move == self.bluff
        most = np.where(move < self.bids, self.highest, quantity - bluff)
        return np.stack([self.face[bid], quantity * ~bluff, most], axis=1)

    def lowest_of_each_face(self, allowed: Array) -> Array:
        """In each row of bids, only the first of each face that is allowed."""
        lowest, unseen = allowed.T.copy(), np.ones((self.face.max() + 1, len(allowed)), bool)
        for bid, face in enumerate(self.face):
            lowest[bid] &= unseen[face]
            unseen[face] ^= lowest[bid]
        return lowest.T


def is_fair_floor(duel: Duel, floor: int) -> bool:
    """Whether a raise over the highest of so many lowest bids is legal after any of them."""
    if not 0 < floor < duel.bids:
        return floor == 0
    raises = duel.follows[floor - 1]
    return bool(
        duel.follows[duel.bids, floor - 1] and raises.any() and duel.follows[:floor, raises].all()
    )


class Tree:
    """The histories for which one player, the planner, has a plan.

    The planner makes only the raises in the tree, and calls bluff once the bidding has left it.
    The other player is free. Against someone who will call, a higher bid on the same face is never
    better, so of their raises out of the tree only the lowest on each face can matter.

    A responding planner hears all of the `floor` lowest openings as the highest of them, and
    always raises. The opener gains the same from each, so one node stands for them all.

    Node 0 is the start. Nodes go level by level, and within a level by parent and then by bid.
    A slot is one move at one node.
    """

    def __init__(self, duel: Duel, planner: int, floor: int, parent: Array, bid: Array) -> None:
        self.duel, self.planner, self.floor, self.parent, self.bid = (
            duel,
            planner,
            floor,
            parent,
            bid,
        )
        starts = [0, 1]
        while starts[-1] < len(parent):
            starts.append(int(np.searchsorted(parent, starts[-1])))
        self.levels = list(map(slice, starts, starts[1:]))
        self.mover = np.repeat(np.arange(len(self.levels)) % 2, np.diff(starts))
        self.planned = self.mover == planner
        self.children = np.full((len(parent), duel.bids + 2), -1, np.int32)
        self.children[parent[1:], bid[1:]] = np.arange(1, len(parent))

        self.legal = duel.follows[bid]
        self.legal[0, : max(floor - 1, 0)] = False
        self.may_call = bid != duel.bids
        if floor:
            self.may_call[self.children[0, floor - 1]] = False
        moves = self.children >= 0
        free = ~self.planned
        moves[free, : duel.bids] |= duel.lowest_of_each_face(self.unexplored()[free])
        moves[:, duel.bluff], moves[:, duel.exact] = self.may_call, self.may_call & duel.exact_call
        self.node, self.move = np.nonzero(moves)
        self.child = self.children[self.node, self.move]
        self.showdowns = duel.showdowns(bid[self.node], self.move)
        self.first_slot = np.searchsorted(self.node, np.arange(len(parent) + 1))

    def __len__(self) -> int:
        return len(self.parent)

    def unexplored(self) -> Array:
        """[node, bid]: legal, and not in the tree."""
        return np.asarray(self.legal & (self.children[:, : self.duel.bids] < 0))

    def changed(self, keep: Array, parents: Array, bids: Array) -> tuple["Tree", Array]:
        """Without the nodes not kept and all below them, and with new nodes after the old ones.

        Also gives, for each node of the new tree, its number among the old and new nodes.
        """
        parent, bid = np.append(self.parent, parents), np.append(self.bid, bids)
        keep = np.append(keep, np.ones(len(bids), bool))
        number = np.full(len(parent) + 1, -1)
        level, order = np.array([0]), [np.array([0])]
        number[0] = done = 0
        while len(level):
            level = np.flatnonzero(keep & (number[parent] >= done))
            level = level[np.lexsort((bid[level], number[parent[level]]))]
            done += len(order[-1])
            number[level] = done + np.arange(len(level))
            order.append(level)
        was = np.concatenate(order)
        return Tree(self.duel, self.planner, self.floor, number[parent[was]], bid[was]), was


class Plan(NamedTuple):
    """A whole strategy for a tree's planner."""

    tree: Tree
    # [the planner's slots, hand]: whole numbers, in proportion to which the moves are chosen.
    weights: Array

    @property
    def slots(self) -> Array:
        return np.flatnonzero(self.tree.planned[self.tree.node])

    def totals(self) -> Array:
        """For each of the planner's slots, the weight of all the moves at its node."""
        _, starts, which = np.unique(
            self.tree.node[self.slots], return_index=True, return_inverse=True
        )
        if not len(starts):
            return self.weights
        wide = self.weights if self.weights.dtype == object else self.weights.astype(np.int32)
        return np.asarray(np.add.reduceat(wide, starts, dtype=wide.dtype)[which])
