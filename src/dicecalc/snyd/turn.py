"""The advice for one turn, with the exact odds that follow from its reading of the bids."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicecalc.snyd import odds
from dicecalc.snyd.bids import check_standing
from dicecalc.snyd.counsel import Counsel, counsel
from dicecalc.snyd.notation import Bid, Move
from dicecalc.snyd.reading import with_clues
from dicecalc.snyd.rules import wager
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Situation


class Turn(NamedTuple):
    situation: Situation  # as read
    cups_assumed: bool
    counsel: Counsel
    true: Mapping[Bid, Fraction]  # of the last bid, and of each raise


def advise_turn(asked: Situation) -> Turn | None:
    """None past the limits of the advice."""
    check_standing(asked)
    situation = asked._replace(others=tuple(cup.blind() for cup in asked.others)).with_usual_cups()
    if not situation.is_advised:
        return None
    found = counsel(Seat.of(situation))
    if last := situation.last:
        situation = with_clues(situation, "read")
    moves: list[Move] = [last, *found.loses] if last else list(found.loses)
    tallies = odds.table_tallies(situation, (wager(move, last).face for move in moves))
    wins = {move: odds.wager_chance(wager(move, last), tallies) for move in moves}
    # A call ends the round, so it loses just when it is wrong.
    loses = {m: p if isinstance(m, Bid) else float(1 - wins[m]) for m, p in found.loses.items()}
    true = {move: wins[move] for move in moves if isinstance(move, Bid)}
    return Turn(situation, not asked.split_known, found._replace(loses=loses), true)
