"""Why one move is worse than another, in terms that can be used next time."""

from collections.abc import Iterator

from dicecalc.document import numbers
from dicecalc.document.coach import Lesson
from dicecalc.meier.answers import move_words
from dicecalc.meier.answers.solved import share
from dicecalc.meier.notation import LIFT, PASS, PEEK, ROLL, Choice, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice, is_ordinary
from dicecalc.meier.seat import Seat


def lessons(found: Advice, move: Choice, better: Choice) -> Iterator[Lesson]:
    """Those that account for the difference in cost, the plainest first."""
    seat = found.seat
    if dice := seat.have or seat.peek:
        yield from _calling(found, dice, move, better)
    elif LIFT in (move, better):
        yield from _listening(found, move, better)
    elif isinstance(move, Said) and better in (ROLL, PEEK) and not seat.saw:
        yield Lesson("calling without a look", "A look is free, and shows what is safe to say.")
    elif better == PEEK and move == ROLL:
        yield Lesson("rolling without a peek", "A peek is free, and good dice can be passed on.")


def belief_words(found: Advice) -> str:
    """How often the last call is true, and what that rests on."""
    seat = found.seat
    call = seat.history[-1].call
    if found.true is None:
        unknown = f"The solver never says {call} here, so nobody knows how often it is a lie."
        if not found.lift_below:
            return f"{unknown} Even if it is one, lifting gains nothing."
        below = share(found.lift_below)
        return f"{unknown} Lifting pays if it is true less than {below} of the time."
    true = f"true {share(found.true)} of the time"
    if seat.history[-1].is_blind:
        return f"Called blind, {call} is {true}."
    if not seat.knowers:
        return f"Nobody has seen these dice, so {call} is {true}."
    if is_ordinary(seat):
        said = f"At an ordinary table, {call} is {true}."
    else:
        said = f"If they play as the solver does, {call} is {true}. People may differ."
    if seat.history[-1].after == PASS and seat.players - 1 not in seat.knowers:
        said += " A pass without a peek tells you nothing."
    return said


def _listening(found: Advice, move: Choice, better: Choice) -> Iterator[Lesson]:
    """One of the two moves is to lift."""
    seat = found.seat
    habit = "lifting too readily" if move == LIFT else "trusting too readily"
    other = better if move == LIFT else move
    if seat.saw:
        yield Lesson(habit, f"You had seen {seat.saw} under the cup.")
    if seat.round().is_last_to_accept() and other != seat.rules.way_out:
        yield Lesson(habit, f"Whoever is the last to accept {seat.rules.top} loses.")
    if other == seat.rules.way_out:
        costs = "A lift costs its loser two lives, and paying costs one."
    elif found.true is None:
        costs = ""
    else:
        loses = share(found.costs[other].loses)
        costs = f"A lift loses that often. If you {move_words(other, seat)}, you lose {loses}."
    yield Lesson(habit, f"{belief_words(found)} {costs}".strip())


def _calling(found: Advice, dice: int, move: Choice, better: Choice) -> Iterator[Lesson]:
    seat = found.seat
    rules = seat.rules
    better_is_true = isinstance(better, int) and rules.stands(better, dice)
    safe = f"The dice made {better}, so a lift could not have hurt you."
    if better_is_true and not isinstance(move, int):
        yield Lesson("throwing good dice away", safe)
    if _is_lost_at_once(found, move, better):
        caught = share(found.caught[move])
        if not isinstance(move, int):
            why = f"The rethrow is too low, and is lifted, {caught} of the time."
            yield Lesson("rethrowing on a long shot", why)
            return
        why = f"{move} is false, and the next player lifts it {caught} of the time."
        if seat.peek and 1 in seat.knowers:
            yield Lesson("passing a known lie", "The next player has seen these dice.")
        if better_is_true:
            yield Lesson("lying needlessly", f"{why} {safe}")
        if rules.stake(move) > 1:
            yield Lesson("lying with the top call", f"{why} That costs two lives.")
        if not isinstance(better, int):
            yield Lesson("lying in place of throwing", f"{why} But {_makes(seat, seat.least)}.")
            return
        why += f" They lift {better} only {share(found.caught[better])} of the time."
        if move == seat.least:
            yield Lesson("lying with the least call", why)
        yield Lesson("lying too high" if rules.stands(better, move) else "lying too low", why)
    elif isinstance(move, int) and isinstance(better, int):
        easy = f"{_makes(seat, move)}, and {_makes(seat, better)}."
        if rules.stands(move, dice) and rules.stands(move, better):
            yield Lesson("leaving an easy call", f"{easy} An easy call comes back higher.")


def _is_lost_at_once(found: Advice, move: Choice, better: Choice) -> bool:
    """Whether a lift by the next player makes up most of what the move costs beside the better."""

    def at_once(each: Choice) -> float:
        stake = found.seat.rules.stake(each) if isinstance(each, int) else 1
        return stake * found.caught.get(each, 0)

    extra = found.costs[move].lives_lost - found.costs[better].lives_lost
    return at_once(move) - at_once(better) > max(extra / 2, 0)


def _makes(seat: Seat, call: int | None) -> str:
    assert call
    return f"{numbers.percent(exact.at_least(call, seat.rules), 0)} of throws make {call}"
