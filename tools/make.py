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
            name = jobs[job]
            keep(store, name, tool.__name__, tool.RECIPES[name], job.result())
            print(f"{store}: {name}", flush=True)
    forget_all_but(store, tool.RECIPES)


def missing_or_stale(store: str) -> list[str]:
    known = entries(store)
    return [
        name
        for name, recipe in STORES[store].RECIPES.items()
        if not (name in known and fits(known[name], recipe) and is_current(known[name]))
    ]


if __name__ == "__main__":
    if sys.argv[1:]:
        store, *names = sys.argv[1:]
        make(store, names or list(STORES[store].RECIPES))
    else:
        for store in STORES:
            make(store, missing_or_stale(store))
