import doctest
import re

import pytest

from dicecalc.core import limits
from dicecalc.kept import figures

import manual

each_page = pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)


@each_page
def test_examples_show_what_the_program_prints(page):
    text = page.read_text("utf-8")
    assert manual.with_fresh_examples(text) == text, "run: python tests/manual.py"


def test_a_stale_example_is_noticed():
    stale = "```console\n$ dicecalc meier 62\n62 or better comes up 50% of the time\n...\n```"
    assert "44.4%" in manual.with_fresh_examples(stale)


@each_page
def test_python_examples_run(page):
    source = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.S))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_command_reference_is_current():
    assert manual.REFERENCE.read_text("utf-8") == manual.reference(), "run: python tests/manual.py"


def test_every_limit_is_listed():
    page = (manual.ROOT / "docs" / "limits.md").read_text("utf-8")
    stated = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    rows = re.findall(r"^\| ([\d,]+) \| (.*?) \|", page, re.M)
    assert sorted(rows) == sorted((f"{each.most:,}", each.what) for each in stated)


def test_the_twenty_questions_are_answered():
    page = (manual.ROOT / "docs" / "odds.md").read_text("utf-8")
    commands = re.findall(r"\? \| `dicecalc (.*)` \|", page)
    assert [manual.run(command).code for command in commands] == [0] * 20


def test_the_readme_states_the_leagues_figures():
    found = figures("snyd-league")
    shares = [found[f"strangers: {name}"]["mean"] for name in ("advice", "card")]
    shares += [found["hunter: 4 cups of 4"]["loses"], found["hunted card"]]
    stated = re.findall(r"\*\*(\d+)%\*\*", (manual.ROOT / "README.md").read_text("utf-8"))
    assert stated == [str(round(100 * share[0])) for share in shares]
