"""Why one move is worse than another, in terms that can be used next time."""

from collections.abc import Iterator

from dicecalc.core.dice import FACES
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.coach import Lesson
from dicecalc.snyd.notation import EXACT, Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.play.card import weigh
from dicecalc.snyd.play.coach import wins_now
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Cup

_SAFER = 0.08  # a smaller lead in the chance to win a showdown is no reason
_LIKELY = 0.5


def lessons(seat: Seat, move: Move, better: Move) -> Iterator[Lesson]:
    """The lessons that the figures bear out, the plainest first.

    If the better move wins more showdowns, that is the reason. Only if it does not can the reason
    be what a bid leaves to the others, or tells them.
    """
    if isinstance(move, Bid) and seat.is_impossible(move):
        yield Lesson("bidding the impossible", f"{move} cannot be true, whatever the others hold.")
    if wins_now(seat, better) - wins_now(seat, move) >= _SAFER:
        yield from _of_risk(seat, move, better)
    elif isinstance(move, Bid) and isinstance(better, Bid):
        yield from _of_what_follows(seat, move, better)


def _of_risk(seat: Seat, move: Move, better: Move) -> Iterator[Lesson]:
    """Lessons for a move that wins fewer showdowns than the better one."""
    if isinstance(move, Bid) and isinstance(better, Bid):
        yield from _of_a_riskier_bid(seat, move, better)
        return
    assert seat.last
    needs = _needs(seat, seat.last)
    if isinstance(move, Bid):
        call = f"A call of {better} wins {_wins(seat, better)} of the time"
        why = f"{needs} {call}, and {move} is true {_wins(seat, move)}."
        yield Lesson(f"raising in place of calling {better}", why)
    else:
        habit = "calling exact on a long shot" if move == EXACT else "calling bluff too soon"
        yield Lesson(habit, f"{needs} Your call wins {_wins(seat, move)} of the time.")


def _of_a_riskier_bid(seat: Seat, move: Bid, better: Bid) -> Iterator[Lesson]:
    made = weigh(seat, move)
    missed = weigh(seat, better)
    odds = (
        f"{better} is true {_wins(seat, better)} of the time, and {move} only {_wins(seat, move)}."
    )
    if missed.held > made.held:
        yield Lesson("bidding your weaker face", f"{_held(seat, better, move)} {odds}")
    if missed.named > made.named:
        shown = f"{counted(missed.named, 'player')} had just shown {better.face}s by bidding them."
        yield Lesson("ignoring the faces that others show", f"{shown} {odds}")
    if move.quantity > 1 and seat.may_bid(move._replace(quantity=move.quantity - 1)):
        yield Lesson("jumping too high", f"You bid more than you had to. {odds}")
    yield Lesson("making the riskier bid", odds)


def _of_what_follows(seat: Seat, move: Bid, better: Bid) -> Iterator[Lesson]:
    """Lessons for a bid that is about as safe as the better one."""
    if min(wins_now(seat, move), wins_now(seat, better)) < _LIKELY:
        return
    still_true = f"{better} is still true {_wins(seat, better)} of the time"
    is_higher = seat.rules.ruling(move, better).legal
    if is_higher:
        room = f"{still_true}, and leaves the next player less room."
        comes_back = f"After {move}, the bidding can come back to you."
        yield Lesson("leaving an easy raise", f"{room} {comes_back}")
    if seat.holds(move.face) > max(seat.holds(better.face), 1):
        hidden = f"{move} gives that away, and {still_true}."
        yield Lesson("giving your hand away", f"{_held(seat, better, move)} {hidden}")


def _wins(seat: Seat, move: Move) -> str:
    return numbers.percent(wins_now(seat, move), 0)


def _held(seat: Seat, *bids: Bid) -> str:
    counts = (f"{seat.holds(bid.face)} for {bid.face}s" for bid in bids)
    return f"Your dice count {' and '.join(counts)}."


def _needs(seat: Seat, bid: Bid) -> str:
    """What the bid needs from the unseen dice, beside what they usually give."""
    weighed = weigh(seat, bid)
    need = bid.quantity - weighed.held
    if need <= 0:
        return f"Your own dice make {bid}."
    if seat.is_impossible(bid):
        return f"{bid} cannot be true, whatever the others hold."
    bidders = f"{counted(weighed.named, 'player')} had just bid {bid.face}s"
    unseen = counted(seat.unseen, "unseen die", "unseen dice")
    if need > seat.unseen:
        return f"{bid} needs {need} from the {unseen}, which takes a suite, and {bidders}."
    usual = numbers.decimal(_usual_count(seat, bid.face), 1)
    return f"{bid} needs {need} from the {unseen}, where {usual} is usual, and {bidders}."


def _usual_count(seat: Seat, face: int) -> float:
    """What the unseen dice count on average, with any suites."""
    rules = seat.rules.after(seat.history)
    others = exact.cups_tally([Cup(size) for size in seat.others], face, rules).mean()
    forgotten = seat.hand.count(None) * len(rules.matching(face)) / len(FACES)
    return float(others) + forgotten
