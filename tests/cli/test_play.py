"""Practice games, and the coach."""

import os
import re
import select
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecalc import DiceError
from dicecalc.arena.match import Match
from dicecalc.arena.play import choose
from dicecalc.cli.practice import Practice, Sitting
from dicecalc.meier.answers.coach import MeierTutor
from dicecalc.meier.notation import move_name
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.round import Round
from dicecalc.meier.rules import RULEBOOK
from dicecalc.snyd.answers.coach import SnydTutor
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.round import Round as SnydRound
from dicecalc.snyd.rules import Rules as SnydRules

from terminal import answer, refusal, run, started

SNYD, MEIER = "snyd play --players 3 --each 2 --seed 1", "meier play --lives 2,2,2 --seed 2"
GAMES = [SNYD, MEIER, "perudo play --cups 2,2,2 --against liar,card --seed 3"]
GAMES += ["meyer play --lives 2,2,2 --killing-spree --seed 1", "maxchen play --lives 2,1 --seed 1"]


def playing(monkeypatch, pick):
    def line(game, seat):
        move = pick(game, seat)
        return move_name(move) if hasattr(seat, "have") else str(move)

    monkeypatch.setattr(Practice, "_line", line)


@pytest.mark.parametrize("line", GAMES)
@pytest.mark.slow("^me")
def test_any_move_in_the_advices_mix_is_right(line, monkeypatch):
    random = Random(1)
    playing(monkeypatch, lambda game, seat: choose(game.entrants[0].player(seat), random))
    found = answer(line)
    assert found["moves"] and found["error_rate"] == 0 and not found["habits"]
    assert all(mark["advised"] and mark["cost"] == 0 for mark in found["moves"])
    assert found["left"][0] == 0 or sum(map(bool, found["left"])) == 1


@pytest.mark.parametrize("line", GAMES)
@pytest.mark.slow("spree")
def test_random_moves_are_marked_and_their_costliest_habits_named(line, monkeypatch):
    random = Random(2)
    playing(monkeypatch, lambda _, seat: random.choice(seat.legal_moves()))
    found = [answer(f"{line}{seed}") for seed in range(4)]
    marks = [mark for game in found for mark in game["moves"]]
    assert any(mark["error"] for mark in marks) and all(0 <= mark["cost"] <= 2 for mark in marks)
    assert all(mark["why"] and mark["habit"] for mark in marks if mark["error"])
    for game in found:
        costs = [habit["cost"] for habit in game["habits"]]
        assert len(costs) <= 3 and costs == sorted(costs, reverse=True)


@pytest.mark.parametrize(
    ("line", "moves"), [(SNYD, "6x6\nbluff\n" * 4), (MEIER, "trust\n21\n" * 4)]
)
def test_a_seed_repeats_a_game_and_a_slip_costs_nothing(line, moves):
    slips = moves.replace("\n", "\n9x9\nwhat\n\nHint\nodds\nhelp\n")
    clean = answer(line, typed=moves)
    assert clean["moves"] and clean == answer(line, typed=moves) == answer(line, typed=slips)
    assert answer(line, typed=f"quit\n{moves}")["moves"] == []
    assert max(map(len, run(line, slips).out.splitlines())) <= 60


def test_nobody_elses_dice_show_before_the_cups_come_up():
    before, after = run(SNYD, "6x6\n").out.split("The cups come up: ")[:2]
    theirs = after.split(".")[0].replace("\n", " ").split()[-1]
    assert len(theirs) == 2 and f" {theirs}" not in before.replace(f"hold {theirs}", "")


