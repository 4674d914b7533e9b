from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError
from dicecalc.core.dice import read_hand, show_hand
from dicecalc.core.words import read_chance, read_count, read_counts


@pytest.mark.parametrize(
    "typed", ["1000000", "1e6", "1E6", "1_000_000", "1,000,000", "1 000 000", "1.000.000", 1e6]
)
def test_a_million(typed):
    assert read_count(typed, "N") == 10**6


@pytest.mark.parametrize("typed", ["1.000", "1.5", "", "0", "-3", "1e-3", "many", "9" * 5000, True])
def test_what_is_not_a_count(typed):
    with pytest.raises(DiceError):
        read_count(typed, "N")


@pytest.mark.parametrize("typed", ["4,4,3", "4 4 3", "4, 4, 3,", "4;4;3", "[4,4,3]", "4-4-3"])
def test_lists(typed):
    assert read_counts(typed, "cups") == (4, 4, 3)


@pytest.mark.parametrize("typed", ["0.2", ".2", "0,2", "20%", "20 %", "1/5", 0.2, Fraction(1, 5)])
def test_a_chance_is_exactly_what_was_written(typed):
    assert read_chance(typed, "R") == Fraction(1, 5)


def test_a_chance_may_have_as_many_digits_as_any_number():
    assert read_chance(f"0.{'3' * 40}", "R") == Fraction(10**40 // 3, 10**40)
    with pytest.raises(DiceError, match="40 digits"):
        read_chance(f"0.{'3' * 41}", "R")


@pytest.mark.parametrize("typed", ["20", "-0.1", "1/0", "nan", "101%"])
def test_what_is_not_a_chance(typed):
    with pytest.raises(DiceError, match="from 0 to 1"):
        read_chance(typed, "R")


@pytest.mark.parametrize(
    "typed", ["1446", "1,4,4,6", "1 4 4 6", "1, 4, 4, 6", "1-4-4-6", "⚀⚃⚃⚅", "“1446”", 1446]
)
def test_hands(typed):
    assert read_hand(typed) == (1, 4, 4, 6)


@given(st.lists(st.none() | st.integers(1, 6), min_size=1).map(tuple))
def test_hands_print_and_parse_back(hand):
    assert read_hand(show_hand(hand)) == hand
