"""An answer names one likeliest or safest only where there is just one."""

from collections import Counter
from itertools import product

import pytest

from terminal import run


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("meier chance throw", "15 values tie for likeliest"),
        ("snyd raises 5x2 --dice 7", "4 raises tie for safest, such as 5x6"),
        ("snyd raises 5x2 --dice 7 --hand 33", "The safest is 5x3"),
        ("snyd table --dice 1", "5 bids tie for likeliest, such as 1x6"),
    ],
)
def test_ties_are_named(line, words):
    assert words in run(line).words


@pytest.mark.parametrize("dice", range(1, 7))
def test_the_likeliest_counts_are_those_of_brute_force(dice):
    rolls = product(range(1, 7), repeat=dice)
    ways = Counter(roll.count(1) + roll.count(4) for roll in rolls)
    (first, most), (second, next_most) = ways.most_common(2)
    words = f"the likeliest is {first}"
    if most == next_most:
        words = f"{min(first, second)} and {max(first, second)} tie for likeliest"
    assert words in run(f"snyd chance count(4) --dice {dice}").words
