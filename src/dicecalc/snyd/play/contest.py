"""Snyd in the arena."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from dicecalc.arena.entrants import read_entrants
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant
from dicecalc.core import limits
from dicecalc.core.dice import FACES
from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_count, read_counts
from dicecalc.snyd.notation import Move, read_move
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat
from dicecalc.snyd.situation import USUAL_CUP


class SnydContest(NamedTuple):
    rules: Rules
    start: Sequence[int]

    @property
    def last_one_wins(self) -> bool:
        return self.rules.shed == "loser"

    def deal(self, left: Sequence[int], opener: int, dice: Random) -> Round:
        hands = [tuple(sorted(dice.choices(FACES, k=size))) for size in left]
        return Round(self.rules, hands, opener, full=max(self.start))

    def view(self, round: Round) -> Seat:
        return Seat.to_move(round)

    def play(self, round: Round, move: Move, dice: Random) -> Round:
        return round.play(move)

    def losers(self, round: Round) -> Sequence[int]:
        return [] if round.loser is None else [round.loser]

    def left_after(self, round: Round) -> Sequence[int]:
        return round.next_cups


def read_contest(
    rules: Rules, players: object, match: Match, cups: object = None, each: object = None
) -> tuple[SnydContest, list[Entrant]]:
    entrants = read_entrants(players, PLAYERS, read_move)
    if cups is not None and each is not None:
        raise Impossible("--cups and --each both give the dice. Keep one.")
    size = USUAL_CUP if each is None else read_count(each, "--each")
    start = (size,) * len(entrants) if cups is None else read_counts(cups, "--cups")
    if len(start) != len(entrants):
        raise Impossible(f"There are {len(entrants)} players, so give --cups that many numbers.")
    limits.ADVISED_CUP.check(max(start))
    if match.whole_games and rules.palifico:
        raise Impossible(
            "Palifico lasts one round. Play --rounds, or add --no-palifico.", rules=["palifico"]
        )
    return SnydContest(rules, start), entrants
