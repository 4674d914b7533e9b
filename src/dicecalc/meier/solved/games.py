"""Each player's chance to win a whole game, when all play each round's equilibrium."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from dicecalc.core import limits, work
from dicecalc.core.arrays import Array
from dicecalc.meier.rules import Rules
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import equilibrium, game_chance
from dicecalc.solve.passing.game import OPENING, Ending
from dicecalc.solve.unshaken.value import ROUNDS


def is_in_reach(rules: Rules, lives: Sequence[int]) -> bool:
    """Whether the game is small enough to play out, and needs no long solve."""
    positions = len(lives) * prod(own + 1 for own in lives)
    if positions > limits.PLAYED_POSITIONS.most or len(lives) > limits.SOLVED_PLAYERS.most:
        return False
    if max(lives) > limits.SOLVED_LIVES.most:
        return False
    if not rules.moves.pass_unshaken:
        return True
    tables = (unshaken.find(rules, players) for players in range(len(lives), 1, -1))
    return rules.stake(rules.top) == 1 and all(tables)


def winning_chances(rules: Rules, lives: Sequence[int], opener: int) -> list[float]:
    """All positions move on together, a round at a time. The last two play for the game.

    A position is each player's lives, and last the opener.
    """
    seats = len(lives)
    sizes = (*(own + 1 for own in lives), seats)
    finalists = 1 if rules.moves.pass_unshaken else 2
    wins = np.zeros(seats)
    positions = np.array([[*lives, opener]])
    chances = np.ones(1)
    while len(chances):
        work.report(f"Playing the game out: {wins.sum():.0%}")
        order, still_in = _seating(positions)
        ahead = np.zeros(prod(sizes))  # the chance of each position after this round
        for players in np.unique(still_in).tolist():
            these = still_in == players
            left = positions[these]
            seated = order[these, :players]
            reached = chances[these]
            if players <= finalists:
                first = _first_wins(rules, np.take_along_axis(left, seated, axis=1))
                np.add.at(wins, seated[:, [0, -1]], reached[:, None] * np.c_[first, 1 - first])
                continue
            for ending, chance in _endings(rules, players):
                after = _after(left, seated, ending)
                np.add.at(ahead, np.ravel_multi_index(tuple(after.T), sizes), chance * reached)
        places = np.flatnonzero(ahead)
        positions = np.c_[np.unravel_index(places, sizes)]
        chances = ahead[places]
    return [float(chance) for chance in wins]


def _seating(positions: Array) -> tuple[Array, Array]:
    """For each position: the seats from the opener on, with those still in first, and how many."""
    seats = positions.shape[1] - 1
    in_turn = (positions[:, -1:] + np.arange(seats)) % seats
    is_out = np.take_along_axis(positions, in_turn, axis=1) == 0
    order = np.take_along_axis(in_turn, is_out.argsort(axis=1, kind="stable"), axis=1)
    return order, seats - is_out.sum(axis=1)


def _after(positions: Array, seated: Array, ending: Ending) -> Array:
    after = positions.copy()
    after[np.arange(len(positions))[:, None], seated] -= ending.lives
    after[:, -1] = seated[:, ending.opener]
    return after.clip(0)


def _endings(rules: Rules, players: int) -> Iterator[tuple[Ending, float]]:
    if not rules.moves.pass_unshaken:
        outlook = equilibrium(rules, players)
        yield from zip(outlook.endings, outlook.turns[OPENING][0], strict=True)
        return
    loses = unshaken.solve(rules, players).seats[ROUNDS]
    for seat, lost in enumerate(np.eye(players, dtype=int).tolist()):
        yield Ending(tuple(lost), seat), loses[seat] / loses.sum()


def _first_wins(rules: Rules, lives: Array) -> Array:
    """For each row of one or two players' lives, the chance that the first, who opens, wins."""
    if lives.shape[1] == 1:
        return np.ones(len(lives))
    pairs, places = np.unique(lives, axis=0, return_inverse=True)
    chances = [game_chance(rules, (first, second), i_open=True) for first, second in pairs.tolist()]
    return np.array(chances)[places.ravel()]
