"""Why one move is worse than another, in terms that can be used next time."""

from collections.abc import Iterator

from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.coach import Lesson
from dicecalc.snyd.notation import EXACT, Bid, Move
from dicecalc.snyd.play.card import weigh
from dicecalc.snyd.play.coach import wins_now
from dicecalc.snyd.seat import Seat

_SAFER = 0.08  # a smaller lead in the chance to be true is no reason


def lessons(seat: Seat, move: Move, better: Move) -> Iterator[Lesson]:
    """Those that are true of the position, the plainest first."""
    last, wins = seat.last, {each: wins_now(seat, each) for each in (move, better)}
    mine, other = (numbers.percent(wins[each], 0) for each in (move, better))
    safer = wins[better] - wins[move] >= _SAFER
    if isinstance(move, Bid) and seat.is_impossible(move):
        yield Lesson("bidding the impossible", f"{move} cannot be true, whatever the others hold.")
    if last and safer and not isinstance(move, Bid):
        habit = "calling exact on a long shot" if move == EXACT else "calling bluff too soon"
        yield Lesson(habit, f"{_needs(seat, last)} Your call wins {mine} of the time.")
    if not isinstance(move, Bid):
        return
    if last and safer and not isinstance(better, Bid):
        call = f"A call of {better} wins {other} of the time, and {move} is true {mine}."
        yield Lesson(f"raising in place of calling {better}", f"{_needs(seat, last)} {call}")
    if not isinstance(better, Bid):
        return
    ours, theirs = weigh(seat, move), weigh(seat, better)
    odds = f"{better} is true {other} of the time, and {move} only {mine}."
    held = f"Your dice count {theirs.held} for {better.face}s and {ours.held} for {move.face}s."
    if safer and theirs.held > ours.held:
        yield Lesson("bidding your weaker face", f"{held} {odds}")
    if safer and theirs.named > ours.named:
        shown = f"{counted(theirs.named, 'player')} had just shown {better.face}s by bidding them."
        yield Lesson("ignoring the faces that others show", f"{shown} {odds}")
    if (
        safer
        and move.quantity > better.quantity
        and seat.may_bid(move._replace(quantity=move.quantity - 1))
    ):
        yield Lesson("jumping too high", f"You bid more than you had to. {odds}")
    if better.quantity > move.quantity and wins[better] >= 0.5:
        room = f"{better} is still true {other} of the time, and leaves the next player less room."
        yield Lesson(
            "leaving an easy raise", f"{room} After {move}, the bidding can come back to you."
        )
    if ours.held > theirs.held and ours.held > 1 and wins[better] >= 0.5:
        hidden = f"{move} gives that away, and {better} is still true {other} of the time."
        yield Lesson("giving your hand away", f"{held} {hidden}")


def _needs(seat: Seat, bid: Bid) -> str:
    _, held, named, _ = weigh(seat, bid)
    usual = numbers.decimal(seat.expects(bid.face) - held, 1)
    if held >= bid.quantity:
        return f"Your own dice make {bid}."
    unseen = counted(seat.unseen, "unseen die", "unseen dice")
    return (
        f"{bid} needs {bid.quantity - held} of the {unseen}, where {usual} is usual, and "
        f"{counted(named, 'player')} had just bid {bid.face}s."
    )
