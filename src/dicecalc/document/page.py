"""The look-up on top of a sheet's page. The engine works out the odds and the rules beforehand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Calls(NamedTuple):
    """Tap the call that reached you, and then your dice."""

    calls: Sequence[int]
    # By the players and the call, as '4 62', with 0 to open: its `odds`, the moves once it is
    # `heard`, and those for each of the `dice`. Numbers are places in `moves`.
    views: Mapping[str, Mapping[str, object]]
    moves: Sequence[Sequence[str]]  # when, what to do, and what to tap next
    dice_row: str
    players: int
    most_players: int
    note: str


class Counting(NamedTuple):
    """How a round goes under one set of rules. Lists of six are by face."""

    counts: Sequence[Sequence[int]]  # what each die counts
    # The card's strip: by face, then by the rivals who named it, then by the unseen dice.
    strips: Sequence[Sequence[Sequence[int]]]
    plain: Sequence[int]  # the faces that may be bid and are not wild, lowest first
    # After each bid, as '5x4', or '' to open: each face with its least and most, lowest first.
    raises: Mapping[str, Sequence[tuple[int, int, int]]]
    # For the other dice, as '12', or their sorted cups, as '444': each face's place in `tails`.
    tables: Mapping[str, Sequence[int]]
    exact_from: int  # the fewest players who may call exact; 0 if none may
    plain_after: Sequence[int]  # the faces that, once bid, bring in the next set of rules


class Bids(NamedTuple):
    """Set the table once, tap your dice and each bid, and read the card's move."""

    rounds: Sequence[Counting]  # the usual first, and last any palifico
    faces: Sequence[int]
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
    last_dice: int  # from so many down, three players or more go to 6s
    converts: bool
    note: str


Lookup = Calls | Bids
