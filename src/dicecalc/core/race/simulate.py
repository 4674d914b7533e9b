"""Rolling: races played out, with a fair die to pick each round's loser."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.arrays import Array
from dicecalc.core.evidence import Rolls
from dicecalc.core.race import Race


def roll_races(race: Race, start: Sequence[int], rolls: Rolls) -> tuple[list[int], int]:
    """How often each player was singled out, and the number of rounds in all."""

    def play(rng: Generator, size: int) -> Array:
        starts = np.repeat(np.array(start)[:, None], size, axis=1)
        singled, rounds = play_out(race, starts, rng)
        return np.append(singled.sum(axis=1), rounds)

    *singled, rounds = rolling.run(play, rolls).tolist()
    return singled, rounds


def play_out(race: Race, starts: Array, rng: Generator) -> tuple[Array, int]:
    """Plays one game for each column of `starts`, which has a row for each player."""
    left = starts.astype(np.int16)
    rounds = 0
    while True:
        still_in = left > 0
        players = still_in.sum(axis=0, dtype=np.int16)
        going = players == len(left) if race.first_out else players > 1
        if not going.any():
            singled = ~still_in if race.first_out else still_in
            return singled, rounds
        rounds += int(going.sum())
        # Count round the table, among those still in, to the number rolled.
        to_go = rng.integers(np.maximum(players, 1)).astype(np.int16)
        for own, plays in zip(left, still_in & going, strict=True):
            loses = plays & (to_go == 0)
            wins = plays ^ loses
            own -= loses * np.int16(race.loser_gives) + wins * np.int16(race.winners_give)
            to_go -= plays
