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


def is_in_reach(rules: Rules, lives: Sequence[int]) -> bool:
    positions = len(lives) * prod(own + 1 for own in lives)
    small = positions <= limits.PLAYED_POSITIONS.most and len(lives) <= limits.SOLVED_PLAYERS.most
    if rules.moves.pass_unshaken and small:
        tables = (unshaken.find(rules, n) for n in range(len(lives), 1, -1))
        small = rules.stake(rules.top) == 1 and all(tables)
    return small and max(lives) <= limits.SOLVED_LIVES.most


def winning_chances(rules: Rules, lives: Sequence[int], opener: int) -> list[float]:
    """All positions move on together, a round at a time. The last two play for the game."""
    seats, wins = len(lives), np.zeros(len(lives))
    sizes = (*(own + 1 for own in lives), seats)
    positions, chances = np.array([[*lives, opener]]), np.ones(1)
    while len(chances):
        work.report(f"Playing the game out: {wins.sum():.0%}")
        # A position is each player's lives, and last the opener.
        turn = (positions[:, -1:] + np.arange(seats)) % seats
        out = np.take_along_axis(positions, turn, axis=1) == 0
        # Those who are still in, from the opener on.
        order = np.take_along_axis(turn, out.argsort(axis=1, kind="stable"), axis=1)
        alive, ahead = seats - out.sum(axis=1), np.zeros(prod(sizes))
        for count in np.unique(alive).tolist():
            some = alive == count
            left, seated, mass = positions[some], order[some, :count], chances[some]
            if count <= (1 if rules.moves.pass_unshaken else 2):
                first = _first_wins(rules, np.take_along_axis(left, seated, axis=1))
                np.add.at(wins, seated[:, [0, -1]], mass[:, None] * np.c_[first, 1 - first])
                continue
            for ending, chance in _endings(rules, count):
                after = left.copy()
                after[np.arange(len(left))[:, None], seated] -= ending.lives
                after[:, -1] = seated[:, ending.opener]
                np.add.at(ahead, np.ravel_multi_index(tuple(after.clip(0).T), sizes), chance * mass)
        places = np.flatnonzero(ahead)
        positions, chances = np.c_[np.unravel_index(places, sizes)], ahead[places]
    return [float(chance) for chance in wins]


def _endings(rules: Rules, players: int) -> Iterator[tuple[Ending, float]]:
    if not rules.moves.pass_unshaken:
        outlook = equilibrium(rules, players)
        yield from zip(outlook.endings, outlook.turns[OPENING][0], strict=True)
        return
    loses = unshaken.solve(rules, players).seats[0]
    for seat, lost in enumerate(np.eye(players, dtype=int).tolist()):
        yield Ending(tuple(lost), seat), loses[seat] / loses.sum()


def _first_wins(rules: Rules, lives: Array) -> Array:
    if lives.shape[1] == 1:
        return np.ones(len(lives))
    pairs, places = np.unique(lives, axis=0, return_inverse=True)
    chances = [game_chance(rules, (first, second), i_open=True) for first, second in pairs.tolist()]
    return np.array(chances)[places.ravel()]
