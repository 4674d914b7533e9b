from fractions import Fraction
from graphlib import TopologicalSorter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError, snyd
from dicecalc.snyd import Bid
from dicecalc.snyd.notation import read_bid

import oracle
from terminal import answer, exact, refusal, run

BIDDING = [
    {"raising": raising, **ones, **palifico}
    for raising in ("any-face", "no-lower-face", "one-number", "higher-face")
    for ones in ({"ones": "low"}, {"ones": "high"}, {"ones": "barred"}, {"perudo": True})
    for palifico in ({}, {"palifico": True})
    if not (raising == "higher-face" and "perudo" in ones)
] + [{"perudo": True, "halving": "plus-one", "doubling": way} for way in ("plus-one", "even")]
BIDS = list(product(range(1, 8), range(1, 7)))


@pytest.mark.parametrize(
    ("bid", "spellings"),
    [
        ("5x4", ["5x4", "5X4", "5×4", "5 x 4", "5 4s", "5 4's", "5 4’s", "five 4s", "5 fours"]),
        ("5x4", ["Five Fours", "5x⚃", "5 ⚃", "fem firere", "5 4'ere", "5x4s", "“5x4”"]),
        ("3x1", ["3 ones", "3 aces", "tre ettere"]),
        ("1x6", ["en sekser", "one 6", "a six", "1 six"]),
        ("6x6", ["six sixes", "six 6s", "six x six", "seks seksere"]),
        ("21x4", ["twenty one 4s", "twenty-one fours", "enogtyve firere"]),
        ("20x1", ["twenty ones"]),
    ],
)
def test_spellings_as_one_argument_or_several(bid, spellings):
    for typed in spellings:
        assert str(read_bid(typed)) == bid
        for words in ([typed], typed.split()):
            assert f'"bid": "{bid}"' in run(["snyd", *words, "--dice=30", "--format=json"]).out
            assert f"may follow {bid}" in run(["snyd", "legal", *words, "30", "6s"]).out
            judged = run(["snyd", "judge", *words, "1 4 4", "26", "--format=json"]).out
            assert f'"bid": "{bid}"' in judged and '"hand": "144"' in judged


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("54", "5x4"),
        ("5d4", "5x4"),
        ("5 4", "5x4"),
        ("4x7", "7x4"),
        ("0x4", "no 4s"),
        ("9x9", "no 9"),
    ],
)
def test_no_bid_is_guessed(typed, hint):
    assert hint in refusal(f"snyd {typed} --dice 16")


@given(st.builds(Bid, st.integers(1, 999), st.integers(1, 6)))
def test_bids_print_and_parse_back(bid):
    assert read_bid(str(bid)) == read_bid(bid.spoken()) == bid


@pytest.mark.parametrize("rules", BIDDING, ids=str)
def test_legal_matches_the_oracle_and_never_goes_round_in_a_circle(rules):
    follows = {last: [bid for bid in BIDS if snyd.legal(last, bid, **rules)] for last in BIDS}
    for last in BIDS:
        assert follows[last] == [bid for bid in BIDS if oracle.may_follow(last, bid, **rules)]
    assert len(list(TopologicalSorter(follows).static_order())) == len(BIDS)


@given(st.sampled_from(BIDDING), st.integers(1, 8), st.integers(2, 6), st.booleans())
def test_raises_lists_just_what_legal_allows_safest_first(rules, quantity, face, suites):
    table = {"hand": "12", "others": (3, 1), "suites": suites and "palifico" not in rules}
    raises = snyd.raises((quantity, face), **table, **rules)
    bids = product(range(1, 12), range(1, 7))
    assert set(raises) == {b for b in bids if snyd.legal((quantity, face), b, **table, **rules)}
    assert list(raises.values()) == sorted(raises.values(), reverse=True)
    assert all(chance == snyd.at_least(*bid, **table, **rules) for bid, chance in raises.items())


@pytest.mark.parametrize(
    ("raising", "count"), [("any-face", 57), ("no-lower-face", 35), ("one-number", 13)]
)
def test_the_number_of_raises(raising, count):
    assert (
        len(answer(f"snyd raises 5x4 --dice 16 --ones barred --raising {raising}")["bids"]) == count
    )


def test_the_highest_bid_is_what_the_cups_can_show():
    suites = {"others": (1, 4, 7), "suites": True}
    assert snyd.legal(None, "14x4", **suites) and not snyd.legal(None, "15x4", **suites)
    assert not snyd.legal(None, "14x4", shortest_suite=2, **suites)
    assert "No raise can follow" in run("snyd raises 4x6 --dice 4").out


