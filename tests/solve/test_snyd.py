import json
import os
import shutil
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

from dicecalc import snyd
from dicecalc.core.evidence import Proof, Rolls
from dicecalc.document.model import backed
from dicecalc.snyd.answers.solved import solved_round
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved import solve, store
from dicecalc.snyd.solved.games import EVERY_SIZE, game_chances, shipped_values, winning_helps
from dicecalc.snyd.solved.solve import solve_or_load
from dicecalc.solve.bidding import search
from dicecalc.solve.bidding.sequence_form import SequenceForm
from dicecalc.solve.bidding.strategy import Bracket, Stop

from terminal import answer, on_a_terminal, refusal, run

SAVED = Path(__file__).parents[1] / "released" / "files"
VALUES, FRACTIONS = shipped_values()
TABLE = {f"{a}v{b}": {"low": low, "high": high} for (a, b), (low, high) in VALUES.items()}


@pytest.fixture
def two_v_two():
    shutil.copy(SAVED / "2v2.json", "kept.json")
    return "snyd solve --load kept.json"


@pytest.mark.parametrize(
    ("line", "value"),
    [
        # The first four are published by thomasahle/snyd; the fifth is OpenSpiel's liars_dice.
        ("1v1 --no-jokers", "-1/9"),
        ("1v1 --ones barred", "-7/327"),
        ("1v1 --ones barred --suites --seconds 60", "0"),
        ("2v1 --ones barred", "7/27"),
        ("1v1 --ones high --seconds 60", "-7/258"),
        ("1v1 --ones barred --raising no-lower-face", "-1/18"),
        ("1v1 --ones high --raising higher-face", "-1/18"),
    ],
)
@pytest.mark.slow("2v1", "suites", "60--7")
def test_known_values_are_proved_and_survive_saving(line, value):
    solved = answer(f"snyd solve {line} --save kept.json")["value"]
    assert solved["fraction"] == value and solved["low"] <= Fraction(value) <= solved["high"]
    game = line.removesuffix(" --seconds 60")
    assert answer(f"snyd solve {game} --load kept.json")["value"] == solved


@pytest.mark.parametrize("size", ["2v2", "3v1", "1v3"])
@pytest.mark.slow("3")
def test_small_entries_of_the_kept_table_are_solved_again(size):
    solved = answer(f"snyd solve {size} --width 0.02 --simulate 2e4 --seed 1")
    low, high = solved["value"]["low"], solved["value"]["high"]
    assert solved["stopped"] == "width" and 0 < high - low <= 0.02
    assert low <= TABLE[size]["high"] and TABLE[size]["low"] <= high
    assert solved["simulation"]["agrees"]


def test_the_kept_fraction_is_what_a_fresh_solve_proves():
    assert FRACTIONS[1, 1] == answer("snyd solve 1v1")["value"]["fraction"]


def test_out_of_time_it_gives_what_it_has_and_that_can_be_loaded():
    line = "perudo solve 5v5 --suites"
    solved = answer(f"{line} --seconds 0.3 --save big.json --simulate 2000 --seed 1")
    assert solved["stopped"] == "time" and solved["simulation"]["agrees"]
    assert answer(f"{line} --load big.json")["value"] == solved["value"]
    assert "Time ran out" in run("snyd solve 3v3 --seconds 0.01").words


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX terminal")
def test_a_terminal_sees_the_bracket_close_and_ctrl_c_keeps_it():
    _, code = on_a_terminal("snyd solve 4v4 -o out.json", b"Value ")
    assert code == 0 and json.loads(Path("out.json").read_text())["stopped"] == "interrupted"


def test_files_of_format_version_1_still_open(two_v_two):
    value = answer(two_v_two)["value"]
    assert (value["low"], value["high"]) == pytest.approx((0.01077, 0.01173), abs=2e-5)
    shutil.copy(SAVED / "2v1-ones-barred.json", "exact.json")
    assert answer("snyd solve --ones barred --load exact.json")["value"]["fraction"] == "7/27"


def test_the_mix_at_a_point_is_legal_and_whole(two_v_two):
    (hand,) = answer(f"{two_v_two} --hand 53 --history 1x6,2x3")["strategy"]
    assert hand["hand"] == "35" and sum(move["chance"] for move in hand["moves"]) == pytest.approx(
        1, abs=1e-4
    )
    assert all(m["move"] == "bluff" or snyd.legal("2x3", m["move"], dice=4) for m in hand["moves"])
    assert len(answer(two_v_two)["strategy"]) == 21
    assert max(map(len, run(two_v_two).out.splitlines())) <= 60


def test_it_says_when_your_own_bid_left_the_strategy(two_v_two):
    assert answer(f"{two_v_two} --hand 35 --history 1x6,2x3")["left_strategy"] is None
    assert answer(f"{two_v_two} --hand 35 --history 4x2,4x3")["left_strategy"] == "4x2"
    assert "would not have bid your 4x2" in run(f"{two_v_two} --history 4x2,4x3").words


def test_a_move_that_is_only_a_trace_counts_as_leaving_the_strategy(two_v_two):
    hand, bid = next(
        (each["hand"], move["move"])
        for each in answer(two_v_two)["strategy"]
        for move in each["moves"]
        if 0 < move["chance"] < 0.004
    )
    assert answer(f"{two_v_two} --hand {hand} --history {bid},4x6")["left_strategy"] == bid


def test_no_opening_ends_the_plan_or_draws_a_warning(two_v_two):
    for opening in ("1x1", "1x4", "2x2", "2x6"):
        found = answer(f"{two_v_two} --hand 11 --history {opening}")
        assert found["caveat"] is None and found["strategy"][0]["moves"][0]["move"] != "bluff"


