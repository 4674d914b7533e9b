"""What people type is read as they meant it, or refused."""

import csv
import inspect
import io
import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from dicecalc import DiceError, meier, snyd
from dicecalc.meier import api as meier_api
from dicecalc.snyd import api as snyd_api

from terminal import answer, exact, refusal, run

UP = ",".join(map(str, meier.calls()))
SEVEN_FOURS = Fraction(107515, 177147)


@pytest.mark.parametrize(
    ("ranking", "chance", "words"),
    [
        (UP, "4/9", "meier ranking (listed low to high)"),
        (UP.replace(",", "<"), "4/9", "listed low to high"),
        (",".join(UP.split(",")[::-1]), "4/9", "meier ranking (listed high to low)"),
        (UP.replace("42,", "").replace("21", "42,21"), "1/2", "ranking low to high 31 32 41 43"),
        (UP.replace("42,", "") + ",42", "1/2", "ranking low to high 31 32 41 43"),
        (",".join(UP.split(",")[-2::-1]) + ",21", "7/18", "ranking high to low 66 55"),
        (UP.replace(",", ">"), "11/18", "ranking high to low 31 32 41 42"),
    ],
)
def test_which_way_a_ranking_runs(ranking, chance, words):
    odds = answer(f"meier 62 --ranking '{ranking}'")
    assert exact(odds["at_least"]) == Fraction(chance)
    assert words in run(f"meier 62 --ranking '{ranking}'").words
    assert answer(f"meier 62 --ranking '{odds['rules']['ranking']}'") == odds
    calls = meier.calls(ranking=ranking)
    assert meier.calls(ranking=calls) == calls
    claim = f"meier.at_least(62, ranking=meier.calls(ranking='{ranking}')) == {chance}"
    assert run(["check", claim]).code == 0


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("snyd 7x4 --hand 1446 --others 4 --others 4 --others 4", "--others 4,4,4"),
        ("snyd 7x4 --hand 1446 --others 4 --others=3", "--others 4,3"),
        ("snyd 7x4 --hand 4 --hand 4 --dice 9", "--hand 44"),
        ("snyd 7x4 --hand 1446 --others 4,4 --others 4,4", "--others 4,4,4,4"),
        ("snyd 7x4 --have 2 --hand 44 --dice 9", "Keep one"),
        ("snyd 7x4 --have 2 --dice 9", "--others 5"),
        ("snyd 7x4 --have 6 --players 2", "0, 1, 2, 3, 4 or 5"),
        ("snyd game --cups 3 --cups 3", "--cups 3,3"),
        ("meyer advise 62 --lives 3 --lives 3", "--lives 3,3"),
        ("snyd 7x4 --hand 1446 --others 444", "--others 4,4,4? For one cup of 444"),
        ("snyd 7x4 --hand 1446 --others 44", "--others 4,4?"),
        ("snyd 7x4 --hand 1446 --others 444 --dice 16", "--others 4,4,4?"),
        ("snyd five four --dice 16", "write 5x4"),
        ("snyd twenty four --dice 60", "Can't read"),
    ],
)
def test_what_could_be_misread_is_refused(line, hint):
    assert hint in refusal(line)


@pytest.mark.parametrize("cup", ["444,", "444 --dice 448"])
def test_a_huge_cup_can_be_asked_for(cup):
    assert answer(f"snyd 7x4 --hand 1446 --others {cup}")["others"] == [444]


@pytest.mark.parametrize("mark", ["- ", "* ", "+ ", "•", "– ", "  -\t", "1. ", "12) ", "- [x] "])
def test_a_list_mark_is_no_sign(mark):
    Path("claims.txt").write_text(f"{mark}meier.at_least(61) < 1/4\n-1 < 0\n{mark}\n", "utf-8")
    claims = answer("check --file claims.txt", code=1)["claims"]
    assert [claim["holds"] for claim in claims] == [False, True]


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("snyd.at_least(16,4,dice=16) == 0%", False),
        ("0.0% == snyd.at_least(16,4,dice=16)", False),
        ("snyd.at_least(16,4,dice=16) == 0.00", False),
        ("snyd.at_least(16,4,dice=16) != 0%", True),
        ("snyd.at_least(1,4,dice=16) == 100%", False),
        ("snyd.at_least(1,4,dice=16) == 1.00", False),
        ("snyd.at_least(17,4,dice=16) == 0% and snyd.at_least(0,4,dice=1) == 100%", True),
        ("snyd.at_least(1,4,dice=16) == 99.8% and 1001/1000 == 1.00", True),
        ("-2^2 == -4", True),
        ("-2^2==4", False),
    ],
)
def test_never_and_always_are_exact(claim, holds):
    assert run(["check", claim]).code == (not holds)


