"""The card, in words."""

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted
from dicecalc.document.blocks import Dice, Panel, Table
from dicecalc.document.card import HowToPlay
from dicecalc.snyd.answers.what_if import move_words
from dicecalc.snyd.notation import Bid, Move
from dicecalc.snyd.play.card import Weighed, turn, weigh
from dicecalc.snyd.rules import LONGEST_SUITE, Rules
from dicecalc.snyd.seat import Seat

_HAND, _FACE = (4, 1, 4, 6, 2, 5, 3, 6, 2, 5), 5


def how_to_play(players: int, each: int, rules: Rules) -> HowToPlay:
    steps = [
        "Your limit on a face is what your dice count for it, plus the strip's number.",
        "Of the lowest raises, make the one furthest under its limit; in a tie, the higher face.",
        "If none fits, or the last bid cannot be true, call bluff.",
        "To open, bid what you hold of your best face.",
        "With four dice or fewer among three players or more, bid 6s if that is at most one more "
        "than you hold.",
    ]
    return HowToPlay(steps, _example(players, each, rules))


def card_turn(seat: Seat) -> tuple[Move, str]:
    """The card's move, and the sums that lead to it."""
    move, weighed, step = turn(seat)
    if seat.last and step == "impossible":
        return move, f"{seat.last} cannot be true, whatever the unseen dice show."
    if isinstance(move, Bid) and step == "sixes":
        return move, (
            f"With {sum(seat.cups)} dice left, go to 6s: you hold {seat.holds(move.face)}, and "
            f"{move.spoken()} is at most one more."
        )
    if isinstance(move, Bid) and step == "open":
        held = seat.holds(move.face)
        return move, f"Open with your best face: your dice count {held} for {move.face}s."
    if not weighed:
        return move, "No raise that the card would make can be true."
    return move, " ".join(_sums(seat, weighed))


def _sums(seat: Seat, weighed: list[Weighed]) -> list[str]:
    """For the best raise, and for the next best to set it against."""
    best, *others = weighed
    unseen = counted(seat.unseen, "die", "dice")
    said = [f"Add your dice to the strip's number for {unseen} unseen."]
    said += [sum_words(each) for each in weighed[:2]]
    if best.spare < 0:
        said.append("No raise fits.")
    elif others and others[0].spare == best.spare:
        said.append("In a tie, take the higher face.")
    return said


def sum_words(weighed: Weighed) -> str:
    """As in '4s: 3 + 9 = 12, so ten 4s has 2 to spare.'"""
    bid, held, named, strip = weighed
    rivals = f", bid by {counted(named, 'rival')}" if named else ""
    if weighed.spare > 0:
        verdict = f"has {weighed.spare} to spare"
    elif weighed.spare == 0:
        verdict = "just fits"
    else:
        verdict = f"is {-weighed.spare} too many"
    return f"{bid.face}s{rivals}: {held} + {strip} = {weighed.limit}, so {bid.spoken()} {verdict}."


def _example(players: int, each: int, rules: Rules) -> Panel:
    hand = tuple(sorted(_HAND[:each]))
    seat = Seat(hand, (each,) * (players - 1), (), rules)
    last = Bid(max(weigh(seat, Bid(1, _FACE)).limit - 1, 1), _FACE)
    move, sums = card_turn(seat._replace(history=(last,)))
    said = f"You hold these. The bid is {last.spoken()}, written {last}."
    drawn = Dice(hand, show_hand(hand) if each <= LONGEST_SUITE else "")
    return Panel("One turn", [Table([[drawn]]), f"{said} {sums} So {move_words(move)}."])
