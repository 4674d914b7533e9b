"""The game, solved: a round for any number of players, and for two also the whole game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits, work
from dicecalc.core.errors import Impossible
from dicecalc.core.race import read_players
from dicecalc.core.words import read_count
from dicecalc.meier.notation import RETHROW, Move, read_call
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.solved import unshaken
from dicecalc.solve.passing import best_response
from dicecalc.solve.passing.backward import SolvedRound, solve_round
from dicecalc.solve.passing.equilibrium import solve_table
from dicecalc.solve.passing.game import (
    BLIND,
    OPENING,
    Outlook,
    Payoffs,
    Strategy,
    Table,
    TurnStrategy,
)
from dicecalc.solve.unshaken.game import CONCEDE, LIFT, SHAKEN, Position

Lives = tuple[int, int]
_DECIMALS = 11  # of a payoff, so that rounds with the same stakes are solved only once
_ROUNDED_OFF = 1e-11


class BestPlay(NamedTuple):
    """For two: the opener's strategy, the other's, and a bracket on what opening is worth."""

    strategies: tuple[Strategy, Strategy]
    low: float
    high: float


class Row(NamedTuple):
    """Best play with one throw or against one call, in the turn after `after`."""

    after: int | None
    dice: int
    say: Mapping[Move, float]
    lift: float | None  # None for a call that is too low to be made
    lift_blind: float | None
    concede: float  # how often to concede this call


class Solution(NamedTuple):
    """The opener's value lies from `low` to `high`: with lives a game is +1 or -1, else a life."""

    low: float
    high: float
    strategy: Sequence[Row]


class Share(NamedTuple):
    """What a round costs one seat."""

    loses: float  # the chance to lose a life or more
    lives_lost: float


class Equilibrium(NamedTuple):
    seats: Sequence[Share]  # from the opener on
    gap: float  # the most lives that one player saves by playing otherwise
    strategy: Sequence[Row]


class _ScaledRound(NamedTuple):
    """A round with its stakes scaled to +1 and -1, how to scale back, and the error so far."""

    solved: SolvedRound
    scale: float
    shift: float
    error: float


def solve(
    rules: Rules, lives: object = None, after: object = None, players: object = None
) -> Solution | Equilibrium:
    """Best play for two, or with `players` an equilibrium of one round."""
    left = () if lives is None else read_players(lives, "--lives")
    last = None if after is None else read_call(after, rules.ranking)
    if rules.moves.pass_unshaken and not left:
        seats = 2 if players is None else read_count(players, "--players", least=2)
        return _with_passes(rules, seats, last)
    if players is None:
        return _for_two(rules, left, last)
    if left:
        raise Impossible("--players solves one round, and --lives a whole game for two. Keep one.")
    return _for_a_table(rules, read_count(players, "--players", least=2), last)


def _for_two(rules: Rules, lives: Sequence[int], last: int | None) -> Solution:
    turns = _turns_shown(rules, last)
    best = best_play(rules, lives)
    rows = strategy_rows(best.strategies, rules, turns)
    if lives:  # from the chance to win the game, to +1 for a win and -1 for a loss
        return Solution(2 * best.low - 1, 2 * best.high - 1, rows)
    return Solution(best.low, best.high, rows)


def _for_a_table(rules: Rules, players: int, last: int | None) -> Equilibrium:
    turns = _turns_shown(rules, last)
    outlook = equilibrium(rules, players)
    if players > 2:
        gap = best_response.gap(outlook.table, outlook.strategies[0])
    else:  # two count each other's lives too, and the bracket bounds what either can gain
        best = best_play(rules)
        gap = best.high - best.low
    return Equilibrium(shares(outlook), gap, strategy_rows(outlook.strategies, rules, turns))


def _with_passes(rules: Rules, players: int, last: int | None) -> Equilibrium:
    solved = unshaken.solve(rules, players)
    if players == 2 and last == rules.top:
        raise Impossible(
            f"Between two, whoever accepts {last} loses. Give a lower call to --after."
        )
    turns = [call for call in _turns_shown(rules, last) if players > 2 or call != rules.top]
    strategy = {need_after(call, rules): _turn_after(call, solved, rules) for call in turns}
    seats = [Share(*seat) for seat in solved.seats.T.tolist()]
    return Equilibrium(seats, solved.gap, strategy_rows([strategy], rules, turns))


def _turn_after(call: int | None, solved: unshaken.Solved, rules: Rules) -> TurnStrategy:
    """For a player who shakes after a call that the last player was the first to make."""
    graph = solved.graph
    place = graph.places[Position(rules.rank(call), 1, SHAKEN)] if call else -1  # or the opening
    moves = solved.strategy.moves[place]
    replies = solved.strategy.replies[place]
    rethrows = moves[:, graph.calls :].sum(axis=1)
    least_blind_call = graph.calls + max(need_after(call, rules), 0)
    return TurnStrategy(
        mixes=np.c_[moves[:, : graph.calls], rethrows],
        lifts=replies[[*range(graph.calls), least_blind_call], LIFT],
        concedes=bool(replies[rules.rank(rules.top), CONCEDE] > 0.5),
    )


def _turns_shown(rules: Rules, after: int | None) -> list[int | None]:
    if after and not rules.rolls_after(after):
        raise Impossible(f"At this table nobody rolls after {after}. Give a lower call to --after.")
    return [after] if after else [None, *filter(rules.rolls_after, rules.calls)]


