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
from tools.kept import Recipe, entries, fits, forget_all_but, is_current, keep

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
    """A short replay can miss a change, so one that is stale takes all under the same rules."""
    known = entries(store)
    recipes = STORES[store].RECIPES
    sound = [name for name in recipes if name in known and fits(known[name], recipes[name])]
    stale_rules = [_rules_of(recipes[name]) for name in sound if not is_current(known[name])]
    return [
        name
        for name, recipe in recipes.items()
        if name not in sound or _rules_of(recipe) in stale_rules
    ]


def _rules_of(recipe: Recipe) -> object:
    replay = recipe.replays[0]
    return replay.game, replay.rules


if __name__ == "__main__":
    if sys.argv[1:]:
        store, *names = sys.argv[1:]
        make(store, names or list(STORES[store].RECIPES))
    else:
        for store in STORES:
            make(store, missing_or_stale(store))