def test_the_boxed_game_opens_on_ones_only_in_a_palifico_round():
    assert snyd.legal(None, "2x1") and not snyd.legal(None, "2x1", rules="perudo")
    assert snyd.legal(None, "2x1", rules="perudo", palifico=True)


@pytest.mark.parametrize(
    ("line", "legal", "why"),
    [
        ("5x4 6x2", True, "quantity rises and the face falls"),
        ("5x4 6x2 --raising one-number", False, "exactly one"),
        ("5x4 5x1", False, "1s rank low"),
        ("5x4 5x1 --ones high", True, "1s rank high"),
        ("5x4 6x1 --ones barred", False, "barred"),
        ("5x1 6x4 --ones barred", False, "5x1 itself"),
        ("5x4 2x1 --perudo", False, "rounded up: 3"),
        ("3x1 6x6 --perudo", False, "plus one: 7"),
        ("5x4 5x5 --palifico", False, "palifico"),
        ("5x4 9x4 --dice 8", False, "more than 8"),
    ],
)
def test_legal_says_why(line, legal, why):
    ruling = answer(f"snyd legal {line}", code=0 if legal else 1)
    assert ruling["legal"] is legal and why in ruling["reason"]


@pytest.mark.parametrize(("bid", "to"), [("5x4", "3x1"), ("6x4", "3x1"), ("3x1", "7x2")])
def test_conversion(bid, to):
    converted = answer(f"snyd convert {bid}")
    assert converted["to"] == str(snyd.convert(bid)) == to
    assert converted["rules"]["perudo"]


def test_conversion_shows_both_sides_or_why_there_is_none():
    sides = answer("snyd convert 6x4 --dice 16")["bids"]
    assert [round(exact(side["at_least"]), 3) for side in sides] == [
        Fraction("0.453"),
        Fraction("0.513"),
    ]
    none = answer("snyd convert 3x1 --dice 6")
    assert none["to"] is None and "more than 6" in none["reason"]
    assert snyd.convert("3x1", dice=6) is None
    assert "--no-perudo" in refusal("snyd convert 5x4 --no-perudo")
    with pytest.raises(DiceError):
        snyd.convert("5x4", perudo=False)


@pytest.mark.parametrize(
    ("line", "count", "holds"),
    [
        ("5x4 444 11", 5, True),
        ("5x4 444 11 --no-jokers", 3, False),
        ("2x1 1446 2345 1234", 2, True),
        ("5x6 4321 --suites", 5, True),
        ("5x1 4321 --trappe", 5, True),
        ("2x3 1 5 --suites", 2, True),
        ("2x3 1 5 --suites --shortest-suite 2", 1, False),
        ("4x2 1235 --suites", 2, False),
    ],
)
def test_judge_counts_the_cups(line, count, holds):
    verdict = answer(f"snyd judge {line}")
    assert (verdict["count"], verdict["holds"]) == (count, holds)
    assert verdict["loser"] == ("challenger" if holds else "bidder")


@pytest.mark.parametrize(
    ("bid", "loser"), [("4x4", "caller"), ("5x4", "bidder"), ("6x4", "caller")]
)
def test_an_exact_call_counts_every_joker(bid, loser):
    assert answer(f"snyd judge {bid} 444 11 --exact-call")["exact_call_loser"] == loser


def test_judge_needs_every_die():
    assert "Replace each _" in refusal("snyd judge 5x4 144_ 2345")
    assert "every cup" in refusal("snyd judge 5x4")


@pytest.mark.parametrize(
    "cups", ["1446,2345,1234", "'1446 2345 1234'", "1446, 2345, 1234", "1,4,4,6 2-3-4-5 '1 2 3 4'"]
)
def test_cups_are_never_merged(cups):
    assert answer(f"snyd judge 7x4 {cups} --suites")["count"] == 9


def test_no_raises_keeps_the_csv_header():
    assert run("snyd raises 6x6 --dice 6 --format csv").out.splitlines() == [
        "bid,quantity,face,at_least,at_least_fraction,rules"
    ]


def test_a_table_of_nones_is_no_table():
    assert snyd.legal("5x4", "6x4", hand=None) and snyd.convert("5x4", dice=None) == (3, 1)


def test_a_mistyped_keyword_is_pointed_to_one_that_the_function_takes():
    with pytest.raises(DiceError, match="'mats'"):
        snyd.game_chances(mat=[0, 1])
    with pytest.raises(DiceError) as refused:
        snyd.legal("5x4", "6x4", bidder="blind")
    assert "bidder_has" not in str(refused.value)
