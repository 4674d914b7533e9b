import doctest
import re

import pytest
from markdown_it import MarkdownIt

from dicecalc.core import limits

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


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_in(target), f"{file}#{anchor}"


def broken_table_lines(text):
    """The lines that a reader would not see as they were laid out, once the page is rendered."""
    lines = text.splitlines()
    broken = []
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        source = [line.strip() for line in lines[slice(*token.map)]] if token.map else []
        if token.type == "paragraph_open":
            broken += [line for line in source if line.startswith("|")]
        if token.type == "table_open":
            header, _, *rows = source
            broken += [row for row in rows if not fits_under(header, row)]
    return broken


def fits_under(header, row):
    """A renderer takes prose and a second table for more rows, and drops any extra cell."""
    bar = re.compile(r"(?<!\\)\|")
    is_rule = re.fullmatch(r"(\| *:?-{3,}:? *)+\|", row)
    return len(bar.findall(row)) == len(bar.findall(header)) and not is_rule


@each_page
def test_tables_render(page):
    assert broken_table_lines(page.read_text("utf-8")) == []


TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TABLE + TABLE, "|---|---|"),
        (TABLE + "Prose.", "Prose."),
        (TABLE + "\n| 3 | 4 |", "| 3 | 4 |"),
        (TABLE + "| `3|4` | 5 |", "| `3|4` | 5 |"),
        ("| a | b |\n|---|\n", "| a | b |"),
    ],
)
def test_a_broken_table_is_noticed(text, line):
    assert line in broken_table_lines(text)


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
