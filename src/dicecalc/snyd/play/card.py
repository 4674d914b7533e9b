"""The card: a way to play that takes one look-up and one addition for a face."""

from math import ceil
from typing import NamedTuple

from dicecalc.core.dice import FACES
from dicecalc.snyd.notation import BLUFF, Bid, Mix, Move
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

LAST_DICE = 4  # from so many in all, three players or more go to 6s
MOST_NAMED = 2  # the strip has a row for no rival, for one, and for so many or more
FEW_UNSEEN = 6  # up to here, a second rival adds nothing


class Weighed(NamedTuple):
    """A bid, set against your limit on its face."""

    bid: Bid
    held: int  # what your dice count for the face
    named: int  # the rivals whose latest bid named it
    strip: int

    @property
    def limit(self) -> int:
        return self.held + self.strip

    @property
    def spare(self) -> int:
        """How far the bid is under the limit. Below zero, it does not fit."""
        return self.limit - self.bid.quantity


class Turn(NamedTuple):
    move: Move
    weighed: list[Weighed]  # raises that can be true, best first; only for "raise" and "call"
    step: str  # that decided: "raise", "call", "impossible", "open" or "sixes"


def one_in(face: int, rules: Rules) -> int:
    """Of unseen dice, one in so many counts for this face."""
    return len(FACES) // len(rules.matching(face))


def strip(unseen: int, named: int, face: int, rules: Rules) -> int:
    """How many of the unseen dice to count on, if so many rivals' latest bids named the face."""
    share = ceil(unseen / one_in(face, rules))
    return share + min(named, _rivals_counted(unseen, face, rules))


def _rivals_counted(unseen: int, face: int, rules: Rules) -> int:
    """A second rival counts among many dice, but not on jokers or once the jokers have ended."""
    takes_jokers = len(rules.matching(face)) > 1
    never_had_jokers = not rules.jokers and not rules.jokers_until_bid
    if unseen > FEW_UNSEEN and (takes_jokers or never_had_jokers):
        return MOST_NAMED
    return 1


def weigh(seat: Seat, bid: Bid) -> Weighed:
    latest = seat.history[-len(seat.others) :]
    named = sum(each.face == bid.face for each in latest)
    number = strip(seat.unseen, named, bid.face, seat.rules.after(seat.history))
    return Weighed(bid, seat.holds(bid.face), named, number)


def turn(seat: Seat) -> Turn:
    if seat.last and seat.is_impossible(seat.last):
        return Turn(BLUFF, [], "impossible")
    if sixes := _sixes(seat):
        return Turn(sixes, [], "sixes")
    if not seat.last:
        return Turn(_opening(seat), [], "open")
    possible = [bid for bid in seat.lowest_raises() if not seat.is_impossible(bid)]
    weighed = [weigh(seat, bid) for bid in possible if _is_weighed(seat, bid.face)]
    weighed.sort(key=lambda each: (each.spare, _place_in_a_tie(seat, each.bid.face)), reverse=True)
    if weighed and weighed[0].spare >= 0:
        return Turn(weighed[0].bid, weighed, "raise")
    return Turn(BLUFF, weighed, "call")


def by_card(seat: Seat) -> Mix:
    return {turn(seat).move: 1}


def _is_weighed(seat: Seat, face: int) -> bool:
    """Every face is but the wild one, and under Perudo conversion that too if you hold one."""
    is_wild = face in seat.rules.after(seat.history).wilds
    return not is_wild or (seat.rules.perudo and face in seat.hand)


def _place_in_a_tie(seat: Seat, face: int) -> int:
    """The higher face wins, but jokers beat them all: a bid on those that you hold is certain."""
    if face in seat.rules.after(seat.history).wilds:
        return len(FACES)
    return seat.rules.faces.index(face)


def top_face(rules: Rules) -> int:
    """Where the card goes with the last dice: to 6s, unless those are jokers."""
    return rules.plain_faces[-1]


def _sixes(seat: Seat) -> Bid | None:
    """With the last dice, the lowest bid on 6s, if that is at most one more than you hold."""
    if sum(seat.cups) > LAST_DICE or len(seat.others) < 2:
        return None
    top = top_face(seat.rules)
    sixes = (bid for bid in seat.lowest_raises() if bid.face == top)
    return next((bid for bid in sixes if bid.quantity <= seat.holds(top) + 1), None)


def _opening(seat: Seat) -> Bid:
    """What you hold of your best face."""
    faces = [bid.face for bid in seat.lowest_raises() if bid.face not in seat.rules.wilds]
    best = max(faces, key=lambda face: (seat.holds(face), seat.rules.faces.index(face)))
    return Bid(max(seat.holds(best), 1), best)
