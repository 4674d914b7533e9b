"""A word that judges is held to the figure beside it, and every format holds the same answer."""

import csv
import re
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import pytest

from dicecalc.arena.play import choose
from dicecalc.document.coach import Mark, Marked
from dicecalc.document.moves import mix_words
from dicecalc.meier.answers.advice import advice_answer
from dicecalc.meier.notation import LIFT
from dicecalc.meier.play.advice import advise, is_ordinary
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.render import render

from terminal import answer, refusal, run


def seats(preset, players, rounds):
    """What comes up among all the built-in players, with a wild move now and then."""
    contest, dice, found = (
        MeierContest(RULEBOOK.resolve({"rules": preset}), [1] * players),
        Random(1),
        {},
    )
    for _ in range(rounds):
        round = contest.deal(contest.start, 0, dice)
        while not round.is_over:
            found[seat := contest.view(round)] = None
            move = choose(dice.choice(list(PLAYERS.values()))(seat), dice)
            wild = dice.random() < 0.2
            round = contest.play(round, dice.choice(seat.legal_moves()) if wild else move, dice)
    return found


@pytest.mark.parametrize(
    ("preset", "players"),
    [*product(["meier"], range(2, 9)), *product(["meyer", "maxchen"], (2, 4))],
)
def test_meiers_move_and_its_figures_rest_on_one_belief(preset, players):
    for seat in seats(preset, players, 40):
        found = advise(seat)
        document = advice_answer(found)
        said, (_, table, *_) = " ".join(render(document, "text").split()), document.blocks
        if found.lift_below is None:
            best = min(cost.decides for cost in found.costs.values())
            figures = [found.costs[move].decides for move in found.mix if found.mix[move] > 0.1]
            if is_ordinary(seat) and figures[1:]:  # the card's lift by lot, which is said to cost
                assert list(found.mix)[1:] == [LIFT] and "The odd lift is the price" in said
                assert figures.pop() >= figures[0]
            assert max(figures) - best <= 0.05, seat[1:]
            assert "about even" not in said or max(figures) - min(figures) <= 0.03
        else:
            assert document.data["true"] is None and "about even" not in said
        assert sum(int(row[1][:-1]) for row in table.rows if row[1] != "-") == 100
        advised = [row[0].split()[-1] for row in table.rows if row[1] != "-"]
        assert all(word in document.headline for word in advised)
        if shown := re.search(r"true [<>]?(\d+)% of the time", said):
            assert abs(int(shown[1]) - 100 * document.data["true"]["value"]) <= 1
        assert "good player" not in said


def test_an_opening_lie_can_be_followed():
    said = run("meier advise --have 52 --players 4").words
    assert len(answer("meier advise --have 52 --players 4")["play"]) <= 3
    assert "or higher" not in said and "say 32" not in said


@pytest.mark.parametrize(
    "line",
    [
        "meyer advise 62 65 --players 4",
        "meier advise 54 65 --lives 2,2,2",
        "snyd advise 4x5 5x5 6x5 7x5 --hand 2346 --players 5",
    ],
)
def test_without_a_what_if_every_format_holds_the_advice_alone(line):
    found = answer(line)
    assert not {"moves", "by_bluff_rate", "assumption", "best_play", "true_in_play"} & set(found)
    first = next(csv.DictReader(run(f"{line} --format csv").out.splitlines()))
    assert first["move"] == found["play"][0]["move"]
    assert f"true {found['true']['value']:.0%} of the time" in run(line).words
    assert "play" not in answer(f"{line} --bluff-rate 0.1")


def test_a_costly_move_is_an_error_whoever_suggested_it():
    costly = Mark(
        "After 2x4", "you called bluff", False, 0.2, 0.42, "bid 2x5", "So.", "h", True, 0.1
    )
    assert costly.is_error and "42 points, though it was the card's move" in costly.words()
    assert "Bad luck" not in Marked([costly._replace(loses=0)], True).blocks()[-1]
    small = costly._replace(cost=0.06, loses=0.1)
    assert "right" not in small.words() and "Bad luck" in Marked([small], True).blocks()[-1]
    assert "Bad luck" not in Marked([small, small], True).blocks()[-1]


