"""The library's Snyd functions. Their keywords are the command line's options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Unpack

from dicecalc.core import limits
from dicecalc.core.dice import read_face
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.race import Outcome
from dicecalc.core.tally import Tally
from dicecalc.core.words import read_count, read_items
from dicecalc.snyd import advice, odds
from dicecalc.snyd.bidder import Bidder, BidderOptions, read_bidder
from dicecalc.snyd.notation import Bid, ByBid, read_bid, read_cups
from dicecalc.snyd.rules import RULEBOOK, RuleOptions, Rules, converted
from dicecalc.snyd.table import Table, TableOptions, read_table, table_if_given

BidLike = Bid | tuple[int, int] | str


class Seating(RuleOptions, TableOptions, total=False):
    """The rules and the table."""


class Situation(Seating, BidderOptions, total=False):
    """The rules, the table and what to assume of the bidder."""


class Question(Situation, total=False):
    after: BidLike  # the bid that was made, if it is not the one asked about


class Evening(RuleOptions, total=False):
    """The rules, and what stands in for the cups."""

    players: int
    each: int
    lives: Sequence[int]
    mats: Sequence[int]


def at_least(
    quantity: int | BidLike, face: int | None = None, **options: Unpack[Question]
) -> Fraction:
    """The chance that the bid holds.

    >>> at_least(3, 6, others=(2, 2), suites=True), at_least("2x4", dice=2)
    (Fraction(67, 324), Fraction(1, 9))
    """
    bid = _asked(quantity, face)
    return _tally(bid.face, dict(options)).at_least(bid.quantity)


def exactly(
    quantity: int | BidLike, face: int | None = None, **options: Unpack[Question]
) -> Fraction:
    """The chance that the table counts just this many."""
    bid = _asked(quantity, face)
    return _tally(bid.face, dict(options)).exactly(bid.quantity)


def mean(face: int, **options: Unpack[Question]) -> Fraction:
    """The mean count of a face over the whole table."""
    return _tally(face, dict(options)).mean()


def raises(last: BidLike, **options: Unpack[Situation]) -> dict[Bid, Fraction]:
    """Every legal raise with its chance of holding, safest first."""
    bid = read_bid(last)
    return ByBid(odds.safest_raises(bid, *_situation(bid.face, options, Situation))[0])


def legal(last: BidLike | None, bid: BidLike, **options: Unpack[Seating]) -> bool:
    """Whether `bid` may follow `last`, or open the round if `last` is None."""
    rules, highest = _bidding(options)
    return rules.ruling(None if last is None else read_bid(last), read_bid(bid), highest).legal


def convert(bid: BidLike, **options: Unpack[Seating]) -> Bid | None:
    """The lowest raise across Perudo's divide, or None if the table allows none.

    >>> convert("5x4")
    Bid(quantity=3, face=1)
    """
    rules, highest = _bidding({"perudo": True, **options})
    if not rules.perudo:
        raise Impossible("Conversion is Perudo's rule. Leave perudo=False out.")
    last = read_bid(bid)
    return converted(last) if rules.ruling(last, converted(last), highest).legal else None


def count(
    face: int, cups: Sequence[Sequence[int] | str | int], **options: Unpack[RuleOptions]
) -> int:
    """What the lifted cups count for a face.

    >>> count(4, ["1446", "1234"], suites=True)
    8
    """
    rules = _rules(options, RuleOptions)
    hands = read_cups([cups] if isinstance(cups, Counter) else read_items(cups, "cups") or [cups])
    limits.DICE.check(sum(map(len, hands)))
    return sum(rules.count(hand, read_face(face)) for hand in hands)


def advise(last: BidLike | None = None, **options: Unpack[Situation]) -> dict[str, Fraction]:
    """The best moves first, each with its chance of winning if the cups come up now.

    Given the size of the bidder's cup, it assumes that they named their best face.
    """
    bid = None if last is None else read_bid(last)
    table, rules, assumed = _seated(options, Situation)
    found = advice.advise(bid, table, rules, advice.read_advised_bidder(bid, table, assumed))
    return ByBid({move.name: move.chance(found.bluff_rate) for move in found.moves})


def game_chances(cups: Sequence[int] | None = None, **options: Unpack[Evening]) -> list[Fraction]:
    """Each player's chance to lose, or with shed="loser" to win, if any round is anyone's to lose.

    >>> game_chances([4, 2, 1])[0]
    Fraction(59, 72)
    """
    return list(_outcome(cups, options).chances)


def game_length(cups: Sequence[int] | None = None, **options: Unpack[Evening]) -> Fraction:
    """The mean number of rounds; with `lives` or `mats`, of games."""
    return _outcome(cups, options).rounds


def _asked(quantity: object, face: object) -> Bid:
    if face is not None:
        return Bid(read_count(quantity, "The quantity", least=0), read_face(face))
    if isinstance(quantity, int):
        raise Unreadable("Which face? Give (quantity, face), or a whole bid such as 7x4.")
    return read_bid(quantity)


def _outcome(cups: object, options: Mapping[str, Any]) -> Outcome:
    from dicecalc.core.race.odds import outcome
    from dicecalc.snyd.game import read_game

    rest = dict(options)
    given = {key: rest.pop(key, None) for key in ("lives", "mats", "players", "each")}
    game = read_game(_rules(rest, Evening), cups, **given)
    return outcome(game.race, game.start)


def _tally(face: int, options: dict[str, Any]) -> Tally:
    face, after = read_face(face), options.pop("after", None)
    named = face if after is None else read_bid(after).face
    table, rules, bidder = _situation(named, options, Question)
    if after is not None and bidder.blind:
        raise Impossible('after changes nothing for a blind bidder. Add bidder="best-face".')
    return odds.table_tally(table, face, rules, bidder)


def _situation(
    face: int, options: Mapping[str, Any], keywords: type
) -> tuple[Table, Rules, Bidder]:
    table, rules, assumed = _seated(options, keywords)
    return table, rules, read_bidder(table, face, **assumed)


def _seated(options: Mapping[str, Any], keywords: type) -> tuple[Table, Rules, dict[str, Any]]:
    """The table, the rules, and the options that are about the bidder."""
    rest = dict(options)
    seats, assumed = _take(rest, TableOptions), _take(rest, BidderOptions)
    rules = _rules(rest, keywords)
    return read_table(rules, **seats), rules, assumed


def _bidding(options: Mapping[str, Any]) -> tuple[Rules, int | None]:
    rest = dict(options)
    seats = _take(rest, TableOptions)
    table = table_if_given(rules := _rules(rest, Seating), seats)
    return rules, table.highest_count(rules) if table else None


def _rules(options: Mapping[str, Any], keywords: type) -> Rules:
    """`keywords` are all that the function takes, to suggest for a mistyped one."""
    return RULEBOOK.resolve(options, others=keywords.__annotations__)


def _take(options: dict[str, Any], group: type) -> dict[str, Any]:
    keys = options.keys() & group.__annotations__
    return {key: options.pop(key) for key in keys} if keys else {}
