"""The card: simple play that allows for lies."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL, Choice, Mix
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

# For each of a Card's calls, how far above the even one it is; and then its seconds.
TUNED = {
    "meier": (4, 5, None, 2, 4, 15),
    "meyer": (4, 4, None, None, None, 12),
    "maxchen": (0, 3, 5, None, None, 15),
}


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

    doubtful: int | None  # lift a call that was blind, or the least allowed
    by_lot: int | None  # lift any other at times
    too_high: int | None  # lift any
    passes: int | None  # pass a true call on
    plays_along: int | None  # and a false one
    seconds: int  # in a minute: how often the lot says to lift


@lru_cache(maxsize=64)
def card_for(rules: Rules) -> Card:
    even, (*above, seconds) = rules.rank(exact.middle_by_chance(rules)), TUNED[rules.turn]
    calls = [None if n is None else rules.calls[min(even + n, len(rules.calls) - 1)] for n in above]
    return Card._make([*calls, seconds])


def turn(seat: Seat, *, drawn: bool = False) -> tuple[Choice, Step]:
    """`drawn` is whether the lot says to lift."""
    rules, legal, least, card = seat.rules, seat.legal_moves(), seat.least, card_for(seat.rules)

    def reaches(step: int | None, call: int) -> bool:
        return step is not None and rules.stands(step, call)

    if seat.have and least:
        if rules.stands(least, seat.have):
            return seat.have, Step.SAY
        # The least call is the one that gets lifted, and the top one may cost two lives.
        lies = [*rules.calls[rules.rank(least) + 1 : -1], least]
        return RETHROW if RETHROW in legal else lies[0], Step.SHORT
    if seat.peek and least:
        if least in legal and rules.stands(least, seat.peek):
            return (least, Step.PASS) if reaches(card.passes, least) else (ROLL, Step.SHAKE)
        along = least in legal and reaches(card.plays_along, least) and not is_seen_through(seat)
        return (least, Step.PLAY_ALONG) if along or ROLL not in legal else (ROLL, Step.SHAKE)
    if not (last := seat.last):
        return ROLL, Step.OPEN
    if seat.saw and not rules.stands(last.call, seat.saw):
        return LIFT, Step.KNOWN_LIE
    cornered = legal == [LIFT] or seat.round().is_last_to_accept()
    if not (cornered or seat.saw or (last.is_unshaken and last.call == seat.before)):
        if is_doubtful(seat) and reaches(card.doubtful, last.call):
            return LIFT, Step.DOUBTFUL
        if reaches(card.too_high, last.call) and rules.way_out not in legal:
            return LIFT, Step.TOO_HIGH
        if drawn and reaches(card.by_lot, last.call):
            return LIFT, Step.BY_LOT
    if rules.way_out in legal and seat.lives[:1] != (1,):
        return rules.way_out, Step.PAY
    if cornered or (rules.way_out in legal and not (seat.saw and ROLL in legal)):
        return LIFT, Step.CORNERED
    return PEEK if PEEK in legal else ROLL, Step.TRUST


def is_doubtful(seat: Seat) -> bool:
    """Whether the last call was blind, or after a shake the least that was allowed."""
    last = seat.history[-1]
    least = seat.before and seat.rules.least_after(seat.before)
    return last.is_blind or (last.call == least and not last.is_unshaken)


def is_seen_through(seat: Seat) -> bool:
    """Whether the next player is sure to lift false dice: having seen them, or as the last."""
    assert seat.least
    return 1 in seat.knowers or seat.round().play(seat.least).is_last_to_accept()


def by_card(seat: Seat) -> Mix:
    usual, often = turn(seat)[0], card_for(seat.rules).seconds / 60
    if usual == LIFT or seat.have or seat.peek or turn(seat, drawn=True)[0] == usual:
        return {usual: 1}
    return {LIFT: often, usual: 1 - often}
