"""Crosses every command with every option that any command has, from the command tree itself."""

import shlex
import shutil
from pathlib import Path

import pytest

from dicecalc.checks.houses import BOOKS

import manual
from terminal import answer, run

COMMANDS = dict(manual.commands())
OPTIONS = {
    flag: param
    for command in COMMANDS.values()
    for param in command.params
    for flag in (*param.opts, *param.secondary_opts)
    if flag.startswith("--") and flag not in ("--format", "--output", "--force")
}
TABLE = "--hand 1446 --others 4,4"
# A plain question for each command, to add one option to.
QUESTIONS = {
    "meier odds": "62",
    "meier ranks": "",
    "meier advise": "65",
    "meier game": "--players 3",
    "meier solve": "--rules meyer",
    "snyd odds": f"5x4 {TABLE}",
    "snyd table": TABLE,
    "snyd raises": f"11x4 {TABLE}",
    "snyd legal": "5x4 6x2",
    "snyd convert": "5x4",
    "snyd judge": "2x4 1446 23",
    "snyd advise": f"5x4 {TABLE}",
    "snyd game": "--cups 2,1",
    "snyd formula": "",
    "snyd solve": "--load kept.json",
    "sheet snyd": "--players 2",
    "sheet meier": "",
    "claims": "joker-example",
    "check": "meier.at_least(62)",
    "verify": "--simulate 1 --seed 1",
    "report": "",
    "rules": "",
}
VALUES = {
    "--hand": "35",
    "--dice": "8",
    "--others": "3,3",
    "--players": "4",
    "--each": "3",
    "--bidder": "best-face",
    "--bidder-has": "1",
    "--bluff-rate": "0.3",
    "--rules": "house.toml",
    "--shortest-suite": "2",
    "--raising": "one-number",
    "--ones": "high",
    "--shed": "loser",
    "--ranking": ",".join(map(str, sorted(BOOKS["meier"].default.calls))),
    "--turn": "maxchen",
    "--simulate": "100",
    "--seed": "5",
    "--after": "62",
    "--have": "54",
    "--lives": "2,3",
    "--cups": "3,3",
    "--mats": "0,1",
    "--width": "0.5",
    "--seconds": "0.1",
    "--history": "1x6",
    "--save": "again.json",
    "--load": "other.json",
    "--title": "Ours",
    "--paper": "letter",
    "--for": "n=1..3",
    "--file": "house.toml",
}
RULE_FLAGS = {
    flag: param.name
    for flag, param in OPTIONS.items()
    if any(param.name in book.rules for book in BOOKS.values())
}
# These say again what the question already implies, or only add to the text.
NOTHING_NEW = {("snyd advise", "--bidder"), ("snyd formula", "--latex")}


def test_nothing_is_left_out():
    assert set(QUESTIONS) == set(COMMANDS)
    assert set(VALUES) == {flag for flag, param in OPTIONS.items() if not param.is_flag}


@pytest.mark.parametrize("path", COMMANDS)
def test_each_option_is_used_echoed_or_refused(path):
    Path("house.toml").write_text("[snyd]\nexact-call = true\n[meier]\nmust-beat = true")
    shutil.copy(manual.ROOT / "tests/released/files/2v2.json", "kept.json")
    question = f"{path} {QUESTIONS[path]}"
    takes = {
        flag for param in COMMANDS[path].params for flag in (*param.opts, *param.secondary_opts)
    }
    plain = answer(question) if takes & set(OPTIONS) else None
    for flag, param in OPTIONS.items():
        line = f"{question} {flag} {VALUES.get(flag, '')}"
        result = run(f"{line} --format json")
        if result.code == 2:
            assert result.out == "" or flag == "--file", line
            assert 1 <= len(result.err.splitlines()) <= 2, line
        elif flag in RULE_FLAGS:
            rules = answer(line, result.code)["rules"]
            wanted = flag in param.opts if param.is_flag else VALUES[flag]
            assert str(rules.get("meier", rules)[param.name]) == str(wanted), line
        elif flag == "--save":
            assert Path(shlex.split(line)[-1]).exists()
        elif (path, flag) not in NOTHING_NEW:
            assert answer(line, result.code) != plain, f"{line} ignores its last option"
