"""Exact distributions of a count, as integer weights."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, zip_longest
from math import gcd
from numbers import Rational
from typing import Any, NamedTuple, Self, cast

from dicecalc.core import limits, work

_STEPS_TO_START = 20
_BIT_PRODUCTS_IN_A_STEP = 250_000
_WORD_BITS = 64
_PRODUCTS_IN_A_STEP = 4  # of short numbers


class Tally:
    """ways[k] is how many equally likely outcomes count k."""

    __slots__ = ("total", "ways")

    def __init__(self, ways: Iterable[int], total: int = 0) -> None:
        """Give the total only where it is known without adding up."""
        self.ways = tuple(ways)
        self.total = total or sum(self.ways)

    @classmethod
    def of(cls, outcomes: Iterable[tuple[int, int]]) -> Self:
        """From (count, ways) pairs."""
        ways: list[int] = []
        for count, weight in outcomes:
            ways += [0] * (count + 1 - len(ways))
            ways[count] += weight
        return cls(ways)

    def exactly(self, count: int) -> Fraction:
        return Fraction(self.ways[count] if 0 <= count < len(self.ways) else 0, self.total)

    def at_least(self, count: int) -> Fraction:
        return Fraction(sum(self.ways[max(count, 0) :]), self.total)

    def tails(self) -> list[int]:
        """The ways to count at least 0, at least 1, and so on."""
        return list(accumulate(reversed(self.ways)))[::-1]

    def possible(self) -> list[int]:
        return [count for count, ways in enumerate(self.ways) if ways]

    def mean(self) -> Fraction:
        return Fraction(sum(count * ways for count, ways in enumerate(self.ways)), self.total)

    def median(self) -> int:
        """The highest count that is reached at least half the time."""
        return sum(2 * ways >= self.total for ways in self.tails()) - 1

    def reduced(self) -> "Tally":
        common = gcd(*self.ways)
        return Tally([ways // common for ways in self.ways])

    def shifted(self, count: int) -> "Tally":
        """With so many more that are sure."""
        return Tally((0,) * count + self.ways, self.total) if count else self

    def plus(self, other: "Tally") -> "Tally":
        """The sum of two independent counts."""
        short, long = sorted((self, other), key=lambda tally: len(tally.possible()))
        _spend_on_products(len(short.possible()) * len(long.ways), long, short)
        ways = [0] * (len(short.ways) + len(long.ways) - 1)
        for count in short.possible():
            weight = short.ways[count]
            span = slice(count, count + len(long.ways))
            ways[span] = [
                old + weight * new for old, new in zip(ways[span], long.ways, strict=True)
            ]
        return Tally(ways)

    def times(self, copies: int) -> "Tally":
        """The sum of independent copies, in one pass.

        For Q = P**n, comparing coefficients in P Q' = n P' Q gives each weight of Q from the few
        before it (J. C. P. Miller's recurrence). Every division is exact.
        """
        if copies == 1:
            return self
        lowest = 0 if self.ways[0] else self.possible()[0]
        first, *rest = self.ways[lowest:]
        products = len(rest) ** 2 * copies
        work.spend(_STEPS_TO_START + products * _steps(copies * self.total.bit_length(), 0))
        ways = [first**copies]
        if len(rest) == 1:  # the binomial, which nearly every question is, needs no inner loop
            second = rest[0]
            last = ways[0]
            for count in range(1, copies + 1):
                last = last * ((copies + 1 - count) * second) // (count * first)
                ways.append(last)
        else:
            for count in range(1, len(rest) * copies + 1):
                total = 0
                for step, weight in enumerate(rest[:count], start=1):
                    total += ((copies + 1) * step - count) * weight * ways[-step]
                ways.append(total // (count * first))
        return Tally([0] * (lowest * copies) + ways, self.total**copies)

    def plus_dice(self, die: "Tally", copies: int) -> "Tally":
        """As plus(die.times(copies)), but quick where this is a stretch of that die's binomial.

        In a binomial of n dice, misses * k * ways[k] == hits * (n - k + 1) * ways[k - 1]. A stretch
        of one departs from that only where it starts. The sum obeys the same rule, for all the
        dice, and departs from it by those departures times the added binomial.
        """
        misses, hits = die.ways
        added = die.times(copies)
        size = len(self.ways) - 1
        departures = self._departures_from_binomial(misses, hits)
        _spend_on_products(len(departures) * len(added.ways), added, self)
        ways = [self.ways[0] * added.ways[0]]
        for count in range(1, size + copies + 1):
            total = hits * (size + copies - count + 1) * ways[-1]
            for start, departure in departures.items():
                if 0 <= count - start <= copies:
                    total += departure * added.ways[count - start]
            ways.append(total // (misses * count))
        return Tally(ways, self.total * added.total)

    def _departures_from_binomial(self, misses: int, hits: int) -> dict[int, int]:
        """The counts that break the binomial's rule, and by how much."""
        size = len(self.ways) - 1
        departures = {}
        for count in range(1, size + 1):
            expected = hits * (size - count + 1) * self.ways[count - 1]
            if departure := misses * count * self.ways[count] - expected:
                departures[count] = departure
        return departures

    def mixed(self, other: "Tally", share: Fraction) -> "Tally":
        """The other count with chance `share`, and this one otherwise."""
        mine = (share.denominator - share.numerator) * other.total
        theirs = share.numerator * self.total
        common = gcd(mine, theirs)
        mine //= common
        theirs //= common
        pairs = zip_longest(self.ways, other.ways, fillvalue=0)
        return Tally(mine * a + theirs * b for a, b in pairs)


class Shares(Mapping[Any, Fraction]):
    """Each value's chance. A long fraction is slow to reduce, so that waits until it is read."""

    def __init__(self, ways: Mapping[Any, int], total: int) -> None:
        self.ways = ways
        self.total = total

    def __getitem__(self, value: Any) -> Fraction:
        """Euclid is slow on long numbers, so this tries only the primes that the total has."""
        either = self.ways[value] | self.total
        twos = (either & -either).bit_length() - 1  # the zero bits that both end in
        ways = self.ways[value] >> twos
        total = self.total >> twos
        common = gcd(_primes(self.total), ways, total)
        while common > 1:
            ways //= common
            total //= common
            common = gcd(common**2, ways, total)
        return Fraction(cast(Fraction, _Reduced(ways, total)))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def tails(self) -> "Shares":
        """The chance of each value or a later one."""
        tails = Tally(self.ways.values(), self.total).tails()
        return Shares(dict(zip(self.ways, tails, strict=True)), self.total)


@Rational.register
class _Reduced(NamedTuple):
    """Fraction takes a Rational as it is, where it would reduce two integers again."""

    numerator: int
    denominator: int


@lru_cache(8)
def _primes(total: int) -> int:
    """A number with every odd prime of the total. For plain dice that is 3."""
    return 3 * total // gcd(total, 6 ** total.bit_length())


def _spend_on_products(products: int, one: Tally, other: Tally) -> None:
    """Refuses beforehand to multiply too many of their ways."""
    each = _steps(one.total.bit_length(), other.total.bit_length())
    steps = products * each // _PRODUCTS_IN_A_STEP
    work.spend(steps)
    limits.ADDING_STEPS.check(steps)


def _steps(bits: int, other_bits: int) -> int:
    """The work of multiplying two numbers of these lengths."""
    return 1 + bits * (other_bits + _WORD_BITS) // _BIT_PRODUCTS_IN_A_STEP
