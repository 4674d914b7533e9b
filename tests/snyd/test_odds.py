from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError, snyd

import oracle
from terminal import answer, exact, refusal, run

COUNTING = [
    {},
    {"jokers": False},
    {"palifico": True},
    {"suites": True},
    *({"suites": True, "shortest_suite": dice} for dice in (2, 4)),
]
TABLE = {"hand": "1446", "others": (4, 4, 4)}


def distribution(face, most, **options):
    chances = {count: snyd.exactly(count, face, **options) for count in range(most + 1)}
    return {count: chance for count, chance in chances.items() if chance}


@pytest.mark.parametrize(
    ("bid", "options", "chance"),
    [
        ((7, 4), TABLE, "107515/177147"),
        ((7, 4), {"hand": (1, 4, 4, 6), "dice": 16}, "107515/177147"),
        ((7, 4), {"hand": 1446, "players": 4}, "107515/177147"),
        ((7, 4), TABLE | {"suites": True}, "109435/177147"),
        ((7, 4), TABLE | {"jokers": False}, "13187681/362797056"),
        ((4, 1), TABLE, "702172961/2176782336"),
        ((7, 4), {"hand": "144_", "dice": 16}, "1080275/1594323"),
        ((7, 4), TABLE | {"bidder_has": 0}, "1697/6561"),
        ((7, 4), TABLE | {"bidder_has": 1}, "1163/2187"),
        ((7, 4), TABLE | {"bidder_has": 2}, "5281/6561"),
        ((7, 4), TABLE | {"bidder_has": 3}, "6305/6561"),
        ((7, 4), TABLE | {"bidder_has": 4}, "1"),
        ((3, 6), {"others": [4], "suites": True}, "7/54"),
        ((3, 6), {"others": [2, 2], "suites": True}, "67/324"),
        ((3, 6), {"others": [3, 1], "suites": True}, "5/24"),
        ((3, 6), {"others": [1, 1, 1, 1], "suites": True}, "1/3"),
        ((3, 6), {"others": [1, 1, 1, 1]}, "1/9"),
        ((5, 6), {"others": [4], "suites": True}, "1/54"),
    ],
)
def test_reference_answers(bid, options, chance):
    assert snyd.at_least(*bid, **options) == Fraction(chance)


def test_the_command_gives_the_reference_answer():
    odds = answer("snyd 7x4 --hand 1446 --others 4,4,4")
    assert [exact(odds[key]) for key in ("at_least", "exactly", "bluff")] == [
        Fraction(107515, 177147),
        Fraction(14080, 59049),
        Fraction(69632, 177147),
    ]
    assert "it holds 26% 53% 80% 96% 100%" in run("snyd 7x4 --hand 1446 --players 4").words


@pytest.mark.parametrize("rules", COUNTING, ids=str)
@pytest.mark.parametrize("dice", range(1, 7))
@pytest.mark.slow("^6-{'")
def test_every_unseen_table_of_up_to_six_dice(dice, rules):
    for cups in oracle.splits(dice):
        for face in oracle.DIE:
            expected = oracle.distribution(oracle.unseen(cups), face, **rules)
            assert distribution(face, 2 * dice, others=cups, **rules) == expected


@pytest.mark.parametrize("rules", COUNTING, ids=str)
@pytest.mark.parametrize("size", range(1, 7))
@pytest.mark.slow("^[56]-{'")
def test_every_hand_at_a_table_of_six_dice(size, rules):
    others = (6 - size,) * (size < 6) if size > 2 else (2, 1)
    for hand in combinations_with_replacement([None, *oracle.DIE], size):
        for face in (1, 2, 6):
            expected = oracle.distribution([hand, *oracle.unseen(others)], face, **rules)
            seats = {"hand": hand, "others": others} if others else {"hand": hand, "dice": 6}
            assert {k: snyd.exactly(k, face, **seats, **rules) for k in expected} == expected


