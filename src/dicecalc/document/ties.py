"""Words for what comes first, where several may be level."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from dicecalc.core.words import counted, listed

Key = TypeVar("Key")

_MOST_NAMED = 3


def leaders(scores: Mapping[Key, Fraction] | Mapping[Key, int]) -> list[Key]:
    """All that share the highest score, in their own order."""
    top = max(scores.values())
    return [key for key, score in scores.items() if score == top]


def lead_words(names: Sequence[object], superlative: str, kind: str) -> str:
    """
    >>> lead_words([4], "likeliest", "value")
    'the likeliest is 4'
    >>> lead_words([3, 4], "likeliest", "value")
    '3 and 4 tie for likeliest'
    >>> lead_words(range(1, 7), "likeliest", "value")
    '6 values tie for likeliest, such as 1'
    """
    if len(names) == 1:
        return f"the {superlative} is {names[0]}"
    if len(names) <= _MOST_NAMED:
        return f"{listed(names)} tie for {superlative}"
    return f"{counted(len(names), kind)} tie for {superlative}, such as {names[0]}"
