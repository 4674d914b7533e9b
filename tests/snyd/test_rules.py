"""Pins the referee's words and edges, which no sum of chances would notice."""

import pytest

from dicecalc import DiceError
from dicecalc.snyd import Bid
from dicecalc.snyd.rules import RULEBOOK, Rules


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "1s are jokers, no suites"),
        ({"jokers": False, "ones": "high"}, "no jokers, no suites, 1s rank high"),
        ({"suites": True, "ones": "barred"}, "1s are jokers, suites count, 1s barred"),
        ({"suites": True, "shortest_suite": 2}, "1s are jokers, suites of 2 dice or more count"),
        ({"shortest_suite": 6}, "1s are jokers, no suites, shortest suite 6 (unused)"),
        ({"raising": "one-number"}, "1s are jokers, no suites, a raise changes one number"),
        (
            {"rules": "perudo"},
            "1s are jokers, no suites, half as many to go to 1s, no opening on 1s, calza, "
            "the loser sheds a die",
        ),
        (
            {"palifico": True, "open_ones": False},
            "no jokers, no suites, palifico round, no opening on 1s but in palifico",
        ),
    ],
)
def test_the_rules_in_words(options, words):
    assert RULEBOOK.resolve(options).describe() == words


def test_bidding_rules_are_named_where_they_matter():
    assert Rules().describe(bidding=True).endswith("a raise may lower the face, 1s rank low")
    assert Rules(perudo=True).describe(bidding=True).endswith("half as many to go to 1s")


@pytest.mark.parametrize(
    ("last", "bid", "start"),
    [
        ((5, 4), (5, 4), "The quantity stays and the face stays. "),
        ((5, 4), (4, 5), "The quantity falls and the face rises. "),
        ((5, 1), (6, 1), "The quantity rises and the face stays. "),
        ((5, 1), (5, 2), "The quantity stays and the face rises (1s rank low). "),
        ((9, 2), (8, 2), "9x2 itself is no bid. The cups cannot show more than 8."),
        ((8, 2), (8, 3), "The quantity stays"),
    ],
)
def test_reasons(last, bid, start):
    assert Rules().ruling(Bid(*last), Bid(*bid), 8).reason.startswith(start)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"perudo": True},
        {"raising": "one-number", "ones": "high"},
        {"raising": "higher-face"},
        {"perudo": True, "halving": "plus-one"},
        {"perudo": True, "halving": "plus-one", "doubling": "even"},
    ],
)
@pytest.mark.parametrize("last", [None, Bid(3, 1), Bid(5, 4), Bid(9, 6)])
def test_the_lowest_raises_are_the_first_of_each_face(last, options):
    rules = Rules(**options)
    lowest = {bid.face: bid for bid in reversed(list(rules.raises(last, 9)))}
    assert sorted(rules.lowest_raises(last, 9)) == sorted(lowest.values())


def test_a_suite_of_six_is_the_longest():
    rules = Rules(suites=True, shortest_suite=6)
    assert rules.count((6, 5, 4, 3, 2, 1), 4) == 7 and rules.count((1, 2, 3, 4, 5), 4) == 2
    assert rules.highest_count([5, 6, 7]) == 19


def test_rules_are_frozen_and_named():
    with pytest.raises(AttributeError):
        Rules().jokers = False
    with pytest.raises(TypeError):
        Rules(False)
    with pytest.raises(DiceError, match="--jokers"):
        Rules(suites=True, jokers=False)


def test_raises_start_from_one_die():
    assert next(Rules().raises(None, 3)) == (1, 1)
