"""`rules save` writes what was asked for, and touches nothing else."""

import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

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


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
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
def test_comments_and_the_encoding_survive(comment, encoding, newline):
    def file(suites, more):
        text = f"#{comment}\n[snyd] # {comment}\nones='low'\nsuites = {suites}  # {comment}\n{more}"
        mark = "\ufeff" if "marked" in encoding else ""
        return (mark + text.replace("\n", newline)).encode(encoding.removeprefix("marked "))

    assert after(file("false", ""), "--suites --calza") == file("true", "calza = true\n")


@pytest.mark.parametrize("flags", ["--no-suites --calza", "--ranking meyer --must-beat"])
@pytest.mark.parametrize(
    "old",
    [
        "snyd.suites = true # why\n",
        "\ufeffsnyd.trappe = true",
        "snyd.suites = true\n[meier]",
        "snyd = { suites = true, ones = 'high' } # why",
        "[Snyd]\rOnes = high # Why\rspot on = no # “not”\r\x1a",
        "[snyd]\npreset = perudo\nshortest suite = 2\n[meier]\nkilling spree = yes",
        f"[meier]\nranking = [ # ours\n{LONG}\n]\n",
        f'[meier]\nranking = """\n{LONG}""" # ours\n',
        f"[meier]\nranking = {RANKING}",
    ],
)
def test_any_layout_can_be_saved_over(old, flags):
    def in_effect(more=""):
        game = "snyd legal 1x2" if "suites" in flags else "meier legal 62 65"
        other = "meier legal 62 65" if "suites" in flags else "snyd legal 1x2"
        return answer(f"{game} {more}")["rules"], answer(other)["rules"]

    after(old.encode())
    wanted = in_effect(flags)
    new = after(old.encode(), flags).decode().removeprefix("\ufeff")
    assert in_effect() == wanted and tomllib.loads(new)
    assert all(comment in new for comment in re.findall(r"#[^\r\n]*", old))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text", ["1 < 2", "[snyd]\nones = “high” # Blå Kro\n", "mäxchen.legal(62, 65)", ""]
)
def test_a_file_reads_the_same_in_any_encoding(text, encoding):
    Path("file").write_bytes(text.encode(encoding))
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


@pytest.mark.parametrize(
    ("old", "flags", "new"),
    [
        (
            "[snyd]\nexact-call = false # no\njokers = true # no way\n[meier]\n",
            "--calza",
            "[snyd]\n# no\njokers = true # no way\ncalza = true\n[meier]\n",
        ),
        (
            "[snyd]\nsuites = true\n\n# On Fridays\n[meier]\nmust-beat = true\n",
            "--calza",
            "[snyd]\nsuites = true\ncalza = true\n\n# On Fridays\n[meier]\nmust-beat = true\n",
        ),
        (
            "[snyd]\n# On Fridays\n\n[meier]\n",
            "--suites",
            "[snyd]\nsuites = true\n# On Fridays\n\n[meier]\n",
        ),
        (
            f"[meier]\nranking = [ # ours\n{LONG} # ours\n]\n[snyd]\n",
            "--ranking meyer",
            '[meier]\n# ours\n# ours\nranking = "meyer"\n[snyd]\n',
        ),
        (
            "[snyd]\nsuites = true\n# That is all",
            "--must-beat",
            "[snyd]\nsuites = true\n# That is all\n\n[meier]\nmust-beat = true\n",
        ),
    ],
)
def test_a_save_leaves_each_comment_where_it_was(old, flags, new):
    assert after(old.encode(), flags).decode() == new


def comments_by_table(text):
    return [re.findall("#.*", table) for table in re.split(r"(?m)^(?=\[)", text)]


@settings(max_examples=40)
@given(st.data())
def test_every_comment_stays_in_its_table(data):
    tables = {
        "[snyd]": ["exact-call = false", "jokers = true", "suites = no", "", ""],
        "[meier]": ["must-beat = false", "turn = 'meyer'", "", ""],
    }
    lines = []
    for header in data.draw(st.permutations(list(tables))):
        rules = data.draw(st.permutations(tables[header]))
        lines += [header, *rules[: data.draw(st.integers(0, len(rules)))]]
    comments = st.sampled_from(["", "# no", " # no", "  # no way", " # a # b"])
    old = "\n".join(line + data.draw(comments) for line in lines)
    new = after(old.encode(), "--calza --suites --must-beat").decode()
    assert comments_by_table(new) == comments_by_table(old)
    rules = tomllib.loads(new)
    assert rules["snyd"]["calza"] is rules["snyd"]["suites"] is rules["meier"]["must-beat"] is True
    assert "exact-call" not in rules["snyd"]
