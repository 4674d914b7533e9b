from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from dicecalc.core.tally import Tally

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
