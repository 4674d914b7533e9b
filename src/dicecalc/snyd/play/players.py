"""The built-in players. Each gives how often it makes each move.

A player's guess for a face is what they expect the table to count. A raise's room is the guess less
its quantity.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import floor
from typing import NamedTuple

from dicecalc.core.dice import FACES
from dicecalc.snyd.notation import BLUFF, Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play import what_if
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

Mix = Mapping[Move, float]
_HAIR = 1e-9  # thirds of a die do not add up exactly in floats


class Card(NamedTuple):
    """A way to play that needs only counting. benchmarks/snyd_card.py searches for its numbers."""

    trust: float  # the share of a cup to add to the guess, if its latest bid named that face
    patience: float  # call when the bid and the best raise are more than this over their guesses
    opens: float  # so far under the guess

    def guesses(self, seat: Seat) -> dict[int, float]:
        guess = _guesses(seat)
        before_you = [seat.others[0], *seat.others[:0:-1]]
        for cup, bid in zip(before_you, reversed(seat.history), strict=False):
            guess[bid.face] += self.trust * cup
        return guess

    def mix(self, seat: Seat) -> Mix:
        guess = self.guesses(seat)
        if not (best := roomiest(seat, guess)):
            return {BLUFF: 1}
        if not (last := seat.last):
            return {_up_to(seat, best, guess[best.face] - self.opens): 1}
        excess, room = last.quantity - guess[last.face], guess[best.face] - best.quantity
        calls = excess - room > self.patience + _HAIR and seat.holds(last.face) < last.quantity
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


def by_card(seat: Seat) -> Mix:
    return card_for(seat.rules).mix(seat)


def by_advice(seat: Seat) -> Mix:
    from dicecalc.snyd.play.advice import mix  # loads numpy

    return mix(seat)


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
    guess = _guesses(seat)
    if not (best := roomiest(seat, guess)) or _too_high(seat, guess, 0.5):
        return {BLUFF: 1}
    return {best if seat.last else _up_to(seat, best, guess[best.face] - 1.5): 1}


def liar(seat: Seat) -> Mix:
    """On 35% of turns it favours a random face."""
    guess, mix = _guesses(seat), defaultdict[Move, float](float)
    for favoured in (None, *FACES):
        liking = {face: guess[face] + 1.5 * (face == favoured) for face in FACES}
        move: Move = BLUFF
        if (best := roomiest(seat, liking, highest=True)) and not _too_high(seat, guess, 1):
            move = _up_to(seat, best, liking[best.face] - (1.5 if seat.last else 1))
        mix[move] += 0.35 / len(FACES) if favoured else 0.65
    return dict(mix)


def _too_high(seat: Seat, guess: Mapping[int, float], patience: float) -> bool:
    return bool(seat.last and seat.last.quantity > guess[seat.last.face] + patience + _HAIR)


def _guesses(seat: Seat) -> dict[int, float]:
    return {face: seat.expects(face) for face in FACES}


def roomiest(seat: Seat, guess: Mapping[int, float], *, highest: bool = False) -> Bid | None:
    """Of raises with as much room, the lowest or the highest."""
    raises = seat.lowest_raises()[:: -1 if highest else 1]
    return max(raises, key=lambda bid: round(guess[bid.face] - bid.quantity, 6), default=None)


def _up_to(seat: Seat, bid: Bid, quantity: float) -> Bid:
    higher = bid._replace(quantity=max(bid.quantity, floor(quantity + _HAIR)))
    return higher if higher == bid or seat.may_bid(higher) else bid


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
