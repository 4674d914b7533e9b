import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

from dicecalc import meier
from dicecalc.checks.claims import CLAIMS
from dicecalc.checks.houses import BOOKS
from dicecalc.core.evidence import Rolls
from dicecalc.document.numbers import percent

from terminal import answer, exact, refusal, run

VERDICTS = {
    "no-point-looking": "false",
    "62-middle": "depends",
    "ranking-complete": "true",
    "equal-or-better": "depends",
    "play-along": "depends",
    "blind-rethrow": "false",
    "joker-example": "true",
    "raise-example": "depends",
    "suite-example": "true",
    "perudo-example": "true",
    "perudo-fair": "depends",
    "spree-challenge": "depends",
    "one-third": "true",
}
BY_NUMBER = ",".join(map(str, sorted(meier.calls(), reverse=True)))
HOUSES = {
    "dry.toml": "[snyd]\njokers = false\nones = 'high'",
    "strict.toml": "[snyd]\nraising = 'one-number'\nsuites = true\nshortest-suite = 5",
    "palifico.toml": "[snyd]\npreset = 'perudo'\npalifico = true",
}


@pytest.fixture(autouse=True)
def _houses():
    for name, text in HOUSES.items():
        Path(name).write_text(text)


def judged(options=""):
    return {claim["id"]: claim for claim in answer(f"claims {options}")["claims"]}


def readings(claim):
    return [reading["verdict"] for reading in claim["readings"]]


def test_the_verdicts():
    assert {id: claim["verdict"] for id, claim in judged().items()} == VERDICTS
    assert "over one throw. False: they take your chance" in run("claims").words


def test_the_list_is_grouped_by_source():
    sources = {id: claim["source"] for id, claim in judged().items()}
    implied = dict.fromkeys(["blind-rethrow", "spree-challenge", "perudo-fair"], "implied")
    assert sources == dict.fromkeys(VERDICTS, "stated") | implied | {"one-third": "folklore"}
    order = r"Meier rules.*no-point.*Snyd rules.*joker-.*Implied.*perudo-fair.*Folklore.*one-third"
    assert re.search(order, run("claims").words)


@pytest.mark.parametrize("id", VERDICTS)
def test_the_dice_disagree_with_a_wrong_figure_in_any_reading(id):
    claim, rolls = CLAIMS[id], Rolls(20_000, 1)
    for reading in claim.judge(BOOKS[claim.game].default)[1]:
        assert bool(reading.roll) == bool(reading.rolled_as)
        for key in reading.rolled_as:
            figure = reading.figures[key]
            wrong = {**reading.figures, key: abs(figure - Fraction(3, 100))}
            assert not reading.cross_check(rolls, 1).strays()
            assert reading._replace(figures=wrong).cross_check(rolls, 1).strays()
            assert figure == 1 or percent(figure) in reading.finding


def test_a_reading_shows_its_own_figure_rolled():
    assert "better than 62 came to 38." in run("claims equal-or-better --seed 1").words
    assert "62 with a rethrow came to 69." in run("claims blind-rethrow --seed 1").words


def test_the_figures_behind_them():
    claims = judged()

    def figure(id, reading, name):
        return exact(claims[id]["readings"][reading]["figures"][name])

    assert (
        figure("62-middle", 1, "at_least")
        == figure("equal-or-better", 1, "follow_62")
        == Fraction(4, 9)
    )
    assert figure("equal-or-better", 0, "follow_62") == Fraction(7, 18)
    assert figure("blind-rethrow", 0, "seen") == Fraction(56, 81)
    assert figure("suite-example", 0, "suite") == Fraction(1, 54)
    assert figure("spree-challenge", 0, "break_even_lives") == Fraction(1, 2)
    assert figure("spree-challenge", 0, "break_even_game") == Fraction(3, 4)
    assert (
        "6x4 is 45.3%, 3x1 is 51.3% and 7x4 is 26.3%"
        in claims["perudo-fair"]["readings"][1]["finding"]
    )
    for options, lifts in (("", (64, 62)), ("--rules meyer", (65, 63))):
        found = judged(options)["play-along"]["readings"]
        assert all(f"lift from {lifts[n]}," in found[n]["finding"] for n in (0, 1))


def test_the_ranking_flips_the_verdict_and_its_sentence():
    assert readings(judged()["62-middle"]) == ["true", "false"]
    danish = judged("--ranking meyer")["62-middle"]
    assert readings(danish) == ["false", "true"]
    assert danish["summary"] == "the middle of the list is 63, and the highest even bet is 62"
    assert judged(f"--ranking {BY_NUMBER}")["62-middle"]["verdict"] == "false"


def test_house_rules_flip_snyds_verdicts():
    strict, dry = judged("--rules strict.toml"), judged("--rules dry.toml")
    assert (strict["raise-example"]["verdict"], strict["suite-example"]["verdict"]) == (
        "true",
        "false",
    )
    assert {dry[id]["verdict"] for id in ("joker-example", "one-third", "perudo-fair")} == {"false"}


def test_an_identity_is_called_proved_only_when_it_is():
    assert "On average: true for any number" in run("claims perudo-fair").out
    assert "any number" not in run("claims perudo-fair --rules dry.toml").out


@pytest.mark.parametrize(
    "options",
    ["", "--rules maxchen", f"--ranking {BY_NUMBER}", *(f"--rules {name}" for name in HOUSES)],
)
def test_each_reading_is_reproduced_by_its_command_and_by_the_dice(options):
    rolled = 0
    for claim in judged(f"{options} --simulate 2000 --seed 1").values():
        assert len(claim["summary"]) <= 120
        for reading in claim["readings"]:
            result = run(shlex.split(reading["command"])[1:])
            checked = reading["command"].startswith("dicecalc check")
            assert result.code == (checked and reading["verdict"] == "false"), reading
            rolled += reading.get("simulation", {}).get("agrees", 0)
    assert rolled >= 12


def test_an_unknown_claim():
    assert "'62-middle'" in refusal("claims 62-midle")


def test_too_many_rolls_are_refused_before_the_first():
    assert "dice rolled in all" in refusal("claims --simulate 1e9")
