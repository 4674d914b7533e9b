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
HAIR = 1e-9  # thirds of a die do not add up exactly in floats


def by_advice(seat: Seat) -> Mix:
    from dicecalc.snyd.play.advice import mix_for  # loads numpy

    return mix_for(seat)


def safest(seat: Seat) -> Mix:
    """The move that is likeliest to win if the cups come up now, believing only the last bid."""
    return {
        _safest(seat._replace(history=seat.history[-1:], rules=seat.rules.after(seat.history))): 1
    }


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

    if not seat.last:
        bids = [move for move in seat.legal_moves() if isinstance(move, Bid)]
        return {max(bids, key=lambda b: (holds(b) >= 0.75 and b.quantity, holds(b), b.face)): 1}
    wins: dict[Move, float] = {BLUFF: 1 - holds(seat.last)}
    wins |= {bid: holds(bid) for bid in seat.lowest_raises()}
    return {max(wins, key=wins.__getitem__): 1}


@lru_cache(maxsize=2**14)
def _blind_tails(seat: Seat) -> dict[int, list[float]]:
    tallies = exact.table_tallies(
        read_situation(seat.rules, hand=seat.hand, others=seat.others), FACES
    )
    return {face: [ways / each.total for ways in each.tails()] for face, each in tallies.items()}


def thirds(seat: Seat) -> Mix:
    guess = plain_guesses(seat)
    if not (best := roomiest(seat, guess)) or _too_high(seat, guess, 0.5):
        return {BLUFF: 1}
    return {best if seat.last else up_to(seat, best, guess[best.face] - 1.5): 1}


def liar(seat: Seat) -> Mix:
    """On some turns it favours a random face."""
    guess, mix = plain_guesses(seat), defaultdict[Move, float](float)
    for favoured in (None, *FACES):
        liking = {face: guess[face] + 1.5 * (face == favoured) for face in FACES}
        move: Move = BLUFF
        if (best := roomiest(seat, liking, highest=True)) and not _too_high(seat, guess, 1):
            move = up_to(seat, best, liking[best.face] - (1.5 if seat.last else 1))
        mix[move] += LYING / len(FACES) if favoured else 1 - LYING
    return dict(mix)


def listener(seat: Seat, trust: float = 0.25, opens: float = 3) -> Mix:
    """Adds a share of each cup to its guess for the face that its latest bid named."""
    guess = plain_guesses(seat)
    for cup, bid in zip(latest_first(seat.others), reversed(seat.history), strict=False):
        guess[bid.face] += trust * cup
    if not (best := roomiest(seat, guess)):
        return {BLUFF: 1}
    if not (last := seat.last):
        return {up_to(seat, best, guess[best.face] - opens): 1}
    over = sum(bid.quantity - guess[bid.face] for bid in (last, best))
    return {BLUFF if over > 1.2 + HAIR and seat.holds(last.face) < last.quantity else best: 1}


def plain_guesses(seat: Seat) -> dict[int, float]:
    return {face: seat.expects(face) for face in FACES}


def roomiest(seat: Seat, guess: Mapping[int, float], *, highest: bool = False) -> Bid | None:
    """Of raises with as much room, the lowest or the highest."""
    raises = seat.lowest_raises()[:: -1 if highest else 1]
    return max(raises, key=lambda bid: round(guess[bid.face] - bid.quantity, 6), default=None)


def up_to(seat: Seat, bid: Bid, quantity: float) -> Bid:
    higher = bid._replace(quantity=max(bid.quantity, floor(quantity + HAIR)))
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
