"""Makes the kept figures again: those that are missing or stale, or else the ones named.

python -m tools.make
python -m tools.make snyd-league [NAME...]
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tools import card_games, meier_league, snyd_league
from tools.kept import entries, fits, forget_all_but, is_current, keep

STORES = {
    "card-games": card_games,
    "snyd-league": snyd_league,
    "meier-league": meier_league,
}


def _made(store: str, name: str) -> Any:
    recipe = STORES[store].RECIPES[name]
    return recipe.make(recipe.seed, recipe.size)


def make(store: str, names: list[str]) -> None:
    tool = STORES[store]
    with ProcessPoolExecutor() as pool:
        jobs = {pool.submit(_made, store, name): name for name in names}
        for job in as_completed(jobs):
            keep(store, jobs[job], tool.__name__, tool.RECIPES[jobs[job]], job.result())
            print(f"{store}: {jobs[job]}", flush=True)
    forget_all_but(store, tool.RECIPES)


if __name__ == "__main__":
    if sys.argv[1:]:
        make(sys.argv[1], sys.argv[2:] or list(STORES[sys.argv[1]].RECIPES))
    for store, tool in STORES.items() if not sys.argv[1:] else ():
        known = entries(store)
        sound = [n for n in known if n in tool.RECIPES and fits(known[n], tool.RECIPES[n])]
        make(store, [n for n in tool.RECIPES if n not in sound or not is_current(known[n])])
