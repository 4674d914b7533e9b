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
from dicecalc.language import functions
from dicecalc.language.functions import ARITHMETIC, Label, Value, Vocabulary, rounded
from dicecalc.language.parse import COMPARISONS, Mistake, Node, Token

_NAME = re.compile(r"\b[^\W\d]\w*")
_WORD_OF_A_QUESTION = re.compile(r"(?<![\w-])[^\W\d]\w*")  # and no option's name
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Comparison(NamedTuple):
    sides: tuple[tuple[Node, Value], tuple[Node, Value]]
    sign: str
    holds: bool
    precision: Fraction | None


def check_names(tree: Node, variables: Mapping[str, object], vocabulary: Vocabulary) -> set[str]:
    """Refuses any name off the allow-list, reached or not. Returns the variables that are used."""
    used, callable_ = set(), [*ARITHMETIC, *vocabulary.functions]
    for node in tree.nodes():
        name = str(node.value)
        if node.kind in ("name", "word") and name in variables:
            used.add(name)
        elif node.kind == "event":
            used |= set(_NAME.findall(name.lower())) & set(variables)
        elif node.kind == "question":
            used |= set(_WORD_OF_A_QUESTION.findall(name)) & set(variables)
        elif node.kind == "name" and name in callable_:
            raise Mistake(f"{name} needs brackets, such as {name}(...).", node.start)
        elif node.kind == "name" and f"{name}.at_least" in callable_:
            raise Mistake(
                f'Put it in quotes, "{name}", or add a function: {name}.at_least(...)', node.start
            )
        elif node.kind == "name" or (node.kind == "call" and name not in callable_):
            known = [*callable_, *variables, "True", "False", "None"]
            dotted = [each for each in callable_ if each.endswith(f".{name}")]
            near = "' or '".join(dotted[:2]) or nearest(name, known)
            fix = f"Did you mean '{near}'?" if near else "See the list in: dicecalc check --help"
            if node.kind == "name" and not near:
                fix = f"To try values for it, add --for {name[:20]}=1..10"
            raise Mistake(f"There is no {quoted(name)}. {fix}", node.start)
    return used


def _are_alike(one: Value, other: Value) -> bool:
    return isinstance(one, type(other)) or isinstance(other, type(one)) or None in (one, other)


def _are_spellings(one: Value, other: Value) -> bool:
    """Whether both may name a thing, such as a bid or a call, and one surely does."""
    pair = (one, other)
    may_name = all(isinstance(each, str | Fraction) for each in pair)
    return may_name and any(isinstance(each, str | Label) for each in pair)


def _is_never_rounded(side: tuple[Node, Value], other: Fraction) -> bool:
    """0% and 100% mean never and always, also when a chance meets them as 0.00 or 1.00."""
    node, value = side
    return bool(node.precision) and value in (0, 1) and (node.is_percent or 0 < other < 1)


def _refuse_a_bare_percentage(asked: tuple[Node, Value], figure: tuple[Node, Value]) -> None:
    """Every chance is under 40, so that would pass for true."""
    node, value = figure
    is_a_chance = asked[0].kind == "question" and isinstance(asked[1], Fraction)
    if is_a_chance and node.kind == "value" and isinstance(value, Fraction) and value > 1:
        raise Mistake("No chance is over 1. For a percentage, add %.", node.start)


class Walk:
    def __init__(self, variables: Mapping[str, Value], vocabulary: Vocabulary) -> None:
        self.variables, self.vocabulary = variables, vocabulary
        self.comparisons: list[Comparison] = []

    def value(self, node: Node) -> Value:
        try:
            work.spend(2)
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
        value = str(self.variables.get(name, name))
        return f"({value})" if "/" in value or value[0] == "-" else value

    def _number(self, node: Node) -> Fraction:
        if not isinstance(value := self.value(node), Fraction):
            pick = " Pick one entry, such as [0]." if isinstance(value, tuple | dict) else ""
            raise Mistake(f"This has to be a number.{pick}", node.start)
        return value

    def _truth(self, node: Node) -> bool:
        if not isinstance(value := self.value(node), bool):
            raise Mistake("This has to be true or false. Compare it with something.", node.start)
        return value

    def _row(self, node: Node) -> Value:
        if node.sign == "and":
            return all(map(self._truth, node.parts))
        if node.sign == "or":
            return any(map(self._truth, node.parts))
        if node.sign in COMPARISONS:
            sides = [(part, self.value(part)) for part in node.parts]
            results = [self._compare(sign, *sides[n : n + 2]) for n, sign in enumerate(node.signs)]
            return all(results)
        total = self._number(node.parts[0])
        for sign, part in zip(node.signs, node.parts[1:], strict=True):
            number = self._number(part)
            work.spend(functions.steps_for(total) + functions.steps_for(number))
            total = Fraction(_OPERATORS[sign.text](total, number))
        work.spend(functions.steps_for(total))
        return total

    def _compare(self, sign: Token, left: tuple[Node, Value], right: tuple[Node, Value]) -> bool:
        _refuse_a_bare_percentage(left, right)
        _refuse_a_bare_percentage(right, left)
        one, other, precision = left[1], right[1], None
        if sign.text not in _OPERATORS and _are_spellings(one, other):
            if self.vocabulary.are_the_same(one, other):
                other = one
        elif isinstance(one, Fraction) and isinstance(other, Fraction):
            work.spend(functions.steps_for(one) + functions.steps_for(other))
            if sign.text not in _OPERATORS:
                precision = max(filter(None, (left[0].precision, right[0].precision)), default=None)
            if _is_never_rounded(left, other) or _is_never_rounded(right, one):
                precision = None
            if (left[0].is_about or right[0].is_about) and sign.text not in _OPERATORS:
                one, other = (each and rounded(1 / each, Fraction(1)) for each in (one, other))
            elif precision:
                one, other = rounded(one, precision), rounded(other, precision)
        elif sign.text in _OPERATORS or not _are_alike(one, other):
            pick = " Pick one entry, such as [0]." if isinstance(one, tuple | dict) else ""
            raise Mistake(f"These two cannot be compared.{pick}", sign.start)
        if sign.text in _OPERATORS:
            holds = bool(_OPERATORS[sign.text](one, other))
        else:
            holds = one != other if sign.text == "!=" else one == other
        shown = "==" if sign.text == "=" else sign.text
        self.comparisons.append(Comparison((left, right), shown, holds, precision))
        return holds

    def _power(self, node: Node) -> Fraction:
        base, exponent = map(self._number, node.parts)
        if exponent.denominator != 1:
            raise Mistake("To stay exact, a power has to be a whole number.", node.parts[1].start)
        bits = max(abs(base.numerator), base.denominator).bit_length() - 1
        limits.CLAIM_DIGITS.check(max(bits, 1) * abs(exponent.numerator) * 3 // 10)
        work.spend(functions.steps_for(power := base**exponent.numerator))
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
        known = ", ".join([*keys[:6], "..."] if keys[6:] else keys) or "none"
        raise Mistake(f"There is no such entry. It has: {known}", node.parts[1].start)

    def _call(self, node: Node) -> Value:
        arguments, keywords = [], {}
        for part in node.parts:
            if part.kind != "keyword":
                arguments.append(self.value(part))
            elif part.value in keywords:
                raise Mistake(f"{part.value} is given twice. Keep one.", part.start)
            else:
                keywords[str(part.value)] = self.value(part.parts[0])
        return functions.call(str(node.value), arguments, keywords, self.vocabulary)
