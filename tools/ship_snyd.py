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
FINE = 300
COARSE = 100
MOST_DICE_FINE = 6
UNREACHED = 1e-5  # a hand that comes to a node less often than this needs no mix there


def coarse(strategy: Strategy, steps: int) -> Strategy:
    """Rounded, without the raises that are then never made, and with no detail where none comes."""
    if strategy.weights.dtype == object:
        return strategy
    tree = strategy.tree
    hands = strategy.weights.shape[1]

    # 1. Round the mixes.
    weights = np.zeros((len(tree.node), hands), np.uint16)
    weights[strategy.slots] = np.rint(steps * (strategy.weights / strategy.totals()))

    # 2. Go down the tree, and give each hand that does not come to a node its most usual move.
    reach = np.ones((len(tree), hands))
    keep = np.ones(len(tree), bool)
    for node in range(len(tree)):
        children = tree.child[tree.slots_at(node)]
        raises = children >= 0
        if not tree.owned[node]:
            reach[children[raises]] = reach[node]
            continue
        rows = weights[tree.slots_at(node)]
        idle = reach[node] < UNREACHED
        usual = (rows @ reach[node]).argmax()
        rows[:, idle] = 0
        rows[usual, idle] = steps
        keep[children[raises & ~rows.any(axis=1)]] = False
        reach[children[raises]] = (reach[node] * rows / rows.sum(axis=0))[raises]

    # 3. Drop the raises that no hand makes.
    none = np.zeros(0, int)
    small, was = tree.changed(keep, none, none)
    return Strategy(small, weights[_same_slots(tree, small, was)])


def _same_slots(tree: RestrictedGame, small: RestrictedGame, was: np.ndarray) -> np.ndarray:
    """Where each of the owner's slots in the small tree stands in the full one."""
    keys = tree.node * tree.duel.moves + tree.move
    wanted = was[small.node] * tree.duel.moves + small.move
    return np.searchsorted(keys, wanted[small.owned[small.node]])


def main(folder: Path) -> None:
    values = {}
    for dice in EVERY_SIZE:
        size = f"{dice[0]}v{dice[1]}"
        path = folder / f"{size}.json"
        if not path.exists():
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
