"""What games played under two sets of rules showed, with ranges that go by the game.

The rounds of one game are not independent, so each game is one observation: how many times
something happened in it, and out of how many.
"""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from typing import NamedTuple

from dicecalc.core.evidence import ALLOWANCE_95, Estimate, share_of

# The allowance of `share_of`, in standard errors (2.7). It is wider than the usual 2,
# which leaves room for few games and for picking the largest of a few effects.
_ERRORS = sqrt(2 * ALLOWANCE_95)


class Side(NamedTuple):
    """The games under one set of rules. A figure is None if there was nothing to measure."""

    rounds: Estimate | None  # in a game
    moves: Estimate  # in a round
    opener_loses: Estimate
    refused: Estimate  # the rounds with a move that the other rules refuse
    maker_wins: Estimate | None  # of those, the rounds that cost its maker nothing
    refused_move: str | None  # if it was always the same one


class Played(NamedTuple):
    games: int  # under each set of rules
    seed: int
    matters: Estimate
    matters_first: Estimate | None  # None where single rounds were played
    matters_last: Estimate | None
    before: Side
    after: Side


def mean_by_game(amounts: Sequence[int], out_of: Sequence[int]) -> Estimate:
    mean = sum(amounts) / sum(out_of)
    # Even if all the games were alike, a few like no other may have been missed.
    least_margin = ALLOWANCE_95 / sum(out_of)
    margin = max(_ERRORS * sqrt(_variance(amounts, out_of)), least_margin)
    return Estimate(mean, mean - margin, mean + margin)


def share_by_game(hits: Sequence[int], out_of: Sequence[int]) -> Estimate:
    """With the range of as many independent trials as the games are worth."""
    share = sum(hits) / sum(out_of)
    worth = sum(map(bool, out_of))
    if variance := _variance(hits, out_of):
        trials_as_steady = int(share * (1 - share) / variance)
        worth = max(worth, min(trials_as_steady, sum(out_of)))
    return share_of(share * worth, worth)._replace(estimate=share)


def larger(one: Estimate, other: Estimate) -> Estimate:
    return Estimate(*map(max, one, other))


def differ(one: Estimate, other: Estimate) -> bool:
    """Whether the difference lies outside its own range."""
    lower, upper = sorted([one, other])
    margin = hypot(lower.high - lower.estimate, upper.estimate - upper.low)
    return upper.estimate - lower.estimate > margin


def _variance(amounts: Sequence[int], out_of: Sequence[int]) -> float:
    """The variance of the ratio of the two sums."""
    games = len(amounts)
    ratio = sum(amounts) / sum(out_of)
    squares = fsum((some - ratio * whole) ** 2 for some, whole in zip(amounts, out_of, strict=True))
    return squares * games / (games - 1) / sum(out_of) ** 2
