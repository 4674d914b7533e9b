"""An answer does not depend on the CPU, on a solver's version, or on its format."""

import csv
import os
import subprocess
import sys

import numpy as np
import pytest

from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.solved.equilibrium import table_of
from dicecalc.solve.linear import Program
from dicecalc.solve.passing.backward import solve_round
from dicecalc.solve.passing.game import Payoffs

from terminal import answer, refusal, run

MANY_READINGS = """
from random import Random
from dicecalc import snyd

dice = Random(1)
for _ in range(CASES):
    hand, face = dice.choices(range(1, 7), k=5), dice.randint(2, 6)
    bids = [(dice.randint(1, 2), dice.randint(2, 6)), (dice.randint(3, 5), face)]
    table = {"hand": hand, "others": [dice.randint(2, 5)] * dice.randint(1, 3)}
    print(snyd.at_least(bids[-1], history=bids, **table))
    print({move: round(often, 6) for move, often in snyd.strategy(bids, **table).items()})
"""


@pytest.mark.parametrize("cases", [12, 250])
@pytest.mark.slow("250")
def test_a_reading_of_the_bids_is_the_same_on_an_older_cpu(cases):
    program = [sys.executable, "-c", MANY_READINGS.replace("CASES", str(cases))]
    older = {"OPENBLAS_CORETYPE": "Prescott", "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4"}
    new, old = (
        subprocess.run(program, capture_output=True, check=True, env=os.environ | cpu).stdout
        for cpu in ({}, older)
    )
    assert new.splitlines() == old.splitlines()


@pytest.mark.parametrize("rules", [{"rules": "meyer"}, {"rules": "maxchen", "concede": True}])
def test_ties_do_not_depend_on_the_way_that_the_solver_takes(rules, monkeypatch):
    def mixes():
        solved = solve_round.__wrapped__(table_of(RULEBOOK.resolve(rules), 2), Payoffs(2, -2))
        return np.array([[*mix.mixes.flat, *mix.lifts] for mix in solved.turns[0].values()])

    def by_the_primal_simplex(self, make=Program.__init__):
        make(self)
        self._highs.setOptionValue("simplex_strategy", 4)
        self._highs.setOptionValue("presolve", "off")

    usual = mixes()
    monkeypatch.setattr(Program, "__init__", by_the_primal_simplex)
    assert mixes() == pytest.approx(usual, abs=1e-8)


def test_the_truth_wins_a_tie():
    assert answer("meyer advise 54 --have 63 --players 2")["recommendation"] == "Say 63"


@pytest.mark.parametrize(
    "line",
    [
        "snyd advise 4x5 5x5 6x5 7x5 --hand 2346 --players 5",
        "snyd advise 7x5 --hand 2346 --players 5 --bidder blind",
        "meyer advise 62 65",
        "meyer advise 62 65 --bluff-rate 0.9",
        "meyer advise 65 --caller jumper",
        "meier advise --have 41",
    ],
)
def test_every_format_has_the_recommendation(line):
    said = answer(line)["recommendation"]
    rows = list(csv.DictReader(run(f"{line} --format csv").out.splitlines()))
    assert run(line).words.startswith(said)
    assert {row["recommendation"] for row in rows} == {said}


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("--players 2 --concede", "Lives behind"),
        ("--lives 3,2 --concede", "Game lost"),
        ("--lives 3,4 --killing-spree", "Game lost"),
        ("--players 4 --killing-spree", "Lives lost"),
    ],
)
@pytest.mark.slow("Game lost")
def test_moves_that_are_mixed_show_the_same_figure(table, column):
    first, second = answer(line := f"meyer advise 21 {table}")["play"]
    assert first["cost"] == pytest.approx(second["cost"], abs=1e-6)
    lines = run(line).out.partition(column)[2].splitlines()
    assert lines[1].split()[-1] == lines[2].split()[-1]


@pytest.mark.parametrize("command", ["advise 3x4 4x4", "review 3x4 4x4 bluff --seat 3"])
def test_guessed_cups_are_called_a_guess(command):
    for table, guessed in (("--dice 14", True), ("--others 4,3,3", False)):
        line = f"snyd {command} --hand 1446 {table}"
        assert ("are a guess" in run(line).words) == answer(line)["cups_assumed"] == guessed


def test_nothing_waits_for_a_roll_that_is_impossible_or_rare():
    asked = "snyd chance 2x4 --history 1x4 --hand 33"
    assert "cannot count 3" in refusal(f"{asked} --players 3 --bidder-has 3")
    assert answer(rare := f"{asked} --others 11,3 --bidder-has 11")["chance"]["fraction"] == "1"
    assert "dice rolled" in refusal(f"{rare} --simulate 1e6")
