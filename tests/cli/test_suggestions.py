"""A question is answered, or its refusal ends in the whole command that answers it."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc.cli.suggest import suggested

from terminal import answer, refusal, run


def followed(line):
    """The line itself if it is answered, and otherwise what its refusal suggests."""
    if run(line).code == 0:
        return line
    program, *words = shlex.split(refusal(line).splitlines()[-1])
    assert program == "dicecalc"
    return shlex.join(words)


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("meier pair", "1/6"),
        ("meier beat 54", "1/2"),
        ("meier better than 62", "7/18"),
        ("meier 'throw>54'", "1/2"),
        ("maxchen chance beat 54", "1/2"),
        ("meier chance of 21", "1/18"),
        ("62", "4/9"),
        ("meiern 62", "4/9"),
        ("snyd game 4 2 1", "59/72"),
        ("snyd chance 'sum <= 5' --dice 5", "1/7776"),
        ("snyd '2x4 | 1x4' --dice 2", "5/9"),
        ("snyd chance '2x4 & 1x5' --dice 2", "1/12"),
        ("snyd chance 'count(4s) = 2' --dice 2", "1/9"),
        ("meier chance 'throws(throw = 21) >= 1' --throws 2", "35/324"),
        ("2x4 --dice 2", "1/9"),
        ("cacho 2x4 --dice 2", "1/9"),
        ("perudo dos trenes --dice 2", "1/9"),
        ("perudo quatre pacos --dice 4", "1/1296"),
        ("snyd 3个6 --dice 3", "1/27"),
        ("snyd chance of two fours with 2 dice", "1/9"),
    ],
)
def test_it_leads_to_its_chance(line, chance):
    found = str(answer(followed(line)))
    assert f"'fraction': '{chance}'" in found


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("meier does 11 beat 65", "meier legal 65 11"),
        ("'is 62 the middle?'", "claims 62-middle"),
        ("meyer should I lift 65", "meyer advise 65"),
        ("snyd chance staircase --dice 4", "snyd hands --each 4"),
        ("snyd table 20", "snyd table --dice 20"),
        ("meier advise 63 --rolled 41", "meier advise 63 --have 41"),
        ("claims going first", "snyd arena advice advice advice advice --opener 1"),
        ("snyd 7x4", "snyd 7x4 --players 4"),
        ("perudi 7x4 --dice 16", "perudo odds 7x4 --dice 16"),
    ],
)
def test_it_leads_to_its_command(line, command):
    assert followed(line) == command


@pytest.mark.parametrize("line", ["meier advise 62 --have 77x", "snyd 5x4 --history foo --dice 9"])
def test_a_fault_in_an_option_keeps_its_own_message(line):
    assert "seems to ask" not in refusal(line)


def test_meier_says_lift():
    assert "lift" in refusal("maxchen advise 21 --have 61 --players 3")


@given(st.lists(st.sampled_from(["meier", "snyd", "62", "5x4", "beat", "{", "--x"]) | st.text()))
def test_any_words_get_a_command_or_none(words):
    assert (suggested(words) or "dicecalc ").startswith("dicecalc ")
