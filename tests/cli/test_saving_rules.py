"""`rules save` writes what was asked for, and touches nothing else."""

import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from dicecalc.core.files import read_text
from dicecalc.core.rulebook import saved_path

import manual
from terminal import PROGRAM, answer, refusal, run

RANKING = "21,31,66,55,44,33,22,11,65,64,63,62,61,54,53,52,51,43,42,41,32"
LONG = RANKING.replace(",", ",\n  ")


def after(old, *saves):
    saved_path().parent.mkdir(parents=True, exist_ok=True)
    saved_path().write_bytes(old)
    for flags in saves:
        result = run(f"rules save {flags}")
        assert result.code == 0, result.err
    return saved_path().read_bytes()


def in_force(key):
    return answer("rules")["rules"]["snyd"][key]


@pytest.mark.parametrize("old", ["", "[snyd]\nspot-on = no\n", "[snyd]\npreset = snyd\n"])
@pytest.mark.parametrize("calza", ["--calza", "perudo", "bar.toml"])
def test_an_implied_rule_comes_and_goes_with_the_rule_that_needs_it(old, calza):
    Path("bar.toml").write_text("[snyd]\ncalza = true")
    assert b"exact-call" not in after(old.encode(), calza)
    assert in_force("exact_call")
    assert run("rules save --no-calza").code == 0
    assert not in_force("exact_call")


@pytest.mark.parametrize("saves", [["--calza --exact-call"], ["--exact-call", "--calza"]])
def test_a_rule_that_was_asked_for_outlasts_one_that_implies_it(saves):
    after(b"", *saves, "--no-calza")
    assert in_force("exact_call")


def test_a_file_to_start_from_has_the_implied_rule():
    assert "exact-call = true" in run("rules snyd --calza").out


def test_a_whole_file_from_the_first_release_can_be_saved_over():
    old = (manual.ROOT / "tests/released/files/perudo.toml").read_bytes()
    assert after(old, "--suites") == old.replace(b"suites = false", b"suites = true")
    assert not in_force("calza")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Правила Ђ…", "cp1251"),
        ("Žluťoučký kůň…", "cp1250"),
        ("骰子规则 乗亅", "gbk"),
        ("€5", "utf-8"),
        ("a\u2028b\x85c\u00a0", "utf-8"),
        ("Blå “Kro”", "cp1252"),
        *(("€5", encoding) for encoding in ("utf-8-sig", "utf-16-le", "utf-16-be")),
        *(("€5", f"marked utf-{kind}") for kind in ("16-le", "16-be", "32-le", "32-be")),
    ],
)
def test_other_lines_stay_byte_for_byte(comment, encoding, newline):
    def file(suites, more):
        text = f"[Snyd] # {comment}\n  suites = {suites}  # {comment}\nOnes=high \n{more}#{comment}"
        mark = "\ufeff" if "marked" in encoding else ""
        return (mark + text.replace("\n", newline)).encode(encoding.removeprefix("marked "))

    assert after(file("false", ""), "--suites --calza") == file("true", "calza = true\n")


@pytest.mark.parametrize(
    ("old", "flags", "new"),
    [
        ("snyd.suites = true\n", "--no-suites", "snyd.suites = false\n"),
        ("\ufeffsnyd.trappe = true", "--no-suites", "\ufeffsnyd.suites = false"),
        (
            "snyd.suites = true\n[meier]",
            "--calza",
            "snyd.suites = true\nsnyd.calza = true\n[meier]",
        ),
        ("snyd.suites = true", "--must-beat", "snyd.suites = true\n\n[meier]\nmust-beat = true\n"),
        ("[snyd]\r\nones = low\n\x1a", "--calza", "[snyd]\r\nones = low\ncalza = true\r\n\x1a"),
        ("[snyd]\nspot-on = no # why\n", "--calza", "[snyd]\n# why\ncalza = true\n"),
        ("[snyd]\npreset = perudo\n", "--no-calza", "[snyd]\npreset = perudo\ncalza = false\n"),
        *(
            case
            for ranking in (
                f"ranking = [ # ours\n{LONG}\n]\n",
                f'ranking = """\n{LONG}""" # ours\n',
            )
            for case in [
                (f"[meier]\n{ranking}", "--must-beat", f"[meier]\n{ranking}must-beat = true\n"),
                (f"[meier]\n{ranking}", "--ranking meyer", '[meier]\nranking = "meyer"  # ours\n'),
            ]
        ),
    ],
)
def test_any_layout_can_be_saved_over(old, flags, new):
    assert after(old.encode(), flags).decode() == new


@pytest.mark.parametrize("text", ["# €5", "# €5\n[snyd]\n", "é", "½ ≥ ⅓", "# coding: cp1252 €", ""])
def test_valid_utf8_is_read_as_utf8(text):
    Path("file").write_bytes(text.encode())
    assert read_text(Path("file")) == text


def test_saves_at_once_lose_no_rule():
    # Each lingers between its reading and its writing, where another must not come in.
    slow = "import os, time, runpy; os.fsync = lambda _: time.sleep(1); runpy.run_module"
    program = [PROGRAM[0], "-c", f"{slow}('dicecalc', run_name='__main__')", "rules", "save"]
    keys = ["suites", "calza", "perudo"]
    saves = [subprocess.Popen([*program, f"--{key}"], stdout=subprocess.DEVNULL) for key in keys]
    assert [save.wait() for save in saves] == [0, 0, 0]
    assert all(map(in_force, keys))


def test_a_save_does_not_wait_for_ever(monkeypatch):
    monkeypatch.setattr("dicecalc.cli.houserules._PATIENCE", 0)
    old = after(b"", "--suites")
    with FileLock(f"{saved_path()}.lock"):
        assert "Another dicecalc is saving" in refusal("rules save --calza")
    assert saved_path().read_bytes() == old
