import ast
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicecalc
from dicecalc import DiceError
from dicecalc.checks.houses import USUAL
from dicecalc.checks.verdicts import check_claim
from dicecalc.checks.vocabulary import Grounds, vocabulary
from dicecalc.cli.asking import ask
from dicecalc.language.functions import ARITHMETIC
from dicecalc.language.trial import read_ranges, try_claim
from dicecalc.render import render
from dicecalc.snyd.api import OddsOptions

from terminal import answer, exact, refusal, run

WORDS = vocabulary(USUAL, Grounds())
FUNCTIONS = [*ARITHMETIC, *WORDS.functions]


def value(text):
    return try_claim(text, {}, WORDS).cases[0].value


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("meier.at_least(62) == 1/2", False),
        ('meier.at_least(62, rules="meyer") == 50%', True),
        ("MEIER.AT_LEAST(62, Rules=Meyer) = 1/2", True),
        ("snyd.at_least(3, 1, dice=16) > snyd.at_least(6, 4, dice=16)", True),
        ("snyd.at_least(3, 6, others=(2, 2), suites=True) == 67/324", True),
        ("snyd.at_least(7, 4, hand=[1, 4, 4, None], dice=16) == 1080275/1594323", True),
        ("meier.at_least(62) == 44%", True),
        ("meier.at_least(62) == 44.5%", False),
        ("0.44 == meier.at_least(62)", True),
        ("meier.at_least(62) == 0.4", False),
        ("meier.at_least(62) != 44.4 %", False),
        ("meier.at_least(62) > 44%", True),
        ("0.1 + 0.2 == 0.3", True),
        ("1/3 < meier.at_least(62) < 1/2 < 1/3", False),
        ("not 1 > 2 and (2 ≤ 1 or 2 × 3 ≠ 5)", True),
        ("10 % 3 == 1 and 10%3 == 1 and 50% - 1/4 == 1/4", True),
        ("-2**2 == -4 and 2^-1 == 1/2 and 2**3**2 == 512", True),
        ("floor(7/2) == 3 and ceil(7/2) == 4 and round(5/2) == 3 and abs(-1) == 1", True),
        ("round(2/3, 2) * 100 == 67 and min(2, 1) == 1 and max(1, 2, 3) == 3", True),
        ("meier.position(62) == 11 and len(meier.calls()) == 21", True),
        ("snyd.legal(5x4, 6x2, raising=one-number)", False),
        ('snyd.convert("5x4") == 3x1 and snyd.convert(3x1, dice=6) == None', True),
        ("snyd.game_chances((4, 2, 1))[0] == 59/72 and sum(meier.game_chances([3, 6])) == 1", True),
    ],
)
def test_claims(claim, holds):
    assert run(["check", claim]).code == (not holds)


arithmetic = st.recursive(
    st.integers(0, 9).map(lambda n: f"({n})"),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "//", "%", "*-"]), inner).map(
            " ".join
        )
        | inner.map("({})".format)
    ),
    max_leaves=8,
)


@given(arithmetic)
def test_arithmetic_agrees_with_pythons(text):
    as_fractions = "".join(f"F({char})" if char.isdigit() else char for char in text)
    try:
        expected = eval(as_fractions, {"F": Fraction})
    except ZeroDivisionError:
        with pytest.raises(DiceError, match="zero"):
            value(text)
    else:
        assert value(text) == expected


def test_both_sides_and_the_precision_are_shown():
    assert "4/9 (44.44%)" in run(["check", "meier.at_least(62) == 1/2"]).out
    assert "nearest 0.1%" in run(["check", "meier.at_least(62) == 44.4%"]).words
    assert exact(answer("check 'meier.at_least(62) * 2'")["value"]) == Fraction(8, 9)


def test_for_reports_the_first_counterexample_and_how_many_fail():
    assert answer("check 'snyd.at_least(n // 3, 4, dice=n) >= 1/2' --for n=3..60")["cases"] == 58
    found = answer("check 'a * b < 12' --for a=1..3,6 --for B=2,4", code=1)
    assert (found["counterexample"], found["failures"], found["cases"]) == ({"a": 3, "b": 4}, 3, 8)
    found = answer("check 'meier.at_least(62, rules=r) < 1/2' --for r=meier,meyer", code=1)
    assert found["counterexample"] == {"r": "meyer"}


def test_the_rules_option_applies_unless_a_call_names_its_own():
    assert (
        run("check 'meier.at_least(62) > meier.at_least(62, rules=meier)' --ranking meyer").code
        == 0
    )


