"""What the coach goes by."""

from collections.abc import Sequence

from dicecalc.core.errors import Impossible
from dicecalc.core.words import counted
from dicecalc.meier.notation import PASS, PEEK, RETHROW, ROLL, ROLL_BLIND, Choice, Said
from dicecalc.meier.play.advice import Advice
from dicecalc.meier.seat import Seat


def as_weighed(move: Choice, found: Advice) -> Choice:
    """The advice's name for a move, which can be typed in several ways."""
    seat = found.seat
    weighed = found.moves
    if isinstance(move, Said) and move.is_blind and seat.have:
        rethrow = Said(move.call, RETHROW)
        return rethrow if rethrow in weighed else RETHROW
    if isinstance(move, Said) and move.after == PEEK:
        move = move.call if seat.peek else PEEK
    if move == PASS and seat.peek and seat.last:
        return seat.last.call
    if move in (PASS, ROLL_BLIND):
        with_a_call = (each for each in weighed if isinstance(each, Said) and each.after == move)
        return next(with_a_call, ROLL)
    return move if move in weighed else ROLL


def own_turns(
    table: Seat, endings: Sequence[Choice], place: int, dice: Sequence[int]
) -> list[tuple[Seat, Choice]]:
    """What you could see at each of your decisions in a round, and what you did.

    `table` has the round's calls, and `dice` is what you saw at each turn in which you looked.
    """
    calls = table.history
    turns = range(place - 1, len(calls) + len(endings), table.players)
    rethrew = _rethrew([calls[turn] for turn in turns if turn < len(calls)], len(dice))
    looks = iter(dice)
    saw = None
    found: list[tuple[Seat, Choice]] = []
    for turn in turns:
        seat = table._replace(history=calls[:turn])
        payers = max(turn - len(calls), 0)
        seat = seat._replace(saw=saw if seat.has_seen_the_dice(payers) else None)
        if turn >= len(calls):
            return [*found, (seat, endings[turn - len(calls)])]
        said = calls[turn]
        looked = rethrew if said.is_blind else said.after != PASS
        if looked:
            saw = next(looks)
            found += _with_a_look(seat, said, saw)
        elif said in seat.legal_moves():
            found.append((seat, said))
        elif seat.last:
            found.append((seat, ROLL))
    return found


def _rethrew(own_calls: Sequence[Said], looks: int) -> bool:
    """Whether your blind calls followed a look and a rethrow, or no look at all."""
    may_have_looked = [said for said in own_calls if said.after != PASS]
    if looks == len(may_have_looked):
        return True
    least = sum(not said.is_blind for said in may_have_looked)
    if looks == least:
        return False
    if not least:
        raise Impossible("From that seat you never looked at the dice. Leave --have out.")
    raise Impossible(
        f"You looked at the dice {counted(least, 'time')}. Give what you saw each time, in "
        "order, such as: --have 41,65"
    )


def _with_a_look(seat: Seat, said: Said, dice: int) -> list[tuple[Seat, Choice]]:
    """The decision to look, which the opener does not have, and then what to say."""
    if said.after == PEEK:
        act = PEEK
        looking = seat._replace(saw=None, peek=dice)
    else:
        act = ROLL
        looking = seat._replace(saw=None, have=dice)
    move: Choice = Said(said.call, RETHROW) if said.is_blind else said.call
    looking.round().choose(move, seat.rules.top)  # refuses a call that the dice did not allow
    return [(seat, act), (looking, move)] if seat.last else [(looking, move)]
