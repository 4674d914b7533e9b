"""Works out an expression's value, and keeps both sides of each comparison."""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, cast

from dicecalc.core import limits, work
from dicecalc.core.errors import DiceError
from dicecalc.core.words import nearest, quoted
from dicecalc.language.functions import (
    ARITHMETIC,
    Label,
    Value,
    Vocabulary,
    as_digits,
    bits_in,
    call,
    rounded,
    steps_for,
)
from dicecalc.language.parse import COMPARISONS, Node
from dicecalc.language.tokens import Mistake, Token

_NAME = re.compile(r"\b[^\W\d]\w*")
_WORD_OF_A_QUESTION = re.compile(r"(?<![\w-])[^\W\d]\w*")  # and no option's name
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_JOINS = {"and": all, "or": any}
_EQUALITIES = ("==", "=", "!=")
_NO_TRUTH = "This has to be true or false. Compare it with something."
_NODE_STEPS = 2
_LONGEST_NAME_SHOWN = 20
_MOST_KEYS_SHOWN = 6


class Side(NamedTuple):
    node: Node
    value: Value


class Comparison(NamedTuple):
    left: Side
    sign: str
    right: Side
    holds: bool
    precision: Fraction | None

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right


def check_names(tree: Node, variables: Mapping[str, object], vocabulary: Vocabulary) -> set[str]:
    """Refuses any name off the allow-list, reached or not. Returns the variables that are used."""
    functions = [*ARITHMETIC, *vocabulary.functions]
    used = set()
    for node in tree.nodes():
        name = str(node.value)
        if node.kind in ("name", "word") and name in variables:
            used.add(name)
        elif node.kind == "event":
            used |= set(_NAME.findall(name.lower())) & set(variables)
        elif node.kind == "question":
            used |= set(_WORD_OF_A_QUESTION.findall(name)) & set(variables)
        elif node.kind == "name" or (node.kind == "call" and name not in functions):
            raise Mistake(_why_unknown(node, functions, variables), node.start)
    return used


def _why_unknown(node: Node, functions: list[str], variables: Mapping[str, object]) -> str:
    name = str(node.value)
    if name in functions:
        return f"{name} needs brackets, such as {name}(...)."
    if node.kind == "name" and f"{name}.at_least" in functions:
        return f'Put it in quotes, "{name}", or add a function: {name}.at_least(...)'
    known = [*functions, *variables, "True", "False", "None"]
    with_a_game = [each for each in functions if each.endswith(f".{name}")]
    near = "' or '".join(with_a_game[:2]) or nearest(name, known)
    if near:
        fix = f"Did you mean '{near}'?"
    elif node.kind == "name":
        fix = f"To try values for it, add --for {name[:_LONGEST_NAME_SHOWN]}=1..10"
    else:
        fix = "See the list in: dicecalc check --help"
    return f"There is no {quoted(name)}. {fix}"


def _are_alike(one: Value, other: Value) -> bool:
    return isinstance(one, type(other)) or isinstance(other, type(one)) or None in (one, other)


def _are_spellings(one: Value, other: Value) -> bool:
    """Whether both may name a thing, such as a bid or a call, and one surely does."""
    pair = (one, other)
    may_name = all(isinstance(each, str | Fraction) for each in pair)
    return may_name and any(isinstance(each, str | Label) for each in pair)


def _is_never_rounded(side: Side, other: Side) -> bool:
    """0% and 100% mean never and always, also when a chance meets them as 0.00 or 1.00."""
    meets_a_chance = isinstance(other.value, Fraction) and 0 < other.value < 1
    return (
        bool(side.node.precision)
        and side.value in (0, 1)
        and (side.node.is_percent or meets_a_chance)
    )


def _precision(left: Side, right: Side) -> Fraction | None:
    """The step to which == rounds two numbers: the coarser of those that are written."""
    if _is_never_rounded(left, right) or _is_never_rounded(right, left):
        return None
    return max(filter(None, (left.node.precision, right.node.precision)), default=None)


def _one_in(chance: Fraction) -> Fraction:
    """The whole n of 'about 1 in n', or 0 for what never happens."""
    return rounded(1 / chance, Fraction(1)) if chance else chance


def _refuse_a_bare_percentage(asked: Side, figure: Side) -> None:
    """Every chance is under 40, so that would pass for true."""
    is_a_chance = asked.node.kind == "question" and isinstance(asked.value, Fraction)
    is_written = figure.node.kind == "value"
    if is_a_chance and is_written and isinstance(figure.value, Fraction) and figure.value > 1:
        raise Mistake("No chance is over 1. For a percentage, add %.", figure.node.start)


def _refuse_a_lone_number(joined: Node) -> None:
    """In `== 44% or 1/2` the second figure would never be reached, and so pass unjudged."""
    for part in joined.parts:
        is_written = part.kind == "value" and isinstance(part.value, Fraction)
        is_a_sum = part.sign in _OPERATORS and part.sign not in COMPARISONS
        if is_written or is_a_sum:
            raise Mistake(_NO_TRUTH, part.start)


def _hint_to_pick(value: Value) -> str:
    return " Pick one entry, such as [0]." if isinstance(value, tuple | dict) else ""


