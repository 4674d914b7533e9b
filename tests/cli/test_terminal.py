import csv
import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import redirect_stderr
from pathlib import Path
from threading import Event

import pytest

import dicecalc
from dicecalc.cli import console

import manual
from terminal import PROGRAM, answer, on_a_terminal, refusal, run, spawn

COMMANDS = dict(manual.commands())
QUICK = [
    example
    for path, command in COMMANDS.items()
    for example in manual.examples(command)
    if path.split()[0] not in ("verify", "rules", "sheet", "report")
    and path != "snyd solve"
    and " -o " not in example
]
posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX terminal")


@pytest.mark.parametrize("path", ["", "meier", "perudo", *COMMANDS])
def test_help_ends_in_an_example(path):
    result = run(f"{path} --help")
    assert result.code == 0 and result.out.isascii()
    assert result.out.splitlines()[-1].startswith("  dicecalc ")


@pytest.mark.parametrize("example", QUICK)
@pytest.mark.slow("arena advice")
def test_each_example_answers_in_every_format_and_names_its_rules(example):
    if " compare " in example and "--players" in example:
        example += " --games 20"
    text = run(example)
    assert text.code == 0 and text.out.isascii()
    assert max(len(line) for line in text.out.splitlines() if "dicecalc " not in line) <= 60
    assert "Rules: " in text.out and "Rules: " in run(f"{example} --format markdown").out
    assert "<p>Rules: " in run(f"{example} --format html").out
    whole = answer(example)
    assert whole["schema"] == 1 and whole["rules"]
    rows = list(csv.reader(io.StringIO(run(f"{example} --format csv").out)))
    assert (
        (len(rows) > 1 or " play " in example)
        and "rules" in rows[0]
        and {len(row) for row in rows} == {len(rows[0])}
    )


@pytest.mark.parametrize(
    "line",
    [
        "SNYD ODDS 7X4 --HAND 1446 --OTHERS 4,4,4",
        "snyd --hand 1446 --others 4,4,4 7x4",
        "snyd --hand 1446 odds 7 4s --others=4,4,4",
        "snyd seven fours --hand 1 4 4 6 --others 4, 4, 4",
        "snyd 7x4 --hand 1, 4, 4, 6 --players 4 --each 4 --dice 16",
    ],
)
def test_order_case_and_spacing_do_not_matter(line):
    assert answer(line) == answer("snyd odds 7x4 --hand 1446 --others 4,4,4")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("meier rank", "'ranks'"),
        ("perudi 7x4", "'perudo'"),
        ("snyd 7x4 --dise 16", "--dice"),
        ("snyd odds --dice 16", "BID"),
        ("meier 62 --suites", "--suites"),
        ("meier 62 --format xml", "json"),
        ("meier 62 -o house.toml", "--rules house.toml"),
        ("meier 62 -o odds.xyz", ".json"),
        ("meier 62 -o nowhere/odds.txt", "There is no folder nowhere."),
        ("meier 62 -o odds.csv --format json", "Drop one"),
    ],
)
def test_mistakes_get_a_hint(line, hint):
    assert hint in refusal(line)


def test_the_ending_picks_the_format():
    assert run("meier 62 -o ODDS.JSON").out == ""
    assert json.loads(Path("ODDS.JSON").read_text()) == answer("meier 62")


def test_version_through_python_dash_m():
    assert spawn("--version").stdout.split() == [b"dicecalc", dicecalc.__version__.encode()]


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


@pytest.mark.parametrize(
    "line", ["meier 62", "snyd 7x4 --hand 1446 --others 4,4,4 --suites", "--help"]
)
def test_a_plain_query_loads_no_heavy_library(line):
    loaded = loaded_by(f"from dicecalc.cli.main import run\nassert run({shlex.split(line)}) == 0")
    assert "typer" in loaded
    assert not loaded & {"numpy", "sympy", "matplotlib", "typst", "highspy", "numba", "rich"}
    assert "chardet" not in loaded


def test_the_library_loads_no_command_line():
    loaded = loaded_by("from dicecalc import meier, snyd\nsnyd.at_least(7, 4, dice=16)")
    assert "dicecalc.meier" in loaded
    assert not loaded & {"typer", "dicecalc.cli", "tabulate", "numpy", "sympy"}


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_cannot_print_dice(encoding):
    good = spawn("snyd 5x⚃ --hand ⚀⚃ --dice 9", PYTHONIOENCODING=encoding)
    assert good.returncode == 0 and good.stdout.startswith(b"Five 4s")
    bad = spawn("snyd ⚃⚃⚃ --dice 9", PYTHONIOENCODING=encoding)
    assert bad.returncode == 2 and b"'444'" in bad.stderr


@pytest.mark.parametrize("line", ["snyd table --dice 300 --format json", "meier 62"])
def test_a_closed_pipe_ends_quietly(line):
    with subprocess.Popen(
        PROGRAM + line.split(), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@posix
def test_bold_only_on_a_terminal_that_wants_it():
    assert b"\x1b[1m" in on_a_terminal("meier 62", b"Rules:")[0]
    assert b"\x1b" not in on_a_terminal("meier 62", b"Rules:", NO_COLOR="1")[0]
    assert b"\x1b" not in spawn("meier 62", TERM="xterm").stdout


@posix
def test_a_long_simulation_shows_progress_and_stops_on_ctrl_c():
    assert on_a_terminal("snyd 30x4 --dice 100 --simulate 1e9", b"Rolling: ")[1] == 130


def test_slow_work_that_reports_nothing_still_shows_life(monkeypatch):
    drawn = Event()

    class Terminal(io.StringIO):
        isatty = staticmethod(lambda: True)

        def flush(self):
            if "Working" in self.getvalue():
                drawn.set()

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    with redirect_stderr(Terminal()) as screen, console.progress_line():
        assert drawn.wait(60)
    assert screen.getvalue().endswith("\x1b[2K")  # the line is wiped


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sn", "snyd"),
        ("snyd ta", "table"),
        ("snyd 7x4 --han", "--hand"),
        ("snyd table --ones b", "barred"),
    ],
)
def test_shell_completion(typed, offered):
    env = {"COMP_WORDS": f"dicecalc {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert spawn("", _DICECALC_COMPLETE="complete_bash", **env).stdout.split() == [offered.encode()]


def test_the_answer_is_never_written_over_a_file_in_use():
    Path("claims.txt").write_text("1 < 2")
    assert "in use" in refusal("check --file claims.txt -o ./claims.txt")
    assert "in use" in refusal("snyd solve 1v1 --save kept.json -o kept.json")
    assert "no folder" in refusal("meier 62 -o ~nobody-at-all/odds.txt")


@posix
def test_dice_can_be_typed_under_lang_c():
    assert spawn("snyd 5x⚃ --dice 9", LC_ALL="C").stdout.startswith(b"Five 4s")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_a_message():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, "meier", "62"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"Stopped: No space left on device.\n")
