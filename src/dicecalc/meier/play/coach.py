"""What the coach goes by."""

from dicecalc.meier.notation import PASS, PEEK, RETHROW, ROLL, ROLL_BLIND, Choice, Said
from dicecalc.meier.play.advice import Advice


def as_weighed(move: Choice, found: Advice) -> Choice:
    """A move can be typed in several ways. The advice weighs one call after a rethrow."""
    seat, weighed = found.seat, found.costs
    if (isinstance(move, Said) and move.is_blind and seat.have) or move == RETHROW:
        return next(m for m in weighed if m == RETHROW or isinstance(m, Said))
    if isinstance(move, Said) and move.after == PEEK:
        return move.call if seat.peek else PEEK
    if move == PASS and seat.peek and seat.last:
        return seat.last.call
    if move in (PASS, ROLL_BLIND):
        return next((m for m in weighed if isinstance(m, Said) and m.after == move), ROLL)
    return move if move in weighed else ROLL
