"""The card: a way to play that needs only a few sums in whole numbers."""

from math import ceil
from typing import NamedTuple

from dicecalc.core.dice import FACES
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Mix, Move
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

OPENS_UNDER = 3


class Limit(NamedTuple):
    """The most that you would bid on a face."""

    face: int
    share: int  # of the unseen dice
    held: int
    named: int  # the other players whose latest bid was on it
    most: int  # their sum, as far as there are dice


class Turn(NamedTuple):
    move: Move
    limits: list[Limit]  # those that were weighed, in the order tried. None for an impossible bid


def one_in(face: int, rules: Rules) -> int:
    """Of unseen dice, one in so many counts for this face."""
    return len(FACES) // len(rules.matching(face))


def limit(seat: Seat, face: int) -> Limit:
    unseen, held = seat.unseen, seat.holds(face)
    share = ceil(unseen / one_in(face, seat.rules.after(seat.history)))
    named = sum(bid.face == face for bid in seat.history[-len(seat.others) :])
    return Limit(face, share, held, named, held + min(share + named, unseen))


def turn(seat: Seat, *, disguised: bool = False) -> Turn:
    last, rules = seat.last, seat.rules.after(seat.history)
    if last and seat.is_impossible(last):
        return Turn(BLUFF, [])
    raises = {bid.face: bid for bid in seat.lowest_raises()}
    named = [last.face] if last else []
    others = [face for face in rules.faces if face in raises and face not in (*named, *rules.wilds)]
    others.sort(key=seat.holds)
    faces = sorted(named + others[-1:], key=rules.faces.index, reverse=True)
    limits = sorted((limit(seat, face) for face in faces), key=lambda each: -each.most)
    if disguised and others[1:]:
        limits.insert(0, limit(seat, others[0]))
    for face, *_, most in limits:
        if not last:
            return Turn(Bid(max(most - OPENS_UNDER, 1), face), limits[:1])
        if face in raises and raises[face].quantity <= most:
            return Turn(raises[face], limits)
    assert last
    calza = rules.calza and EXACT in rules.challenges(len(seat.cups))
    _, _, held, backers, _ = limit(seat, last.face)
    spot_on = last.quantity - held == seat.unseen == backers  # any wider rule lost more games
    return Turn(EXACT if calza and spot_on else BLUFF, limits)


def by_card(seat: Seat) -> Mix:
    return {turn(seat).move: 1}
