"""What the coach goes by."""

from collections.abc import Sequence

from dicecalc.core.errors import Impossible
from dicecalc.core.words import counted
from dicecalc.meier.notation import PASS, PEEK, RETHROW, ROLL, ROLL_BLIND, Choice, Said
from dicecalc.meier.play.advice import Advice
from dicecalc.meier.seat import Seat


def as_weighed(move: Choice, found: Advice) -> Choice:
    """A move can be typed in several ways."""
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
        return next((m for m in weighed if isinstance(m, Said) and m.after == move), ROLL)
    return move if move in weighed else ROLL


def own_turns(
    table: Seat, endings: Sequence[Choice], place: int, dice: Sequence[int]
) -> list[tuple[Seat, Choice]]:
    """What you could see at each of your decisions in a round, and what you did.

    `table` has the round's calls, and `dice` is what you saw at each turn in which you looked.
    """
    rules, calls, found, saw = table.rules, table.history, list[tuple[Seat, Choice]](), None
    turns = range(place - 1, len(calls) + len(endings), table.players)
    mine = [calls[n] for n in turns if n < len(calls)]
    looks = [said for said in mine if said.after != PASS]
    # A blind call may have followed a look and a rethrow, or no look at all.
    rethrew, seen = len(dice) == len(looks), list(dice)
    if not rethrew and len(dice) != (least := sum(not said.is_blind for said in looks)):
        raise Impossible(
            f"You looked at the dice {counted(least, 'time')}. Give what you saw each time, in "
            "order, such as: --have 41,65"
            if least
            else "From that seat you never looked at the dice. Leave --have out."
        )
    for n in turns:
        seat = table._replace(history=calls[:n])
        payers = max(n - len(calls), 0)
        seat = seat._replace(saw=saw if seat.has_seen_the_dice(payers) else None)
        if n >= len(calls):
            return [*found, (seat, endings[n - len(calls)])]
        said = calls[n]
        if said.after == PASS or (said.is_blind and not rethrew):
            if said in seat.legal_moves():
                found.append((seat, said))
            elif seat.last:
                found.append((seat, ROLL))
            continue
        saw, act = seen.pop(0), PEEK if said.after == PEEK else ROLL
        found += [(seat, act)] if seat.last else []
        looking = (
            seat._replace(saw=None, peek=saw) if act == PEEK else seat._replace(saw=None, have=saw)
        )
        move: Choice = Said(said.call, RETHROW) if said.is_blind else said.call
        looking.round().choose(move, rules.top)  # refuses a call that the dice did not allow
        found.append((looking, move))
    return found
