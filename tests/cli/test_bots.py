"""A player of the user's own, in a file; and who opens in the arena."""

from pathlib import Path

import pytest

from terminal import answer, refusal, run

BOT = """
def cautious(seat):
    return "bluff" if seat.last else "1x2"

def broken(seat):
    return 1 / 0

def cheat(seat):
    return "99x2"
"""
MATCH = "odds odds --rounds 30 --seed 1"


@pytest.fixture(autouse=True)
def bot():
    Path("My bot.py").write_text(BOT)


def test_it_plays_in_the_arena_and_at_practice():
    assert "My bot.py:cautious" in run(f"snyd arena 'My bot.py:cautious' {MATCH}").words
    game = answer("snyd play --against 'My bot.py:cautious' odds --seed 1", typed="1x6\nbluff\n")
    assert game["rivals"] == ["My bot.py:cautious", "odds"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("My bot.py:broken", "line 6: ZeroDivisionError"),
        ("My bot.py:cheat", "My bot.py:cheat"),
        ("My bot.py:absent", "no function"),
        ("My bot.py", "bot.py:cautious"),
        ("none.py:cautious", "no file"),
    ],
)
def test_its_faults_are_named(name, reason):
    assert reason in refusal(f"snyd arena '{name}' {MATCH}")


def test_a_file_that_does_not_parse_names_its_line():
    Path("bad.py").write_text("\ndef f(:")
    assert "line 2" in refusal("meyer arena bad.py:f honest")


def test_the_opener_stays_put():
    """Between two such bots, the opener's 1x2 is always called, and nearly always true."""
    for opener in (1, 2):
        line = f"snyd arena 'My bot.py:cautious' 'My bot.py:cautious' --opener {opener} --seed 1"
        assert answer(line)["seats"][opener - 1]["loses"]["estimate"] < 0.05
    assert "at most" in refusal(f"snyd arena {MATCH} --opener 3")


@pytest.mark.parametrize("line", ["arena keep.py:cautious odds", "play --against keep.py:cautious"])
def test_no_answer_is_written_over_it(line):
    Path("keep.py").write_text(BOT)
    assert "keep.py" in refusal(f"snyd {line} --format text -o keep.py")
    assert Path("keep.py").read_text() == BOT


def test_it_may_print_and_import_the_module_beside_it():
    Path("bots").mkdir()
    Path("bots/beside_a_bot.py").write_text(BOT)
    Path("bots/loud.py").write_text(
        "import beside_a_bot\ndef f(seat):\n    print(seat)\n    return beside_a_bot.cautious(seat)"
    )
    assert answer(f"snyd arena bots/loud.py:f {MATCH}")["seats"]
