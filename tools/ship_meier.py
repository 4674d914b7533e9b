"""Solves Meier under the preset, and writes the tables that dicecalc ships.

python -m tools.ship_meier [PLAYERS...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from dicecalc.meier.rules import Rules
from dicecalc.meier.solved import unshaken

# Iterations between two measurements of the gap, and how many are made.
EFFORT = {2: (2_000, 16), 3: (400, 5), 4: (400, 4)} | dict.fromkeys(range(5, 9), (500, 8))


def ship(players: int, leaning: bool) -> None:
    table = unshaken.table_of(Rules(), players)
    data = unshaken.packed(table, leaning, *((300, 3) if leaning else EFFORT[players]))
    unshaken.SHIPPED.mkdir(exist_ok=True)
    unshaken.path_of(table, leaning).write_bytes(data)
    gap = unshaken.find(Rules(), players, leaning=leaning).gap
    print(
        f"{unshaken.path_of(table, leaning).name}: gap {gap:.4%}, {len(data):,} bytes", flush=True
    )


if __name__ == "__main__":
    sizes = [int(word) for word in sys.argv[1:]] or list(EFFORT)
    tables = [(n, leaning) for leaning in (False, True) for n in sizes if n > 2 or not leaning]
    with ProcessPoolExecutor() as pool:
        list(pool.map(ship, *zip(*tables, strict=True)))
