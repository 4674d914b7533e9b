"""A round for any number of players, solved as if the cup were always shaken."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dicecalc.core import limits, progress
from dicecalc.core.errors import Impossible
from dicecalc.core.race import read_players
from dicecalc.core.words import read_count
from dicecalc.meier import headsup
from dicecalc.meier.headsup import Row, Solution
from dicecalc.meier.notation import read_call
from dicecalc.meier.rules import Rules
from dicecalc.solve.passing import deviation
from dicecalc.solve.passing.backward import solve_round
from dicecalc.solve.passing.equilibrium import equilibrium
from dicecalc.solve.passing.game import OPENING, Payoffs
from dicecalc.solve.passing.table import Circle, Outlook, Strategy


def table_of(rules: Rules, players: int) -> Circle:
    limits.SOLVED_PLAYERS.check(players)
    return Circle(headsup.cup_game(rules), players, rules.stake(rules.top))


@lru_cache(maxsize=256)
def good_play(rules: Rules, players: int, lives: tuple[int, ...] = ()) -> Outlook:
    """Players count the lives that they lose in this round. Two with `lives` play for the game."""
    table = table_of(rules, players)
    if players > 2:
        progress.report(f"Solving a round for {players} players")
        return Outlook(table, equilibrium(table))
    if plays_for_the_game(rules, lives):
        side = headsup.best_play(rules, lives)
        return Outlook(table, side.round.turns[side.player], side.round.turns[1 - side.player])
    return Outlook(table, solve_round(table.game, Payoffs(table.stake, -table.stake)).turns[0])


def plays_for_the_game(rules: Rules, lives: Sequence[int]) -> bool:
    solved = len(lives) == 2 and max(lives) <= limits.SOLVED_LIVES.most
    return solved and not rules.moves.pass_unshaken


class Share(NamedTuple):
    """What a round costs one seat."""

    loses: float  # the chance to lose a life or more
    lives_lost: float


class Equilibrium(NamedTuple):
    seats: Sequence[Share]  # from the opener on
    gap: float  # the most lives that one player saves by playing otherwise
    strategy: Sequence[Row]


def shares(outlook: Outlook) -> list[Share]:
    endings = outlook.turns[OPENING][0]
    return [Share(float(endings @ (own > 0)), float(endings @ own)) for own in outlook.lives.T]


def solve_asked(
    rules: Rules, lives: object, after: object, players: object
) -> "Solution | Equilibrium":
    left = () if lives is None else read_players(lives, "--lives")
    last = None if after is None else read_call(after, rules.ranking)
    if players is None:
        return headsup.solve(rules, left, last)
    if left:
        raise Impossible("--players solves one round, and --lives a whole game for two. Keep one.")
    return solve(rules, read_count(players, "--players", least=2), last)


def solve(rules: Rules, players: int, after: int | None = None) -> Equilibrium:
    headsup.check_solved(rules)
    turns, outlook = headsup.turns_shown(rules, after), good_play(rules, players)
    strategy: Strategy = outlook.strategies[0]
    mixes = {turn: strategy[headsup.need_after(turn, rules)] for turn in turns}
    rows = [row for turn, mix in mixes.items() for row in headsup.turn_rows(mix, mix, rules, turn)]
    if players > 2:
        return Equilibrium(shares(outlook), deviation.gap(outlook.table, strategy), rows)
    # Two count each other's lives too, and the proved bracket bounds what either can gain.
    side = headsup.best_play(rules)
    return Equilibrium(shares(outlook), side.high - side.low, rows)
