"""The library's Meier functions. Their keywords are the command line's options."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Unpack

from dicecalc.meier import odds
from dicecalc.meier.notation import read_call
from dicecalc.meier.rules import RULEBOOK, RuleOptions, Rules

CallLike = int | str | tuple[int, int]


def at_least(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance that one throw is this call or better.

    >>> at_least(62), at_least(62, rules="meyer")
    (Fraction(4, 9), Fraction(1, 2))
    """
    return odds.at_least(*_read(call, options))


def exactly(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance that one throw is just this call."""
    return odds.exactly(*_read(call, options))


def better(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance that one throw beats this call."""
    return odds.better(*_read(call, options))


def with_rethrow(call: CallLike, **options: Unpack[RuleOptions]) -> Fraction:
    """The chance of this call or better, if you look and may throw again blind."""
    return odds.with_rethrow(at_least(call, **options))


def position(call: CallLike, **options: Unpack[RuleOptions]) -> int:
    """The call's place in the ranking, from 1 for the lowest to 21."""
    read, rules = _read(call, options)
    return rules.rank(read) + 1


def calls(**options: Unpack[RuleOptions]) -> tuple[int, ...]:
    """The 21 calls, from low to high."""
    return _rules(options).calls


def _read(call: CallLike, options: Mapping[str, object]) -> tuple[int, Rules]:
    rules = _rules(options)
    return read_call(call, rules.ranking), rules


def _rules(options: Mapping[str, object]) -> Rules:
    return RULEBOOK.resolve(options, others=RuleOptions.__annotations__)
