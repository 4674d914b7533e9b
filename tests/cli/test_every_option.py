"""Crosses every command with every option that any command has, from the command tree itself."""

import json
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
HANDOUTS = ["handout snyd", "handout meier"]
# A plain question for each command, to add one option to.
QUESTIONS = {
    "meier odds": "62",
    "meier chance": "throws(pair)",
    "meier play": "--seed 1 --lives 1,1",
    "snyd chance": f"best {TABLE}",
    "snyd hands": "--each 2",
    "snyd play": "--seed 1",
    "snyd review": f"5x4 --seat 1 {TABLE}",
    "meier review": "54 62 bluff --seat 3",
    "meier ranks": "",
    "meier advise": "65",
    "meier legal": "62 65",
    "meier judge": "62 65",
    "meier arena": "honest jumper --rounds 20 --seed 1",
    "meier game": "--players 3",
    "meier solve": "--rules meyer",
    "snyd odds": f"5x4 {TABLE}",
    "snyd table": TABLE,
    "snyd compare": f"5x4 {TABLE} --jokers-until-bid --games 20",
    "meier compare": "62 --concede --games 20",
    "snyd raises": f"11x4 {TABLE}",
    "snyd legal": "5x4 6x2",
    "snyd convert": "5x4",
    "snyd judge": "2x4 1446 23",
    "snyd advise": f"5x4 {TABLE}",
    "snyd arena": "card odds --rounds 20 --seed 1",
    "snyd game": "--cups 2,1",
    "snyd formula": "",
    "snyd solve": "--load kept.json",
    "sheet snyd": "--players 2",
    "sheet meier": "--players 2",
    **dict.fromkeys(HANDOUTS, "--players 2"),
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
    "--halving": "plus-one",
    "--doubling": "even",
    "--shed": "loser",
    "--ranking": ",".join(map(str, sorted(BOOKS["meier"].default.calls, reverse=True))),
    "--turn": "maxchen",
    "--simulate": "100",
    "--seed": "5",
    "--after": "62",
    "--have": "54",
    "--given": "True",
    "--throws": "2",
    "--against": "card",
    "--seat": "2",
    "--peek": "54",
    "--saw": "54",
    "--caller": "jumper",
    "--player": "card",
    "--opener": "2",
    "--lives": "2,3",
    "--cups": "3,3",
    "--mats": "0,1",
    "--rounds": "30",
    "--games": "3",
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
NOTHING_NEW |= {("snyd hands", "--players"), ("snyd play", "--players")}
NOTHING_NEW |= {("meier review", "--players"), ("meier compare", "--players")}
# Every option that a command has and must refuse beside its question, with a word of the reason.
_SEATED = {"--hand": "twice", "--others": "twice", "--dice": "cups hold", "--each": "--players"}
_SEATED |= {"--players": "different cups", "--have": "Keep one", "--seed": "--simulate"}
_BLIND = {"--bluff-rate": "changes nothing"}
_NO_TABLE = {"--hand": "How many", "--each": "--players"}
_HANDOUT = {"--players": "twice", "--paper": "on paper", "--palifico": "one round"}
REFUSED = {
    "meier odds": {"--seed": "--simulate"},
    "meier chance": {"--seed": "--simulate"},
    "meier play": {"--seed": "twice", "--lives": "twice", "--players": "that many"},
    "snyd chance": _SEATED | _BLIND | {"--bidder": "--history", "--bidder-has": "--history"},
    "snyd hands": {"--seed": "--simulate", "--each": "twice"},
    "snyd play": {"--seed": "twice"},
    "snyd review": _SEATED | {"--seat": "twice"},
    "meier review": {"--seat": "twice", "--have": "never looked"},
    "meier ranks": {"--seed": "--simulate"},
    "meier advise": {"--seed": "--simulate", "--saw": "back to you", "--history": "the call '1x6'"},
    "meier arena": {
        "--rounds": "twice",
        "--seed": "twice",
        "--games": "Keep one",
        "--lives": "--games",
    },
    "meier game": {
        "--seed": "--simulate",
        "--lives": "either",
        "--players": "twice",
    },
    "meier solve": {"--seed": "--simulate", "--rules": "twice"},
    "snyd odds": _SEATED | _BLIND,
    "snyd table": _SEATED | _BLIND | {"--bidder": "--history", "--after": "the bid '62'"},
    "snyd raises": _SEATED | _BLIND,
    "snyd compare": {flag: why for flag, why in _SEATED.items() if flag != "--seed"}
    | dict.fromkeys(["--suites", "--trappe"], "whole round")
    | {"--no-jokers-until-bid": "twice", "--games": "twice"},
    "meier compare": {"--games": "twice", "--no-concede": "twice", "--killing-spree": "spree"},
    "snyd legal": _NO_TABLE,
    "snyd convert": _NO_TABLE
    | {"--seed": "--simulate", "--simulate": "How many", "--no-perudo": "Perudo", "--ones": "ones"},
    "snyd judge": {"--history": "change no count"},
    "snyd advise": _SEATED,
    "snyd arena": {"--rounds": "twice", "--seed": "twice", "--games": "Keep one"},
    "snyd game": dict.fromkeys(["--players", "--lives", "--mats"], "just one")
    | {"--cups": "twice", "--each": "--players", "--seed": "--simulate"},
    "snyd formula": _NO_TABLE,
    "snyd solve": dict.fromkeys(["--width", "--seconds"], "solves nothing")
    | {"--load": "twice", "--seed": "--simulate", "--rules": "other rules"},
    "sheet snyd": {"--players": "twice", "--paper": "on paper", "--pocket": "cut out"},
    "sheet meier": {"--players": "twice", "--paper": "on paper", "--pocket": "cut out"},
    **dict.fromkeys(HANDOUTS, _HANDOUT),
    "claims": {"--simulate": "No chance", "--seed": "No chance"},
    "check": {"--for": "No claim uses", "--file": "or else"},
    "verify": {"--simulate": "twice", "--seed": "twice"},
}


def reason_to_refuse(path, flag, param, value):
    if flag == "--title" and not path.startswith("sheet") and path not in HANDOUTS:
        return "for a chart"
    if path == "rules":
        return "save"
    if flag == "--doubling":
        return "--halving plus-one"
    if flag == "--repeat-unshaken" and path == "meier solve":
        return "--turn meier"
    if path == "snyd solve" and flag in RULE_FLAGS and param.name not in ("shed", "calza"):
        # The file was solved under the usual rules.
        return "other rules" if str(value) != str(BOOKS["snyd"].rules[param.name].default) else None
    return REFUSED.get(path, {}).get(flag)


def test_nothing_is_left_out():
    assert set(QUESTIONS) == set(COMMANDS)
    assert set(VALUES) == {flag for flag, param in OPTIONS.items() if not param.is_flag}


@pytest.mark.parametrize("path", COMMANDS)
@pytest.mark.slow("meier (advise|game|solve|review)", "sheet", "verify")
def test_each_option_is_used_echoed_or_refused_for_its_reason(path):
    Path("house.toml").write_text("[snyd]\nexact-call = true\n[meier]\nmust-beat = true")
    shutil.copy(manual.ROOT / "tests/released/files/2v2.json", "kept.json")
    question = f"{path} {QUESTIONS[path]}"
    takes = {
        flag for param in COMMANDS[path].params for flag in (*param.opts, *param.secondary_opts)
    }
    plain = answer(question) if takes & set(OPTIONS) else None
    faults = []
    for flag, param in OPTIONS.items():
        value = flag in param.opts if param.is_flag else VALUES[flag]
        line = f"{question} {flag} {VALUES.get(flag, '')}"
        result = run(f"{line} --format json")
        reason = reason_to_refuse(path, flag, param, value) if flag in takes else "No such option"
        if reason:
            right = result.code == 2 and reason in result.err and not result.out
            right &= len(result.err.partition("\n\n")[0].splitlines()) <= 2
        elif result.code == 2:
            right = False
        elif flag in RULE_FLAGS:
            rules = json.loads(result.out)["rules"]
            right = str(rules.get("meier", rules)[param.name]) == str(value)
        elif flag == "--save":
            right = Path(value).exists()
        else:
            right = (path, flag) in NOTHING_NEW or json.loads(result.out) != plain
        faults += [] if right else [f"{line}: {result.code} {result.err}"]
    assert not faults, "\n".join(faults)
