"""What the advice does in a small endgame, on average, when both play by it."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from dicecalc.core.dice import hands
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.advice import is_solved, mix_for
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

_NEGLIGIBLE = 0.02  # of the ways that one deal can go
_mix = lru_cache(maxsize=2**13)(mix_for)


class Habits(NamedTuple):
    """Of the player with the first number of dice."""

    solved: bool
    wins: float  # as the opener
    opens: dict[tuple[int, bool], float]  # by the quantity, and whether the face is one they hold
    calls: dict[int, float]  # by how many of the other's dice the bid needs


@lru_cache(maxsize=64)
def habits(own: int, other: int, rules: Rules) -> Habits:
    opens = defaultdict[tuple[int, bool], float](float)
    calls, faced = defaultdict[int, float](float), defaultdict[int, float](float)
    rules, wins, ended = rules.for_two(), 0.0, 0.0
    deals = [((a, b), m * n / 6 ** (own + other)) for a, m in hands(own) for b, n in hands(other)]
    going = [
        (Round(rules, cups, opener), p, _NEGLIGIBLE * p) for cups, p in deals for opener in (0, 1)
    ]
    while going:
        round, chance, least = going.pop()
        if round.is_over:
            wins += chance * (round.opener == 0 and round.loser == 1)
            ended += chance * (round.opener == 0)
            continue
        seat = Seat.to_move(round)
        for move, often in _mix(seat).items():
            if chance * often > least:
                going.append((round.play(move), chance * often, least))
            if round.turn == 0 and seat.last:
                need = seat.last.quantity - seat.holds(seat.last.face)
                faced[need] += chance * often
                calls[need] += chance * often * (not isinstance(move, Bid))
            elif round.turn == 0 and isinstance(move, Bid):
                opens[move.quantity, seat.holds(move.face) > 0] += chance * often
    solved = is_solved(Seat(deals[0][0][0], (other,), (), rules))
    return Habits(
        solved, wins / ended, dict(opens), {need: calls[need] / faced[need] for need in faced}
    )