@pytest.mark.parametrize("rules", COUNTING, ids=str)
@pytest.mark.parametrize(("named", "asked"), [(4, 4), (1, 1), (2, 5), (3, 1), (1, 3)])
def test_what_the_bidder_has_moves_every_face(named, asked, rules):
    expected = oracle.distribution(
        [(None,) * 3, (1, None)], asked, lambda cup: oracle.worth(cup, named, **rules) == 2, **rules
    )
    options = {"hand": "1_", "others": [3], "bidder_has": 2, "after": (1, named)}
    assert distribution(asked, 8, **options, **rules) == expected


@pytest.mark.parametrize(
    ("cups", "face", "rules"),
    [
        ([5] * 40, 4, {}),
        ([5] * 40, 1, {}),
        ([5] * 30, 6, {"jokers": False}),
        ([5] * 20, 3, {"suites": True}),
        ([1, 2, 3, 4, 5, 6] * 4, 5, {"suites": True}),
        ([1, 2, 3, 4] * 9, 1, {"suites": True, "shortest_suite": 2}),
    ],
)
def test_icepool_agrees_on_large_tables(cups, face, rules):
    def cup(size):
        return (
            icepool.d6.pool(size)
            .expand()
            .map(lambda hand: oracle.worth(hand, face, **rules), star=False)
        )

    total = sum(cups.count(size) @ cup(size) for size in set(cups))
    for quantity in range(0, 2 * sum(cups), 7):
        assert snyd.at_least(quantity, face, others=cups, **rules) == total.probability(
            ">=", quantity
        )


def test_ten_thousand_dice_stay_exact():
    assert snyd.exactly(3333, 4, dice=10_000) == Fraction(comb(10_000, 3333) * 2**6667, 3**10_000)
    whole = answer("snyd 10000x1 --dice 10000")["at_least"]["fraction"]
    assert len(whole) == 2 + 7782 and whole.endswith(str(pow(6, 10_000, 10**20)))


@given(
    st.lists(st.none() | st.integers(1, 6), max_size=6),
    st.lists(st.integers(1, 8), min_size=1, max_size=6),
    st.integers(1, 6),
    st.sampled_from(COUNTING),
    st.integers(0, 30),
)
def test_tails_fall_by_just_the_exact_chance(hand, others, face, rules, quantity):
    options = {"hand": hand, "others": others, **rules}
    here, above = (snyd.at_least(n, face, **options) for n in (quantity, quantity + 1))
    assert 1 >= here >= above >= 0
    assert here - above == snyd.exactly(quantity, face, **options)


def test_the_table_has_every_bid_and_matches_single_odds():
    bids = answer("snyd table --hand 12_ --others 3,2 --suites")["bids"]
    assert [bid["bid"] for bid in bids] == [f"{n}x{f}" for n in range(1, 12) for f in range(1, 7)]
    for bid in bids:
        single = snyd.at_least(bid["quantity"], bid["face"], hand="12_", others=(3, 2), suites=True)
        assert exact(bid["at_least"]) == single
    assert len(answer("snyd table --dice 4 --ones barred")["bids"]) == 20


