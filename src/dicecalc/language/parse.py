"""Builds an expression's tree from its tokens. The precedence is Python's."""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.words import quoted
from dicecalc.language.tokens import FIXES, HOW_TO_WRITE_ODDS, Mistake, Token, tokens

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "=")
# Operators that join a row of operands, from the loosest to the tightest.
_ROWS = (("or",), ("and",), COMPARISONS, ("+", "-"), ("*", "/", "//", "%"))
_TIGHTEST = len(_ROWS)  # the level of a sign, a power or an index
_CLOSING = {"(": ")", "[": "]"}
_CONSTANTS = {"true": True, "false": False, "none": None}
# These words are values only beside a question.
_ANSWERS = {"yes": True, "no": False, "half": Fraction(1, 2)}
_FEWEST_ROUNDED_PLACES = 2  # 0.44 is a rounded figure, but 0.5 is a half
_A_LAST_WORD = re.compile(r"[^\W\d]\w*(-[^\W\d]\w*)*(?= ?[,)])")  # of an argument: best-face
# 1.000 is a thousand in Denmark.
_THOUSANDS_POINT = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9e])")
# Arithmetic that might belong to one side of some odds.
_WHOLE_NUMBER_BEFORE = re.compile(r"(?:^|[=<>(] ?)[0-9]+ ?(?:[+/÷^]|\*\*) ?$")
_WHOLE_NUMBER_AFTER = re.compile(r"(?:\*\*|//|[*/×·÷^]) ?[0-9(]|[-+] ?[0-9]++(?! ?[./%])")


