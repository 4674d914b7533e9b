"""Every key that the manual lists is there, and none has gone without an upgrade step."""

import re

import pytest

import manual
from terminal import answer, run

PAGE = (manual.ROOT / "docs" / "json.md").read_text("utf-8")
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])
SHAPES = {"exact": {"fraction", "value"}, "estimate": {"estimate", "low", "high"}}


def values_at(path, found):
    if isinstance(found, list) and path:
        return [value for each in found for value in values_at(path, each)]
    if not path:
        return [found]
    first, *rest = path
    return values_at(rest, found[first]) if isinstance(found, dict) and first in found else []


def answer_to(command):
    command = command.replace(" examples/", f" {manual.ROOT}/docs/examples/")
    return answer(command, code=run(command).code if command.startswith("check") else 0)


@pytest.mark.parametrize("title", SECTIONS)
def test_the_commands_have_every_key_that_is_listed(title):
    answers = list(map(answer_to, re.findall(r"^dicecalc (.*)", SECTIONS[title], re.MULTILINE)))
    rows = re.findall(r"^\| (`.*?) \| (\w*) ?\|", SECTIONS[title], re.MULTILINE)
    assert len(rows) == SECTIONS[title].count("\n| `") > 0
    for keys, kind in rows:
        for key in re.findall("`(.*?)`", keys):
            found = values_at(key.split("."), answers)
            assert found, key
            if kind:
                assert {frozenset(each) for each in found if each} == {frozenset(SHAPES[kind])}, key


def test_what_the_last_release_listed_is_still_listed_or_has_an_upgrade_step():
    released = (manual.RELEASED / "files" / "json-words-0.2.txt").read_text("utf-8").split()
    changelog = (manual.ROOT / "CHANGELOG.md").read_text("utf-8")
    steps = changelog.partition("## From 0.1")[0]
    mentioned = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", PAGE + steps))))
    assert set(released) - mentioned == set()
