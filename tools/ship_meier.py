"""Solves Meier with its passes, and writes the tables that dicecalc ships.

python -m tools.ship_meier [PLAYERS...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from dicecalc.meier.rules import Rules
from dicecalc.meier.solved import unshaken

# For each size of table: the iterations between two measurements of the gap, and how many are made.
EFFORT = {
    2: (2_000, 11),
    3: (400, 5),
    4: (400, 4),
    5: (500, 8),
    6: (500, 8),
    7: (400, 20),
    8: (400, 20),
}


def ship(players: int, rules: Rules) -> None:
    table = unshaken.table_of(rules, players)
    unshaken.path_of(table).write_bytes(unshaken.packed(table, *EFFORT[players]))
    print(f"{players} players: gap {unshaken.solve(rules, players).gap:.4%}", flush=True)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        sizes = [int(word) for word in sys.argv[1:]] or EFFORT
        for rules in unshaken.SHIPPED_RULES.values():
            list(pool.map(partial(ship, rules=rules), sizes))
