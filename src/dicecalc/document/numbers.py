"""The one place that rounds a number."""

from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, log10

from dicecalc.core.evidence import Estimate

LONG_SHOT = Fraction(1, 100)
_EXACT = Context(MAX_PREC, Emax=MAX_EMAX)
_SHORT_BITS = 512
_MOST_PLACES = 10
_READABLE = 10**12  # a longer fraction is left to JSON and the working


@lru_cache(64)  # the chances of one spread share a few long denominators
def digits(number: int) -> str:
    """Like str, which stops at 4,300 digits."""
    return str(_as_decimal(number))


def _as_decimal(number: int) -> Decimal:
    """By halves, since Decimal multiplies much faster than it converts."""
    if number.bit_length() <= _SHORT_BITS:
        return Decimal(number)
    bits = number.bit_length() // _SHORT_BITS * _SHORT_BITS // 2
    high, low = number >> bits, number & ((1 << bits) - 1)
    return _EXACT.fma(_as_decimal(high), _two_to(bits), _as_decimal(low))


@lru_cache
def _two_to(bits: int) -> Decimal:
    return Decimal(1 << bits)


def fraction(value: Fraction) -> str:
    if value.denominator == 1:
        return digits(value.numerator)
    return f"{digits(value.numerator)}/{digits(value.denominator)}"


def is_readable(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) < _READABLE


def decimal(value: Fraction | float, places: int = 2) -> str:
    """Halves round away from zero, as at school.

    >>> decimal(Fraction(1, 8))
    '0.13'
    """
    units = floor(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    text = digits(units).zfill(places + 1)
    sign = "-" if value < 0 and units else ""
    return f"{sign}{text[:-places]}.{text[-places:]}" if places else sign + text


def percent(chance: Fraction | float, places: int = 1) -> str:
    """0% and 100% only when they are exact.

    >>> [percent(Fraction(n, 9000)) for n in (0, 1, 4000, 8999, 9000)]
    ['0%', '<0.1%', '44.4%', '>99.9%', '100%']
    """
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    value = Fraction(chance) * 100
    step = Fraction(1, 10**places)
    if value < step:
        return f"<{decimal(step, places)}%"
    if value > 100 - step:
        return f">{decimal(100 - step, places)}%"
    return f"{decimal(value, places)}%"


def rate(chance: Fraction) -> str:
    """A chance that the user gave, much as they gave it.

    >>> [rate(Fraction(each)) for each in ("0.2", "0.125", "0.9999999", "1e-9")]
    ['20%', '12.5%', '>99.9999%', '<0.0001%']
    """
    whole, _, places = percent(chance, 4).removesuffix("%").partition(".")
    return f"{whole}.{places.rstrip('0')}".removesuffix(".") + "%"


def one_in(chance: Fraction) -> str:
    """
    >>> one_in(Fraction(1, 1296)), one_in(Fraction(1, 3**100))
    ('1 in 1,296', 'about 1 in 5.2 x 10^47')
    """
    times = floor(1 / chance + Fraction(1, 2))
    if times < _READABLE:
        return f"1 in {times:,}" if chance.numerator == 1 else f"about 1 in {times:,}"
    leading, power = f"{Decimal(times):.1e}".split("e+")
    return f"about 1 in {leading} x 10^{power}"


def of_the_time(chance: Fraction) -> str:
    return f"{percent(chance)} of the time{aside(chance)}"


def aside(chance: Fraction) -> str:
    """What goes in brackets after a percentage, if anything: its fraction, and a long shot."""
    is_long_shot = 0 < chance < LONG_SHOT
    would_repeat = is_long_shot and chance.numerator == 1  # 1/216 is just 1 in 216
    notes = []
    if chance.denominator > 1 and is_readable(chance) and not would_repeat:
        notes.append(fraction(chance))
    if is_long_shot:
        notes.append(one_in(chance))
    return f" ({', '.join(notes)})" if notes else ""


def in_full(chance: Fraction) -> str:
    """
    >>> in_full(Fraction(4, 9))
    '44.4% (4/9)'
    """
    return percent(chance) + aside(chance)


def amount(value: Fraction, unit: str = "") -> str:
    """A number that is not a chance, such as a mean.

    >>> amount(Fraction(103, 32), "games")
    '3.22 games (103/32)'
    """
    if value.denominator == 1:
        return f"{fraction(value)} {unit.removesuffix('s') if value == 1 else unit}".strip()
    near = f"{decimal(value)} {unit}".strip()
    return f"{near} ({fraction(value)})" if is_readable(value) else near


def out_of(chance: Fraction, whole: int) -> str:
    """A fraction that is not reduced, such as 16/36."""
    return f"{fraction(chance * whole)}/{whole}"


def fair_bet(chance: Fraction) -> str:
    """
    >>> fair_bet(Fraction(4, 9))
    '5 to 4 against'
    """
    wins = chance.numerator
    losses = chance.denominator - wins
    if not wins:
        return "impossible"
    if not losses:
        return "certain"
    if wins == losses:
        return "even odds"
    return f"{losses} to {wins} against" if losses > wins else f"{wins} to {losses} in favour"


def span(low: float, high: float, *, chance: bool = True, most: int = _MOST_PLACES) -> str:
    """An interval, rounded outwards, to as many places as its width deserves."""
    scale = 100 if chance else 1
    places = min(_places((Fraction(high) - Fraction(low)) * scale), most)
    step = Fraction(1, 10**places)

    def shown(end: Fraction) -> str:
        if not chance:
            return decimal(end, places)
        return decimal(end, 0 if end in (0, 100) else places) + "%"

    below = floor(Fraction(low) * scale / step) * step
    above = ceil(Fraction(high) * scale / step) * step
    return f"{shown(below)} to {shown(above)}"


def estimate(rolled: Estimate, *, chance: bool = True) -> str:
    """
    >>> estimate(Estimate(0.44461, 0.44212, 0.44711))
    '44.46% (44.21% to 44.72%)'
    """
    places = _places(Fraction(rolled.high - rolled.low) * (100 if chance else 1))
    middle = percent(rolled.estimate, places) if chance else decimal(rolled.estimate, places)
    return f"{middle} ({span(rolled.low, rolled.high, chance=chance)})"


def _places(width: Fraction) -> int:
    """Enough decimals to show two digits of an interval's width."""
    if width <= 0:
        return _MOST_PLACES
    first_digit = -floor(log10(width))
    return min(max(1, first_digit + 1), _MOST_PLACES)
