"""The allow-list: every function that an expression can call."""

import inspect
import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from dicecalc.core import limits, work
from dicecalc.core.errors import DiceError, Unreadable
from dicecalc.core.words import read_count

Value = Fraction | bool | str | None | tuple["Value", ...] | dict[str, "Value"]
# The work of each thing, in the steps that `work.spend` counts.
_GAME_CALL_STEPS = 70
_ARITHMETIC_CALL_STEPS = 5
_ENTRY_STEPS = 40
_BITS_IN_A_STEP = 400


class Questions(NamedTuple):
    """Questions in the command line's own words, which stand for their answers."""

    pattern: re.Pattern[str]  # matches one, from its first word to its last
    answer: Callable[[str], Value]


class Vocabulary(NamedTuple):
    """What an expression may say besides arithmetic. Functions take and give plain Python."""

    functions: Mapping[str, Callable[..., object]]
    # Keywords whose value is a word. The shell tends to eat its quotes.
    word_keywords: Collection[str] = ()
    # Functions whose first argument and `given` are events, which are handed over as text.
    take_events: Collection[str] = ()
    # Each reads one kind of thing, such as a bid, in all its spellings, and refuses all else.
    readers: Sequence[Callable[[Any], object]] = ()
    questions: Questions | None = None

    def are_the_same(self, one: object, other: object) -> bool:
        """Whether two spellings name one thing. A slip in just one of them is refused."""
        slip = None
        for read in self.readers:
            readings = []
            for spelling in (one, other):
                try:
                    readings.append(read(spelling))
                except DiceError as error:
                    refusal = error
            if len(readings) == 2:
                return readings[0] == readings[1]
            if readings:
                slip = slip or refusal
        if slip:
            raise slip
        return one == other


class Label(Fraction):
    """A number that names a thing, as 62 does a throw. It may be spelt in other ways."""


def rounded(value: Fraction, step: Fraction) -> Fraction:
    """Halves round away from zero, as at school."""
    size = math.floor(abs(value) / step + Fraction(1, 2)) * step
    return size if value >= 0 else -size


def bits_in(number: Fraction) -> int:
    """The length of its numerator or its denominator, whichever is longer."""
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def as_digits(bits: int) -> int:
    return bits * 3 // 10


def _round(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    digits = read_count(places, "The number of places", least=0)
    limits.DIGITS.check(digits)
    return rounded(number, Fraction(1, 10**digits))


def _comb(number: Fraction, chosen: Fraction) -> int:
    n, k = (read_count(each, "A number in comb", least=0) for each in (number, chosen))
    limits.CLAIM_DIGITS.check(as_digits(min(k, n - k) * n.bit_length()))
    return math.comb(n, k)


def _of_one(function: Callable[[Fraction], object]) -> Callable[[Fraction], object]:
    """A built-in, with a parameter name that a message can show."""
    return lambda number: function(number)


ARITHMETIC: dict[str, Callable[..., object]] = {
    "abs": _of_one(Fraction.__abs__),
    "floor": _of_one(math.floor),
    "ceil": _of_one(math.ceil),
    "round": _round,
    "comb": _comb,
    "min": lambda number, *more: min((number, *more)),
    "max": lambda number, *more: max((number, *more)),
    "sum": lambda *numbers: sum(numbers),
    "len": lambda *items: len(items),
}
_TAKE_A_LIST = ("min", "max", "sum", "len")
_signature = cache(inspect.signature)


def call(
    name: str, given: Sequence[Any], named: Mapping[str, Any], vocabulary: Vocabulary
) -> Value:
    """Calls a function on the allow-list, and charges for its work."""
    if function := ARITHMETIC.get(name):
        if name in _TAKE_A_LIST:
            given = _unpacked(given)
        if not all(isinstance(each, Fraction) for each in (*given, *named.values())):
            raise Unreadable(f"{name} works on numbers.")
        work.spend(_ARITHMETIC_CALL_STEPS + sum(map(steps_for, given)))
    else:
        work.spend(_GAME_CALL_STEPS)
        function = vocabulary.functions[name]
        given = list(map(_plain, given))
        named = {key: _plain(value) for key, value in named.items()}
    signature = _signature(inspect.unwrap(function))
    try:
        signature.bind(*given, **named)
    except TypeError:
        wanted = [each for each in signature.parameters if each != "options"]
        comma = " A decimal needs a point, not a comma." if name in ARITHMETIC else ""
        raise Unreadable(f"Write it as {name}({', '.join(wanted)}).{comma}") from None
    return _value(function(*given, **named))


def _unpacked(given: Sequence[Any]) -> Sequence[Any]:
    """A lone list or table stands for its entries."""
    match given:
        case [dict() as table]:
            return list(table.values())
        case [tuple() as items]:
            return items
    return given


def steps_for(number: Fraction) -> int:
    """The work of one operation on a number, which grows as the square of its length."""
    bits = bits_in(number)
    limits.CLAIM_DIGITS.check(as_digits(bits))
    return 1 + (bits // _BITS_IN_A_STEP) ** 2


def _plain(value: Value) -> object:
    """An expression's value, as a game's function takes it."""
    if isinstance(value, dict):
        raise Unreadable('Pick one entry first, such as ["bluff"].')
    if isinstance(value, tuple):
        return type(value)(map(_plain, value))  # type: ignore[arg-type]
    if isinstance(value, Fraction):
        limits.DIGITS.check(as_digits(bits_in(value)))
        return int(value) if value.denominator == 1 else value
    return value


def _value(result: Any) -> Value:
    """A function's result, as an expression holds it."""
    if hasattr(result, "_fields"):  # a named tuple, such as a bid, is the word that it prints as
        return str(result)
    if isinstance(result, dict):
        work.spend(len(result) * _ENTRY_STEPS + sum(map(steps_for, result.values())))
        return {str(key): _value(result[key]) for key in result}
    if isinstance(result, list | tuple):
        kind = tuple if isinstance(result, list) else type(result)
        return kind(map(_value, result))
    return Fraction(result) if type(result) is int else result
