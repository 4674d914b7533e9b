"""No file is lost, and no work is wasted."""

import ast
import errno
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from dicecalc.cli import console
from dicecalc.core.rulebook import saved_path
from dicecalc.reports import folder as report
from dicecalc.snyd.solved import solve, store
from dicecalc.solve.unshaken import game, regret

import manual
from terminal import PROGRAM, answer, refusal, run, spawn

HERE = manual.ROOT / "tests" / "released"
MINE = "# Blå Kro\n[snyd]\nones = 'barred'  # since May\n\n[meier]\nmust-beat = true\n"
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc and limits")


@pytest.fixture(autouse=True)
def _files():
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    Path("bar.toml").write_text(MINE, "utf-8")


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(solve, "solve", lambda *_: pytest.fail("solved first"))
    monkeypatch.setattr(report, "_files", lambda: pytest.fail("made the reports first"))


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "snyd solve 1v1 --rules bar.toml --save bar.toml",
        "snyd solve 1v1 --rules bar.toml --save ./bar.toml --force",
        "snyd solve 1v1 --rules bar.toml --save twin.json --force",
        "snyd solve 1v1 --save config/dicecalc/rules.toml --force",
        "snyd solve --load 2v2.json -o 2v2.json",
        "snyd 7x4 --dice 9 --rules bar.toml -o twin.json",
        "rules bar.toml -o bar.toml --force",
        "rules -o config/dicecalc/rules.toml --force",
        "rules save --suites -o config/dicecalc/rules.toml --force",
        "report . -o index.md",
    ],
)
def test_no_output_replaces_an_input_even_by_force(line, no_work):
    os.link("bar.toml", "twin.json")
    assert run("rules save --exact-call").code == 0
    before = everything()
    assert "in use" in refusal(line)
    assert everything() == before


def test_saving_what_was_loaded_leaves_the_file_alone():
    Path("2v2.json").write_text(text := Path("2v2.json").read_text() + "\n\n")
    assert "already" in run("snyd solve --load 2v2.json --save 2v2.json").words
    assert Path("2v2.json").read_text() == text


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("snyd solve --load 2v2.json --save bar.toml", "bar.toml"),
        ("snyd solve --load 2v2.json --save notes.json", "notes.json"),
        ("rules perudo -o bar.toml", "bar.toml"),
        ("rules perudo -o edited.toml", "edited.toml"),
        ("rules perudo -o notes.json", "notes.json"),
        ("rules -o claims.txt", "claims.txt"),
    ],
)
def test_the_users_own_file_takes_force(line, name):
    Path("notes.json").write_text('{"format": "mine"}')
    started = Path("perudo.toml").read_text()
    Path("edited.toml").write_text(started.replace("suites = false", "suites = true"))
    before = everything()
    assert "--force" in refusal(line) and everything() == before
    assert run(f"{line} --force").code == 0 and everything()[Path(name)] != before[Path(name)]


@pytest.mark.parametrize(
    "line",
    [
        "snyd solve --load 2v2.json --save perudo-1v1.json",
        "snyd solve --load 2v2.json --save empty",
        "rules meyer -o copy.toml",
        "rules bar.toml -o copy.toml",
        *(
            f"rules {name} -o new.{ending}"
            for name in ("", "perudo")
            for ending in ("txt", "json", "csv", "md", "html")
        ),
    ],
)
def test_what_dicecalc_wrote_is_replaced(line):
    Path("empty").touch()
    assert run(line).code == run(line).code == 0
    if "meyer" in line:
        assert run("rules perudo -o copy.toml").code == 0


@pytest.mark.parametrize("name", report.FILES)
def test_a_report_spares_the_users_file_of_the_same_name(name, no_work):
    shutil.copytree(manual.ROOT / "reports", "out")
    Path("out", name).write_text("# Mine\n\nRules: 1s are jokers.\n")
    before = everything()
    message = refusal("report out")
    assert name in message and "--force" in message and everything() == before


@pytest.mark.parametrize("line", ["report released", "report mine --force"])
def test_a_report_replaces_its_own_files_or_any_by_force(line, no_work):
    shutil.copytree(manual.ROOT / "reports", "released")
    Path("mine").mkdir()
    Path("mine/index.md").write_text("# Mine")
    with pytest.raises(pytest.fail.Exception, match="made the reports"):
        run(line)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("report d --format pdf", "no picture"),
        ("report d -o d.png", "no picture"),
        ("verify --simulate 1e6 -o v.svg", "no picture"),
        ("snyd solve 3v2 -o a.pdf", "no picture"),
        ("snyd solve all -o a.pdf", "no picture"),
        ("rules save --suites --format png", "no picture"),
        ("snyd 7x4 --dice 99 --simulate 1e9 --explain -o a.png", "--explain"),
        ("snyd solve 3v2 --force", "--save"),
        ("rules perudo --force", "-o"),
        ("snyd solve 3v2 --save nowhere/kept.json", "no folder"),
    ],
)
def test_a_refusal_comes_before_the_work(line, hint, no_work):
    before = set(Path().rglob("*"))
    assert hint in refusal(line) and set(Path().rglob("*")) == before


