"""Claims as people write them: with their words, their odds, and in a page."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc.document import numbers

from manual import ROOT
from terminal import answer, refusal, run

PAGE = """# Rules for `5x4` fans

We use two dice. Pairs are rare (`meier.chance(pair) < 1/5`), so be proud. It is said
that 62 is the *middle*: `meier.at_least(62) == 1/2`. Or `dicecalc check "meier.at_least(62) == 1"`.

> - A given pair is a long shot. `meier.exactly(66) ==
>   1 in 36`
> - `meier.at_least(62) == 5 to 4 against`: a fair bet on [62](x.md).

| Rule | Check |
|---|---|
| Meier is rare | `Meyer.exactly(21) == 17:1 against` |

```
meier.at_least(62) == 3
```
"""


def checked(text, name="claims.txt"):
    Path(name).write_text(text)
    claims = json.loads(run(f"check --file {name} --format json").out)["claims"]
    return [(each["line"], each["words"], each["holds"]) for each in claims]


def test_a_line_may_begin_with_its_words():
    lines = [
        "Pairs are rare: meier.chance(pair) < 1/5",
        "- Rule #3: it's 5:4: `meier.at_least(62) == 5:4 against` # a note: no more",
        "meier.at_least(62) == 1/2.",
    ]
    words = ["Pairs are rare", "Rule #3: it's 5:4", None]
    assert checked("\n".join(lines)) == list(
        zip((1, 2, 3), words, (True, True, False), strict=True)
    )
    assert "\nPairs are rare. Line 1: True" in run("check --file claims.txt").out
    assert run(["check", lines[0]]).out.startswith("Pairs are rare. True")


def test_a_page_is_checked_as_it_is_written():
    assert checked(PAGE, "rules.md") == [
        (3, "Pairs are rare, so be proud.", True),
        (4, "It is said that 62 is the middle.", False),
        (6, "A given pair is a long shot.", True),
        (8, "a fair bet on 62.", True),
        (12, "Meier is rare", True),
        (15, None, False),
    ]
    result = run("check --file rules.md")
    assert result.code == 1 and "Line 4: False" in result.out and "4/9 (44.44%)" in result.out


def test_a_claim_within_a_sentence_leaves_a_gap_and_one_that_compares_nothing_says_so():
    page = "Meier, approx. 5% of throws, is `meier.exactly(21)` or so."
    assert checked(page, "p.md") == [(1, "Meier, approx. 5% of throws, is ... or so.", None)]
    assert "compares nothing" in run("check --file p.md").words


def test_the_manual_shows_its_example_page():
    page = (ROOT / "docs/examples/house-rules.md").read_text()
    assert page in (ROOT / "docs/check.md").read_text()


@pytest.mark.parametrize("text", ["", "# Rules\n\nBid `5x4` or more.", "```\nmeier.calls()\n```"])
def test_a_page_without_claims_is_told_so(text):
    Path("rules.md").write_text(text)
    assert "has no claims. Write them each in backticks" in refusal("check --file rules.md")


def test_a_list_of_bare_claims_is_one_under_any_name():
    text = "# Ours\n- meier.at_least(61) == 1/2\n- `meier.at_least(62) == 1/2`\n1 + 1 == 2"
    found = [(2, None, True), (3, None, False), (4, None, True)]
    assert checked(text, "claims.md") == checked(text) == found


@given(st.integers(1, 5000), st.integers(1, 5000))
def test_odds_read_back_as_they_are_printed(wins, losses):
    chance = Fraction(wins, wins + losses)
    for printed in (numbers.fair_bet(chance), numbers.one_in(chance)):
        assert answer(f"check '{chance} == {printed}'")["holds"]


@pytest.mark.parametrize("odds", ["1 in 2", "5 to 4 on", "even odds", "about 1 in 3", "5/4"])
def test_other_odds_are_false(odds):
    assert run(["check", f"meier.at_least(62) == {odds}"]).code == 1


@pytest.mark.parametrize(
    ("claim", "fix"),
    [
        ("Pairs are rare.", "Pairs are rare: meier pair < 1/5"),
        ("62 is the middle (I think)", "Pairs are rare: meier pair < 1/5"),
        ("Pairs are rare meier.chance(pair) < 1/5", "Pairs are rare: meier"),
        ("rules.md", "--file rules.md"),
        ("meier.at_least(62) < about 45%", "only with =="),
        ("meier.at_least(62) == about 4/9", "about 45%"),
        ("meier.at_least(62) == 5 to 4", "5 to 4 against"),
        ("meier.at_least(62) == 5:4", "5 to 4 against"),
        ("meier.at_least(62) == 1 in 0", "no chance"),
        ("snyd.chance(suite, dice=4)", "others=[4,4]"),
    ],
)
def test_what_is_ambiguous_gets_the_form_that_works(claim, fix):
    result = run(["check", claim])
    assert result.code == 2 and fix in result.err


def test_two_calls_are_told_how_to_compare_by_rank():
    assert "meier.position(11) > meier.position(65)" in run(["check", "11 > 65"]).words
    assert answer("check 'meier.position(11) > meier.position(65)'")["holds"]
    assert "position" not in run(["check", "12 > 70"]).words
