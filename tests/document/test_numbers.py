from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc.document import numbers


@given(st.fractions(0, 1), st.integers(0, 3))
def test_only_certainty_prints_as_certain(chance, places):
    text = numbers.percent(chance, places)
    shown = Fraction(text.strip("<>%")) / 100
    assert (shown in (0, 1)) == (chance in (0, 1))
    if text[0] in "<>":
        assert (chance < shown) == (text[0] == "<")
    else:
        assert abs(shown - chance) <= Fraction(1, 200 * 10**places)


@given(st.floats(0, 1), st.floats(0, 1))
def test_an_interval_rounds_outwards(one, other):
    low, high = sorted((one, other))
    ends = [Fraction(end.strip("%")) / 100 for end in numbers.span(low, high).split(" to ")]
    assert ends[0] <= low and high <= ends[1]


def test_a_huge_fraction_prints_whole():
    assert numbers.fraction(Fraction(1, 10**5000 + 7)) == "1/1" + "0" * 4999 + "7"


@pytest.mark.parametrize(
    ("chance", "bet"),
    [
        ("4/9", "5 to 4 against"),
        ("1/2", "even odds"),
        ("3/4", "3 to 1 in favour"),
        ("1", "certain"),
    ],
)
def test_fair_bets(chance, bet):
    assert numbers.fair_bet(Fraction(chance)) == bet
