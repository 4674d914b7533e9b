"""No kept figure outlives the players that it was measured on."""

from functools import partial

import numpy as np
import pytest

from dicecalc import kept
from dicecalc.meier.play.card import TUNED, card_for
from dicecalc.snyd.play import card, players
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.net import TRAINED

from tools import learning, make
from tools.kept import entries, fits, is_current
from tools.learning import input_names
from tools.make import STORES

ENTRIES = [(store, name) for store in STORES for name in entries(store)]


def stale(store, pattern=""):
    return (
        name for name, each in entries(store).items() if pattern in name and not is_current(each)
    )


@pytest.mark.parametrize(("store", "name"), ENTRIES)
def test_its_match_still_plays_out_the_same(store, name):
    entry, recipe = entries(store)[name], STORES[store].RECIPES[name]
    assert entry["made"]["tool"] == STORES[store].__name__ and recipe.replays
    assert fits(entry, recipe) and is_current(entry), "Run: python -m tools.make"


def test_every_store_and_entry_has_a_recipe():
    assert {path.stem for path in kept.FOLDER.glob("*.json")} == set(STORES)
    assert all(entries(store).keys() == STORES[store].RECIPES.keys() for store in STORES)


def test_the_networks_were_trained_on_todays_inputs():
    with np.load(TRAINED) as nets:
        assert nets["steps"] > 0 and nets["seed"] >= 0
        assert {key: nets[key].tolist() for key in input_names()} == input_names()


@pytest.mark.parametrize("sheet", ["Snyd", "Snyd with suites", "Perudo"])
@pytest.mark.parametrize("number", ["LAST_DICE", "MOST_NAMED", "FEW_UNSEEN"])
def test_a_changed_snyd_card_is_noticed(sheet, number, monkeypatch):
    monkeypatch.setattr(card, number, 0)
    assert not is_current(entries("card-games")[f"sheet: {sheet}"])


def test_a_liar_who_lies_more_often_is_noticed(monkeypatch):
    monkeypatch.setattr(players, "LYING", 0.99)
    assert any(stale("snyd-league", "league: "))


@pytest.mark.parametrize("name", ["true", "backers", "last true", "jokers"])
def test_a_corrupted_input_is_noticed(name, monkeypatch):
    monkeypatch.setattr(value, "stacked", partial(halved, value.stacked, name))
    assert any(stale("snyd-league", "league: "))


def test_a_changed_hunter_is_noticed(monkeypatch):
    monkeypatch.setattr(learning, "BATCH", 64)
    assert any(stale("snyd-league", "hunter: 4 cups of 4"))


def halved(stacked, name, inputs):
    return stacked(inputs | {name: inputs[name] / 2})


@pytest.mark.parametrize("preset", ["meier", "meyer"])
def test_a_ruined_meier_card_is_noticed(preset, monkeypatch):
    monkeypatch.setitem(TUNED, preset, TUNED[preset]._replace(doubtful=-5, by_lot=-5, seconds=20))
    card_for.cache_clear()
    try:
        assert any(stale("card-games", f"sheet: {preset.title()}"))
    finally:
        card_for.cache_clear()


def test_one_stale_entry_has_all_under_its_rules_remade(monkeypatch):
    known = entries("meier-league")
    first = next(name for name in known if name.startswith("meyer:"))
    monkeypatch.setattr(make, "is_current", lambda entry: entry != known[first])
    remade = make.missing_or_stale("meier-league")
    assert {name for name in known if name.startswith("meyer:")} <= set(remade) < set(known)
