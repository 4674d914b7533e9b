"""The library's Snyd functions. Their keywords are the command line's options."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, cast

from dicecalc.arena.match import read_match
from dicecalc.core.dice import read_face, show_hand
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.files import read_path
from dicecalc.core.race import Outcome
from dicecalc.core.tally import Tally
from dicecalc.core.words import read_choice, read_count, read_items
from dicecalc.snyd import read
from dicecalc.snyd.notation import Bid, ByBid, phrase_event, read_bid, read_bids, read_cups
from dicecalc.snyd.odds import bids, exact
from dicecalc.snyd.play import what_if
from dicecalc.snyd.read import BidderOptions, TableOptions, read_situation
from dicecalc.snyd.rules import RULEBOOK, RuleOptions, Rules
from dicecalc.snyd.seat import Seat

if TYPE_CHECKING:
    from dicecalc.arena.play import Standing

__all__ = [
    "Bid",
    "Seat",
    "advise",
    "arena",
    "at_least",
    "chance",
    "convert",
    "count",
    "exactly",
    "game_chances",
    "game_length",
    "legal",
    "mean",
    "raises",
    "solve",
    "strategy",
]

BidLike = Bid | tuple[int, int] | str


class SeatOptions(RuleOptions, TableOptions, total=False):
    """The rules and the table."""


class BidOptions(SeatOptions, BidderOptions, total=False):
    """The rules, the table and what to assume of the bidder."""


class RaiseOptions(BidOptions, total=False):
    have: int  # what your cup counts for the face, in place of your hand


class OddsOptions(RaiseOptions, total=False):
    after: BidLike  # the bid that was made, if it is not the one asked about


class SolveOptions(RuleOptions, total=False):
    width: float
    seconds: float
    hand: Sequence[int] | str | int
    history: Sequence[BidLike] | str
    save: str | PathLike[str]
    load: str | PathLike[str]
    force: bool


class Solution(NamedTuple):
    """The opener's value, with a win as +1 and a loss as -1, lies from `low` to `high`."""

    low: float
    high: float
    fraction: Fraction | None
    strategy: dict[str, dict[str, float]]  # for each hand, how often to make each move


class GameOptions(RuleOptions, total=False):
    """The rules, and what stands in for the cups."""

    players: int
    each: int
    lives: Sequence[int]
    mats: Sequence[int]


class ArenaOptions(RuleOptions, total=False):
    each: int
    cups: Sequence[int]
    rounds: int
    games: int
    opener: int
    seed: int


def at_least(
    quantity: int | BidLike, face: int | None = None, **options: Unpack[OddsOptions]
) -> Fraction:
    """The chance that the bid holds.

    >>> at_least(3, 6, others=(2, 2), suites=True), at_least("2x4", dice=2)
    (Fraction(67, 324), Fraction(1, 9))
    """
    if face is None and (event := phrase_event(quantity)):
        return cast(Fraction, chance(event, **cast(BidOptions, options)))
    bid = _asked(quantity, face)
    return _tally(bid, options).at_least(bid.quantity)


def chance(
    event: str, given: str | None = None, **options: Unpack[BidOptions]
) -> Fraction | dict[int | Fraction, Fraction]:
    """The chance of an event; or for a number, the chance of each of its values.

    >>> chance("no 1s", dice=2), chance("showing(4)", dice=1)
    (Fraction(25, 36), {0: Fraction(5, 6), 1: Fraction(1, 6)})
    """
    from dicecalc.language.events import as_answer
    from dicecalc.snyd.odds.events import read_question

    rules, told = RULEBOOK.split(options, BidOptions)
    question = read_question(read_situation(rules, **told), event, given)
    return as_answer(question.counted().spread)


def exactly(
    quantity: int | BidLike, face: int | None = None, **options: Unpack[OddsOptions]
) -> Fraction:
    """The chance that the table counts just this many."""
    bid = _asked(quantity, face)
    return _tally(bid, options).exactly(bid.quantity)


def mean(face: int, **options: Unpack[OddsOptions]) -> Fraction:
    """The mean count of a face over the whole table."""
    return _tally(read_face(face), options).mean()


def raises(last: BidLike | None = None, **options: Unpack[RaiseOptions]) -> dict[Bid, Fraction]:
    """Every legal raise with its chance of holding, safest first."""
    rules, told = RULEBOOK.split(options, RaiseOptions)
    situation = read_situation(rules, _if_given(last), **told)
    return ByBid(bids.safest_raises(situation).chances)


def legal(last: BidLike | None, bid: BidLike, **options: Unpack[SeatOptions]) -> bool:
    """Whether `bid` may follow `last`, or open the round if `last` is None."""
    rules, highest = _bidding(options)
    return rules.ruling(_if_given(last), read_bid(bid), highest).legal


def convert(bid: BidLike, **options: Unpack[SeatOptions]) -> Bid | None:
    """The lowest raise across Perudo's divide, or None if the table allows none.

    >>> convert("5x4")
    Bid(quantity=3, face=1)
    """
    rules, highest = _bidding({"perudo": True, **options})
    if not rules.perudo:
        raise Impossible("Conversion is Perudo's rule. Leave perudo=False out.")
    return rules.conversion(read_bid(bid), highest)