def test_a_bid_that_cannot_be_true_is_answered_with_why():
    result = run("snyd 16x4 --hand 1446 --dice 16")
    assert result.code == 0
    assert "holds 0% of the time It cannot be true" in result.words
    assert "at most 15" in result.words
    assert "holds 0%" in run("snyd 99999999999999x4 --dice 3 --simulate 100 --explain").out


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ("--hand 1447 --dice 16", "no 7"),
        ("--hand 14466 --dice 4", "yours included"),
        ("--hand 1446", "--dice"),
        ("--hand 1446,2345 --dice 16", "several cups"),
        ("--dice 16 --palifico --jokers", "no jokers"),
        ("--hand 1446 --dice 16 --others 4,4", "cups hold 12"),
        ("--dice 16 --others 4,4,4", "without --hand"),
        ("--players 4 --others 4,4", "Keep one"),
        ("--hand 1446 --players 4 --each 5", "--others"),
        ("--each 5 --dice 10", "--players"),
        ("--others 4,0", "at least 1"),
        ("--dice 16 --suites", "--others"),
        ("--players 4 --suites --no-jokers", "need jokers"),
        ("--players 4 --suites --palifico", "palifico"),
        ("--dice 16 --perudo --ones high", "excludes --ones"),
        ("--dice 16 --perudo --ones low", "excludes --ones"),
        ("--dice 16 --jokers --no-jokers", "twice"),
        ("--dice 16 --dice 12", "twice"),
        ("--dice 16 --bidder-has 2", "--others"),
        ("--others 4,4 --bidder-has 5", "0, 1, 2, 3 or 4"),
        ("--dice 16 --seed 1", "--simulate"),
        ("--dice 10001", "10,000"),
        ("--players 1e9", "10,000"),
        ("--players 201 --suites", "1,000"),
        ("--dice 16 --simulate 2e9", "1,000,000,000 trials"),
        ("--dice 101 --simulate 1e9", "100,000,000,000 dice"),
        ("--others 40,4 --bidder-has 40 --simulate 10", "100,000,000,000 dice"),
    ],
)
def test_impossible_tables_are_refused(options, hint):
    assert hint in refusal(f"snyd 7x4 {options}")


@pytest.mark.parametrize("command", ["table", "raises 5x4"])
def test_a_table_of_bids_has_its_own_limit(command):
    assert "1,000 dice" in refusal(f"snyd {command} --dice 1001")


def test_a_mistyped_keyword_gets_the_nearest_one():
    with pytest.raises(DiceError, match="'others'"):
        snyd.at_least(3, 4, other=(2, 2))


@pytest.mark.parametrize(
    "options",
    [
        "--hand 1446 --dice 16",
        "--dice 16 --no-jokers",
        "--hand 12_4 --others 4,3,7 --suites",
        "--others 4,4,4 --bidder-has 2",
        "--others 4,4,4 --bidder best-face --bluff-rate 1/3",
    ],
)
def test_the_working_ends_in_the_answer(options):
    odds = answer(f"snyd 7x4 {options} --explain")
    assert odds["at_least"]["fraction"] in odds["working"][-1].replace(",", "").rstrip(".").split()


def test_the_workings_terms_can_be_redone():
    lines = answer("snyd 7x4 --hand 1446 --dice 16 --explain")["working"]
    terms = [line.split() for line in lines if line.split()[1].startswith("C(")]
    assert terms == [
        [str(k), f"C(12,{k})", "x", f"2^{12 - k}", str(comb(12, k) * 2 ** (12 - k))]
        for k in range(4)
    ]


@pytest.mark.parametrize(
    ("cup", "counts"),
    [(15, range(16)), (16, [0, 1, 3, 4, 6, 8, 9, 11, 12, 14, 16]), (100, range(0, 101, 10))],
)
def test_the_bidders_row_is_whole_or_for_a_huge_cup_a_spread(cup, counts):
    row = answer(f"snyd 7x4 --others {cup},4")["if_bidder_holds"]
    assert [each["count"] for each in row] == list(counts)


@pytest.mark.parametrize(("cup", "hint"), [(7, "5, 6 or 7."), (8, "be 0 to 8.")])
def test_a_count_that_the_bidder_cannot_have(cup, hint):
    assert hint in refusal(f"snyd 7x4 --others {cup},4 --bidder-has 9")


def test_without_jokers_the_bidder_chooses_among_the_faces_that_may_be_bid():
    plain = {"jokers": False, "bidder": "best-face"}
    # A lone 1 ties the five other faces, so it names 4s a fifth as often as a 4 does.
    assert snyd.at_least(1, 4, others=[1], ones="barred", **plain) == Fraction(5, 6)
    # Each of the ten rolls with one 1 names 1s half the time; 11 always does.
    assert snyd.at_least(2, 1, others=[2], **plain) == Fraction(1, 6)
    assert "best face of 1 to 6" in run("snyd 2x1 --others 2 --no-jokers --bidder best-face").words
