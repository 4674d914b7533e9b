"""The card: simple play that allows for lies."""

from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL, Choice, Mix
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

SECONDS_IN_A_MINUTE = 60
# The equilibrium lifts a blind call once a throw that follows it is high enough only this often.
POOR_CHANCE = Fraction(1, 3)


class Step(Enum):
    OPEN = auto()
    KNOWN_LIE = auto()
    DOUBTFUL = auto()
    TOO_HIGH = auto()
    BY_LOT = auto()
    PAY = auto()
    CORNERED = auto()  # nothing but a lift can save you
    TRUST = auto()
    PASS = auto()
    PLAY_ALONG = auto()
    SHAKE = auto()
    SAY = auto()
    SHORT = auto()


class Card(NamedTuple):
    """Each step applies from a call up, or never."""

    blind: int | None  # lift a call that was blind
    doubtful: int | None  # lift one that was the least allowed
    by_lot: int | None  # lift any other at times
    too_high: int | None  # lift any
    passes: int | None  # pass a true call on
    plays_along: int | None  # and a false one
    seconds: int  # in a minute: how often the lot says to lift


class Tuning(NamedTuple):
    """How many calls above the even one each step of a card starts, if the card has that step."""

    seconds: int
    doubtful: int
    by_lot: int
    blind: int | None = None  # without it, the odds of a throw decide
    too_high: int | None = None
    passes: int | None = None
    plays_along: int | None = None


TUNED = {
    # Whoever may peek and pass need not throw a blind call, and so can trust it longer. The lot
    # starts one call lower, or that call would go round and round.
    "meier": Tuning(doubtful=4, by_lot=4, blind=5, passes=2, plays_along=4, seconds=15),
    # The lot starts where blind calls are lifted, or always saying that call would be safe.
    "meyer": Tuning(doubtful=4, by_lot=3, seconds=12),
    "maxchen": Tuning(doubtful=0, by_lot=3, too_high=5, seconds=15),
}


@lru_cache(maxsize=64)
def card_for(rules: Rules) -> Card:
    tuning = TUNED[rules.turn]
    return Card(
        blind=_above_even(tuning.blind, rules) or _first_blind_lift(rules),
        doubtful=_above_even(tuning.doubtful, rules),
        by_lot=_above_even(tuning.by_lot, rules),
        too_high=_above_even(tuning.too_high, rules),
        passes=_above_even(tuning.passes, rules),
        plays_along=_above_even(tuning.plays_along, rules),
        seconds=tuning.seconds,
    )


def _above_even(steps: int | None, rules: Rules) -> int | None:
    """The call so many above the one that half of all throws make, or else the top one."""
    if steps is None:
        return None
    rank = rules.rank(exact.middle_by_chance(rules)) + steps
    return rules.calls[min(rank, rules.rank(rules.top))]


def _first_blind_lift(rules: Rules) -> int:
    """The lowest call that leaves whoever trusts it a poor chance of a high enough throw."""
    for call in rules.calls:
        need = rules.least_after(call)
        if need and exact.at_least(need, rules) <= POOR_CHANCE:
            return call
    return rules.top


def by_card(seat: Seat) -> Mix:
    """How often the card makes each move, with the lot not yet drawn."""
    usual, _ = turn(seat)
    if_drawn, _ = turn(seat, drawn=True)
    if if_drawn == usual:
        return {usual: 1}
    often = card_for(seat.rules).seconds / SECONDS_IN_A_MINUTE
    return {if_drawn: often, usual: 1 - often}


def turn(seat: Seat, *, drawn: bool = False) -> tuple[Choice, Step]:
    """The card's move, and the step that gives it. `drawn` is whether the lot says to lift."""
    if seat.have and seat.least:
        return _after_a_throw(seat, seat.have, seat.least)
    if seat.peek and seat.least:
        return _after_a_peek(seat, seat.peek, seat.least)
    if not seat.last:
        return ROLL, Step.OPEN
    return _after_a_call(seat, drawn)


def _after_a_throw(seat: Seat, throw: int, least: int) -> tuple[Choice, Step]:
    if seat.rules.stands(least, throw):
        return throw, Step.SAY
    if RETHROW in seat.legal_moves():
        return RETHROW, Step.SHORT
    return _smallest_safe_lie(least, seat.rules), Step.SHORT


def _smallest_safe_lie(least: int, rules: Rules) -> int:
    """The least call is the one that gets lifted, and the top one may cost two lives."""
    between = rules.calls[rules.rank(least) + 1 : -1]
    return between[0] if between else least


def _after_a_peek(seat: Seat, dice: int, least: int) -> tuple[Choice, Step]:
    rules = seat.rules
    card = card_for(rules)
    legal = seat.legal_moves()
    if least in legal and rules.stands(least, dice):
        if _applies(card.passes, least, rules):
            return least, Step.PASS
        return ROLL, Step.SHAKE
    if ROLL not in legal:
        return least, Step.PLAY_ALONG
    if least in legal and _applies(card.plays_along, least, rules) and not is_seen_through(seat):
        return least, Step.PLAY_ALONG
    return ROLL, Step.SHAKE


def _after_a_call(seat: Seat, drawn: bool) -> tuple[Choice, Step]:
    rules = seat.rules
    legal = seat.legal_moves()
    if seat.saw and not rules.stands(seat.history[-1].call, seat.saw):
        return LIFT, Step.KNOWN_LIE
    cornered = legal == [LIFT] or seat.round().is_last_to_accept()
    may_pay = rules.way_out in legal
    has_a_choice = may_pay or not cornered
    if has_a_choice and (suspicion := _suspicion(seat, drawn)):
        return LIFT, suspicion
    if rules.way_out and may_pay:
        on_last_life = seat.lives[:1] == (1,)
        if not on_last_life:
            return rules.way_out, Step.PAY
        # Knowing that the call is true, a roll is the only hope.
        if not (seat.saw and ROLL in legal):
            return LIFT, Step.CORNERED
    if cornered:
        return LIFT, Step.CORNERED
    return PEEK if PEEK in legal else ROLL, Step.TRUST


def _suspicion(seat: Seat, drawn: bool) -> Step | None:
    """The step that lifts a call which may be false, if one does."""
    rules = seat.rules
    card = card_for(rules)
    last = seat.history[-1]
    passed_on = last.is_unshaken and last.call == seat.before
    if seat.saw or passed_on:
        return None
    if last.is_blind and _applies(card.blind, last.call, rules):
        return Step.DOUBTFUL
    if not last.is_blind and _is_the_least(seat) and _applies(card.doubtful, last.call, rules):
        return Step.DOUBTFUL
    may_pay = rules.way_out in seat.legal_moves()
    if _applies(card.too_high, last.call, rules) and not may_pay:
        return Step.TOO_HIGH
    if drawn and _applies(card.by_lot, last.call, rules):
        return Step.BY_LOT
    return None


def _applies(start: int | None, call: int, rules: Rules) -> bool:
    """Whether a step that starts at one call covers another."""
    return start is not None and rules.stands(start, call)


def _is_the_least(seat: Seat) -> bool:
    """Whether the last call followed a shake, and was the least that was allowed."""
    last = seat.history[-1]
    if last.is_unshaken or not seat.before:
        return False
    return last.call == seat.rules.least_after(seat.before)


def is_seen_through(seat: Seat) -> bool:
    """Whether the next player is sure to lift false dice: having seen them, or as the last."""
    assert seat.least
    return 1 in seat.knowers or seat.round().play(seat.least).is_last_to_accept()
