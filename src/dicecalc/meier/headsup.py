"""Meyer for two, solved: one round, and from there the whole game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from dicecalc.core import limits, progress
from dicecalc.core.errors import Impossible
from dicecalc.meier import odds
from dicecalc.meier.notation import RETHROW, Move
from dicecalc.meier.rules import Rules
from dicecalc.solve.passing.backward import Equilibrium, solve_round
from dicecalc.solve.passing.best_response import ROUNDING
from dicecalc.solve.passing.game import BLIND, OPENING, CupGame, Mix, Payoffs

Lives = tuple[int, int]


class Side(NamedTuple):
    """A solved round as one player sees it, and a bracket on what it is worth to open it."""

    round: Equilibrium
    player: int
    low: float
    high: float

    def calling(self, need: int) -> Mix:
        return self.round.turns[self.player][need]

    def listening(self, need: int) -> Mix:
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
    chances = tuple(float(odds.exactly(call, rules)) for call in rules.calls)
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
def _round_for(rules: Rules, lives: Lives) -> tuple[Equilibrium, float, float, float]:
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


def turn_rows(calling: Mix, listening: Mix, rules: Rules, after: int | None) -> list[Row]:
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


def solve(rules: Rules, lives: Sequence[int] = (), after: int | None = None) -> Solution:
    turns, side = turns_shown(rules, after), best_play(rules, lives)
    low, high = (2 * end - 1 if lives else end for end in (side.low, side.high))
    return Solution(low, high, [row for turn in turns for row in strategy_rows(side, rules, turn)])
