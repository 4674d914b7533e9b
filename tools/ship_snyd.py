"""Solves the 25 endgames under the usual rules, and writes the small files that dicecalc ships.

    python -m tools.ship_snyd FOLDER

Full solves are kept in the folder, and one that is there already is not solved again.
"""

import json
import lzma
import sys
from pathlib import Path

import numpy as np

from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import Effort, solve, store
from dicecalc.snyd.solved.endgame import endgame
from dicecalc.snyd.solved.games import EVERY_SIZE, SHIPPED
from dicecalc.solve.bidding.game import RestrictedGame
from dicecalc.solve.bidding.strategy import Strategy

# Mixes are rounded to so many steps: fewer where the files would be large.
FINE, COARSE, MOST_DICE_FINE = 300, 100, 6
UNREACHED = 1e-5


def coarse(strategy: Strategy, steps: int) -> Strategy:
    """Rounded, without the raises that are then never made, and with no detail where none comes."""
    if strategy.weights.dtype == object:
        return strategy
    tree, slots = strategy.tree, strategy.slots
    weights = np.zeros((len(tree.node), strategy.weights.shape[1]), np.uint16)
    weights[slots] = np.rint(steps * (strategy.weights / strategy.totals()))
    reach, keep = np.ones((len(tree), weights.shape[1])), np.ones(len(tree), bool)
    for node in range(len(tree)):
        own = slice(*tree.first_slot[node : node + 2])
        children, rows = tree.child[own], weights[own]
        if tree.owned[node]:
            idle = reach[node] < UNREACHED
            usual = (rows @ reach[node]).argmax()
            rows[:, idle] = 0
            rows[usual, idle] = steps
            keep[children[(children >= 0) & ~rows.any(axis=1)]] = False
            reach[children[children >= 0]] = (reach[node] * rows / rows.sum(axis=0))[children >= 0]
        else:
            reach[children[children >= 0]] = reach[node]
    none = np.zeros(0, int)
    small, was = tree.changed(keep, none, none)
    return Strategy(small, weights[_same_slots(tree, small, was)])


def _same_slots(tree: RestrictedGame, small: RestrictedGame, was: np.ndarray) -> np.ndarray:
    moves, owned = tree.duel.bids + 2, small.owned[small.node]
    return np.searchsorted(
        tree.node * moves + tree.move, (was[small.node] * moves + small.move)[owned]
    )


def main(folder: Path) -> None:
    values = {}
    for dice in EVERY_SIZE:
        size = f"{dice[0]}v{dice[1]}"
        if not (path := folder / f"{size}.json").exists():
            game = endgame(dice, Rules())
            store.save(path, game, solve.solve(game, Effort()))
        game, full = store.load(path, dice, Rules())
        steps = FINE if sum(dice) <= MOST_DICE_FINE else COARSE
        opening, responding = (coarse(each, steps) for each in full.strategies)
        data = lzma.compress(store.as_text(game, (opening, responding)).encode())
        (SHIPPED / f"{size}.json.xz").write_bytes(data)
        kept = store.proved((opening, responding))
        values[size] = [kept.low, kept.high, None if kept.exact is None else str(kept.exact)]
        widths = f"{full.high - full.low:.4f} wide, and {kept.high - kept.low:.4f} as shipped"
        print(f"{size}: {widths}, in {len(data):,} bytes", flush=True)
    (SHIPPED / "values.json").write_text(json.dumps(values, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