@settings(max_examples=20)
@given(
    st.lists(
        st.sampled_from(["2x4", "bluff", "peek", "62 blind", "21", "pass"]) | st.text(), max_size=8
    )
)
def test_any_lines_end_in_the_summary(lines):
    for game in (SNYD, MEIER):
        result = run(game, "\n".join(lines))
        assert result.code == 0 and "Rules: " in result.out


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX terminal")
def test_in_a_real_terminal_ctrl_c_ends_with_the_summary():
    import pty
    import termios

    screen, line_end = pty.openpty()
    termios.tcsetwinsize(screen, (24, 60))
    env = {key: value for key, value in os.environ.items() if key != "COLUMNS"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), line_end)
    with started(SNYD, env=env | {"NO_COLOR": "1"}, **streams) as child:
        os.close(line_end)
        shown = b""
        for prompts, typed in enumerate([b"hint\n", b"six 6s\n", None], start=1):
            while shown.count(b"Your move") < prompts:
                shown += os.read(screen, 4096)
            os.write(screen, typed) if typed else child.send_signal(signal.SIGINT)
        # Python holds back a signal that comes in the instant between the prompt and its read,
        # which no finger can hit. A second one gets through.
        while b"Rules: " not in shown:
            if select.select([screen], [], [], 5)[0]:
                shown += os.read(screen, 4096)
            else:
                child.send_signal(signal.SIGINT)
    os.close(screen)
    assert child.returncode == 0 and b"1 error in 1 move" in shown and b"Coach:" in shown
    assert shown.count(b"six 6s") == 1 and max(map(len, shown.splitlines())) <= 60


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX terminal")
@pytest.mark.parametrize(
    ("case", "keys"),
    [("text", b"x6\x1b[D\x1b[D6"), ("json", b"6x6"), ("no readline", b"6x6")],
)
def test_arrow_keys_edit_a_move_and_readline_is_not_needed(case, keys):
    import pty

    if case == "no readline":
        Path("readline.py").write_text("raise ImportError")
    screen, line_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), line_end)
    with Path("out").open("w") as out:
        line = f"{SNYD} --format json" if case == "json" else SNYD
        streams |= {"stdout": out} if case == "json" else {}
        with started(line, env=os.environ | {"TERM": "xterm"}, **streams) as child:
            os.close(line_end)
            shown = b""
            for prompts, typed in enumerate([keys, b"quit"], start=1):
                while shown.count(b"Your move") < prompts:
                    shown += os.read(screen, 4096)
                os.write(screen, typed + b"\n")
    os.close(screen)
    assert child.returncode == 0 and b"Coach:" in shown and b"6x6" in shown.split(b"Coach:")[1]
    assert Path("out").read_text().startswith("{") == (case == "json")


@pytest.mark.parametrize("line", [SNYD, f"{MEIER} --format json"])
def test_a_game_ends_when_nobody_reads_it(line):
    Path("typed").write_text("help\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with Path("typed").open("rb") as typed:
        with started(line, stdin=typed, **pipes) as child:
            child.stdout.readline()
            child.stdout.close()
        assert child.returncode == 0 and os.lseek(typed.fileno(), 0, os.SEEK_CUR) < 50_000


def test_review_marks_a_round_as_advise_weighs_it():
    table = "--hand 1446 --players 4"
    first, second = answer(f"snyd review 3x4 4x4 5x4 6x4 call bluff --seat 1 {table}")["moves"]
    advice = answer(f"snyd advise 3x4 4x4 5x4 6x4 {table}")
    usual = sum(row["often"] * row["loses"] for row in advice["play"])
    (bluff,) = (row["loses"] for row in advice["other_moves"] if row["move"] == "bluff")
    assert second["cost"] == pytest.approx(bluff - usual, abs=1e-3) and not first["error"]
    assert second["habit"] == "calling bluff too soon"
    costs = [answer(f"snyd review {n}x2 --seat 1 {table}")["moves"][0]["cost"] for n in (5, 6, 11)]
    assert 0 < costs[0] < costs[1] < costs[2]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("snyd review 3x4 2x4 --seat 1 --hand 14 --players 3", "cannot follow"),
        ("snyd review 3x4 --seat 4 --hand 14 --players 3", "at most"),
        ("snyd review 3x4 exact --seat 2 --hand 14 --players 3", "no exact call"),
        ("snyd review 3x4 --seat 1 --players 3", "--hand"),
        ("snyd play --against card,odds --players 5", "one for each"),
        ("snyd play --against kard", "card"),
        ("meyer play --players 13", "12 players"),
    ],
)
def test_what_cannot_be_is_refused_with_its_reason(line, reason):
    assert reason in refusal(line)


def test_a_bare_pass_never_raises_for_you():
    said = run("meier play --players 2 --seed 4 --against safest", "trust\n33\npass\n" * 3).words
    assert "must raise it" in said


def test_each_help_is_grouped_by_why_people_come():
    for game in ("snyd", "meyer"):
        headings = [line for line in run(f"{game} --help").out.splitlines() if line.endswith(":")]
        assert re.match("Odds.*cheat-sheet.*Claims.*curious", " ".join(headings))
        assert run(f"{game} --help").words.partition("curious:")[2].startswith(" solve")
        assert answer(f"{game} sheet")["card"] == answer(f"sheet {game}")["card"]


