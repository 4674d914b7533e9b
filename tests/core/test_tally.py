from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import snyd
from dicecalc.core.errors import DiceError
from dicecalc.core.tally import Tally

from terminal import run

tallies = st.lists(st.integers(0, 9), min_size=1, max_size=5).filter(any).map(Tally)


def brute_sum(parts):
    ways = Counter()
    for picks in product(*(enumerate(part.ways) for part in parts)):
        ways[sum(count for count, _ in picks)] += prod(weight for _, weight in picks)
    return tuple(ways[count] for count in range(max(ways) + 1))


@given(tallies, tallies)
def test_plus_is_the_sum_of_independent_counts(one, other):
    assert one.plus(other).ways == brute_sum([one, other])


@given(tallies, st.integers(0, 4))
def test_times_is_repeated_plus(tally, copies):
    summed = tally.times(copies)
    assert summed.ways == brute_sum([tally] * copies)
    assert summed.total == tally.total**copies


@given(tallies, tallies, st.fractions(0, 1, max_denominator=20), st.integers(-1, 6))
def test_mixing_mixes_every_chance(one, other, share, count):
    expected = (1 - share) * one.exactly(count) + share * other.exactly(count)
    assert one.mixed(other, share).exactly(count) == expected


def test_chances_inside_and_outside_the_range():
    tally = Tally([2, 4, 0, 2])
    assert [tally.at_least(k) * 4 for k in range(-1, 5)] == [4, 4, 3, 1, 1, 0]
    assert [tally.exactly(k) * 4 for k in range(-1, 5)] == [0, 1, 2, 0, 1, 0]
    assert (tally.tails(), tally.possible()) == ([8, 6, 2, 2], [0, 1, 3])
    assert (tally.mean(), tally.reduced().ways) == (Fraction(5, 4), (1, 2, 0, 1))


@given(tallies)
def test_the_median_is_the_highest_even_bet(tally):
    assert tally.at_least(tally.median()) >= Fraction(1, 2) > tally.at_least(tally.median() + 1)


@given(tallies, st.integers(0, 3))
def test_shifting_adds_a_sure_count(tally, count):
    assert tally.shifted(count).ways == brute_sum([tally, Tally.of([(count, 1)])])


def test_outcomes_with_the_same_count_add_up():
    assert Tally.of([(2, 1), (0, 5), (2, 3)]).ways == (5, 0, 4)


@given(tallies, st.integers(1, 5), st.integers(1, 3), st.integers(0, 4))
def test_adding_dice_matches_brute_force(tally, misses, hits, copies):
    die = Tally([misses, hits])
    added = tally.plus_dice(die, copies)
    assert added.ways == brute_sum([tally, *[die] * copies])
    assert added.total == sum(added.ways)


def test_a_huge_cup_with_at_least_so_many():
    def ways(count):
        return comb(20, count) * 2 ** (20 - count)

    held = range(8, 21)
    hits = sum(ways(a) * ways(b) for a in held for b in range(21) if a + b >= 17)
    chance = snyd.at_least(17, 4, others=(20, 20), bidder_has="8+")
    assert chance == Fraction(hits, sum(map(ways, held)) * 3**20)


def test_ten_thousand_dice_are_answered_with_their_working():
    said = run("snyd 3400x4 --others 5000,5000 --bidder-has 1700+ --explain").out
    assert "3400x4 holds" in said and "Working" in said


def test_a_slow_sum_of_cups_is_refused_beforehand():
    cup = Tally([2, 1]).times(5000)
    with pytest.raises(DiceError, match="steps of work to add cups"):
        cup.plus(cup)