@pytest.mark.parametrize(
    ("claim", "under", "hint"),
    [
        ("1 < meier.at_leest(62)", "meier.at_leest", "'meier.at_least'"),
        ("at_least(62)", "at_least", "meier.at_least"),
        ("True or m > 1", "m > 1", "--for m="),
        ("meier.at_least(62) == 44% or 1/2", "1/2", "true or false"),
        ("meier.at_least(62) == 4/9 or 50%", "50%", "true or false"),
        ("meier.at_least(62) == 44,4%", ",4%", "decimal comma"),
        ("(0,5) == 1/2", ",5", "decimal comma"),
        ("max(1, 44,4%)", ",4%", "decimal comma"),
        ("abs(0,5)", "abs", "comma"),
        ("snyd.at_least(7, 4, dise=16)", "snyd", "'dice'"),
        ("snyd.at_least(7)", "snyd", "(quantity, face)"),
        ("2n > 1", "2n", "write *"),
        ("(1 + 2", "", "')'"),
        ("1 + 2/0", "2/0", "zero"),
        ("4 ** 0.5", "0.5", "whole"),
        ("9**9**9", "9**9**9", "20,000 digits"),
        ("snyd.game_chances((2, 2)) > 0", "> 0", "[0]"),
        ('meier.at_least(62, rules="house.toml")', "meier", "maxchen"),
        ('__import__("os")', "__import__", "There is no"),
        ("meier.at_least.__globals__", "meier", "There is no"),
    ],
)
def test_a_mistake_gets_a_caret_and_a_hint(claim, under, hint):
    shown, caret = refusal(["check", claim]).splitlines()
    assert shown == claim and hint in caret
    assert claim[caret.index("^") :].startswith(under)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        (f"'{'(' * 31}1{')' * 31}'", "30 levels"),
        (f"'0 < {'-' * 200}1'", "30 levels"),
        (f"'{'1+' * 501}1'", "1,000 characters"),
        ("'n > 0' --for n=1..999999999999", "20,000 cases"),
        ("'a > b' --for a=1..200 --for b=1..200", "20,000 cases"),
        ("'snyd.at_least(n, 4, dice=10000) > 0' --for n=1..9000", "steps of work"),
        (f"'n > 0' --for n={'1' * 41}", "40 digits"),
        ("'1 > 0' --for n=1..3", "No claim uses 'n'"),
        ("'n > 0' --for n=9..3", "3..9"),
        ("'1/n > 0' --for n=0..3", "At n = 0"),
        ("", "--file"),
    ],
)
def test_limits_and_ranges(line, hint):
    assert hint in refusal(f"check {line}")


def test_the_source_never_evaluates_text():
    for path in Path(dicecalc.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
        assert not names & {"eval", "exec", "sympify", "parse_expr"}, path


ATOMS = ["0", "1", "4", "62", "-1", "1/2", "44%", "1e30", "5x4", '"1446"', '""', "True", "None"]
ATOMS += ["(4, 4)", "[]", "[[1], 2]", "(1, None)", "meier.advise(62)", "meier.calls()", "meyer"]
KEYWORDS = [*OddsOptions.__annotations__, "lives", "mats", "have", "blind", "ranking", "cups"]
atoms = st.sampled_from(ATOMS)
calls = st.builds(
    lambda name, given, named: (
        f"{name}({', '.join(given + [f'{k}={v}' for k, v in named.items()])})"
    ),
    st.sampled_from(list(FUNCTIONS)),
    st.lists(atoms, max_size=2),
    st.dictionaries(st.sampled_from(KEYWORDS), atoms, max_size=2),
)
pieces = st.sampled_from([*"+-*/%()[],=<>'. ", "**", " and ", " not ", " for n=1..2", "n"])
any_text = calls | st.lists(atoms | calls | pieces, max_size=7).map("".join) | st.text(max_size=20)


@settings(max_examples=600)
@given(any_text)
def test_any_text_ends_in_a_verdict_or_a_clean_error(text):
    with suppress(DiceError):
        document = check_claim(text, {}, USUAL, ask)
        assert all(render(document, format) for format in ("text", "json", "csv", "markdown"))


CLEAN = """# Blå Kro
meier.at_least(62, rules="meyer") >= 1/2

2 * meier.at_least(62) != 88.9%  # false
snyd.at_least(n, 4, dice=3) <= 1 for n=1..3
meier.at_least(62) == 44.4%
"""


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", " \r\n").encode("utf-16-le"),
        CLEAN.upper().encode(),
        CLEAN.replace('"meyer"', "“meyer”").replace("*", "×").encode("cp1252"),
        CLEAN.replace(">=", "≥").replace("<=", "≤").replace("!=", "≠").encode(),
        CLEAN.replace("==", "=").replace("%", "\u00a0%").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    Path("claims.txt").write_bytes(data)
    found = answer("check --file claims.txt", code=1)
    lines = {claim["line"]: claim["holds"] for claim in found["claims"]}
    assert (found["holds"], lines) == (False, {2: True, 4: False, 5: True, 6: True})


def test_one_bad_line_does_not_hide_the_others():
    Path("claims.txt").write_text("1 < 2\n0,5 < 1\n2 < 1\n")
    result = run("check --file claims.txt")
    assert result.code == 2 and "line 2" in result.err
    assert all(said in result.out for said in ("Line 1: True", "decimal comma", "Line 3: False"))
    assert [c["holds"] for c in answer("check --file claims.txt", 2)["claims"]] == [
        True,
        None,
        False,
    ]


def test_help_lists_every_function():
    help = run("check --help").words.replace(",", "").replace(".", "").split()
    assert {name.split(".")[-1] for name in FUNCTIONS} <= set(help)


def test_the_rules_named_are_those_that_were_used():
    for claim in ('meier.at_least(62, rules="meyer") == 1/2', "meyer.at_least(62) == 1/2"):
        result = run(["check", claim])
        assert result.code == 0 and "in Meier, meyer ranking" in result.words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("'snyd.at_least(3, 6, others=(2, 2), trappe=True) == 67/324'", "suites count"),
        ("'meier.at_least(62, preset=meyer) == 1/2' --rules meier", "meyer ranking"),
        ("'snyd.mean(6, dice=3, trappe=False) == 1' --rules bar.toml", "no suites"),
    ],
)
def test_the_rules_named_are_those_that_the_keywords_set(line, words):
    Path("bar.toml").write_text("[snyd]\nsuites = true\n")
    result = run(f"check {line}")
    assert result.code == 0 and words in result.words


