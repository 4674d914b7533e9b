"""Meier in the arena."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from dicecalc.arena.entrants import read_entrants
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant
from dicecalc.core import limits
from dicecalc.core.dice import FACES
from dicecalc.core.errors import Impossible
from dicecalc.core.race import read_players
from dicecalc.meier.notation import ROLL, Choice, call_of, read_move
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.read import read_table_size
from dicecalc.meier.round import Round
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat


class MeierContest(NamedTuple):
    rules: Rules
    start: Sequence[int]
    whole_game: bool = False
    last_one_wins: bool = True

    def deal(self, left: Sequence[int], opener: int, dice: Random) -> Round:
        round = Round(self.rules, left, opener)
        return self.play(round, ROLL, dice) if round.legal_moves() == [ROLL] else round

    def view(self, round: Round) -> Seat:
        return Seat.to_move(round, whole_game=self.whole_game)

    def play(self, round: Round, move: Choice, dice: Random) -> Round:
        return round.choose(move, call_of(*dice.choices(FACES, k=2)))

    def losers(self, round: Round) -> Mapping[int, int]:
        return round.losses

    def left_after(self, round: Round) -> Sequence[int]:
        return round.next_lives


def read_contest(
    rules: Rules, players: object, match: Match, lives: object = None
) -> tuple[MeierContest, list[Entrant]]:
    entrants = read_entrants(players, PLAYERS, read_move)
    limits.SOLVED_PLAYERS.check(len(entrants))
    if lives is not None and not match.whole_games:
        raise Impossible("Lives matter only in whole games. Play --games, or leave --lives out.")
    start: Sequence[int] = (rules.moves.lives,) * len(entrants)
    if lives is not None:
        start = read_players(lives, "--lives")
    read_table_size(len(entrants), start)
    return MeierContest(rules, start, match.whole_games), entrants
