"""The card, in words."""

from fractions import Fraction
from math import floor

from dicecalc.core.dice import FACES, show_hand
from dicecalc.document.blocks import Dice, Panel, Table
from dicecalc.document.card import HowToPlay, part
from dicecalc.document.numbers import decimal
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.card import Card, card_for, roomiest
from dicecalc.snyd.play.contest import worth
from dicecalc.snyd.rules import LONGEST_SUITE, Rules
from dicecalc.snyd.seat import Seat

_HAND, _FACE = (4, 1, 4, 6, 2, 5, 3, 6, 2, 5), 5
_BLUFFING = "They never bluff: if friends learn to read you, raise a random face now and then."


def how_to_play(players: int, each: int, rules: Rules) -> HowToPlay:
    card, plain = card_for(rules), rules.plain_faces[0]
    shares = {face: Fraction(len(rules.matching(face)), len(FACES)) for face in FACES}
    wild = "".join(
        f" ({part(shares[face])} for {face}s)" for face in rules.wilds if face in rules.faces
    )
    if rules.jokers_until_bid and wild:
        wild = wild.replace(")", ", and for every face once they are bid)")
    held = "what your dice count for it" + (", jokers included" if rules.wilds else "")
    steps = [
        f"Make a guess for each face: {held}, plus {part(shares[plain])} of the unseen dice{wild}.",
        f"For each other player whose latest bid named that face, add {part(card.trust)} of their "
        "dice.",
        f"To open, bid the face with the highest guess: {card.opens:g} under it, rounded down, and "
        "at least one.",
        "To raise, take the lowest legal bid on each face, and choose the one that is furthest "
        "under its guess, or least over. In a tie, take the lowest.",
        f"But call bluff if that raise and the last bid are together more than {card.patience:g} "
        "over their guesses (under counts as minus), unless your own dice make the bid.",
    ]
    example = _example(card, players, each, rules)
    worths = [worth(name, rules, (each,) * players) for name in ("card", "advice")]
    return HowToPlay(steps, example, players, list(filter(None, worths)), _BLUFFING)


def _example(card: Card, players: int, each: int, rules: Rules) -> Panel:
    hand = tuple(sorted(_HAND[:each]))
    seat = Seat(hand, (each,) * (players - 1), (Bid(1, _FACE),), rules)
    guess = card.guesses(seat)
    last = Bid(max(floor(guess[_FACE]), 1), _FACE)
    seat = seat._replace(history=(last,))
    (move,), best = card.mix(seat), roomiest(seat, guess)
    usual = seat.expects(_FACE) - seat.holds(_FACE)
    said = (
        f"You hold these, and the opening bid is {last.spoken()}. Your guess is "
        f"{seat.holds(_FACE)} + {decimal(usual, 1)} + {decimal(card.trust * each, 1)} for the "
        f"bidder = {decimal(guess[_FACE], 1)}, so the bid is {_over(last, guess[_FACE])}."
    )
    if best:
        said += f" The best raise, {best.spoken()}, is {_over(best, guess[best.face])}."
    said += f" So {f'bid {move.spoken()}' if isinstance(move, Bid) else 'call bluff'}."
    drawn = Dice(hand, show_hand(hand) if each <= LONGEST_SUITE else "")
    return Panel("One turn", [Table([[drawn]]), said])


def _over(bid: Bid, guess: float) -> str:
    over = bid.quantity - guess
    return (
        f"{decimal(abs(over), 1)} {'over' if over > 0 else 'under'}"
        if round(over, 1)
        else "spot on"
    )
