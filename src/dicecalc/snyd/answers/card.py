"""The card, in words."""

from dicecalc.core.words import counted
from dicecalc.snyd.notation import Bid, Move
from dicecalc.snyd.play.card import Weighed, turn
from dicecalc.snyd.seat import Seat


def card_turn(seat: Seat) -> tuple[Move, str]:
    """The card's move, and the sums that lead to it."""
    move, weighed, step = turn(seat)
    if seat.last and step == "impossible":
        return move, f"{seat.last} cannot be true, whatever the unseen dice show."
    if isinstance(move, Bid) and step == "sixes":
        return move, (
            f"With {sum(seat.cups)} dice left, bid {move.face}s if you lack at most one. "
            f"Your dice count {seat.holds(move.face)} for {move.face}s."
        )
    if isinstance(move, Bid) and step == "open":
        held = seat.holds(move.face)
        return move, f"Open with your best face: your dice count {held} for {move.face}s."
    if not weighed:
        return move, "No raise that the card would make can be true."
    return move, " ".join(_sums(seat, weighed))


def _sums(seat: Seat, weighed: list[Weighed]) -> list[str]:
    """The sums for the best raise, and for the next best to set it against."""
    best, *others = weighed
    unseen = counted(seat.unseen, "unseen die", "unseen dice")
    said = [f"Your limit on a face is what you hold, plus the strip's number for {unseen}."]
    said += [_sum_words(each) for each in weighed[:2]]
    if best.spare < 0:
        said.append("No raise fits.")
    elif others and others[0].spare == best.spare:
        is_wild = best.bid.face in seat.rules.after(seat.history).wilds
        said.append(f"In a tie, take {'the jokers' if is_wild else 'the higher face'}.")
    return said


def _sum_words(weighed: Weighed) -> str:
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
