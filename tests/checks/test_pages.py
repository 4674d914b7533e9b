"""No false claim passes, wherever it stands in a page."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from terminal import run

TRUE = "One in two: `meier.at_least(61) == 1/2`."
FALSE = [
    "meier.at_least(62) == 1/2",
    "meier.at_least(62)=50%",
    "1/2 <= meier.at_least(62)",
    "not meier.at_least(61) == 1/2",
    "mäxchen.at_least(62) == 1 in 2",
    "liars_dice.at_least(2, 4, dice=2) == 1/2",
    "liar's dice.at_least(2, 4, dice=2) == 1/2",
    "snyd.at_least(n, 4, dice=6) > 1/2 for n=1..4",
    "snyd.legal(5x4, 4x4)",
    "6/36 == 1/5",
    "6 * 6 = 35",
    "5x3 > 5x4",
    "2*3*meier.at_least(62) == 4/9",
]
UNREADABLE = [
    "meir.at_least(62) == 1/2",
    "meier.atleast(62) == 1/2",
    "mier.atleast(62) == 0.50",
    "at_least(62) == 1/2",
    "meier.at_least(62, 61) == 1/2",
    "meier.at_least(62) == one half",
    "meier.at_least(62) == ½",
]
SEEN = [
    "`@`",
    "@",
    "We all know that @, of course.",
    "It is fair (@).",
    'They say "@" here.',
    "**@**",
    "- first\n- @\n- last",
    "1. first\n\n   - [x] @",
    "# @",
    "## So `@` ##",
    "@\n---",
    "> > @",
    "```\n@\n```",
    "~~~python\nimport dicecalc\nassert @\n~~~",
    "```\nx = 1  # so @\n```",
    "```pycon\n>>> @\nTrue\n```",
    "Like this:\n\n    @",
    "<details><summary>Odds</summary>\n`@`\n</details>",
    "<details>\n\n`@`\n\n</details>",
    "<div>@</div>",
    "<code>@</code>",
    "<pre><code>@</code></pre>",
    "<table><tr><td>Fair</td><td><b>@</b></td></tr></table>",
    "<!-- a note --> `@`",
    "<!-- a\nlong note -->\n@",
    "Text <!-- a\nnote --> and `@`",
    "| Rule | Check |\n|---|---|\n| Fair | @ |",
    "[`@`](rules.md)",
    "[^1]: `@`",
    "~~Old~~ `a\nb` and `@`",
    "A <s>slip\n\n`@`",
    "```\nx = 1; @\n```",
    "<pre>x = 1<br>@</pre>",
]
NOT_SEEN = [
    "<!-- `@` -->",
    "Text <!-- @ --> more",
    "<!--\n\n`@`\n\n-->",
    "~~`@`~~",
    "<del>\n\n`@`\n\n</del>",
    "Once <s>@</s>",
    "[//]: # '@'",
]
NO_CLAIMS = [
    "# Rules",
    "Bid `5x4` or more, then `5x4 -> 3x1`. A 1 = a joker, and 6 + 2 = 62.",
    "```toml\n[snyd]\nsuites = true\nshortest-suite = 2\n```",
    "```python\nfrom dicecalc import meier\np = meier.at_least(62, rules='meyer')\n"
    "if meier.at_least(62) > 1/2:\n    print(meier.at_least(62))\nmeier.at_least(62)\n```",
    "```pycon\n>>> snyd.at_least(\n...   7, 4, dice=n)\nFraction(1, 2)\n```",
    '```sh\ndicecalc snyd 7x4 --bluff-rate=20% > out.txt\ndicecalc check "1/3 == 1/2"\n```',
    "Call `meier.at_least(call)` or `snyd.solve('1v1')`, and see `meier.md` or `x == y`.",
    "Ask `dicecalc snyd chance 'count(4) >= 7' --dice 16`.",
    "| 6 + 2 = 62 | `2-1 = 21` | `2,6 = 62` |\n|---|---|---|",
    "Players 2-4 = 5 dice each, and 3 + 3 = 300 in some bars. Mind that 4×6 < 5×2.",
    "- 21 = 1/18\n- Place 1 = 50%, and your chance(s) = slim",
    '```console\n$ dicecalc check "1/3 == 1/2"\nFalse\n1/3 == 1/2\n```',
    '<img src="cup.png" width="50%">',
    "| a | b |\n|---|---|\n| 1 | 2 |",
]


def report(text, name="rules.md"):
    Path(name).write_text(text, encoding="utf-8")
    result = run(f"check --file {name} --format json")
    return result.code, json.loads(result.out)


def verdicts(text, name="rules.md"):
    return [(each["line"], each["holds"]) for each in report(text, name)[1]["claims"]]


def planted(place, claim):
    """The page with that in it, and its line."""
    return place.replace("@", claim), place[: place.index("@")].count("\n") + 1


fillers = st.lists(
    st.sampled_from(NO_CLAIMS + [place.replace("@", FALSE[0]) for place in NOT_SEEN]), max_size=3
)


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(fillers, st.sampled_from(SEEN), st.sampled_from(FALSE + UNREADABLE), fillers)
def test_a_false_claim_is_found_wherever_it_is_planted(before, place, claim, after):
    page, line = planted("\n\n".join([TRUE, *before, place, "The end.", *after]), claim)
    code, found = report(page)
    lines = [(each["line"], each["holds"]) for each in found["claims"]]
    assert lines == [(1, True), (line, False if claim in FALSE else None)]
    assert code == (1 if claim in FALSE else 2)


@pytest.mark.parametrize("place", SEEN)
def test_a_true_claim_passes_wherever_it_stands(place):
    page, line = planted(place, "meier.at_least(62) == 4/9")
    assert verdicts(page) == [(line, True)]


@pytest.mark.parametrize("text", NO_CLAIMS + [each.replace("@", FALSE[0]) for each in NOT_SEEN])
def test_what_claims_nothing_or_is_not_seen_is_left_alone(text):
    assert verdicts(f"{TRUE}\n\n{text}") == [(1, True)]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("`meier.exactly(21)` = 1 in 36", False),
        ("`meier.at_least(62)` > `meier.at_least(61)`", False),
        ("meier.at_least(62)\n== 1/2", False),
        ("```meier\nmeier.at_least(\n  62\n) == 1/2\n```", False),
        ("meier.at_least(62) == ~~1/2~~ 4/9", True),
        ("```pycon\n>>> meier.at_least(62)\nFraction(1, 2)\n```", False),
        ("```pycon\n>>> meier.at_least(62)\nFraction(4, 9)\n```", True),
        ("So 6/36 = 1/5.", False),
        ("`21 > 66 > 11 > 65`", True),
        ("`65 > 11`", False),
        ("Expect 20/3 ≈ 7 dice.", True),
        ("Expect 20/3 ≈ 6 dice.", False),
        ("So 10/3 ≈ 3.3.", True),
        ("`meier.at_least(62) ≈ 0`", False),
        ("`meier.at_least(66) ≈ 1 in 12 and 2/37 ≈ 1 in 19`", True),
        ("`21 > 66 > … > 11 > 65 > ... > 31`", True),
        ("Ranking: 21 > 66 > ... > 11 > 65.", True),
        ("Ranking: 21 > 11 > 66", False),
        ("In Meyer 21 > 31 > 66.", True),
        ("In Meyer, `21 > 66 > 31`.", False),
        ("Unlike Meyer, 21 > 66 > 31.", True),
        ("So 4x6 < 5x2 < 5x3.", True),
        ("So 4x6 < 5x3 < 5x2.", False),
        ("In Perudo 3x1 > 5x4.", True),
        ("In Snyd 3x1 > 5x4.", False),
        ("In Liar's dice 5x4 > 5x3.", True),
        ("There are 6 × 6 = 36 throws.", True),
        ("There are 6×6 = 35 throws.", False),
        ("That leaves 36 - 6 = 31 throws.", False),
        ("P(pair) = 6/36 = 1/6", True),
        ("`p = 6/36 = 1/5`", False),
        ("So 21 = 2/36 = 5.6%.", True),
        ("`36 = 6*7`", False),
        ("`6 + 2 = 63`", False),
        ("```\npair = 6/36 = 20%\n```", False),
        ("```\nPair    6/36 = 16.7%\n```", True),
        ("```\nPair    6/36 = 20%\n```", False),
        ("```\nfrom 62 up: meier.at_least(62) == 1/2\n```", False),
        ("```\nassert meier.at_least(62) == Fraction(4, 9), 'oh'\n```", True),
        (r"$\frac{6}{36} = \frac{1}{5}$", False),
        ("So 6<sup>2</sup> == 36.", True),
        ("```pycon\n>>> meier.at_least(62) == 1/2\nFalse\n```", True),
        ("`meier.at_least(62) is 1/2`", None),
        ("So meier.at_least(62 == 1/2", None),
    ],
)
def test_a_claim_is_read_as_a_reader_takes_it(text, holds):
    assert [found for _, found in verdicts(text)] == [holds]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("meier 62 == 4/9 (44%)", [True, True]),
        ("meier 62 == 4/9 (50%)", [True, False]),
        ("So `meier 62 == 44%` (44.9%).", [True, False]),
        ("So `meier 21 == 5.6%` (1 in 18).", [True, True]),
        ("So meier 62 == 44% or 1/2 of throws.", [True, False]),
        ("So 6/36 = 1/6, or about 20%.", [True, False]),
        ("```\nPair    6/36 = 1/6 (20%)\n```", [True, False]),
        ("```\nx = 1  # so meier 62 == 4/9 (44%)\n```", [True, True]),
        ("So meier 62 == 4/9, or 69% with a rethrow.", [True]),
        ("So `meier pair < 1/5` (17%).", [True]),
        ("So `meier 62 == 4/9` (2).", [True]),
    ],
)
def test_a_figure_given_again_in_another_form_is_judged_too(text, holds):
    assert [found for _, found in verdicts(text)] == holds


@pytest.mark.parametrize("ending", ["md", "mdx", "qmd", "Rmd"])
def test_a_page_of_one_line_is_a_page(ending):
    assert verdicts("Rule #1 is `meier.at_least(62) == 1/2`", f"rules.{ending}") == [(1, False)]


def test_a_chance_without_a_claim_is_listed_and_fails_nothing():
    lines = [TRUE, "Meier comes 1 time in 18.", "Put 2 dice in 1 cup on 3/4/2026.", "62 is 44%."]
    lines += ["Pairs: one in six", "<!-- 50% -->", "So `meier.at_least(62)` is 1/2."]
    code, found = report("\n".join(lines))
    assert (code, found["unchecked"]) == (0, [2, 4, 5, 7])
    assert "on lines 2, 4, 5 and 7" in run("check --file rules.md").words


def test_a_chance_in_a_block_of_code_is_listed_too():
    page = f"{TRUE}\n```\nPair 20%\nmeier.at_least(62)  # 1/2\n6/36 == 1/6\n```"
    assert report(page)[1]["unchecked"] == [3, 4]


@pytest.mark.parametrize(
    ("claim", "step"), [("20/3 = 6.67", "0.01"), ("20/3 ≈ 7", "1"), ("2/36 = 5.6%", "0.1%")]
)
def test_the_precision_is_told_as_it_was_written(claim, step):
    assert f"to the nearest {step}. " in run(["check", claim]).words


def test_a_footnote_mark_is_not_among_the_words():
    _, found = report("Fair[^1]: `meier.at_least(61) == 1/2`[^odds].")
    assert found["claims"][0]["words"] == "Fair."


def test_false_and_unreadable_claims_come_first():
    Path("rules.md").write_text(f"{TRUE}\n\n`{UNREADABLE[0]}`\n\n`{FALSE[0]}`")
    shown = run("check --file rules.md").out
    assert shown.index("Line 3") < shown.index("Line 5") < shown.index("Line 1")
