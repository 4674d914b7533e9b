"""Whole games, under one model: each round has one loser, and it is anyone still in, alike."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_counts


class Race(NamedTuple):
    """Players count down dice or lives, and drop out at 0."""

    loser_gives: int
    winners_give: int
    # Whether it stops at the first player out, and singles them out, or at the last one left.
    first_out: bool = False

    def after(self, left: Sequence[int], loser: int) -> list[int]:
        """What each player has left once this seat has lost a round."""
        kept = [max(own - self.winners_give, 0) for own in left]
        kept[loser] = left[loser] - self.loser_gives
        return kept


LOSER_PAYS = Race(loser_gives=1, winners_give=0)
WINNERS_SHED = Race(loser_gives=0, winners_give=1)
FIRST_OUT = Race(loser_gives=1, winners_give=0, first_out=True)


class Outcome(NamedTuple):
    chances: Sequence[Fraction]  # of being the one singled out, for each player
    rounds: Fraction  # the mean


def read_players(value: object, what: str, least: int = 1) -> tuple[int, ...]:
    """What each player has left."""
    left = read_counts(value, what, least)
    if len(left) < 2:
        raise Impossible(
            f"A game takes two players or more. Give one number for each: {what} 3,2,2"
        )
    limits.PLAYERS.check(len(left))
    limits.GAME_LENGTH.check(sum(left))
    return left
