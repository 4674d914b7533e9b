"""The built-in players. Each gives how often it makes each move.

A player's guess for a face is what they expect the table to count. A raise's room is the guess less
its quantity.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import floor

from dicecalc.core.dice import FACES
from dicecalc.core.seats import latest_first
from dicecalc.snyd.notation import BLUFF, Bid, Mix, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play import what_if
from dicecalc.snyd.play.card import by_card
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.seat import Seat

LYING = 0.35  # how often `liar` favours a random face
LIKING = 1.5  # the dice that it then adds to its guess
MOST_OVER = 1.2  # `listener` calls if the last bid and its raise are together more over its guesses
SAFE_OPENING = 0.75
HAIR = 1e-9  # thirds of a die do not add up exactly in floats


def by_advice(seat: Seat) -> Mix:
    from dicecalc.snyd.play.advice import mix_for  # loads numpy

    return mix_for(seat)


def safest(seat: Seat) -> Mix:
    """The move that is likeliest to win if the cups come up now, believing only the last bid."""
    forgetful = seat._replace(history=seat.history[-1:], rules=seat.rules.after(seat.history))
    return {_safest(forgetful): 1}


@lru_cache(maxsize=2**17)
def _safest(seat: Seat) -> Move:
    situation = read_situation(
        seat.rules, seat.last, advising=True, hand=seat.hand, others=seat.others
    )
    return what_if.weigh(situation).prospects[0].move  # type: ignore[no-any-return]


def by_odds(seat: Seat) -> Mix:
    """Takes every bid as blind. It opens with the highest bid that is 75% safe."""
    tails = _blind_tails(seat._replace(history=(), rules=seat.rules.after(seat.history)))

    def holds(bid: Bid) -> float:
        return sum(tails[bid.face][bid.quantity : bid.quantity + 1])

    def as_an_opening(bid: Bid) -> tuple[int, float, int]:
        chance = holds(bid)
        safe_quantity = bid.quantity if chance >= SAFE_OPENING else 0
        return safe_quantity, chance, bid.face

    if not seat.last:
        bids = [move for move in seat.legal_moves() if isinstance(move, Bid)]
        return {max(bids, key=as_an_opening): 1}
    wins: dict[Move, float] = {BLUFF: 1 - holds(seat.last)}
    wins |= {bid: holds(bid) for bid in seat.lowest_raises()}
    return {max(wins, key=wins.__getitem__): 1}


@lru_cache(maxsize=2**14)
def _blind_tails(seat: Seat) -> dict[int, list[float]]:
    """For each face, the chance that the table counts at least 0, 1, 2, ..."""
    situation = read_situation(seat.rules, hand=seat.hand, others=seat.others)
    tallies = exact.table_tallies(situation, FACES)
    return {face: [ways / each.total for ways in each.tails()] for face, each in tallies.items()}


def thirds(seat: Seat) -> Mix:
    """Expects the usual share of the unseen dice, and calls a bid that is well over that."""
    guess = plain_guesses(seat)
    best = roomiest(seat, guess)
    if not best or _too_high(seat, guess, patience=0.5):
        return {BLUFF: 1}
    if seat.last:
        return {best: 1}
    return {up_to(seat, best, guess, room=1.5): 1}


def liar(seat: Seat) -> Mix:
    """On some turns it favours a random face."""
    guess = plain_guesses(seat)
    mix = defaultdict[Move, float](float)
    mix[_lie(seat, guess, guess)] += 1 - LYING
    for face in FACES:
        liking = guess | {face: guess[face] + LIKING}
        mix[_lie(seat, guess, liking)] += LYING / len(FACES)
    return dict(mix)


def _lie(seat: Seat, guess: Mapping[int, float], liking: Mapping[int, float]) -> Move:
    """The liar calls by its honest guess, but raises by its liking."""
    best = roomiest(seat, liking, highest=True)
    if not best or _too_high(seat, guess, patience=1):
        return BLUFF
    return up_to(seat, best, liking, room=1.5 if seat.last else 1)


def listener(seat: Seat, trust: float = 0.25, opens: float = 3) -> Mix:
    """Adds a share of each cup to its guess for the face that its latest bid named."""
    guess = plain_guesses(seat)
    for cup, bid in zip(latest_first(seat.others), reversed(seat.history), strict=False):
        guess[bid.face] += trust * cup
    best = roomiest(seat, guess)
    if not best:
        return {BLUFF: 1}
    last = seat.last
    if not last:
        return {up_to(seat, best, guess, room=opens): 1}
    over = sum(bid.quantity - guess[bid.face] for bid in (last, best))
    if over > MOST_OVER + HAIR and seat.holds(last.face) < last.quantity:
        return {BLUFF: 1}
    return {best: 1}


def plain_guesses(seat: Seat) -> dict[int, float]:
    return {face: seat.expects(face) for face in FACES}


def roomiest(seat: Seat, guess: Mapping[int, float], *, highest: bool = False) -> Bid | None:
    """The raise with the most room. Of those with as much, it is the lowest or the highest."""
    raises = seat.lowest_raises()
    if highest:
        raises.reverse()
    return max(raises, key=lambda bid: round(guess[bid.face] - bid.quantity, 6), default=None)


def up_to(seat: Seat, bid: Bid, guess: Mapping[int, float], room: float) -> Bid:
    """The bid, raised until it has only so much room, if the rules allow that."""
    quantity = floor(guess[bid.face] - room + HAIR)
    higher = bid._replace(quantity=max(bid.quantity, quantity))
    return higher if higher == bid or seat.may_bid(higher) else bid


def _too_high(seat: Seat, guess: Mapping[int, float], patience: float) -> bool:
    return bool(seat.last and seat.last.quantity > guess[seat.last.face] + patience + HAIR)


PLAYERS: dict[str, Callable[[Seat], Mix]] = {
    "advice": by_advice,
    "card": by_card,
    "safest": safest,
    "odds": by_odds,
    "thirds": thirds,
    "liar": liar,
}
