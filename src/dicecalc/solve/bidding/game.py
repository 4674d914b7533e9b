"""One round of bidding between two players: a zero-sum game with hidden hands."""

from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array

OPENER, RESPONDER = 0, 1


class Duel(NamedTuple):
    """Bids are numbered so that a raise always has a higher number.

    Two more numbers follow them. As moves they are the bluff call and the exact call; as a last
    bid, the first of them stands for none.
    """

    face: Array  # of each bid, from 0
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

    def showdowns(self, last: Array, move: Array) -> Array:
        """If the cups come up on each move: the face, and the least and most counts that win it."""
        bid = np.where(move < self.bids, move, last % self.bids)
        return np.column_stack([self.face[bid], self.wins[(move - self.bids + 1).clip(0), bid]])

    def lowest_of_each_face(self, allowed: Array) -> Array:
        """In each row of bids, only the first of each face that is allowed."""
        lowest, unseen = allowed.T.copy(), np.ones((self.face.max() + 1, len(allowed)), bool)
        for bid, face in enumerate(self.face):
            lowest[bid] &= unseen[face]
            unseen[face] ^= lowest[bid]
        return lowest.T
