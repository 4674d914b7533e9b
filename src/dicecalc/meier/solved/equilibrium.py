"""Meyer for two, solved: one round, and from there the whole game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from dicecalc.core import limits, progress
from dicecalc.core.errors import Impossible
from dicecalc.core.race import read_players
from dicecalc.core.words import read_count
from dicecalc.meier.notation import RETHROW, Move, read_call
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.solve.passing import best_response
from dicecalc.solve.passing.backward import SolvedRound, solve_round
from dicecalc.solve.passing.best_response import ROUNDING
from dicecalc.solve.passing.equilibrium import solve_table
from dicecalc.solve.passing.game import BLIND, OPENING, CupGame, Payoffs, TurnStrategy
from dicecalc.solve.passing.table import Outlook, Strategy, Table

Lives = tuple[int, int]


class Side(NamedTuple):
    """A solved round as one player sees it, and a bracket on what it is worth to open it."""

    round: SolvedRound
    player: int
    low: float
    high: float

    def calling(self, need: int) -> TurnStrategy:
        return self.round.turns[self.player][need]

    def listening(self, need: int) -> TurnStrategy:
        return self.round.turns[1 - self.player][need]


def need_after(last: int | None, rules: Rules) -> int:
    return OPENING if last is None else rules.rank_after(last)


def check_solved(rules: Rules) -> None:
    if rules.moves.pass_unshaken:
        raise Impossible(
            "Best play is not known where the cup may be passed on unshaken. "
            "With Meyer's turns: dicecalc meyer solve --ranking meier (or add --turn meyer)",
            rules=["turn"],
        )


def best_play(rules: Rules, lives: Sequence[int] = ()) -> Side:
    """With no lives, the bracket is on the lives won in one round; else on winning the game."""
    check_solved(rules)
    if not lives:
        stake = rules.stake(rules.top)
        solved = solve_round(cup_game(rules), Payoffs(stake, -stake))
        return Side(solved, 0, solved.low[0], solved.high[0])
    if len(lives) != 2:
        raise Impossible(
            "Only for two is the whole game solved: --lives 4,6. For one round, give --players."
        )
    limits.SOLVED_LIVES.check(max(lives))
    return _game(rules, (lives[0], lives[1]))


def cup_game(rules: Rules) -> CupGame:
    chances = tuple(float(exact.exactly(call, rules)) for call in rules.calls)
    moves = rules.moves
    return CupGame(
        chances,
        int(rules.must_beat),
        moves.rethrow,
        moves.open_low,
        rules.killing_spree,
        rules.concede,
    )


def game_chance(rules: Rules, lives: Lives, *, i_open: bool) -> float:
    """The first player's chance to win the game."""
    if min(lives) <= 0:
        return float(lives[0] > 0)
    side = _game(rules, lives if i_open else (lives[1], lives[0]))
    opener_wins = (side.low + side.high) / 2
    return opener_wins if i_open else 1 - opener_wins


@lru_cache(maxsize=256)
def _game(rules: Rules, lives: Lives) -> Side:
    """The first player's seat, and their chance to win the game if they open."""
    mine, theirs = lives
    if mine > theirs:  # the same round, from the other seat
        solved, scale, shift, error = _round_for(rules, (theirs, mine))
        return Side(
            solved,
            1,
            1 - shift + scale * solved.low[1] - error,
            1 - shift + scale * solved.high[1] + error,
        )
    solved, scale, shift, error = _round_for(rules, lives)
    return Side(
        solved, 0, shift + scale * solved.low[0] - error, shift + scale * solved.high[0] + error
    )


