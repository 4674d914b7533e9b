"""How long a practice game keeps its player waiting."""

import io
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from random import Random
from typing import Any
from unittest.mock import patch

from dicecalc.arena.play import choose
from dicecalc.cli.main import run
from dicecalc.cli.practice import Practice
from dicecalc.meier.notation import move_name

from measure import Result, seconds

GAMES = [
    "snyd play",
    "perudo play --players 6",
    "snyd play --players 2",
    "meyer play",
    "meier play",
]


def replies() -> Iterator[Result]:
    """From one prompt to the next, for a player who strays from the advice one time in three."""
    random, waits, asked = Random(1), list[float](), list[float]()

    def line(game: Practice, seat: Any) -> str:
        waits.extend(time.perf_counter() - since for since in asked[-1:])
        asked.append(time.perf_counter())
        move = choose(game.entrants[0].player(seat), random)
        return move_name(random.choice(seat.legal_moves()[:6]) if random.random() < 1 / 3 else move)

    for game in GAMES:
        for seed in range(4):
            asked.clear()
            with patch.object(Practice, "_line", line), redirect_stdout(io.StringIO()):
                assert run([*game.split(), "--seed", str(seed)]) == 0
    work = f"The slowest of {len(waits)} replies in practice"
    yield Result(work, seconds(max(waits)), "", "", "0.5 s", max(waits) <= 0.5)