CARD_GAMES = ["snyd play --players 4 --each 4 --seed 11", *GAMES[1:]]
CARD_GAMES += ["meier play --lives 2,2,2 --killing-spree --seed 1"]


@pytest.mark.parametrize("line", CARD_GAMES)
@pytest.mark.slow("meyer")
def test_the_cards_move_is_the_hint_and_is_judged_like_any_other(line, monkeypatch):
    def hinted(game, seat):
        move, words, sums = game.tutor.card(seat)
        assert game._hint(seat).startswith(f"The card says: {words}. {sums}")
        return move

    playing(monkeypatch, hinted)
    marks = answer(line)["moves"]
    assert marks and all(mark["by_card"] for mark in marks)
    assert all(mark["error"] == (mark["cost"] >= mark["error_from"]) for mark in marks)


def test_why_is_answered_at_the_prompt():
    said = run(SNYD, "why\n").words
    assert (
        "The card says" in said
        and "the strip's number" in said
        and "How often each is true" in said
    )


@pytest.mark.parametrize("preset", ["meier", "meyer", "maxchen", "meier --killing-spree"])
def test_a_meier_review_faults_a_needless_lie_with_its_reason(preset):
    *_, mark = answer(f"{preset} review 64 33 lift --seat 2 --have 22")["moves"]
    assert mark["error"] and mark["why"] and mark["habit"]


@pytest.mark.parametrize("options", [{}, {"must_beat": True}, {"concede": True}], ids=str)
def test_whatever_may_be_typed_in_meier_can_be_marked(options):
    contest, dice = MeierContest(RULEBOOK.resolve(options), [2] * 3, True), Random(1)
    tutor, typed = MeierTutor(contest), ["lift", "trust", "peek", "pass", "rethrow", "concede"]
    typed += [f"{call} {mark}" for call in (31, 65, 21) for mark in ("", "blind", "passed")]
    for _ in range(12):
        round = contest.deal(contest.start, 0, dice)
        while not round.is_over:
            legal = []
            for move in map(tutor.read, typed):
                with suppress(DiceError):
                    legal.append(contest.play(round, move, dice))
                    assert tutor.mark(contest.view(round), move).words()
            round = dice.choice(legal)


def asked(tutor, round, typed, monkeypatch):
    """The move that is made after these lines, and all that was said."""
    said = []
    lines = iter(typed)
    monkeypatch.setattr(Practice, "_line", lambda *_: next(lines))
    game = Practice(tutor, [None] * 3, Sitting([], Match(1, True, 1), said.append))
    return str(game._ask(round, tutor.contest.view(round))), " ".join("".join(said).split())


@pytest.mark.parametrize(
    ("moves", "typed", "made", "warning"),
    [
        ("roll 21 pass", ["peek", "lift"], "bluff", "the last to accept 21"),
        ("roll 21 pass", ["trust", "trust"], "roll", "the last to accept 21"),
        ("roll 21 pass", ["lift"], "bluff", None),
        ("roll 21", ["peek"], "peek", None),
        ("roll 62 pass pass", ["lift", "peek"], "peek", "you saw 62"),
        ("roll 31", ["lift", "trust"], "roll", "every throw makes 31"),
    ],
)
def test_meier_warns_before_a_move_that_loses_at_once(moves, typed, made, warning, monkeypatch):
    tutor = MeierTutor(MeierContest(RULEBOOK.resolve({}), [2, 2, 2]))
    round = Round(tutor.contest.rules, [2, 2, 2])
    for move in moves.split():
        round = round.choose(tutor.read(move), throw=31 if "31" in moves else 62)
    move, said = asked(tutor, round, typed, monkeypatch)
    assert move == made and (warning in said if warning else not said)


def test_snyd_warns_before_calling_what_your_own_dice_make(monkeypatch):
    tutor = SnydTutor(SnydContest(SnydRules(), [2, 2, 2]))
    round = SnydRound(SnydRules(), [(2, 3), (1, 4), (5, 6)]).play(tutor.read("2x4"))
    move, said = asked(tutor, round, ["bluff", "3x4"], monkeypatch)
    assert move == "3x4" and "your own dice count 2 for 4s" in said