@lru_cache(maxsize=256)
def _round_for(rules: Rules, lives: Lives) -> tuple[SolvedRound, float, float, float]:
    """The round with its stakes scaled to +1 and -1, how to scale back, and the error so far.

    Moving every payoff by at most some error moves a game's value by at most as much.
    """
    (mine, theirs), stake, errors = lives, rules.stake(rules.top), [0.0]

    def chance(mine: int, theirs: int, *, i_open: bool) -> float:
        if min(mine, theirs) > 0:
            side = _game(rules, (mine, theirs) if i_open else (theirs, mine))
            errors.append((side.high - side.low) / 2)
        return game_chance(rules, (mine, theirs), i_open=i_open)

    # The loser of a challenge opens; after a spree that nobody challenged, the caller does.
    win, lose = chance(mine, theirs - 1, i_open=False), chance(mine - 1, theirs, i_open=True)
    top = [chance(mine, theirs - stake, i_open=False), chance(mine - stake, theirs, i_open=True)]
    if rules.killing_spree:
        top += [chance(mine, theirs - 1, i_open=True), chance(mine - 1, theirs, i_open=False)]
    scale, shift = (win - lose) / 2, (win + lose) / 2
    progress.report(f"Solving {mine} lives against {theirs}")
    # Rounded, so that rounds with the same stakes are solved only once.
    stakes = Payoffs(*(round((payoff - shift) / scale, 11) for payoff in top))
    return (
        solve_round(cup_game(rules), stakes),
        scale,
        shift,
        max(errors) + scale * 1e-11 + ROUNDING,
    )


class Row(NamedTuple):
    """Best play with one throw or against one call, in the turn after `after`."""

    after: int | None
    dice: int
    say: Mapping[Move, float]
    lift: float | None  # None for a call that is too low to be made
    lift_blind: float | None
    concede: float  # how often to concede this call


def strategy_rows(side: Side, rules: Rules, after: int | None) -> list[Row]:
    need = need_after(after, rules)
    return turn_rows(side.calling(need), side.listening(need), rules, after)


def turn_rows(
    calling: TurnStrategy, listening: TurnStrategy, rules: Rules, after: int | None
) -> list[Row]:
    need = need_after(after, rules)
    moves: list[Move] = [*rules.calls, RETHROW]
    says, lifts = calling.says.tolist(), listening.lifts.tolist()
    return [
        Row(
            after,
            call,
            {move: often for move, often in zip(moves, says[rank], strict=True) if often},
            lifts[rank] if rank >= need else None,
            lifts[BLIND] if rules.moves.rethrow and after else None,
            1 - lifts[rank] if call == rules.top and listening.concedes else 0.0,
        )
        for rank, call in enumerate(rules.calls)
    ]


class Solution(NamedTuple):
    """The opener's value lies from `low` to `high`: with lives a game is +1 or -1, else a life."""

    low: float
    high: float
    strategy: Sequence[Row]


def turns_shown(rules: Rules, after: int | None) -> list[int | None]:
    if after and not rules.rolls_after(after):
        raise Impossible(f"At this table nobody rolls after {after}. Give a lower call to --after.")
    return [after] if after else [None, *filter(rules.rolls_after, rules.calls)]


def solve_for_two(rules: Rules, lives: Sequence[int] = (), after: int | None = None) -> Solution:
    turns, side = turns_shown(rules, after), best_play(rules, lives)
    low, high = (2 * end - 1 if lives else end for end in (side.low, side.high))
    return Solution(low, high, [row for turn in turns for row in strategy_rows(side, rules, turn)])


def table_of(rules: Rules, players: int) -> Table:
    limits.SOLVED_PLAYERS.check(players)
    return Table(cup_game(rules), players, rules.stake(rules.top))


@lru_cache(maxsize=256)
def equilibrium(rules: Rules, players: int, lives: tuple[int, ...] = ()) -> Outlook:
    """Players count the lives that they lose in this round. Two with `lives` play for the game."""
    table = table_of(rules, players)
    if players > 2:
        progress.report(f"Solving a round for {players} players")
        return Outlook(table, solve_table(table))
    if plays_for_the_game(rules, lives):
        side = best_play(rules, lives)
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
        return solve_for_two(rules, left, last)
    if left:
        raise Impossible("--players solves one round, and --lives a whole game for two. Keep one.")
    return solve_for(rules, read_count(players, "--players", least=2), last)


def solve_for(rules: Rules, players: int, after: int | None = None) -> Equilibrium:
    check_solved(rules)
    turns, outlook = turns_shown(rules, after), equilibrium(rules, players)
    strategy: Strategy = outlook.strategies[0]
    mixes = {turn: strategy[need_after(turn, rules)] for turn in turns}
    rows = [row for turn, mix in mixes.items() for row in turn_rows(mix, mix, rules, turn)]
    if players > 2:
        return Equilibrium(shares(outlook), best_response.gap(outlook.table, strategy), rows)
    # Two count each other's lives too, and the proved bracket bounds what either can gain.
    side = best_play(rules)
    return Equilibrium(shares(outlook), side.high - side.low, rows)
