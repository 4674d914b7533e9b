"""What a move stakes on the count, and what the cups show when they come up.

No house rule changes these: the rules only say what each cup counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.snyd.notation import EXACT, Bid, Move


class Wager(NamedTuple):
    """If the cups come up, a move wins when the count of this face lies from `least` to `most`."""

    move: Move
    face: int
    least: int
    most: int | None = None

    @property
    def counts(self) -> slice:
        return slice(self.least, None if self.most is None else self.most + 1)

    def wins(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


def wager(move: Move, last: Bid | None = None) -> Wager:
    """What a bid stakes, or a call against the `last` bid."""
    if isinstance(move, Bid):
        return Wager(move, move.face, move.quantity)
    assert last
    if move == EXACT:
        return Wager(move, last.face, last.quantity, last.quantity)
    return Wager(move, last.face, 0, last.quantity - 1)


class Showdown(NamedTuple):
    bid: Bid
    counts: Sequence[int]  # of each cup
    holds: bool
    exact: bool
