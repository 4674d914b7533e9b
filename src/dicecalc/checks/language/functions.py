"""The allow-list: every function that an expression can call."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from dicecalc import meier, snyd
from dicecalc.checks.houses import PRESETS, House
from dicecalc.core import limits, work
from dicecalc.core.errors import Unreadable
from dicecalc.core.words import OTHER_NAMES, game_name, read_count
from dicecalc.document.numbers import rounded

Value = Fraction | bool | str | None | tuple["Value", ...] | dict[str, "Value"]

# Each game and its rules, in the order of their first use.
RulesSeen = dict[tuple[str, Any], None]

_CALL_STEPS = 70


def _round(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    limits.DIGITS.check(digits := read_count(places, "The number of places", least=0))
    return rounded(number, Fraction(1, 10**digits))


def _of_one(function: Callable[[Fraction], object]) -> Callable[[Fraction], object]:
    """A built-in, with a parameter name that a message can show."""
    return lambda number: function(number)


_ARITHMETIC: dict[str, Callable[..., object]] = {
    "abs": _of_one(Fraction.__abs__),
    "floor": _of_one(math.floor),
    "ceil": _of_one(math.ceil),
    "round": _round,
    "min": lambda number, *more: min((number, *more)),
    "max": lambda number, *more: max((number, *more)),
    "sum": lambda *numbers: sum(numbers),
    "len": lambda *items: len(items),
}
_TAKE_A_LIST = ("min", "max", "sum", "len")
_GAMES = {"meier": meier, "snyd": snyd}
# As on the command line, a preset's name stands for its game with that preset.
FUNCTIONS = _ARITHMETIC | {
    f"{preset}.{name}": getattr(_GAMES[book.game], name)
    for preset in (*PRESETS, *OTHER_NAMES)
    for book in [PRESETS[game_name(preset)]]
    for name in _GAMES[book.game].__all__
    if name.islower()
}
_signature = cache(inspect.signature)


def call(
    name: str,
    arguments: Sequence[Value],
    keywords: Mapping[str, Value],
    house: House,
    used: RulesSeen,
) -> Value:
    function, preset = FUNCTIONS[name], game_name(name.partition(".")[0])
    given: Sequence[Any] = arguments
    named: dict[str, Any] = dict(keywords)
    work.spend(_CALL_STEPS if preset in PRESETS else 5)
    if book := PRESETS.get(preset):
        given, named = list(map(_plain, arguments)), {key: _plain(named[key]) for key in named}
        if "options" in _signature(function).parameters:
            own = {key: named.pop(key) for key in keywords if book.takes(key)}
            # As on the command line: the preset, then --rules and --ranking, then the call's own.
            settings = {} if preset == book.game else dict(book.presets[preset])
            if "rules" in named:  # a preset only: an expression reads no file
                settings |= book.read({"preset": str(named.pop("rules"))})
            else:
                settings |= house[book.game]
            if function is snyd.convert:
                settings["perudo"] = True
            settings |= book.read(own)
            used[book.game, book.kind(**settings)] = None
            named |= settings
    else:
        if name in _TAKE_A_LIST and len(given) == 1 and isinstance(given[0], tuple | dict):
            given = list(given[0].values() if isinstance(given[0], dict) else given[0])
        if not all(isinstance(each, Fraction) for each in (*given, *named.values())):
            raise Unreadable(f"{name} works on numbers.")
        work.spend(sum(map(steps_for, given)))
    try:
        _signature(function).bind(*given, **named)
    except TypeError:
        wanted = [each for each in _signature(function).parameters if each != "options"]
        comma = " A decimal needs a point, not a comma." * (name in _ARITHMETIC)
        raise Unreadable(f"Write it as {name}({', '.join(wanted)}).{comma}") from None
    return _value(function(*given, **named))


def steps_for(number: Fraction) -> int:
    """The work of one operation on a number, which grows as the square of its length."""
    bits = max(number.numerator.bit_length(), number.denominator.bit_length())
    limits.CLAIM_DIGITS.check(bits * 3 // 10)
    return 1 + (bits // 400) ** 2


def _plain(value: Value) -> object:
    if isinstance(value, dict):
        raise Unreadable('Pick one entry first, such as ["bluff"].')
    if isinstance(value, tuple):
        return type(value)(map(_plain, value))  # type: ignore[arg-type]
    if isinstance(value, Fraction):
        limits.DIGITS.check(max(abs(value.numerator), value.denominator).bit_length() * 3 // 10)
        return int(value) if value.denominator == 1 else value
    return value


def _value(result: Any) -> Value:
    if isinstance(result, snyd.Bid):
        return str(result)
    if isinstance(result, dict):
        work.spend(len(result) * 40 + sum(map(steps_for, result.values())))
        return {str(key): _value(result[key]) for key in result}
    if isinstance(result, list | tuple):
        return (tuple if isinstance(result, list) else type(result))(map(_value, result))
    return Fraction(result) if type(result) is int else result
