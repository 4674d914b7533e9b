"""The look-up on top of a sheet's page. The engine works out the odds and the rules beforehand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Calls:
    """Tap the call that reached you, and then your dice."""

    calls: Sequence[int]
    # By the players and the call, as '4 62', with 0 to open: the answer once it is `heard`, and
    # that for each of the `dice`. An answer is its first line, and the places of its `rows`.
    views: Mapping[str, Mapping[str, object]]
    rows: Sequence[tuple[str, str, str]]  # when, the move, and the rest of its sentence
    stamp: str  # the move that is shown as a stamp
    dice_row: str
    players: int
    most_players: int
    note: str


@dataclass(frozen=True)
class Counting:
    """How a round goes under one set of rules. Lists of six are by face."""

    counts: Sequence[Sequence[int]]  # what each die counts
    # The card's strip: by face, then by the rivals who named it, then by the unseen dice.
    strips: Sequence[Sequence[Sequence[int]]]
    plain: Sequence[int]  # the faces that may be bid and are not wild, lowest first
    # After each bid, as '5x4', or '' to open: the least quantity of each face, or 0.
    raises: Mapping[str, Sequence[int]]
    # For the unseen dice, as '12', or their sorted cups, as '4,4,4': each face's place in `tails`.
    tables: Mapping[str, Sequence[int]]
    exact_from: int  # the fewest players who may call exact; 0 if none may


@dataclass(frozen=True)
class Switch:
    """Something about this round that changes how the dice count."""

    name: str  # in the page's stored state
    words: str
    counting: int  # its place in `countings`


@dataclass(frozen=True, kw_only=True)
class Bids:
    """Tap your dice and the bid that reached you, and read the card's move."""

    countings: Sequence[Counting]  # the usual one first
    switches: Sequence[Switch]  # the first that is on decides
    ends_jokers: Sequence[int]  # the faces whose bid does so
    faces: Sequence[int]
    suites: Sequence[str]  # the sorted hands that count one more than their dice for every face
    by_cup: bool
    # For needing 0, 1, 2, ...: a place in `labels`, as two base-36 digits. The last is repeated.
    tails: Sequence[tuple[str, str]]  # at least, and exactly
    labels: Sequence[str]
    numbers: Sequence[str]  # in words, from 0
    players: int
    each: int
    most_players: int
    largest_cup: int
    loser_gives: int
    winners_give: int
    last_dice: int  # from so many down, three players or more go to the top face
    top_face: int
    converts: bool
    note: str


Lookup = Calls | Bids
