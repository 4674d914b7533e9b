"""How much to play."""

import os
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_count

USUAL_ROUNDS = 2_000
_SEED_BYTES = 3  # short enough to type again


class Match(NamedTuple):
    trials: int
    whole_games: bool
    seed: int
    opener: int | None = None  # the seat that always opens, from 0


def read_match(rounds: object, games: object, seed: object, opener: object = None) -> Match:
    if rounds is not None and games is not None:
        raise Impossible("Play either --rounds or whole --games. Keep one.")
    if games is None:
        trials = USUAL_ROUNDS if rounds is None else read_count(rounds, "--rounds")
        limits.ARENA_ROUNDS.check(trials)
    else:
        trials = read_count(games, "--games")
        limits.ARENA_GAMES.check(trials)
    first = None if opener is None else read_count(opener, "--opener") - 1
    return Match(trials, games is not None, read_seed(seed), first)


def read_seed(seed: object) -> int:
    """The seed that was given, or else a fresh one."""
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES))
    return read_count(seed, "--seed", least=0)
