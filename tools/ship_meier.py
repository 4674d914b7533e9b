"""Solves Meier under the preset, and writes the tables that dicecalc ships.

python -m tools.ship_meier [PLAYERS...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from dicecalc.meier.rules import Rules
from dicecalc.meier.solved import unshaken

# Iterations between two measurements of the gap, and how many are made.
EFFORT = {2: (2_000, 11), 3: (400, 5), 4: (400, 4)} | {
    5: (500, 8),
    6: (500, 8),
    7: (400, 20),
    8: (400, 20),
}


def ship(players: int) -> None:
    table = unshaken.table_of(Rules(), players)
    unshaken.path_of(table, False).write_bytes(unshaken.packed(table, None, *EFFORT[players]))
    equilibrium = unshaken.find(Rules(), players, leaning=False)
    print(f"{players} players: gap {equilibrium.gap:.4%}", flush=True)
    if players > 2:
        advice = unshaken.packed(table, unshaken.habits_at(equilibrium), *unshaken.EFFORT)
        unshaken.path_of(table, True).write_bytes(advice)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(ship, [int(word) for word in sys.argv[1:]] or EFFORT))
