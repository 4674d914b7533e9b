"""Meier in the arena, and what the card is worth there."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from dicecalc.arena.entrants import read_entrants
from dicecalc.arena.match import Match
from dicecalc.arena.play import Entrant, among
from dicecalc.core import limits, work
from dicecalc.core.dice import FACES
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Estimate
from dicecalc.core.race import read_players
from dicecalc.meier.notation import ROLL, Choice, call_of, read_move
from dicecalc.meier.play.card import card_for
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.read import read_table_size
from dicecalc.meier.round import Round
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.equilibrium import table_of
from dicecalc.solve.passing.best_response import gains
from dicecalc.solve.passing.game import OPENING

ROUNDS = 360  # among each rival
_SEED, _FIELD = 9_100, ("advice", "safest", "honest", "jumper", "blind")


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
        raise Impossible("Lives matter only in whole games. Add --games 500.")
    start = (
        (rules.moves.lives,) * len(entrants) if lives is None else read_players(lives, "--lives")
    )
    read_table_size(len(entrants), start)
    return MeierContest(rules, start, match.whole_games), entrants


@lru_cache(maxsize=64)
def worth(rules: Rules, players: int) -> list[Estimate]:
    """The share of the rounds that the card loses at a table, and the advice."""
    work.report("Playing the card")
    contest, field = MeierContest(rules, [1] * players), [PLAYERS[name] for name in _FIELD]
    # Rounds with passes are longer, the more so at a large table, and the advice has to look ahead.
    rounds = (
        (ROUNDS // players, ROUNDS // players // 4) if rules.moves.pass_unshaken else (ROUNDS,) * 2
    )
    card, advice = (max(each // players, 1) * players for each in rounds)
    rivals = field[1:] if rules.moves.pass_unshaken else field
    return [
        among(contest, PLAYERS["card"], rivals, card, _SEED),
        among(contest, PLAYERS["advice"], rivals, advice, _SEED),
    ]


def best_response_gain(rules: Rules, players: int) -> float:
    """In lives a round, opening in turn."""
    strategy = card_for(rules, players).as_strategy()
    return float(gains(table_of(rules, players), strategy, 1e-7)[OPENING].mean())
