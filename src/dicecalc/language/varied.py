"""Works out an expression for many cases at once.

Each step is done once for each distinct combination of its parts' values, by the same evaluator as
any claim. So it is exact, and a million cases take few steps.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.core.words import nearest, quoted
from dicecalc.language.evaluate import Walk
from dicecalc.language.functions import ARITHMETIC, Value, Vocabulary
from dicecalc.language.parse import COMPARISONS, Node
from dicecalc.language.tokens import Mistake

_LARGEST = 2**31  # what np.int32 holds
_ON_WHOLE_NUMBERS: dict[str, Callable[[Array, Array], object]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}
_DENSE = 2**22  # so few combinations are quicker to tally than to sort


class Varied(NamedTuple):
    """A mistake, such as dividing by zero, is a value until its case is known to matter."""

    codes: Array  # for each case, a place in `values`
    values: Sequence[Value | Mistake]

    @classmethod
    def of(cls, counts: Array) -> "Varied":
        highest = int(counts.max(initial=0))
        return cls(counts, [Fraction(n) for n in range(highest + 1)])

    @classmethod
    def truth(cls, holds: Array) -> "Varied":
        return cls(holds.view(np.uint8), [False, True])


# Whole numbers may stay a plain array, since they can have as many values as there are cases.
Part = Varied | Array
Operand = tuple[Node, Part]
# A game's own words: their values, or None for any other node.
Words = Callable[[Node], Varied | None]


def vary(node: Node, words: Words, known: Sequence[str]) -> Varied:
    """The node's value in each case. `known` are the words to offer for one that is misspelt."""
    return _listed(_vary(node, words, known))


def _vary(node: Node, words: Words, known: Sequence[str]) -> Part:
    if found := words(node):
        return found
    name = str(node.value)
    if node.kind == "name" or (node.kind == "call" and name not in ARITHMETIC):
        near = nearest(name, [*known, *(f"{each}(...)" for each in ARITHMETIC)], 0.5)
        fix = f"Did you mean {near}?" if near else f"The words are: {', '.join(known)}."
        raise Mistake(f"There is no {quoted(name)} here. {fix}", node.start)
    if node.kind in ("keyword", "list", "index"):
        raise Mistake("An event has no lists, and no arguments with names.", node.start)
    parts = [(part, _vary(part, words, known)) for part in node.parts]
    if node.kind == "row" and len(parts) > 2:
        return _row(node, parts)
    if node.kind == "call" and name in ("min", "max", "sum") and len(parts) > 2:
        return _two_at_a_time([node] * (len(parts) - 1), parts)
    return _step(node, parts)


def _row(node: Node, parts: Sequence[Operand]) -> Part:
    steps = [node._replace(signs=[sign]) for sign in node.signs]
    if node.sign not in COMPARISONS:
        return _two_at_a_time(steps, parts)
    # a < b < c means a < b and b < c.
    truths = [(node, _step(step, pair)) for step, pair in zip(steps, pairwise(parts), strict=True)]
    joins = [node._replace(signs=[sign._replace(text="and")]) for sign in node.signs[1:]]
    return _two_at_a_time(joins, truths)


def _two_at_a_time(steps: Sequence[Node], parts: Sequence[Operand]) -> Part:
    """Joins the parts from the left. All at once, their combinations would be too many."""
    node, total = parts[0]
    for step, part in zip(steps, parts[1:], strict=True):
        total = _step(step, [(node, total), part])
        node = step
    return total


def _step(node: Node, parts: Sequence[Operand]) -> Part:
    """One operation: by numpy on whole numbers, and else once for each combination of values."""
    if node.sign in _ON_WHOLE_NUMBERS and not any(part.precision for part, _ in parts):
        one, other = (_whole(varied) for _, varied in parts)
        if one is not None and other is not None and _fit(one, other, node.sign):
            found = np.asarray(_ON_WHOLE_NUMBERS[node.sign](one, other))
            return Varied.truth(found) if node.sign in COMPARISONS else found
    codes, combinations = combined([_listed(varied) for _, varied in parts])
    places: dict[tuple[type, object], int] = {}
    values: list[Value | Mistake] = []
    coded = []
    for combination in combinations:
        value = _value(node, [part for part, _ in parts], combination)
        # Without its type, True would be the same as 1.
        key = (type(value), str(value) if isinstance(value, Mistake) else value)
        if key not in places:
            places[key] = len(values)
            values.append(value)
        coded.append(places[key])
    return Varied(np.array(coded, np.int32)[codes], values)


def _whole(part: Part) -> Array | None:
    """The part as a plain array, if all of its values are small whole numbers."""
    if not isinstance(part, Varied):
        return part
    whole = []
    for value in part.values:
        if not isinstance(value, Fraction) or value.denominator != 1 or abs(value) >= _LARGEST:
            return None
        whole.append(int(value))
    return np.array(whole, np.int32)[part.codes]


def _fit(one: Array, other: Array, sign: str) -> bool:
    """Whether the result is safe from overflow."""
    a, b = int(abs(one).max()), int(abs(other).max())
    bound = a * b if sign == "*" else a + b
    return bound < _LARGEST


def _listed(part: Part) -> Varied:
    """The part with its distinct values listed."""
    if isinstance(part, Varied):
        return part
    values, codes = np.unique(part, return_inverse=True)
    limits.EVENT_VALUES.check(len(values))
    return Varied(codes.reshape(part.shape), list(map(Fraction, values.tolist())))


def combined(parts: Sequence[Varied]) -> tuple[Array, list[tuple[Value | Mistake, ...]]]:
    """The combinations of values that come up, and each case's place among them."""
    codes: Array = np.zeros((), np.int64)
    combinations: list[tuple[Value | Mistake, ...]] = [()]
    for part in parts:
        size = len(part.values)
        keys = codes * np.int64(size) + part.codes
        if len(combinations) * size <= _DENSE:
            seen = np.bincount(keys.ravel(), minlength=1) > 0
            used = np.flatnonzero(seen)
            codes = (seen.cumsum() - 1)[keys]
        else:
            used, codes = np.unique(keys, return_inverse=True)
        limits.EVENT_VALUES.check(len(used))
        combinations = [(*combinations[k // size], part.values[k % size]) for k in used.tolist()]
    return codes, combinations


def _value(node: Node, parts: Sequence[Node], values: Sequence[Value | Mistake]) -> Value | Mistake:
    """The node's value where its parts have these values."""
    # A first part that settles it hides any mistake in the second.
    if node.sign == "and" and values[0] is False:
        return False
    if node.sign == "or" and values[0] is True:
        return True
    given = []
    for part, value in zip(parts, values, strict=True):
        if isinstance(value, Mistake):
            return value
        given.append(part._replace(kind="value", value=value))
    try:
        return Walk({}, Vocabulary({})).value(node._replace(parts=tuple(given)))
    except Mistake as error:
        return error


def check_truths(values: Iterable[Value | Mistake], node: Node, of: str) -> None:
    """Refuses any value that is neither true nor false."""
    for value in values:
        if isinstance(value, Mistake):
            raise value
        if not isinstance(value, bool):
            raise Mistake(f"This has to be true or false of {of}.", node.start)


def constant(node: Node) -> Value:
    """The value of a part that the dice may not change, such as a face."""
    codes, values = vary(node, lambda _: None, ["a plain number"])
    value = values[int(codes)]
    if isinstance(value, Mistake):
        raise value
    return value
