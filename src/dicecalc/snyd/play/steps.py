"""The card's steps: a way to play that needs only a few sums in whole numbers."""

from math import ceil
from typing import NamedTuple

from dicecalc.core.dice import FACES
from dicecalc.snyd.notation import BLUFF, EXACT, Bid, Move
from dicecalc.snyd.rules import JOKER, Rules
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
    limits: list[Limit]  # those that were weighed, in the order tried


def one_in(face: int, rules: Rules) -> int:
    """Of unseen dice, one in so many counts for this face."""
    return len(FACES) // len(rules.matching(face))


def limit(seat: Seat, face: int) -> Limit:
    unseen, held = seat.unseen, seat.holds(face)
    share = ceil(unseen / one_in(face, seat.rules.after(seat.history)))
    named = sum(bid.face == face for bid in seat.history[-len(seat.others) :])
    return Limit(face, share, held, named, held + min(share + named, unseen))


def other_faces(seat: Seat) -> list[int]:
    """Those that you may switch to, from the one that you hold fewest of up to your best."""
    rules, lowest = seat.rules.after(seat.history), {bid.face for bid in seat.lowest_raises()}
    barred = (seat.last and seat.last.face, *rules.wilds)
    return sorted((f for f in rules.faces if f in lowest and f not in barred), key=seat.holds)


def by_the_steps(seat: Seat, *, disguised: bool = False) -> Turn:
    """For a last bid that can be true."""
    last, rules, others = seat.last, seat.rules.after(seat.history), other_faces(seat)
    raises = {bid.face: bid for bid in seat.lowest_raises()}
    faces = sorted([last.face, *others[-1:]] if last else others[-1:], key=rules.faces.index)
    limits = sorted((limit(seat, face) for face in faces[::-1]), key=lambda each: -each.most)
    if disguised and others[1:]:
        limits.insert(0, limit(seat, others[0]))
    if not last:
        return Turn(Bid(max(limits[0].most - OPENS_UNDER, 1), limits[0].face), limits[:1])
    if rules.perudo and rules.wilds:  # 1s come last, and are raised only if you hold one
        limits = [each for each in limits if each.face != JOKER]
        if last.face != JOKER or seat.holds(JOKER):
            limits.append(limit(seat, JOKER))
    for face, *_, most in limits:
        if face in raises and raises[face].quantity <= most:
            return Turn(raises[face], limits)
    calza = rules.calza and EXACT in rules.challenges(len(seat.cups))
    _, _, held, backers, _ = limit(seat, last.face)
    spot_on = last.quantity - held == seat.unseen == backers  # any wider rule lost more games
    return Turn(EXACT if calza and spot_on else BLUFF, limits)
