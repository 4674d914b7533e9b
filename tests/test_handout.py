"""A handout says the rules in force, and `check` holds it true."""

import io
import re
from dataclasses import dataclass
from pathlib import Path

import pypdf
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from render.test_paper import pieces

from dicecalc import DiceError, meier
from dicecalc.checks.houses import BOOKS
from dicecalc.core.rulebook import Rulebook, rule

from terminal import answer, refusal, run

OTHER_VALUES = {
    "shortest_suite": st.integers(1, 6),
    "ranking": st.sampled_from(["meier", "meyer"]) | st.permutations(meier.calls()),
}


def values_of(key, declared):
    return OTHER_VALUES.get(key, st.sampled_from(declared.choices or [False, True]))


@st.composite
def tables(draw):
    book = draw(st.sampled_from(list(BOOKS.values())))
    keys = draw(st.sets(st.sampled_from(sorted(set(book.rules) - {"palifico"})), max_size=5))
    options = {key: draw(values_of(key, book.rules[key])) for key in sorted(keys)}
    try:
        rules = book.resolve({"rules": draw(st.sampled_from(list(book.presets)))} | options)
    except DiceError:
        assume(False)
    each = f" --each {draw(st.integers(1, 7))}" if book.game == "snyd" else ""
    return f"{' '.join(book.words(rules))} --players {draw(st.integers(2, 8))}{each}"


def changed(figure):
    if figure in ("Yes", "No"):
        return "No" if figure == "Yes" else "Yes"
    return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), figure)


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(tables())
def test_check_passes_it_as_written_and_fails_every_changed_figure(table):
    assert run(f"handout {table} -o house.md").code == 0
    page = Path("house.md").read_text("utf-8")
    report = answer("check --file house.md")
    assert report["holds"] and not report["unchecked"]
    assert len(report["claims"]) == page.count("`") // 2 >= 6
    assert 3 <= page.partition("## Odds worth knowing")[2].count("%") <= 4
    wrong = re.sub(r"== (\S+)`", lambda claim: f"== {changed(claim[1])}`", page)
    Path("wrong.md").write_text(wrong, "utf-8")
    claims = len(report["claims"])
    assert run("check --file wrong.md").out.startswith(f"{claims} claims: {claims} false")


TOPICS = {
    "suite": "--suites",
    "exact”": "--exact-call",
    "calza": "--calza",
    "go to 1s": "--perudo",
    "no longer jokers": "--jokers-until-bid",
    "above 6s": "--ones high",
    "may not be on 1s": "--no-open-ones",
    "never both": "--raising one-number",
    "There are no jokers": "--no-jokers",
    "wins the game": "--shed loser",
    "palifico": "--perudo --shed loser",
}


@pytest.mark.parametrize("flags", ["", *TOPICS.values()])
def test_it_has_a_line_for_each_rule_in_force_and_no_other(flags):
    said = " ".join(answer(f"snyd handout {flags}")["rules_in_words"])
    assert {topic for topic in TOPICS if topic in said} == {
        topic for topic, needs in TOPICS.items() if flags and needs in flags
    }


def test_a_rule_with_no_effect_gets_no_line():
    usual = answer("handout snyd")["rules_in_words"]
    assert answer("handout snyd --shortest-suite 3 --halving plus-one")["rules_in_words"] == usual


@pytest.mark.parametrize(
    ("line", "topics"),
    [
        ("meier", {"unshaken", "once more", "all the way round"}),
        ("meyer", {"once more"}),
        ("meyer --killing-spree", {"once more", "spree", "2 lives", "must lift"}),
        ("maxchen", {"must beat", "2 lives", "must lift"}),
        ("maxchen --concede", {"must beat", "2 lives", "concede:", "must lift"}),
    ],
)
def test_meiers_has_the_moves_and_stakes_in_force(line, topics):
    said = run(f"handout {line}").words.partition("For example")[0]
    every = ["unshaken", "once more", "all the way round", "spree", "2 lives", "must beat"]
    assert {topic for topic in [*every, "must lift", "concede:"] if topic in said} == topics


def test_a_new_rule_gets_its_line_with_nothing_more():
    @dataclass(frozen=True)
    class Rules:
        sixes_wild: bool = rule(False, "A 6 counts as any face.")
        loud: bool = rule(False, "Bids are shouted.")

    book = Rulebook("new", Rules, {"new": vars(Rules())})
    assert [each.words for each in book.sentences(Rules(True), 4)] == ["A 6 counts as any face."]


@pytest.mark.parametrize(
    "line",
    [
        "perudo --jokers-until-bid --raising one-number --paper letter",
        "perudo --suites --shortest-suite 3 --players 12 --each 10 --paper letter",
        "meier --killing-spree --repeat-unshaken --paper letter",
    ],
)
def test_the_fullest_is_one_page(line):
    assert run(f"handout {line} --title 'Blå Kro' -o house.pdf").code == 0
    (page,) = pypdf.PdfReader(io.BytesIO(Path("house.pdf").read_bytes())).pages
    assert page.extract_text().startswith("Blå Kro: How to play")
    assert min(piece.size for piece in pieces(page)) > 8.99


def test_the_page_draws_the_ranking_and_has_no_script():
    assert run("meyer handout --title '<b>' -o house.html").code == 0
    page = Path("house.html").read_text("utf-8")
    drawn = re.findall(r"</span> <b>(\d\d)</b>", page)
    assert drawn == [str(call) for call in reversed(meier.calls(rules="meyer"))]
    assert "<script" not in page and "<h1>&lt;b&gt;: How to play Meyer" in page


def test_it_takes_the_saved_rules_and_is_true_on_a_machine_without_them():
    assert run("rules save --suites").code == 0
    assert run("handout snyd --players 5 --each 4 -o house.md").code == 0
    assert "--suites == 9%`" in Path("house.md").read_text("utf-8")
    assert run("rules save --no-suites --no-jokers").code == 0
    assert run("check --file house.md").code == 0


def test_what_the_table_added_is_not_written_over():
    assert run("handout meyer --title 'Blå Kro' -o house.md").code == 0
    assert run("handout meier -o house.md").code == 0
    page = Path("house.md")
    own = page.read_text("utf-8").replace("## Who wins", "Pairs: `meier pair < 1/5`\n\n## Who wins")
    page.write_text(own, "utf-8")
    assert run("check --file house.md").out.startswith("9 claims: 9 true")
    assert "--force" in refusal("handout meyer -o house.md") and page.read_text("utf-8") == own
    assert run("handout meyer -o house.md --force").code == 0


def test_refusals():
    assert "one round" in refusal("handout perudo --palifico")
    assert "house.md" in refusal("handout snyd --force")


def test_a_guest_is_told_the_names_and_the_smallest_suite():
    said = run("handout meyer").words
    assert "21 31 66 55" in said and "31 is called “Lille Meyer”" in said
    assert "a lone 1" in run("handout snyd --suites").words
    assert "a lone 1" not in run("handout snyd --suites --shortest-suite 2").words


@pytest.mark.parametrize("players", [2, 3])
def test_palifico_and_calza_are_left_out_where_two_play(players):
    said = " ".join(answer(f"handout perudo --players {players}")["rules_in_words"])
    steps = " ".join(answer(f"sheet perudo --players {players}")["card"]["steps"])
    assert {"palifico" in said, "calza" in said, "palifico" in steps} == {players > 2}
