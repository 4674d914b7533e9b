"""The card: simple, truthful play."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL, Choice, Mix
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

# How many calls above the even one each of the card's two is. Their neighbours did no better.
ABOVE_EVEN = {"meier": (4, 99), "meyer": (3, 11), "maxchen": (0, 7)}


class Step(Enum):
    OPEN = auto()
    KNOWN_LIE = auto()
    DOUBTFUL = auto()
    TOO_HIGH = auto()
    PAY = auto()
    CORNERED = auto()  # nothing but a lift can save you
    TRUST = auto()
    PASS = auto()
    SHAKE = auto()
    SAY = auto()
    SHORT = auto()


class Card(NamedTuple):
    high: int  # from this call up, lift a doubtful one, and pass a true one on
    too_high: int | None  # from this one up, lift any


@lru_cache(maxsize=64)
def card_for(rules: Rules) -> Card:
    even, (high, too_high) = rules.rank(exact.middle_by_chance(rules)), ABOVE_EVEN[rules.turn]
    lifted = [
        call for call in rules.calls[even + too_high :] if not rules.way_out or call != rules.top
    ]
    return Card(rules.calls[min(even + high, len(rules.calls) - 1)], next(iter(lifted), None))


def turn(seat: Seat, *, wary: bool = False) -> tuple[Choice, Step]:
    rules, legal, least, card = seat.rules, seat.legal_moves(), seat.least, card_for(seat.rules)
    if seat.have and least:
        if rules.stands(least, seat.have):
            return seat.have, Step.SAY
        # The least call is the one that gets lifted, and the top one may cost two lives.
        lies = [*rules.calls[rules.rank(least) + 1 : -1], least]
        return RETHROW if RETHROW in legal else lies[0], Step.SHORT
    if seat.peek and least:
        passes = (
            least in legal and rules.stands(card.high, least) and rules.stands(least, seat.peek)
        )
        return (least, Step.PASS) if passes else (ROLL, Step.SHAKE)
    if not (last := seat.last):
        return ROLL, Step.OPEN
    if seat.saw and not rules.stands(last.call, seat.saw):
        return LIFT, Step.KNOWN_LIE
    cornered = legal == [LIFT] or seat.round().is_last_to_accept()
    if not (cornered or seat.saw) and rules.stands(card.high, last.call):
        if is_doubtful(seat):
            return LIFT, Step.DOUBTFUL
        too_high = card.too_high and rules.stands(card.too_high, last.call)
        if wary or (too_high and rules.way_out not in legal):
            return LIFT, Step.TOO_HIGH
    if rules.way_out in legal and seat.lives[:1] != (1,):
        return rules.way_out, Step.PAY
    if cornered or (rules.way_out in legal and not (seat.saw and ROLL in legal)):
        return LIFT, Step.CORNERED
    return PEEK if PEEK in legal else ROLL, Step.TRUST


def is_doubtful(seat: Seat) -> bool:
    """Whether the last call was blind, or after a look no higher than it had to be."""
    last = seat.history[-1]
    least = seat.before and seat.rules.least_after(seat.before)
    return last.is_blind or (last.call == least and not last.is_unshaken)


def by_card(seat: Seat) -> Mix:
    return {turn(seat)[0]: 1}