class Node(NamedTuple):
    # value, name, word, event, question, call, keyword, list, index, power, negate, not or row
    kind: str
    start: int
    end: int
    value: object = None  # a literal or a name
    parts: tuple["Node", ...] = ()
    # The step of a literal that `==` takes as rounded: 1/100 for 44% and for 0.44.
    precision: Fraction | None = None
    is_percent: bool = False
    is_about: bool = False  # about 1 in n: `==` rounds n
    signs: Sequence[Token] = ()  # between the parts of a row

    @property
    def sign(self) -> str:
        """A row's first operator, which tells what kind of row it is."""
        return self.signs[0].text if self.signs else ""

    def nodes(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.nodes()

    def is_name(self, name: str) -> bool:
        return self.kind == "name" and self.value == name


def _refuse_thousands_point(token: Token) -> None:
    if written := _THOUSANDS_POINT.search(token.text):
        raise Mistake(
            f"Does the point in {written[0]} mark thousands? Then write "
            f"{written[0].replace('.', '')}. For a decimal, write {written[0]}0.",
            token.start + written.start(),
        )


def _odds(token: Token) -> Node:
    """The chance that is meant by 1 in 36, 5 to 4 against, 5 to 4 on, or even odds."""
    _refuse_thousands_point(token)
    sides = re.findall("[0-9.]+", token.text.replace(",", "")) or ["1", "1"]
    if token.text.endswith("against"):
        sides.reverse()
    wins, other = map(Fraction, sides)
    names_the_whole = token.text[-1].isdigit()
    whole = other if names_the_whole else wins + other
    if not whole or wins > whole:
        raise Mistake(f"That is no chance. {HOW_TO_WRITE_ODDS}", token.start)
    is_about = token.is_rough and token.text.startswith("1 in")
    return Node("value", token.start, token.end, wins / whole, is_about=is_about)


class Parser:
    """Recursive descent. Each method that gives a node has moved past that node's tokens."""

    def __init__(
        self,
        text: str,
        word_keywords: Collection[str] = (),
        take_events: Collection[str] = (),
        *,
        named: bool = True,
        question: re.Pattern[str] | None = None,
    ) -> None:
        """Where no argument is `named`, = among them compares."""
        self.named = named
        self.word_keywords = word_keywords
        self.take_events = take_events
        self.text = text
        self.tokens = tokens(text, question)
        self.at = 0
        self.depth = 0

    def whole(self) -> Node:
        node = self._row()
        if self._next.kind != "end":
            raise self._unexpected("an operator, such as == or *")
        return node

    @property
    def _next(self) -> Token:
        return self.tokens[self.at]

    @property
    def _last(self) -> Token:
        return self.tokens[self.at - 1]

    def _is_at_a_keyword(self) -> bool:
        return self._next.kind == "name" and self.tokens[self.at + 1].text == "="

    def _take(self, *signs: str) -> Token | None:
        """Moves past the next token, if it is one of these signs."""
        if self._next.kind != "sign" or self._next.text not in signs:
            return None
        self.at += 1
        return self._last

    def _close(self, bracket: str) -> int:
        """Takes a closing bracket, and says where it ends."""
        if not self._take(bracket):
            raise self._unexpected(f"'{bracket}'")
        return self._last.end

    def _unexpected(self, wanted: str) -> Mistake:
        token = self._next
        self._refuse_decimal_comma(token)
        found = "the end" if token.kind == "end" else quoted(self.text[token.start : token.end])
        fix = FIXES.get(token.text) or FIXES.get(self._last.text, "")
        return Mistake(f"Expected {wanted}, but found {found}. {fix}".strip(), token.start)

    def _refuse_decimal_comma(self, token: Token) -> None:
        if token.text == "," and re.match(r"\d,\d", self.text[max(token.start - 1, 0) :]):
            raise Mistake(
                "Is this a decimal comma? Write a point: 44.4. A list needs brackets: (4,4).",
                token.start,
            )

    def _nested(self, level: int = 0) -> Node:
        """A row inside something else, which counts towards the limit on nesting."""
        self.depth += 1
        limits.CLAIM_NESTING.check(self.depth)
        node = self._row(level)
        self.depth -= 1
        return node

    def _row(self, level: int = 0) -> Node:
        """Operands joined by this level's operators. A lone operand stands for itself."""
        if level == _TIGHTEST:
            return self._signed()
        if _ROWS[level] is COMPARISONS and (word := self._take("not")):
            inner = self._nested(level)
            return Node("not", word.start, inner.end, parts=(inner,))
        parts = [self._row(level + 1)]
        signs = []
        while sign := self._take(*_ROWS[level]):
            signs.append(sign)
            parts.append(self._row(level + 1))
        if not signs:
            return parts[0]
        return Node("row", parts[0].start, parts[-1].end, parts=tuple(parts), signs=signs)

    def _signed(self) -> Node:
        """An atom with any sign before it, and any index and power after it."""
        if self._take("+"):
            return self._nested(_TIGHTEST)
        if minus := self._take("-"):
            inner = self._nested(_TIGHTEST)
            return Node("negate", minus.start, inner.end, parts=(inner,), precision=inner.precision)
        node = self._atom()
        if self._take("["):
            key = self._nested()
            node = Node("index", node.start, self._close("]"), parts=(node, key))
        if self._take("**"):
            exponent = self._nested(_TIGHTEST)
            return Node("power", node.start, exponent.end, parts=(node, exponent))
        return node

    def _atom(self) -> Node:
        if opening := self._take("("):
            inner = self._nested()
            return inner._replace(start=opening.start, end=self._close(")"))
        token = self._next
        if token.kind in ("sign", "end"):
            raise self._unexpected("a number or a name")
        self.at += 1
        match token.kind:
            case "number":
                return self._number(token)
            case "odds":
                self._refuse_loose_odds(token)
                return _odds(token)
            case "name":
                return self._call_or_name(token)
            case "question":
                return Node("question", token.start, token.end, token.text)
            case "text":
                return Node("value", token.start, token.end, token.text[1:-1])
        return Node("value", token.start, token.end, token.text)  # a bid

    def _call_or_name(self, token: Token) -> Node:
        name = token.text
        if self._take("("):
            arguments = self._items(")", events=name in self.take_events)
            return Node("call", token.start, self._close(")"), name, arguments)
        if name in _ANSWERS and any(each.kind == "question" for each in self.tokens):
            return Node("value", token.start, token.end, _ANSWERS[name])
        if name in _CONSTANTS:
            return Node("value", token.start, token.end, _CONSTANTS[name])
        return Node("name", token.start, token.end, name)

    def _refuse_loose_odds(self, odds: Token) -> None:
        """1 in 6*6 may be 1/36, or six times 1/6."""
        is_summed_before = _WHOLE_NUMBER_BEFORE.search(self.text[: odds.start])
        is_summed_after = _WHOLE_NUMBER_AFTER.match(self.text[self._next.start :])
        if is_summed_before or (is_summed_after and self.tokens[self.at + 1].kind != "odds"):
            raise Mistake(
                "This could be worked out in two orders. Write 1/(6*6), or (1 in 6) * 6.",
                odds.start,
            )

    def _number(self, token: Token) -> Node:
        before = self.tokens[self.at - 2]
        if before.text == "/":
            _refuse_thousands_point(token)
        value = Fraction(token.text)
        places = 0 if "e" in token.text else len(token.text.partition(".")[2])
        step = Fraction(1, 10**places)
        if sign := self._take_percent_sign():
            self._refuse_decimal_comma(before)
            return Node(
                "value", token.start, sign.end, value / 100, precision=step / 100, is_percent=True
            )
        is_rounded = places >= _FEWEST_ROUNDED_PLACES or token.is_rough
        return Node("value", token.start, token.end, value, precision=step if is_rounded else None)

    def _take_percent_sign(self) -> Token | None:
        """With an operand after it, % is the remainder, and stays."""
        if self._next.text != "%":
            return None
        after = self.tokens[self.at + 1]
        is_operand = after.kind not in ("sign", "end") or after.text == "("
        return None if is_operand else self._take("%")

    def _items(self, closing: str, *, events: bool = False) -> tuple[Node, ...]:
        """A call's arguments or a list's items, up to the closing bracket."""
        items: list[Node] = []
        while self._next.text != closing:
            comma = self._last
            event = self._event(first=not items) if events else None
            item = event or self._argument()
            if items and items[-1].kind == "keyword" and item.kind != "keyword":
                self._refuse_decimal_comma(comma)
                raise Mistake("Put this before the arguments that have names.", item.start)
            items.append(item)
            if not self._take(","):
                break
        return tuple(items)

    def _event(self, *, first: bool) -> Node | None:
        """In quotes or not, an event runs to the next comma outside its own brackets."""
        name = self._next
        named = self._is_at_a_keyword()
        if named and name.text in ("event", "given"):
            self.at += 2
        elif named or not first:
            return None
        start = self._next.start
        depth = 0
        while self._next.kind != "end" and (depth or self._next.text not in (",", ")")):
            depth += {"(": 1, ")": -1}.get(self._next.text, 0)
            self.at += 1
        end = max(self._last.end, start)
        event = Node("event", start, end, self.text[start:end].strip("\"'"))
        return Node("keyword", name.start, end, name.text, (event,)) if named else event

    def _argument(self) -> Node:
        if not (self.named and self._is_at_a_keyword()):
            return self._list_or_value()
        name = self._next
        self.at += 2
        word = self._word() if name.text in self.word_keywords else None
        value = word or self._list_or_value()
        return Node("keyword", name.start, value.end, name.text, (value,))

    def _word(self) -> Node | None:
        """A word without quotes, whose hyphens are no minus signs."""
        word = _A_LAST_WORD.match(self.text, self._next.start)
        if not word:
            return None
        while self._next.end <= word.end():
            self.at += 1
        return Node("word", word.start(), word.end(), word[0].lower())

    def _list_or_value(self) -> Node:
        """Lists stand only as arguments, so that elsewhere (0,5) can be caught as a decimal."""
        opening = self._next
        is_list = opening.text == "[" or (opening.text == "(" and self._holds_a_comma())
        if not is_list:
            return self._nested()
        closing = _CLOSING[opening.text]
        self.at += 1
        self.depth += 1
        limits.CLAIM_NESTING.check(self.depth)
        items = self._items(closing)
        self.depth -= 1
        if items and items[-1].kind == "keyword":
            raise Mistake("A list's items have no names.", items[-1].start)
        return Node("list", opening.start, self._close(closing), parts=items)

    def _holds_a_comma(self) -> bool:
        """Whether the bracket that opens here has a comma of its own."""
        depth = 0
        for token in self.tokens[self.at :]:
            depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(token.text, 0)
            if depth == 0 or (depth == 1 and token.text == ","):
                break
        return depth == 1
