"""What the end of a round costs a player, and what the advice keeps low."""

from enum import Enum, auto
from typing import NamedTuple

from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.equilibrium import game_chance, plays_for_the_game
from dicecalc.solve.passing.game import Ending


class Cost(NamedTuple):
    loses: float  # the chance to lose a life or more
    lives_lost: float
    decides: float  # what the advice keeps low: see `aim_of`


class Aim(Enum):
    LIVES = auto()  # your own
    LEAD = auto()  # between two: your lives lost, less theirs
    GAME = auto()  # between two whose lives are known: the chance to lose the game


def aim_of(seat: Seat) -> Aim:
    if seat.players > 2 or seat.rules.moves.pass_unshaken:
        return Aim.LIVES
    return Aim.GAME if plays_for_the_game(seat.rules, seat.lives) else Aim.LEAD


def ending_cost(seat: Seat, ending: Ending) -> Cost:
    mine, theirs = map(int, ending.lives[:2])
    aim = aim_of(seat)
    decides: float = mine
    if aim is Aim.LEAD:
        decides = mine - theirs
    elif aim is Aim.GAME:
        left = seat.lives[0] - mine, seat.lives[1] - theirs
        decides = 1 - game_chance(seat.rules, left, i_open=ending.opener == 0)
    return Cost(float(mine > 0), mine, decides)


def lifting_cost(seat: Seat, true: float) -> Cost:
    """If the last call is true so often."""
    lost, won = _lost_and_won(seat, seat.rules.stake(seat.history[-1].call))
    return Cost(*(a + true * (b - a) for a, b in zip(won, lost, strict=True)))


def lifting_span(seat: Seat) -> float:
    """What decides, between losing one life and the other player losing one."""
    lost, won = _lost_and_won(seat, stake=1)
    return lost.decides - won.decides


def _lost_and_won(seat: Seat, stake: int) -> tuple[Cost, Cost]:
    lost = ending_cost(seat, Ending((stake, 0), opener=0))
    won = ending_cost(seat, Ending((0, stake), opener=1))
    return lost, won
