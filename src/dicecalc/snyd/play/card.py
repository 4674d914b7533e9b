"""The card: a way to play that needs only counting."""

from collections.abc import Mapping
from math import floor
from typing import NamedTuple

from dicecalc.core.dice import FACES
from dicecalc.core.seats import latest_first
from dicecalc.snyd.notation import BLUFF, Bid, Mix
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

HAIR = 1e-9  # thirds of a die do not add up exactly in floats


class Card(NamedTuple):
    """tools/snyd_card.py searches for its numbers."""

    trust: float  # the share of a cup to add to the guess, if its latest bid named that face
    patience: float  # call when the bid and the best raise are more than this over their guesses
    opens: float  # so far under the guess

    def guesses(self, seat: Seat) -> dict[int, float]:
        guess = plain_guesses(seat)
        for cup, bid in zip(latest_first(seat.others), reversed(seat.history), strict=False):
            guess[bid.face] += self.trust * cup
        return guess

    def mix(self, seat: Seat) -> Mix:
        guess = self.guesses(seat)
        if not (best := roomiest(seat, guess)):
            return {BLUFF: 1}
        if not (last := seat.last):
            return {up_to(seat, best, guess[best.face] - self.opens): 1}
        excess, room = last.quantity - guess[last.face], guess[best.face] - best.quantity
        calls = excess - room > self.patience + HAIR and seat.holds(last.face) < last.quantity
        return {BLUFF if calls else best: 1}


# By the rules that matter most: with jokers, with Perudo conversion, with suites.
CARDS = {
    (True, False, False): Card(1 / 5, 2, 3),
    (True, False, True): Card(1 / 5, 1.5, 2),
    (True, True, False): Card(1 / 5, 1.5, 4),
    (True, True, True): Card(1 / 5, 1.5, 2),
    (False, False, False): Card(1 / 5, 1, 3),
}


def card_for(rules: Rules) -> Card:
    return CARDS[rules.ones_are_jokers, rules.perudo and rules.ones_are_jokers, rules.suites]


def plain_guesses(seat: Seat) -> dict[int, float]:
    return {face: seat.expects(face) for face in FACES}


def roomiest(seat: Seat, guess: Mapping[int, float], *, highest: bool = False) -> Bid | None:
    """Of raises with as much room, the lowest or the highest."""
    raises = seat.lowest_raises()[:: -1 if highest else 1]
    return max(raises, key=lambda bid: round(guess[bid.face] - bid.quantity, 6), default=None)


def up_to(seat: Seat, bid: Bid, quantity: float) -> Bid:
    higher = bid._replace(quantity=max(bid.quantity, floor(quantity + HAIR)))
    return higher if higher == bid or seat.may_bid(higher) else bid