def test_the_coach_judges_every_move_by_its_cost():
    line = "snyd review {} --seat 2 --hand {} --others 2 --suites --perudo"
    for last, move, hand in product(("1x4", "2x4", "1x1"), ("bluff", "3x6"), "1246"):
        (mark,) = answer(asked := line.format(f"{last} {move}", hand))["moves"]
        assert mark["error"] == (mark["cost"] >= 0.1) == ("Better to" in run(asked).words)


def test_a_solved_round_states_what_was_proved():
    solved = answer("snyd solve 3v3 --no-jokers --width 0.15")["value"]
    said = run("snyd advise --hand 236 --others 3, --no-jokers").words
    within = float(re.search(r"within ([\d.]+) points", said)[1])
    assert 0 <= within - 50 * (solved["high"] - solved["low"]) <= 0.6 and "beaten" not in said
    assert "the card" not in run("snyd advise 1x3 --hand 5 --others 1,").words


def test_other_peoples_games_have_their_own_rules():
    assert answer("dudo legal 6x4 3x1")["legal"] and answer("cacho legal 6x4 3x1")["legal"]
    assert answer("liars-dice game --cups 4,1") == answer("snyd game --cups 4,1 --shed loser")


def test_a_saved_rule_that_a_preset_overrides_is_said_to_be():
    said = run("rules save --must-beat").words
    assert "'dicecalc meyer' has its own rule" in said and "'dicecalc maxchen'" not in said
    assert "own rule" not in run("rules save --suites").words


@pytest.mark.parametrize(
    "line", ["meier advise '65 passed'", "meyer advise '65 passed' --after 62"]
)
def test_a_round_that_cannot_be_gets_no_what_if(line):
    assert "shaken" in refusal(line)


def test_highs_may_have_run_with_other_threads():
    code = """
import highspy
from dicecalc import meier
highs = highspy.Highs()
highs.setOptionValue("threads", 2)
highs.addVar(0, 1)
highs.run()
print(round(meier.solve(rules="meyer").low, 6))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stdout.split()[-1] == "0.111836"


def test_a_solve_that_cannot_be_kept_says_so(monkeypatch):
    Path("blocked").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", "blocked")
    monkeypatch.setattr("dicecalc.meier.solved.unshaken.EFFORT", (50, 1))
    for line in ("meier solve --concede --players 2", "snyd solve 1v1 --no-jokers"):
        assert "could not be kept" in run(line).words


def test_the_largest_table_keeps_one_transform_for_equal_cups():
    from dicecalc.snyd.play.policy.table import Table
    from dicecalc.snyd.rules import Rules

    assert len({id(each) for each in Table(Rules(), (3,) * 20)._transforms}) == 1


def test_a_what_if_judges_a_passed_call_by_the_shake_that_made_it():
    for made in ("54, 62", "62, 62"):
        lines = (f"meier advise '{calls}' --bluff-rate 0" for calls in (made, f"{made}, 62 passed"))
        assert len({answer(line)["true"]["fraction"] for line in lines}) == 1
    assert "unshaken" in refusal("meier advise '54, 62, 65 passed' --bluff-rate 0")


@pytest.mark.parametrize("rules", ["", "--repeat-unshaken"])
def test_an_honest_callers_dice_are_worth_what_a_peek_at_them_is(rules):
    line = f"meier advise 54 62 {rules}"
    habit, peek = answer(f"{line} --caller honest"), answer(f"{line} --peek 62")
    loses = {each["move"]: each["loses"] for each in habit["play"] + habit["other_moves"]}
    seen = {each["move"]: each["loses"] for each in peek["play"] + peek["other_moves"]}
    assert loses["62 passed"] == pytest.approx(seen["62"])


def test_a_shared_verb_is_said_once_and_no_other_is_lost():
    words = mix_words({"say 21": 0.5, "rethrow and say 21": 0.5}, str)
    assert words == "Say 21 half the time; otherwise rethrow and say 21"
