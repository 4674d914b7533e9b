"""The built-in players. Each gives how often it makes each move.

A player's guess for a face is what they expect the table to count. A raise's room is the guess less
its quantity.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from dicecalc.core.dice import FACES
from dicecalc.snyd.notation import BLUFF, Bid, Mix, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play import what_if
from dicecalc.snyd.play.card import HAIR, Card, card_for, plain_guesses, roomiest, up_to
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.seat import Seat

LYING = 0.35  # how often `liar` favours a random face


def by_card(seat: Seat) -> Mix:
    return card_for(seat.rules).mix(seat)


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
# The rivals that players are measured among. Its card keeps these numbers, whatever a search finds.
FIELD = {name: PLAYERS[name] for name in ("odds", "safest", "thirds", "liar")}
FIELD["card"] = Card(trust=0.25, patience=1.2, opens=3).mix