@pytest.mark.parametrize(
    "name",
    ["Mäxchen", "maexchen", "mäxle", "mia", "dudo", "liars_dice", "liars-dice", "Liar’s dice"],
)
def test_every_name_of_a_game_works_in_a_claim(name):
    is_meier = name[0] in "Mm"
    on_the_command_line = answer(f"'{name}' {'62' if is_meier else '2x4 --dice 5'}")["at_least"]
    claim = f"{name}.at_least({'62' if is_meier else '2x4, dice=5'})"
    assert answer(f"check '{claim}'")["value"] == on_the_command_line


@pytest.mark.parametrize(
    ("claim", "code"),
    [
        ('perudo.convert(5x3) == "three aces"', 0),
        ('perudo.convert(5x3) != "3 × 1"', 1),
        ('perudo.convert(5x3) == "four aces"', 1),
        ('perudo.convert(5x3) != "thre aces"', 2),
        ('meier.calls()[20] == "Mia" and meier.calls()[19] == "two 6s"', 0),
        ('meier.calls()[10] == 26 and "par 6" == 66', 0),
        ("meier.calls()[10] == 63", 1),
        ('snyd.raises(5x4, dice=16)["six fours"] == snyd.at_least(6x4, dice=16)', 0),
        ('r == "meyer" for r=meier,meyer', 1),
    ],
)
def test_a_bid_or_a_call_compares_as_one_in_any_spelling(claim, code):
    assert run(["check", claim]).code == code


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("1/1000 == 1 in 1.000", "thousands"),
        ("1/1296 == 1/1.296", "thousands"),
        ("1/1001 == 1.000 to 1 against", "thousands"),
        ("1/36 == 1 in 6*6", "two orders"),
        ("1/36 == 1 in 6^2", "two orders"),
        ("1/36 == 1 in 30 + 6", "two orders"),
        ("1/18 == 1 + 1 in 36", "two orders"),
    ],
)
def test_odds_that_read_two_ways_are_refused(claim, cause):
    assert cause in refusal(["check", claim])


@pytest.mark.parametrize(
    "claim",
    ["1 in 6 * 1 in 6 == 1/36", "1 - 1 in 6 == 5/6", "1 in 6 + 1/6 == 1 in 3", "1 in 2.25 == 4/9"],
)
def test_odds_that_read_one_way_still_add_up(claim):
    assert run(["check", claim]).code == 0


@pytest.mark.parametrize(
    ("claim", "assumed"),
    [
        ("meyer.is_true(65, after=62)", ["honest"]),
        ("meyer.is_true(65, blind=True)", []),
        ('meier.advise(63, blind=True)["bluff"]', ["next player lifts"]),
        ("snyd.game_length([2, 2]) > 1", ["toss-up"]),
        ("meier.break_even([6, 6])", ["toss-up"]),
        ("snyd.at_least(3x4, others=[2, 2], bidder=best-face)", ["best face"]),
        ("snyd.at_least(3x4, others=[2, 2])", []),
    ],
)
def test_a_figure_names_how_it_takes_people_to_play(claim, assumed):
    found = answer(f"check '{claim}'")["assumptions"]
    assert all(words in said for words, said in zip(assumed, found, strict=True))
    assert all(said in run(["check", claim]).words for said in found)


@pytest.mark.parametrize(
    ("claim", "values", "across"),
    [
        ("meier.at_least(c)", "21,62,11,65,31", ["31", "62", "65", "11", "21"]),
        ("meyer.at_least(c)", "mia,62,31", ["62", "31", "mia"]),
        ("meier.chance(21, throws=c)", "21,11,31", [11, 21, 31]),
        ("snyd.at_least(4, 4, dice=c)", "21,11,31", [11, 21, 31]),
    ],
)
def test_a_curve_runs_by_rank_or_by_size(claim, values, across):
    assert check_claim(claim, read_ranges([f"c={values}"]), USUAL, ask).chart().across == across
