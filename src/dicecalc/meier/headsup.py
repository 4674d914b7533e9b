"""Meyer for two, solved: one round, and from there the whole game."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dicecalc.core import limits, progress
from dicecalc.core.errors import Impossible
from dicecalc.meier import odds
from dicecalc.meier.rules import Rules
from dicecalc.solve.relay import OPENING, ROUNDING, Payoffs, Play, Relay, Round, solve_round

Lives = tuple[int, int]


class Side(NamedTuple):
    """A solved round as one player sees it, and a bracket on what it is worth to open it."""

    round: Round
    player: int
    low: float
    high: float

    def calling(self, need: int) -> Play:
        return self.round.turns[self.player][need]

    def listening(self, need: int) -> Play:
        return self.round.turns[1 - self.player][need]


def need_after(last: int | None, rules: Rules) -> int:
    return OPENING if last is None else rules.rank_after(last)


def best_play(rules: Rules, lives: Sequence[int] = ()) -> Side:
    """With no lives, the bracket is on the lives won in one round; else on winning the game."""
    if rules.moves.pass_unshaken:
        raise Impossible(
            "Passing the cup on unshaken is not solved: it carries hidden dice from turn to turn. "
            "With Meyer's turns: dicecalc meyer solve --ranking meier (or add --turn meyer)",
            rules=["turn"],
        )
    if not lives:
        stake = rules.stake(rules.top)
        solved = solve_round(_relay(rules), Payoffs(stake, -stake))
        return Side(solved, 0, solved.low[0], solved.high[0])
    if len(lives) != 2:
        raise Impossible("Only the game for two is solved. Give two lives, such as --lives 4,6.")
    limits.SOLVED_LIVES.check(max(lives))
    return _game(rules, (lives[0], lives[1]))


def _relay(rules: Rules) -> Relay:
    chances = tuple(float(odds.exactly(call, rules)) for call in rules.calls)
    moves = rules.moves
    return Relay(chances, int(rules.must_beat), moves.rethrow, moves.open_low, rules.killing_spree)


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
def _round_for(rules: Rules, lives: Lives) -> tuple[Round, float, float, float]:
    """The round with its stakes scaled to +1 and -1, how to scale back, and the error so far.

    Moving every payoff by at most some error moves a game's value by at most as much.
    """
    (mine, theirs), stake, errors = lives, rules.stake(rules.top), [0.0]

    def chance(mine: int, theirs: int, *, i_open: bool) -> float:
        if min(mine, theirs) <= 0:
            return float(mine > 0)
        seat = _game(rules, (mine, theirs) if i_open else (theirs, mine))
        errors.append((seat.high - seat.low) / 2)
        return (seat.low + seat.high) / 2 if i_open else 1 - (seat.low + seat.high) / 2

    # The loser of a challenge opens; after a spree that nobody challenged, the caller does.
    win, lose = chance(mine, theirs - 1, i_open=False), chance(mine - 1, theirs, i_open=True)
    top = [chance(mine, theirs - stake, i_open=False), chance(mine - stake, theirs, i_open=True)]
    if rules.killing_spree:
        top += [chance(mine, theirs - 1, i_open=True), chance(mine - 1, theirs, i_open=False)]
    scale, shift = (win - lose) / 2, (win + lose) / 2
    progress.report(f"Solving {mine} lives against {theirs}")
    # Rounded, so that rounds with the same stakes are solved only once.
    stakes = Payoffs(*(round((payoff - shift) / scale, 11) for payoff in top))
    return solve_round(_relay(rules), stakes), scale, shift, max(errors) + scale * 1e-11 + ROUNDING
