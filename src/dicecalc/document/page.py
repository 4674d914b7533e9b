"""The look-up on top of a sheet's page. The engine works out the odds and the rules beforehand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Calls(NamedTuple):
    """Tap the calls or your throw, and read what to do. Calls are ranks; -1 is for no call."""

    calls: Sequence[int]
    least: Sequence[int]  # the lowest rank after each call, from -1 on
    may_be_blind: bool
    # For each table size, places in `texts`: [call before + 1][call][blind], and [call + 1][throw].
    hearing: Mapping[int, Sequence[Sequence[Sequence[int]]]]
    saying: Mapping[int, Sequence[Sequence[int]]]
    texts: Sequence[Sequence[str]]
    note: str


class Counting(NamedTuple):
    """How a round goes under one set of rules. Lists of six are by face."""

    counts: Sequence[Sequence[int]]  # what each die counts
    shares: Sequence[float]  # what an unseen die counts on average
    # After each bid, as '5x4', or '' to open: each face with its least and most, lowest first.
    raises: Mapping[str, Sequence[tuple[int, int, int]]]
    # For the other dice, as '12', or their sorted cups, as '444': each face's place in `tails`.
    tables: Mapping[str, Sequence[int]]
    card: tuple[float, float, float]
    exact_from: int  # the fewest players who may call exact; 0 if none may
    plain_after: Sequence[int]  # the faces that, once bid, bring in the next set of rules


class Bids(NamedTuple):
    """Set the table once, tap your dice and each bid, and read the card's move."""

    rounds: Sequence[Counting]  # the usual first, and last any palifico
    palifico: bool
    suites: Sequence[str]  # the sorted hands that count one more than their dice for every face
    by_cup: bool
    # For needing 0, 1, 2, ...: a place in `labels`, as two base-36 digits. The last is repeated.
    tails: Sequence[tuple[str, str]]  # at least, and exactly
    labels: Sequence[str]
    players: int
    each: int
    most_players: int
    largest_cup: int
    sheds: tuple[int, int]  # the dice that the loser gives up, and each of the others
    calza: int  # what a right one does to its maker's dice; 0 if there is none
    note: str


Lookup = Calls | Bids
