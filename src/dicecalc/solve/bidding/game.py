"""One round of bidding between two players, a zero-sum game with hidden hands; and a part of it.

The full game has too many histories to hold. So one player, the owner, is restricted to a tree of
raises, while the other may do anything. What the owner wins there, they win in the full game too.
"""

from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array

OPENER, RESPONDER = 0, 1


class Duel(NamedTuple):
    """Bids are numbered so that a raise always has a higher number.

    Two more numbers follow them. As moves they are the bluff call and the exact call; as a last
    bid, the first of them stands for none.
    """

    face: Array  # of each bid: its row in `counts`
    wins: Array  # [making it, calling it a bluff or calling it exact; bid; least or most count]
    follows: Array  # [last bid, bid]: whether it is legal
    counts: tuple[Array, Array]  # for each player, [face, hand]
    ways: tuple[Array, Array]  # for each player, to roll each hand
    exact_call: bool

    @property
    def bids(self) -> int:
        return len(self.face)

    @property
    def bluff(self) -> int:
        return self.bids

    @property
    def exact(self) -> int:
        return self.bids + 1

    @property
    def moves(self) -> int:
        """How many there are: every bid, and the two calls."""
        return self.bids + 2

    def chances(self, player: int) -> Array:
        """Of rolling each hand."""
        return np.asarray(self.ways[player] / self.ways[player].sum())

    def showdowns(self, last: Array, move: Array) -> Array:
        """If the cups come up on each move: the face, and the least and most counts that win it."""
        bid = np.where(move < self.bids, move, last % self.bids)
        kind = (move - self.bids + 1).clip(0)  # 0 for a bid, 1 for bluff, 2 for exact
        return np.column_stack([self.face[bid], self.wins[kind, bid]])

    def lowest_of_each_face(self, allowed: Array) -> Array:
        """In each row of bids, only the first of each face that is allowed."""
        lowest = allowed.T.copy()
        unseen = np.ones((self.face.max() + 1, len(allowed)), bool)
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


class RestrictedGame:
    """The owner makes only the raises in the tree, and calls bluff once the bidding has left it.

    Against someone who will call, a higher bid on the same face is never better, so of the other
    player's raises out of the tree only the lowest on each face can matter.

    A responding owner hears all of the `floor` lowest openings as the highest of them, and
    always raises. The opener gains the same from each, so one node stands for them all.

    Node 0 is the start. Nodes go level by level, and within a level by parent and then by bid.
    A slot is one move at one node.
    """

    def __init__(self, duel: Duel, owner: int, floor: int, parent: Array, bid: Array) -> None:
        self.duel = duel
        self.owner = owner
        self.floor = floor
        self.parent = parent
        self.bid = bid

        # The nodes: who moves at each, and where each move leads.
        starts = [0, 1]
        while starts[-1] < len(parent):
            starts.append(int(np.searchsorted(parent, starts[-1])))
        self.levels = list(map(slice, starts, starts[1:]))
        self.mover = np.repeat(np.arange(len(self.levels)) % 2, np.diff(starts))
        self.owned = self.mover == owner
        self.children = np.full((len(parent), duel.moves), -1, np.int32)
        self.children[parent[1:], bid[1:]] = np.arange(1, len(parent))

        # What the rules and the floor allow at each node.
        self.legal = duel.follows[bid]
        self.legal[0, : max(floor - 1, 0)] = False
        self.may_call = bid != duel.bids
        if floor:
            self.may_call[self.children[0, floor - 1]] = False

        # The slots: the raises in the tree, the free player's ways out of it, and the calls.
        moves = self.children >= 0
        free = ~self.owned
        moves[free, : duel.bids] |= duel.lowest_of_each_face(self.unexplored()[free])
        moves[:, duel.bluff] = self.may_call
        moves[:, duel.exact] = self.may_call & duel.exact_call
        self.node, self.move = np.nonzero(moves)
        self.child = self.children[self.node, self.move]
        self.showdowns = duel.showdowns(bid[self.node], self.move)
        self.first_slot = np.searchsorted(self.node, np.arange(len(parent) + 1))

    def __len__(self) -> int:
        return len(self.parent)

    def slots_at(self, node: int) -> slice:
        return slice(self.first_slot[node], self.first_slot[node + 1])

    def unexplored(self) -> Array:
        """[node, bid]: legal, and not in the tree."""
        return np.asarray(self.legal & (self.children[:, : self.duel.bids] < 0))

    def changed(self, keep: Array, parents: Array, bids: Array) -> tuple["RestrictedGame", Array]:
        """Without the nodes not kept and all below them, and with new nodes after the old ones.

        Also gives, for each node of the new tree, its number among the old and new nodes.
        """
        parent = np.append(self.parent, parents)
        bid = np.append(self.bid, bids)
        keep = np.append(keep, np.ones(len(bids), bool))
        # The nodes are numbered anew, a level at a time. The spare -1 is the start's parent.
        number = np.full(len(parent) + 1, -1)
        number[0] = 0
        level = np.array([0])
        order = [level]
        done = 0
        while len(level):
            level = np.flatnonzero(keep & (number[parent] >= done))
            level = level[np.lexsort((bid[level], number[parent[level]]))]
            done += len(order[-1])
            number[level] = done + np.arange(len(level))
            order.append(level)
        was = np.concatenate(order)
        return RestrictedGame(self.duel, self.owner, self.floor, number[parent[was]], bid[was]), was