def count(
    face: int, cups: Sequence[Sequence[int] | str | int], **options: Unpack[RuleOptions]
) -> int:
    """What the lifted cups count for a face.

    >>> count(4, ["1446", "1234"], suites=True)
    8
    """
    rules, _ = RULEBOOK.split(options, RuleOptions)
    several = None if isinstance(cups, Counter) else read_items(cups, "cups")
    hands = read_cups(several or [cups])
    return sum(rules.count(hand, read_face(face)) for hand in hands)


def advise(last: BidLike | None = None, **options: Unpack[BidOptions]) -> dict[str, Fraction]:
    """The best moves first, each with its chance of winning if the cups come up now.

    Given the size of the bidder's cup, it assumes that they named their best face.
    """
    rules, told = RULEBOOK.split(options, BidOptions)
    found = what_if.weigh(read_situation(rules, _if_given(last), advising=True, **told))
    return ByBid({str(move): chance for move, chance in found.chances.items()})


def solve(dice: Sequence[int] | str | None = None, **options: Unpack[SolveOptions]) -> Solution:
    """Best play for two, the opener's dice first. The strategy is for whoever is to move.

    >>> solve("1v1", jokers=False).fraction
    Fraction(-1, 9)
    """
    from dicecalc.snyd.solved.solve import solve_or_load

    rules, told = RULEBOOK.split(options, SolveOptions)
    for key in ("save", "load"):
        if told.get(key) is not None:
            told[key] = read_path(told[key])
    result = solve_or_load(rules, dice, **told)
    if isinstance(result.kept, DiceError):
        raise result.kept
    mixes = {
        show_hand(hand): {str(move): often for move, often in mix.items()}
        for hand, mix in result.line.mixes.items()
    }
    bracket = result.bracket
    return Solution(bracket.low, bracket.high, bracket.exact, mixes)


def game_chances(
    cups: Sequence[int] | None = None, **options: Unpack[GameOptions]
) -> list[Fraction]:
    """Each player's chance to lose, or with shed="loser" to win, if any round is anyone's to lose.

    >>> game_chances([4, 2, 1])[0]
    Fraction(59, 72)
    """
    return list(_outcome(cups, options).chances)


def game_length(cups: Sequence[int] | None = None, **options: Unpack[GameOptions]) -> Fraction:
    """The mean number of rounds; with `lives` or `mats`, of games."""
    return _outcome(cups, options).rounds


def strategy(
    history: Sequence[BidLike] | str = (), *, player: str = "advice", **options: Unpack[SeatOptions]
) -> dict[str, float]:
    """How often a built-in player makes each move, after the bids of this round.

    >>> strategy(["4x5", "9x5"], hand="2346", others=(4, 4), player="card")
    {'bluff': 1.0}
    """
    from dicecalc.snyd.play.players import PLAYERS

    rules, told = RULEBOOK.split(options, SeatOptions)
    situation = read_situation(rules, **told).with_usual_cups()
    if not situation.hand:
        raise Unreadable("Which dice are yours? Give them, such as hand='1446'.")
    made = tuple(read_bids(history))
    if len(made) > 1:  # as in advise, a bid that is given alone need not be able to open
        read.read_round(rules, made, None, situation.highest)
    situation = situation._replace(bids=made)
    bids.check_standing(situation)
    play = PLAYERS[read_choice(player, "player", list(PLAYERS))]
    mix = play(Seat.of(situation))
    return ByBid({str(move): float(often) for move, often in mix.items()})


def arena(
    players: Sequence[str | Callable[[Seat], Any]] | str, **options: Unpack[ArenaOptions]
) -> "list[Standing]":
    """Each seat's share of the losses. A player is a built-in one's name, or your own function."""
    from dicecalc.arena.play import standings
    from dicecalc.snyd.play.contest import read_contest

    rules, told = RULEBOOK.split(options, ArenaOptions)
    match = read_match(*(told.pop(key, None) for key in ("rounds", "games", "seed", "opener")))
    contest, entrants = read_contest(rules, players, match, **told)
    return standings(contest, entrants, match)


def _asked(quantity: object, face: object) -> Bid:
    """The bid that a question names: whole, or as a quantity and a face."""
    if face is not None:
        return Bid(read_count(quantity, "The quantity", least=0), read_face(face))
    if isinstance(quantity, int):
        raise Unreadable("Which face? Give (quantity, face), or a whole bid such as 7x4.")
    return read_bid(quantity)


def _if_given(bid: object) -> Bid | None:
    return None if bid is None else read_bid(bid)


def _outcome(cups: object, options: Mapping[str, Any]) -> Outcome:
    from dicecalc.core.race.odds import outcome
    from dicecalc.snyd.odds.race import read_game

    rules, told = RULEBOOK.split(options, GameOptions)
    game = read_game(rules, cups, **told)
    return outcome(game.race, game.start)


def _tally(about: Bid | int, options: Mapping[str, Any]) -> Tally:
    rules, told = RULEBOOK.split(options, OddsOptions)
    after = told.pop("after", None)
    situation = read_situation(rules, _if_given(after), about, **told)
    if after is not None:
        read.check_used(situation)
    return exact.table_tally(situation, about.face if isinstance(about, Bid) else about)


def _bidding(options: Mapping[str, Any]) -> tuple[Rules, int | None]:
    """The rules, and the highest legal quantity if the table is given."""
    rules, told = RULEBOOK.split(options, SeatOptions)
    situation = read.read_if_given(rules, **told)
    return rules, situation.highest if situation else None
