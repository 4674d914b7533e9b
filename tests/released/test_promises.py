"""The files that a release wrote still open."""

import shutil
from pathlib import Path

from terminal import answer

HERE = Path(__file__).resolve().parent


def test_a_cached_strategy_is_still_played():
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    assert answer("snyd advise --hand 3 --others 1, --no-jokers")["solved"]


def test_saved_rules_are_still_in_force():
    Path("config/dicecalc").mkdir(parents=True)
    shutil.copy(HERE / "files/saved.toml", "config/dicecalc/rules.toml")
    rules = answer("snyd legal 1x2")["rules"]
    assert (rules["calza"], rules["suites"], rules["halving"]) == (True, True, "plus-one")
