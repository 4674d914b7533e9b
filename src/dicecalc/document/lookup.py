"""The look-up on top of a sheet's page. Every answer is worked out here, so a page only picks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Pick(NamedTuple):
    """Tap one of some throws, and read its lines."""

    prompt: str
    throws: Sequence[tuple[Sequence[int], Sequence[str]]]
    start: int


class Count(NamedTuple):
    """Tap a hand, the other cups and a bid, and read the chance that the rest is there."""

    faces: Sequence[int]
    # What each sorted hand, such as '1446', counts for the faces 1 to 6.
    held: Mapping[str, Sequence[int]]
    # For the other dice, as '12', or their sorted cups, as '444': each face's place in `tails`.
    tables: Mapping[str, Sequence[int]]
    # For needing 0, 1, 2, ... more: a place in `labels`, as two base-36 digits each.
    # The last is for any need beyond.
    tails: Sequence[str]
    labels: Sequence[tuple[str, str, bool]]  # holds, bluff, and whether it is even or better
    by_cup: bool
    largest_cup: int
    most_others: int  # cups if `by_cup`, else dice
    start: Sequence[int]  # the other cups to begin with
    switch: str  # if any: what makes a second six columns of `held` and `tables` apply


Lookup = Pick | Count
