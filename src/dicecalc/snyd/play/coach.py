"""What the coach goes by."""

from collections.abc import Sequence
from fractions import Fraction

from dicecalc.core.errors import Impossible
from dicecalc.snyd.notation import EXACT, Bid, Move
from dicecalc.snyd.odds import exact
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import Situation
from dicecalc.snyd.wagers import wager


def wins_now(seat: Seat, move: Move) -> Fraction:
    """The chance that a move wins if the cups come up now, by the advice's belief."""
    situation = read_situation(
        seat.rules, hand=seat.hand, others=seat.others, history=seat.history or None
    )
    staked = wager(move, seat.last)
    return exact.wager_chance(staked, exact.table_tallies(situation, [staked.face]))


def own_turns(table: Situation, moves: Sequence[Move], place: int) -> list[tuple[Seat, Move]]:
    """What you could see at each of your turns in a round, and what you did."""
    if not table.hand:
        raise Impossible("Which dice were yours? Give them, such as --hand 1446.")
    own = Seat.of(table)
    players = len(table.cups)
    bids = tuple(move for move in moves if isinstance(move, Bid))
    table.rules.check_bids(bids, table.highest)
    bids_come_first = tuple(moves[: len(bids)]) == bids
    if not bids or not bids_come_first or len(moves) > len(bids) + 1:
        raise Impossible("A round is its bids in order, and then at most one bluff or exact.")
    if moves[-1] == EXACT and EXACT not in table.rules.challenges(players):
        raise Impossible("The rules have no exact call here.", rules=["exact_call"])
    turns = range(place - 1, len(moves), players)
    return [(own._replace(history=bids[:turn]), moves[turn]) for turn in turns]