class Walk:
    """One pass over a tree, for one value of each variable."""

    def __init__(self, variables: Mapping[str, Value], vocabulary: Vocabulary) -> None:
        self.variables = variables
        self.vocabulary = vocabulary
        self.comparisons: list[Comparison] = []

    def value(self, node: Node) -> Value:
        try:
            work.spend(_NODE_STEPS)
            return self._value(node)
        except Mistake:
            raise
        except DiceError as error:
            raise Mistake(str(error), node.start) from None
        except ZeroDivisionError:
            raise Mistake("This divides by zero.", node.start) from None

    def _value(self, node: Node) -> Value:
        match node.kind:
            case "value":
                return cast(Value, node.value)
            case "name" | "word":
                return self.variables.get(str(node.value), str(node.value))
            case "event":
                text = str(node.value).lower()
                return _NAME.sub(lambda name: self._written(name[0]), text)
            case "question":
                return self._answer(str(node.value))
            case "list":
                return tuple(map(self.value, node.parts))
            case "negate":
                return -self._number(node.parts[0])
            case "not":
                return not self._truth(node.parts[0])
            case "power":
                return self._power(node)
            case "index":
                return self._entry(node)
            case "call":
                return self._call(node)
        return self._row(node)

    def _answer(self, question: str) -> Value:
        def filled_in(word: re.Match[str]) -> str:
            return str(self.variables.get(word[0], word[0]))

        assert self.vocabulary.questions
        return self.vocabulary.questions.answer(_WORD_OF_A_QUESTION.sub(filled_in, question))

    def _written(self, name: str) -> str:
        """A word of an event, or the value that it stands for, in brackets if it needs them."""
        value = str(self.variables.get(name, name))
        return f"({value})" if "/" in value or value[0] == "-" else value

    def _number(self, node: Node) -> Fraction:
        value = self.value(node)
        if not isinstance(value, Fraction):
            raise Mistake(f"This has to be a number.{_hint_to_pick(value)}", node.start)
        return value

    def _truth(self, node: Node) -> bool:
        value = self.value(node)
        if not isinstance(value, bool):
            raise Mistake(_NO_TRUTH, node.start)
        return value

    def _row(self, node: Node) -> Value:
        if node.sign in _JOINS:
            _refuse_a_lone_number(node)
            return _JOINS[node.sign](map(self._truth, node.parts))
        if node.sign in COMPARISONS:
            sides = [Side(part, self.value(part)) for part in node.parts]
            # All are made, even after one fails, since each is shown.
            made = list(map(self._compare, sides, node.signs, sides[1:]))
            self.comparisons += made
            return all(each.holds for each in made)
        total = self._number(node.parts[0])
        for sign, part in zip(node.signs, node.parts[1:], strict=True):
            number = self._number(part)
            work.spend(steps_for(total) + steps_for(number))
            total = Fraction(_OPERATORS[sign.text](total, number))
        work.spend(steps_for(total))
        return total

    def _compare(self, left: Side, sign: Token, right: Side) -> Comparison:
        _refuse_a_bare_percentage(left, right)
        _refuse_a_bare_percentage(right, left)
        one, other = left.value, right.value
        is_equality = sign.text in _EQUALITIES
        precision = None
        if is_equality and _are_spellings(one, other):
            if self.vocabulary.are_the_same(one, other):
                other = one
        elif isinstance(one, Fraction) and isinstance(other, Fraction):
            work.spend(steps_for(one) + steps_for(other))
            precision = _precision(left, right) if is_equality else None
            if is_equality and (left.node.is_about or right.node.is_about):
                one, other = _one_in(one), _one_in(other)
            elif precision:
                one, other = rounded(one, precision), rounded(other, precision)
        elif not (is_equality and _are_alike(one, other)):
            raise Mistake(f"These two cannot be compared.{_hint_to_pick(one)}", sign.start)
        shown = "==" if sign.text == "=" else sign.text
        return Comparison(left, shown, right, _OPERATORS[shown](one, other), precision)

    def _power(self, node: Node) -> Fraction:
        base, exponent = map(self._number, node.parts)
        if exponent.denominator != 1:
            raise Mistake("To stay exact, a power has to be a whole number.", node.parts[1].start)
        bits = max(bits_in(base) - 1, 1)
        limits.CLAIM_DIGITS.check(as_digits(bits * abs(exponent.numerator)))
        power = base**exponent.numerator
        work.spend(steps_for(power))
        return power

    def _entry(self, node: Node) -> Value:
        whole, key = map(self.value, node.parts)
        if isinstance(whole, dict) and str(key) in whole:
            return whole[str(key)]
        if isinstance(whole, dict) and isinstance(key, str):
            for spelling in whole:
                with suppress(DiceError):
                    if self.vocabulary.are_the_same(spelling, key):
                        return whole[spelling]
        if not isinstance(whole, tuple | dict):
            raise Mistake("This has no entries to pick from.", node.start)
        places = range(-len(whole), len(whole))
        if isinstance(whole, tuple) and isinstance(key, Fraction) and key in places:
            return whole[int(key)]
        keys = list(whole if isinstance(whole, dict) else map(str, range(len(whole))))
        if len(keys) > _MOST_KEYS_SHOWN:
            keys = [*keys[:_MOST_KEYS_SHOWN], "..."]
        known = ", ".join(keys) or "none"
        raise Mistake(f"There is no such entry. It has: {known}", node.parts[1].start)

    def _call(self, node: Node) -> Value:
        arguments = []
        keywords = {}
        for part in node.parts:
            if part.kind != "keyword":
                arguments.append(self.value(part))
            elif part.value in keywords:
                raise Mistake(f"{part.value} is given twice. Keep one.", part.start)
            else:
                keywords[str(part.value)] = self.value(part.parts[0])
        return call(str(node.value), arguments, keywords, self.vocabulary)