def strategy_rows(
    strategies: Sequence[Strategy], rules: Rules, turns: Sequence[int | None]
) -> list[Row]:
    """How the first strategy calls, and how it answers the last one's calls."""
    moves: list[Move] = [*rules.calls, RETHROW]
    rows = []
    for after in turns:
        need = need_after(after, rules)
        mixes = strategies[0][need].mixes.tolist()
        answers = strategies[-1][need]
        lifts = answers.lifts.tolist()
        lift_blind = lifts[BLIND] if rules.moves.rethrow and after else None
        for rank, call in enumerate(rules.calls):
            mix = {move: chance for move, chance in zip(moves, mixes[rank], strict=True) if chance}
            lift = lifts[rank] if rank >= need else None
            concede = 1 - lifts[rank] if call == rules.top and answers.concedes else 0.0
            rows.append(Row(after, call, mix, lift, lift_blind, concede))
    return rows


def shares(outlook: Outlook) -> list[Share]:
    endings = outlook.turns[OPENING][0]
    return [Share(float(endings @ (own > 0)), float(endings @ own)) for own in outlook.lives.T]


def need_after(last: int | None, rules: Rules) -> int:
    """The solver's name for the turn that follows a call: the least rank that will do."""
    return OPENING if last is None else rules.rank_after(last)


def table_of(rules: Rules, players: int) -> Table:
    limits.SOLVED_PLAYERS.check(players)
    return Table(
        chances=tuple(float(exact.exactly(call, rules)) for call in rules.calls),
        rise=int(rules.must_beat),
        rethrow=rules.moves.rethrow,
        open_low=rules.moves.open_low,
        pay_at_top=rules.killing_spree,
        concede=rules.concede,
        players=players,
        stake=rules.stake(rules.top),
    )


@lru_cache(maxsize=256)
def equilibrium(rules: Rules, players: int, lives: tuple[int, ...] = ()) -> Outlook:
    """Players count the lives that they lose in this round. Two with `lives` play for the game."""
    table = table_of(rules, players)
    if players > 2:
        work.report(f"Solving a round for {players} players")
        return Outlook(table, solve_table(table))
    if plays_for_the_game(rules, lives):
        return Outlook(table, *best_play(rules, lives).strategies)
    return Outlook(table, _one_round(table).strategies[0])


def plays_for_the_game(rules: Rules, lives: Sequence[int]) -> bool:
    solved = len(lives) == 2 and max(lives) <= limits.SOLVED_LIVES.most
    return solved and not rules.moves.pass_unshaken


def best_play(rules: Rules, lives: Sequence[int] = ()) -> BestPlay:
    """With no lives, the bracket is on the lives won in one round; else on winning the game."""
    if rules.moves.pass_unshaken:
        raise Impossible(
            "With the unshaken pass, each round is played alike, so leave --lives out. "
            "For the whole game, see 'meier game'.",
            rules=["turn"],
        )
    if not lives:
        return _one_round(table_of(rules, 2))
    if len(lives) != 2:
        raise Impossible(
            "Only for two is the whole game solved: --lives 4,6. For one round, give --players."
        )
    limits.SOLVED_LIVES.check(max(lives))
    return _game(rules, (lives[0], lives[1]))


def _one_round(table: Table) -> BestPlay:
    solved = solve_round(table, Payoffs(table.stake, -table.stake))
    return BestPlay(solved.turns, solved.low[0], solved.high[0])


def game_chance(rules: Rules, lives: Lives, *, i_open: bool) -> float:
    """The first player's chance to win the game."""
    if min(lives) <= 0:
        return float(lives[0] > 0)
    best = _game(rules, lives if i_open else lives[::-1])
    opener_wins = (best.low + best.high) / 2
    return opener_wins if i_open else 1 - opener_wins


@lru_cache(maxsize=256)
def _game(rules: Rules, lives: Lives) -> BestPlay:
    """The first player opens, and the bracket is on their chance to win the game."""
    # One solve serves both seats. Its player 0 is the one with fewer lives.
    solved, scale, shift, error = _round_for(rules, (min(lives), max(lives)))
    me = int(lives[0] > lives[1])
    if me == 1:
        shift = 1 - shift
    low = shift + scale * solved.low[me] - error
    high = shift + scale * solved.high[me] + error
    return BestPlay((solved.turns[me], solved.turns[1 - me]), low, high)


@lru_cache(maxsize=256)
def _round_for(rules: Rules, lives: Lives) -> _ScaledRound:
    """Moving every payoff by at most some error moves a game's value by at most as much."""
    mine, theirs = lives
    stake = rules.stake(rules.top)
    errors = [0.0]

    def chance(mine: int, theirs: int, *, i_open: bool) -> float:
        if min(mine, theirs) > 0:
            best = _game(rules, (mine, theirs) if i_open else (theirs, mine))
            errors.append((best.high - best.low) / 2)
        return game_chance(rules, (mine, theirs), i_open=i_open)

    # 1. Each ending is worth the chance to win the game from there. The loser of a challenge opens;
    # after a spree that nobody challenged, the caller does.
    win = chance(mine, theirs - 1, i_open=False)
    lose = chance(mine - 1, theirs, i_open=True)
    top = [chance(mine, theirs - stake, i_open=False), chance(mine - stake, theirs, i_open=True)]
    if rules.killing_spree:
        top += [chance(mine, theirs - 1, i_open=True), chance(mine - 1, theirs, i_open=False)]

    # 2. Scale them so that an ordinary win is +1 and an ordinary loss -1.
    scale = (win - lose) / 2
    shift = (win + lose) / 2
    payoffs = Payoffs(*(round((payoff - shift) / scale, _DECIMALS) for payoff in top))
    error = max(errors) + scale * _ROUNDED_OFF + best_response.ROUNDING

    # 3. Solve the round.
    work.report(f"Solving {mine} lives against {theirs}")
    return _ScaledRound(solve_round(table_of(rules, 2), payoffs), scale, shift, error)