def test_a_save_that_fails_late_still_gives_the_answer(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = run("snyd solve --load 2v2.json --save again.json")
    assert (result.code, "opener wins" in result.out, "no space" in result.err) == (2, True, True)
    assert not Path("again.json").exists() and store.is_strategy(Path("2v2.json").read_bytes())


@linux
@pytest.mark.parametrize("line", ["meier ranks", "meier ranks --format json", "--help"])
def test_output_that_is_cut_short_is_a_failure(line):
    import resource

    with Path("out").open("w") as file:
        done = subprocess.run(
            PROGRAM + line.split(),
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr) == (2, b"Stopped: File too large.\n")


@pytest.mark.parametrize(("platform", "code"), [("win32", 0), ("linux", 2)])
def test_a_closed_pipe_is_einval_on_windows(platform, code, monkeypatch):
    def closed(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(console.typer, "echo", closed)
    monkeypatch.setattr(console, "sys", type("Sys", (), {**vars(sys), "platform": platform}))
    assert run("meier 62").code == code


@pytest.mark.parametrize("module", ["bidding.sweeps", "unshaken.regret"])
def test_compiled_code_uses_nothing_from_another_file(module):
    """numba renews its cache only when the function's own file changes."""
    source = Path(import_module(f"dicecalc.solve.{module}").__file__).read_text("utf-8")
    tree = ast.parse(source)
    ours = [n for n in tree.body if isinstance(n, ast.ImportFrom) and "dicecalc" in n.module]
    imported = {alias.name for node in ours for alias in node.names}
    kernels = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.decorator_list]
    lines = [line for kernel in kernels for line in kernel.body]
    used = {n.id for line in lines for n in ast.walk(line) if isinstance(n, ast.Name)}
    assert kernels and imported and not used & imported
    assert (regret.LIFT, regret.ACCEPT, regret.CONCEDE) == (game.LIFT, game.ACCEPT, game.CONCEDE)


def test_a_library_that_fails_to_load_gets_a_message():
    Path("sympy.py").write_text("raise ImportError('it is broken')")
    done = spawn("snyd formula", PYTHONPATH=str(Path.cwd()))
    assert done.returncode == 2 and b"would not load: it is broken" in done.stderr


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("perudo solve 2v1", "pip install '.[solve]'"),
        ("snyd solve 2v1 --width 0.1", "pip install '.[solve]'"),
        ("meier solve --must-beat", "pip install '.[solve]'"),
        ("sheet meyer -o sheet.pdf", "as .html"),
        ("snyd solve 2v1 --save kept.json", None),
        ("liars-dice solve all", None),
        (f"snyd solve 2v2 --load '{HERE}/files/2v2.json'", None),
    ],
    ids=["solve", "width", "meier", "pdf", "shipped", "all", "load"],
)
def test_only_what_needs_a_library_that_pip_left_out_refuses(line, hint):
    Path("sitecustomize.py").write_text("import sys; sys.modules.update(numba=None, typst=None)")
    done = spawn(line, PYTHONPATH=str(Path.cwd()))
    assert done.returncode == (2 if hint else 0) and b"Traceback" not in done.stderr
    assert (hint or "") in done.stderr.decode()


def test_saving_rules_makes_the_folder():
    assert "in force" in run("rules save --trappe --killing-spree").out
    assert answer("snyd 3x4 --players 2")["rules"]["suites"]
    assert answer("meyer 62")["rules"]["killing_spree"]
    assert not answer("check 1")["rules"]["snyd"]["suites"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_saving_rules_keeps_the_rest_of_the_file(encoding):
    saved_path().parent.mkdir(parents=True)
    saved_path().write_text(MINE.replace("ones", "Trappe = no\nOnes"), encoding)
    assert run("rules save meyer --ones high --suites --spot-on").code == 0
    assert saved_path().read_text(encoding).splitlines() == [
        "# Blå Kro",
        "[snyd]",
        "trappe = true",
        "ones = 'high'  # since May",
        "exact-call = true",
        "",
        "[meier]",
        "must-beat = false",
        'ranking = "meyer"',
        'turn = "meyer"',
    ]


@pytest.mark.parametrize(
    ("text", "line", "hint"),
    [
        ("[snyd]\njokers = false", "rules save --suites", "need jokers"),
        ("", "rules save", "--trappe"),
        ("", "rules --suites", "rules save"),
        ("", "rules perudo meyer", "one preset"),
    ],
)
def test_rules_that_cannot_be_saved_leave_the_file_alone(text, line, hint):
    saved_path().parent.mkdir(parents=True)
    saved_path().write_text(text)
    assert hint in refusal(line) and saved_path().read_text() == text