@pytest.mark.parametrize("line", ["-2^2", "-2^2 --format json", "--rules meyer -2^2", "-- -2^2"])
def test_a_minus_sign_is_no_option(line):
    assert "-4" in run(f"check {line}").out


@pytest.mark.parametrize(
    ("expression", "command", "options"),
    [
        ("meyer.at_least(62)", "meyer 62", "--ranking meier"),
        ("meyer.at_least(62)", "meyer 62", "--rules maxchen"),
        ("maxchen.at_least(62)", "maxchen 62", "--rules bar.toml"),
        ("mia.at_least(62)", "mia 62", "--ranking meyer"),
        ("perudo.at_least(7, 4, dice=16)", "perudo 7x4 --dice 16", "--rules bar.toml"),
        ("dudo.at_least(7x4, dice=16)", "dudo 7x4 --dice 16", "--rules bar.toml"),
    ],
)
def test_check_gives_what_the_matching_command_gives(expression, command, options):
    Path("bar.toml").write_text("[snyd]\njokers = false\n[meier]\nranking = 'meyer'")
    value = answer(f"check '{expression}' {options}")["value"]
    assert value == answer(f"{command} {options}")["at_least"] != answer(command)["at_least"]


def test_conversion_is_checked_under_any_preset():
    assert run("check 'snyd.convert(5x4) == 3x1' --rules snyd").code == 0


def test_collections_and_arrays():
    array = np.array
    for hand in (Counter([1, 4, 4, 6]), array([1, 4, 4, 6]), array(1446), iter([1, 4, 4, 6])):
        assert snyd.at_least(array([7, 4]), hand=hand, others=Counter({4: 3})) == SEVEN_FOURS
    assert snyd.at_least(np.int8(7), np.float32(4), hand=1446, dice=array(16)) == SEVEN_FOURS
    assert snyd.count(4, array([[1, 4], [4, 6]])) == snyd.count(4, Counter([1, 4, 4])) == 3
    assert meier.at_least(array([2, 6]), ranking=array(meier.calls())) == Fraction(4, 9)
    assert meier.game_chances(array([3, 6]))[0] == Fraction(37, 256)
    for hand in ({1, 4, 6}, {1: 1, 4: 2, 6: 1}):
        with pytest.raises(DiceError, match="as a list"):
            snyd.at_least(7, 4, hand=hand, dice=16)


ODD = [None, True, 2.5, float("nan"), "", b"14", (), [[]], [None], {}, {4}, Counter(), object()]
ODD += [np.array([]), np.array([[1, 2], [3, 4]]), np.array(2), np.array([2, 3]), Decimal(2), 1j]
ODD += [[np.array([1, 2])], Counter({4: -1}), range(2, 4), Path("nowhere"), -1, 10**5000]
USUAL = {"quantity": 3, "face": 4, "last": "2x4", "bid": "3x4", "cups": [2, 1], "lives": [2, 1]}
FUNCTIONS = [
    (game, name)
    for game in (meier, snyd)
    for name in game.__all__
    if name.islower() and name not in ("solve", "arena")
]


@pytest.mark.parametrize(
    ("game", "name"), FUNCTIONS, ids=lambda each: getattr(each, "__name__", each)
)
def test_any_value_ends_in_an_answer_or_a_dice_error(game, name):
    function = getattr(game, name)
    own = [key for key in inspect.signature(function).parameters if key != "options"]
    usual = USUAL | {"event": "3x4"}
    if game is meier:
        usual |= {"event": "pair", "last": 62, "call": 62}
    given = {key: usual[key] for key in own if key in usual}
    if game is snyd and name in (
        "at_least",
        "exactly",
        "mean",
        "raises",
        "advise",
        "strategy",
        "chance",
    ):
        given["others"] = (2, 2)
    if game is snyd and name == "strategy":
        given["hand"] = 14
    function(**given)
    kinds = (
        (meier_api.WhatIfOptions, meier_api.GameOptions, meier_api.SeatOptions)
        if game is meier
        else (snyd_api.OddsOptions, snyd_api.GameOptions)
    )
    keywords = {key for kind in kinds for key in kind.__annotations__}
    for key in {*own, *keywords} if "options" in inspect.signature(function).parameters else own:
        for value in ODD:
            with suppress(DiceError):
                function(**given | {key: value})


