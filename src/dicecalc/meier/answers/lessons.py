"""Why one move is worse than another, in terms that can be used next time."""

from collections.abc import Iterator

from dicecalc.document import numbers
from dicecalc.document.coach import Lesson
from dicecalc.meier.answers.solved import share
from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice
from dicecalc.meier.seat import Seat


def lessons(found: Advice, move: Choice, better: Choice) -> Iterator[Lesson]:
    """Those that are true of the position, the plainest first."""
    seat = found.seat
    if dice := seat.have or seat.peek:
        yield from _calling(seat, dice, move, better)
    elif LIFT in (move, better) and seat.last and found.true is not None:
        call, habit = seat.last.call, f"{'lifting' if move == LIFT else 'trusting'} too readily"
        rolling = f" If you roll, {_makes(seat, seat.least)}." if ROLL in found.costs else ""
        if seat.saw:
            yield Lesson(habit, f"You had seen {seat.saw} under the cup.")
        if seat.round().is_last_to_accept():
            yield Lesson(habit, f"Whoever is the last to accept {call} loses.")
        yield Lesson(habit, f"{belief_words(found)}{rolling}")
    elif isinstance(move, Said) and better in (ROLL, PEEK):
        yield Lesson("calling without a look", "A look is free, and shows what is safe to say.")
    elif better == PEEK and move == ROLL:
        yield Lesson("rolling without a peek", "A peek is free, and good dice can be passed on.")


def belief_words(found: Advice) -> str:
    """How often the last call is true, and what that rests on."""
    said, true = found.seat.history[-1], f"true {share(found.true)} of the time"
    if said.is_blind:
        return f"Called blind, {said.call} is {true}."
    if found.expected:
        return f"If they play as the solver does, {said.call} is {true}. People may differ."
    return (
        f"The solver hardly ever says {said.call} here, so nobody knows how often it is a lie. "
        f"The figures take it to be {true}."
    )


def _calling(seat: Seat, dice: int, move: Choice, better: Choice) -> Iterator[Lesson]:
    rules, throws = seat.rules, _makes(seat, seat.least)
    true, other = (isinstance(m, int) and rules.stands(m, dice) for m in (move, better))
    if other and not true:
        habit = "lying needlessly" if isinstance(move, int) else "throwing good dice away"
        yield Lesson(habit, f"The dice made {better}, so a lift could not have hurt you.")
    if isinstance(move, int) and not true:
        if seat.peek and 1 in seat.knowers:
            yield Lesson("passing a known lie", "The next player has seen these dice.")
        if not isinstance(better, int):
            yield Lesson(
                "lying in place of throwing", f"A lie is lost if it is lifted, and {throws}."
            )
        elif rules.stake(move) > 1:
            yield Lesson("lying with the top call", f"A false {move} costs two lives.")
        elif move == seat.least:
            yield Lesson(
                "lying with the least call", "That is what a liar says, so it gets lifted."
            )
        elif rules.stands(better, move):
            yield Lesson("lying too high", f"Only {_makes(seat, move)}, so it is hard to trust.")
    if true and isinstance(move, int) and isinstance(better, int) and rules.stands(move, better):
        easy = f"{_makes(seat, move)}, and {_makes(seat, better)}. An easy call comes back higher."
        yield Lesson("leaving an easy call", easy)
    if move == RETHROW and isinstance(better, int):
        yield Lesson(
            "rethrowing on a long shot", f"Everyone knows that only {throws}, and will lift."
        )


def _makes(seat: Seat, call: int | None) -> str:
    assert call
    return f"{numbers.percent(exact.at_least(call, seat.rules), 0)} of throws make {call}"