@pytest.mark.parametrize(("stop", "kept"), [(Stop.INTERRUPTED, True), (Stop.TIME, False)])
def test_an_aborted_solve_spares_a_better_file(stop, kept, two_v_two, monkeypatch):
    real = solve.solve
    monkeypatch.setattr(solve, "solve", lambda *given: real(*given)._replace(stop=stop))
    assert ("left as it is" in run("snyd solve 2v2 --width 1 --save kept.json").words) == kept
    assert (Path("kept.json").read_bytes() == (SAVED / "2v2.json").read_bytes()) == kept


@pytest.mark.slow
def test_a_proof_can_be_given_up():
    _, bracket = store.load(SAVED / "2v1-ones-barred.json", None, Rules(ones="barred"))
    optimum = SequenceForm(bracket.strategies[0].tree)
    optimum.program.give_up()
    assert not optimum.solve(60) and SequenceForm(optimum.tree).solve(60)


def test_a_chart_of_the_rolls_shows_the_bracket_and_calls_nothing_exact(two_v_two):
    result = solve_or_load(Rules(), load=Path("kept.json"))
    bracket, chart = result.bracket, backed(solved_round(result), Proof(Rolls(100, 1))).chart()
    assert chart.bracket == ((1 + bracket.low) / 2, (1 + bracket.high) / 2)
    assert run(f"{two_v_two} --simulate 100 -o rolls.png").code == 0


def spoil(change):
    whole = json.loads((SAVED / "2v1-ones-barred.json").read_text())
    change(whole)
    Path("spoilt.json").write_text(json.dumps(whole))
    return "snyd solve --ones barred --load spoilt.json"


def test_an_edited_strategy_proves_only_what_it_is_worth():
    def flatten(whole):
        whole["plans"][0]["weights"] = [[1] * len(row) for row in whole["plans"][0]["weights"]]

    value = answer(spoil(flatten))["value"]
    assert value["fraction"] is None and value["low"] < 0.1 < 7 / 27 <= value["high"]


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        (lambda whole: whole.update(version=2), "newer"),
        (lambda whole: whole["plans"].pop(), "not a whole"),
        (lambda whole: whole["plans"][1].update(floor=9), "not a whole"),
        (lambda whole: whole["plans"][0]["bid"].__setitem__(-1, 0), "not a whole"),
        (lambda whole: whole["plans"][0]["parent"].__setitem__(3, 99), "not a whole"),
        (lambda whole: whole["plans"][0]["weights"][0].__setitem__(0, -1), "not a whole"),
        (lambda whole: whole["rules"].update(suites=True), "Add: --suites"),
    ],
)
def test_a_spoilt_file_is_refused(change, hint):
    assert hint in refusal(spoil(change))


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("6v1", "limit is 5"),
        ("32", "3v2"),
        ("", "Which endgame"),
        ("2v1 --hand 35 --history 1x4", "responder's turn"),
        ("2v2 --history 2x4,1x3", "cannot follow"),
        ("2v2 --seconds 0", "above 0"),
        ("2v2 --save nowhere/kept.json", "no folder"),
        ("3v3 --load kept.json", "solves 2v2"),
        ("--load kept.json --width 0.1", "leave --width"),
        ("all --hand 35", "one size"),
    ],
)
def test_refusals(line, hint, two_v_two):
    assert hint in refusal(f"snyd solve {line}")


@pytest.mark.parametrize("shed", ["winners", "loser"])
def test_whole_games_from_even_rounds_are_the_plain_race(shed):
    games = game_chances(dict.fromkeys(EVERY_SIZE, (0, 0)), Rules(shed=shed))
    assert winning_helps(games, Rules(shed=shed))
    for sizes, (low, high) in games.items():
        assert low <= snyd.game_chances(sizes, shed=shed)[shed == "winners"] <= high < low + 1e-12


def test_the_loser_of_a_round_opens_the_next():
    openers_win = game_chances(dict.fromkeys(EVERY_SIZE, (1, 1)), Rules())
    assert [round(openers_win[sizes][0]) for sizes in ((2, 2), (3, 2), (2, 3))] == [1, 0, 1]


def test_ctrl_c_counts_even_if_the_proof_lands_just_after(monkeypatch):
    """Otherwise `solve all` would carry on to the next size."""
    waits = iter([search.wait])

    def interrupted_at_the_end(ends, timeout):
        next(waits)(ends)
        raise KeyboardInterrupt

    monkeypatch.setattr(search, "wait", interrupted_at_the_end)
    (only,) = answer("snyd solve all --no-jokers")["endgames"]
    assert (only["dice"], only["value"]["fraction"]) == ("1v1", "-1/9")


@pytest.mark.parametrize("shed", ["winners", "loser"])
@pytest.mark.parametrize("done", range(1, 25))
def test_ctrl_c_between_any_two_sizes_keeps_those_solved(done, shed, monkeypatch):
    def look_up(game, effort):
        if game.dice == EVERY_SIZE[done]:
            raise KeyboardInterrupt
        value = TABLE["{}v{}".format(*game.dice)]
        return Bracket(value["low"], value["high"], None, (), Stop.WIDTH, 0)

    monkeypatch.setattr(solve, "endgame", lambda dice, rules: SimpleNamespace(dice=dice))
    monkeypatch.setattr(solve, "solve", look_up)
    monkeypatch.setattr(solve.store, "keep", lambda game, bracket: False)
    table = answer(f"snyd solve all --shed {shed}")
    sizes = [each["dice"] for each in table["endgames"]]
    assert len(sizes) == done and sizes == sorted(sizes) and not table["whole"]