@pytest.mark.parametrize("table", ["--players 2", "--others 5", "--dice 10 --each 5"])
def test_a_count_serves_for_a_hand(table):
    odds = answer(f"snyd 4x3 --have 2 {table} --no-jokers --explain --simulate 1e4 --seed 1")
    assert exact(odds["at_least"]) == Fraction(763, 3888) and odds["simulation"]["agrees"]
    assert snyd.at_least("4x3", have=2, players=2, jokers=False) == Fraction(763, 3888)
    raises = snyd.raises("2x3", have=2, players=2, each=2, jokers=False)
    assert (raises["3x3"], raises["2x4"]) == (Fraction(11, 36), Fraction(1, 36))


def test_a_whole_bid_serves_wherever_two_numbers_do():
    table = {"hand": 1446, "dice": 16}
    assert snyd.at_least("7x4", **table) == snyd.at_least((7, 4), **table) == SEVEN_FOURS
    raises, moves = snyd.raises("7x4", **table), snyd.advise("7x4", **table)
    assert raises["8x4"] == raises["eight 4s"] == raises[8, 4] == moves[8, 4] == raises.get("8x4")
    assert "8x4" in raises and "6x4" not in raises and raises.get("no bid") is None
    with pytest.raises(KeyError):
        raises["6x4"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("mia 62", "meier 62"),
        ("mia mia", "meier 21"),
        ("Maexchen mäxle", "maxchen 21"),
        ("meyer 62 --rules mia", "meier 62"),
        ("sheet mia", "sheet meier"),
        ("rules dudo", "rules perudo"),
        ("meier par i seks", "meier 66"),
        *(
            (f"{game} 7x4 --dice 9", "snyd 7x4 --dice 9 --shed loser")
            for game in ("liars-dice", "liars dice")
        ),
        ("snyd 7x4 --dice 9 --no-wilds --spot-on", "snyd 7x4 --dice 9 --no-jokers --exact-call"),
        *(
            (f"snyd {bid} --dice 9", "snyd 4x1 --dice 9")
            for bid in ("four pacos", "4 jokers", "4 wilds")
        ),
        ("snyd 9 four --dice 9", "snyd 9x4 --dice 9"),
        ("snyd eight six --dice 9", "snyd 8x6 --dice 9"),
        ('snyd "four-3\'s" --dice 9', "snyd 4x3 --dice 9"),
        ("snyd legal eight six nine two", "snyd legal 8x6 9x2"),
        *((f"meier {call}", "meier 22") for call in ("Zweierpasch", "2er Pasch", "Pasch zwei")),
        ("meier Fünferpasch", "meier 55"),
        ("meier par seks", "meier 66"),
        ("meier seks to", "meier 62"),
    ],
)
def test_ordinary_words(typed, clean):
    assert answer(typed) == answer(clean)


def test_other_names_do_not_lengthen_the_help():
    assert "  dudo" not in run("--help").out and "wilds" not in run("snyd odds --help").out


@pytest.mark.parametrize("format", ["text", "json", "csv", "markdown", "html"])
def test_control_characters_reach_no_format(format):
    Path("a\x9b.txt").write_text('1 < 2 \x1b[2J\n"\x07\u202e" == "a"\n', "utf-8")
    Path("b\x9b.toml").write_text("[snyd]")
    for line in ("check --file a\x9b.txt", "claims joker-example --rules b\x9b.toml"):
        result = run(f"{line} --format {format}")
        assert result.out and (result.out + result.err).replace("\n", "").isprintable()
        assert "u001b" not in result.out


def test_a_sheets_csv_opens_rightly_in_excel():
    text = run("sheet perudo --title Blå --format csv").out
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert text.startswith("\ufeff") and "Blå" in cells[0]
    assert not any(re.fullmatch(r"\d+[-/]\d+", cell) for cell in cells), "taken for a date"
