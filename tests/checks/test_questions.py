"""A claim may be the question as you would type it, and then its figure."""

import shlex
from pathlib import Path

import pytest
from checks.test_pages import SEEN, planted, report, verdicts

from terminal import answer, exact, run

QUESTIONS = [
    "snyd 7x4 --hand 1446 --dice 16",
    "dicecalc snyd seven 4s --hand 1 4 4 6 --others 4,4,4 --suites",
    "snyd odds 7x4 --hand=1446 --players 4 --bidder best-face --bluff-rate=20%",
    "perudo 8 of a kind --dice 20",
    "dudo five 4s or fewer --dice 12 --palifico",
    "liars-dice chance 'count(4) >= 3 and count(5) < 3' --dice 8",
    "meier pair",
    "Mäxchen better than 62",
    "meyer 62 or better --throws 2",
    "mia 62 --ranking meyer",
]


def holds(claim, *options):
    result = run(["check", claim, *options])
    assert result.code in (0, 1), result.err
    return result.code == 0


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_figure_is_the_commands_own(question):
    found = answer(question.removeprefix("dicecalc "))
    chance = exact(found.get("at_least") or found["chance"])
    assert holds(f"{question} == {chance}") and not holds(f"{question} > {chance}")
    percent = round(100 * chance)
    listed = f"- {question} == {percent}%\n{question} == {percent - 2}%"
    Path("list.txt").write_text(listed, "utf-8")
    assert run("check --file list.txt").out.startswith("2 claims: 1 true and 1 false")
    page = f"So `{question} == {percent}%`.\n\n```\n{question} == {percent - 2}%\n```"
    assert verdicts(page) == [(1, True), (4, False)]


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        ("snyd 7x4 --hand 1446 --dice 16 == 60.7%", True),
        ("snyd 7x4 --hand 1446 --dice 16 == 60.8%", False),
        ("meier pair < 1/5", True),
        ("meier pair < 20 percent", True),
        ("meier 62 == half", False),
        ("perudo 8 of a kind --dice 20 > 1/2", True),
        ("Pairs are rare: meier pair = 1 in 6.", True),
        ("1/3 < meier 62 < 1/2", True),
        ("meier 62 > meier 65 and meyer 62 == 1/2", True),
        ("meier 62 == meier.at_least(62)", True),
        ("(meier pair) * 2 == 1/3", True),
        ("snyd legal 5x4 6x2", True),
        ("snyd legal 5x4 6x2 --raising no-lower-face == True", False),
        ("perudo convert 5x3 == 3x1", True),
        ("snyd 2x4 --dice n > 1/2 for n=5..9", True),
        ("snyd 2x4 --dice dice > 1/2 for dice=4..9", False),
        ("meier 64 == about 33%", True),
        ("meier 64 == ~33%", True),
        ("meier 64 ~33%", True),
        ("meier 64 is about 33%", True),
        ("meier 64 about 30%", False),
        ("meier 64 == About 33.3%", True),
        ("meier.at_least(64) ~ 0.3", True),
        ("meier.at_least(64) == about 34%", False),
        ("meier 21 == about 1 in 18", True),
    ],
)
def test_claims(claim, is_true):
    assert holds(claim) == is_true


@pytest.mark.parametrize("place", SEEN)
@pytest.mark.parametrize("claim", ["meier 62 == 50%", "dicecalc snyd 2x4 --dice 5 > 9/10"])
def test_a_false_question_is_found_wherever_it_stands(place, claim):
    page, line = planted(place, claim)
    assert verdicts(page) == [(line, False)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("- Meier pair > 1/5", [False]),
        ("We know that meier 64 is about 33%, and that meier pair > 1/5.", [True, False]),
        ("So 1/3 < meier 62 < 1/2.", [True]),
        ("`meier 64 ~30%`", [False]),
        ("`meir pair < 1/5`", [None]),
        ("`snyd 7x9 --dice 16 == 5%`", [None]),
        ("In Meier 6/36 = 1/6.", [True]),
        ("In Meier the odds are 6/36 = 1/6.", [True]),
        ("Sevens are safe: Snyd 7x4 --dice 16 > 1/2", [False]),
        ("Sevens are safe: Snid 7x4 --dice 16 > 1/2", [None]),
        ("Remember that Mäxchen 62 == 44%.", [True]),
        ("Remember that Meier 62 < 51%.", [True]),
        ("Pairs are common (Meier pair > 1/2).", [False]),
        ("So meier pair < 10 per cent.", [False]),
        ("In meier 21 > 66 > 11, and in Snyd 5x4 > 5x3.", [True, True]),
        ("snyd 7x4 –hand 1446 –dice 16 == 60.7%", [True]),
        ("```\ndicecalc meier 62 > odds.txt\ndicecalc meier play < moves.txt\n```", []),
        ("Ask `dicecalc snyd legal 5x4 4x4`, or `meier 62 --format=json`.", []),
    ],
)
def test_in_a_page(text, found):
    assert [held for _, held in verdicts(f"`1 == 1`\n\n{text}")][1:] == found


@pytest.mark.parametrize(
    ("claim", "fix"),
    [
        ("snyd 7x4 --hand 1449 --dice 16 == 5%", "9"),
        ("meier better than 99 == 5%", "99"),
        ("meier 62 < 40", "add %"),
        ("meir 62 == 1/2", "Did you mean 'meier'"),
        ("meier pair == 17%; meier 21 == 9%", "with 'and'"),
        ("snyd 7x4 --dice 16 --colour red == 5%", "No such option"),
        ("snyd 7x4 --dice 16 -o out.txt == 5%", "no use for --output"),
        ("snyd 7x4 --dice 16 --simulate 10 == 5%", "no use for --simulate"),
        ("snyd 7x4 --dice 16 --rules own.toml == 5%", "takes a preset"),
        ("snyd 7x4 --help == 5%", "help"),
        ("snyd arena odds odds == 5%", "can ask odds"),
        ("snyd chance count(4) >= 7 --dice 16", "event in quotes"),
        ("snyd 7x4 == 5% --dice 16", "options before"),
        ("snyd chance best --dice 5 == 3", "in quotes"),
    ],
)
def test_what_is_no_figure_is_refused_and_nothing_is_written(claim, fix):
    Path("own.toml").write_text("[snyd]")
    result = run(["check", claim])
    assert result.code == 2 and fix in result.err and not result.out
    assert {path.name for path in Path().iterdir()} == {"own.toml"}


def test_rules_and_assumptions_are_said():
    assert holds("meier 62 == 1/2", "--rules", "meyer")
    assert holds("meier 62 --rules meier == 4/9", "--rules", "meyer")
    claim = "snyd 7x4 --hand 1446 --players 4 --bidder best-face --no-jokers > 0"
    said = run(f"check {shlex.quote(claim)}").words
    assert "named their best face" in said and "no jokers" in said


def test_saved_rules_change_no_verdict_and_the_answer_says_so():
    assert run("rules save --ranking meyer").code == 0
    code, found = report("`meier 62 == 4/9`")
    assert code == 0 and "saved house rules" in found["claims"][0]["assumptions"][0]
