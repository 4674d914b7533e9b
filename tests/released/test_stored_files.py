"""The files that a release wrote still open."""

import shutil
from pathlib import Path

import pytest

from terminal import answer

HERE = Path(__file__).resolve().parent


def test_a_cached_strategy_is_still_played():
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    assert answer("snyd advise --hand 3 --others 1, --no-jokers")["solved"]
    assert answer("snyd solve 1v1 --hand 3 --no-jokers")["stopped"] == "loaded"


def test_saved_rules_are_still_in_force():
    Path("config/dicecalc").mkdir(parents=True)
    shutil.copy(HERE / "files/saved.toml", "config/dicecalc/rules.toml")
    rules = answer("snyd legal 1x2")["rules"]
    assert (rules["calza"], rules["suites"], rules["halving"]) == (True, True, "plus-one")


def test_a_cached_meier_solve_is_still_played():
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    assert answer("meier advise 62 --players 2 --concede")["solved"]
    (cached,) = Path("cache/dicecalc").glob("meier-*")
    before = cached.stat().st_mtime_ns
    assert answer("meier solve --players 2 --concede")["gap"] < 0.0005
    assert cached.stat().st_mtime_ns == before


@pytest.mark.parametrize(
    ("name", "game", "rules"),
    [
        ("by-hand.toml", "snyd", {"suites": True, "raising": "one-number"}),
        ("by-hand.toml", "meier", {"ranking": "meyer", "killing_spree": True}),
        ("meyer.toml", "meier", {"ranking": "meyer", "turn": "meyer", "must_beat": False}),
        ("perudo.toml", "snyd", {"perudo": True, "exact_call": True, "calza": False}),
        ("preset-perudo.toml", "snyd", {"perudo": True, "calza": True, "shed": "loser"}),
        ("sealed.toml", "snyd", {"halving": "plus-one", "calza": True, "open_ones": False}),
    ],
)
def test_a_rule_file_opens_whole(name, game, rules):
    assert answer(f"rules '{HERE}/files/{name}'")["rules"][game].items() >= rules.items()


@pytest.mark.parametrize("name", ["claims.txt", "claims-utf16.txt"])
def test_a_claim_file_keeps_its_verdicts(name):
    claims = answer(f"check --file '{HERE}/files/{name}'", 1)["claims"]
    assert [claim["holds"] for claim in claims] == [True, False, True, True, True]


def test_a_rules_page_keeps_its_verdicts():
    claims = answer(f"check --file '{HERE}/files/house-rules.md'", 1)["claims"]
    verdicts = {claim["line"]: claim["holds"] for claim in claims}
    assert verdicts == {3: True, 5: True, 6: False, 11: True, 15: True}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("2v2.json", ""),
        ("2v1-ones-barred.json", "--ones barred"),
        ("1v2-calza.json", "--calza"),
        ("perudo-1v1.json", "--rules perudo"),
    ],
)
def test_a_strategy_is_proved_again(name, rules):
    found = answer(f"snyd solve --load '{HERE}/files/{name}' {rules}")
    assert found["stopped"] == "loaded" and found["value"]["high"] - found["value"]["low"] < 0.2
