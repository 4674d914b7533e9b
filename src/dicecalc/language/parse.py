"""Splits an expression into tokens, and builds its tree. The precedence is Python's."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import DiceError
from dicecalc.core.words import PLAIN_MARKS, printable, quoted

_SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "≈": "=="}
_SIGNS |= {"×": "*", "·": "*", "÷": "/", "^": "**", "&&": "and", "||": "or"}
_SIGNS |= {"&": "and", "|": "or"}
_TOKEN = re.compile(
    r"""(?P<bid>[0-9]+x[0-9]+)
      | (?P<odds>[0-9]+(?:\.[0-9]+)?
          (?:[ ](?:in|out[ ]of)[ ](?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?
            | [ ]?(?:to|[-:/])[ ]?[0-9]+(?:\.[0-9]+)?[ ](?:against|on|in[ ]favou?r))\b
        | even[ ]odds\b)
      | (?P<number>(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?(?![\w.]))
      | (?P<percent>per[ ]?cent\b)
      | (?P<name>[1-6]s\b|[^\W\d]\w*(?:\.[^\W\d]\w*)*)
      | (?P<text>"[^"]*"|'[^']*')
      | (?P<sign>\*\*|//|[<>=!]=|=[<>]|<>|&&|\|\||[-+*/%<>=(),\[\]≥≤≠≈×·÷^&|])""",
    re.VERBOSE | re.IGNORECASE,
)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "=")
# Operators that join a row of operands, from the loosest to the tightest.
_ROWS = (("or",), ("and",), COMPARISONS, ("+", "-"), ("*", "/", "//", "%"))
_CONSTANTS = {"true": True, "false": False, "none": None}
_ANSWERS = {"yes": True, "no": False, "half": Fraction(1, 2)}
_ABOUT_A_NUMBER = re.compile(r"(?i)(?:(?:is )?(?:about|roughly) |~=? ?)(?=\.?[0-9])")
_AN_OPTION = re.compile("--[a-z]{2}")
_OPTIONS_FIRST = "A question ends at its sign. Put options before it, and an event in quotes."
_A_FRACTION = re.compile(r"[0-9]+ ?/")
_ABOUT = "Say how close: about 45% is judged to the digits written, or write 40% < ... < 50%."
_ODDS = "Write odds as 1 in 36, 5 to 4 against, or 5 to 4 in favour."
_FIXES = dict.fromkeys(("~", "about", "roughly"), _ABOUT) | dict.fromkeys(("to", "in"), _ODDS)
_FIXES[":"] = f"Your own words go before the claim. {_ODDS}"
_FIXES[";"] = "Join two claims with 'and'."
_WINDOW = 36
# 1.000 is a thousand in Denmark.
_THOUSANDS_POINT = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9e])")
# Arithmetic that might belong to one side of some odds.
_WHOLE_NUMBER_BEFORE = re.compile(r"(?:^|[=<>(] ?)[0-9]+ ?(?:[+/÷^]|\*\*) ?$")
_WHOLE_NUMBER_AFTER = re.compile(r"(?:\*\*|//|[*/×·÷^]) ?[0-9(]|[-+] ?[0-9]++(?! ?[./%])")


class Mistake(DiceError):
    """Something wrong at one place in an expression."""

    def __init__(self, message: str, place: int) -> None:
        super().__init__(message)
        self.place = place

    def pointing_at(self, text: str) -> str:
        """Two lines: the text around the place, and under it a caret and the message."""
        start = max(self.place - _WINDOW, 0)
        dots = "..." if start else ""
        shown = dots + text[start : start + 2 * _WINDOW]
        return f"{shown}\n{' ' * (len(dots) + self.place - start)}^ {self}"


class Token(NamedTuple):
    kind: str  # question, bid, odds, number, name, text, sign or end
    text: str
    start: int
    end: int
    is_rough: bool = False  # it stands after ≈, ~ or 'about'


def plain(text: str) -> str:
    """With plain punctuation and spaces, on one line."""
    text = unicodedata.normalize("NFC", text).translate(PLAIN_MARKS)
    text = printable(" ".join(text.split()))
    limits.CLAIM_LENGTH.check(len(text))
    # Windows hands over the quotes that a Unix shell removes.
    wrapped = len(text) > 2 and text[0] == text[-1] in "'\"" and text.count(text[0]) == 2
    return text[1:-1] if wrapped and "(" in text else text


def tokens(text: str, question: re.Pattern[str] | None = None) -> list[Token]:
    found: list[Token] = []
    place = 0
    is_rough = False
    while place < len(text):
        if text[place] == " ":
            place += 1
        elif about := _ABOUT_A_NUMBER.match(text, place):
            found += _sign_before(about, found)
            is_rough = True
            place = about.end()
        elif _AN_OPTION.match(text, place) and any(each.kind == "question" for each in found):
            raise Mistake(_OPTIONS_FIRST, place)
        else:
            found.append(_token_at(place, text, question)._replace(is_rough=is_rough))
            is_rough = text[place] == "≈"
            place = found[-1].end
    return [*found, Token("end", "", place, place)]


def _token_at(place: int, text: str, question: re.Pattern[str] | None) -> Token:
    if question and (asked := question.match(text, place)):
        return Token("question", asked[0], place, asked.end())
    if not (match := _TOKEN.match(text, place)):
        raise _unreadable_at(place, text)
    if match.lastgroup == "percent":
        return Token("sign", "%", place, match.end())
    word = _SIGNS.get(match[0], match[0].lower())
    kind = "sign" if word in ("and", "or", "not") else str(match.lastgroup)
    return Token(kind, word, place, match.end())


def _unreadable_at(place: int, text: str) -> Mistake:
    if text[place] in "'\"":
        return Mistake("This quote is never closed.", place)
    stray = re.match(r"[\w.]+|.", text[place:], re.DOTALL)
    word = stray[0] if stray else ""
    fix = _FIXES.get(word, "To multiply, write *." if word[1:] else "Leave it out.")
    return Mistake(f"Can't read {quoted(word)}. {fix}", place)


def _sign_before(about: re.Match[str], before: Sequence[Token]) -> list[Token]:
    """Straight after a value, 'about 33%' compares by itself. Else it has to follow ==."""
    if _A_FRACTION.match(about.string, about.end()):
        raise Mistake(_ABOUT, about.start())
    if not before or before[-1].text in ("==", "=", "!=", "(", "and", "or", "not"):
        return []
    if before[-1].kind == "sign" and before[-1].text not in (")", "]", "%"):
        raise Mistake(f"'About' goes only with ==. {_ABOUT}", about.start())
    return [Token("sign", "==", about.start(), about.end())]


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
    _refuse_thousands_point(token)
    sides = re.findall("[0-9.]+", token.text.replace(",", "")) or ["1", "1"]
    wins, other = map(Fraction, sides[:: -1 if token.text.endswith("against") else 1])
    whole = other if token.text[-1].isdigit() else wins + other
    if not whole or wins > whole:
        raise Mistake(f"That is no chance. {_ODDS}", token.start)
    is_about = token.is_rough and token.text.startswith("1 in")
    return Node("value", token.start, token.end, wins / whole, is_about=is_about)


class Parser:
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
        self.word_keywords, self.take_events = word_keywords, take_events
        self.text, self.tokens, self.at, self.depth = text, tokens(text, question), 0, 0

    def whole(self) -> Node:
        node = self._row()
        if self._next.kind != "end":
            raise self._unexpected("an operator, such as == or *")
        return node

    @property
    def _next(self) -> Token:
        return self.tokens[self.at]

    def _take(self, *signs: str) -> Token | None:
        if self._next.kind != "sign" or self._next.text not in signs:
            return None
        self.at += 1
        return self.tokens[self.at - 1]

    def _close(self, sign: str) -> int:
        if not (token := self._take(sign)):
            raise self._unexpected(f"'{sign}'")
        return token.end

    def _unexpected(self, wanted: str) -> Mistake:
        token = self._next
        self._refuse_decimal_comma(token)
        found = "the end" if token.kind == "end" else quoted(self.text[token.start : token.end])
        fix = _FIXES.get(token.text) or _FIXES.get(self.tokens[self.at - 1].text, "")
        return Mistake(f"Expected {wanted}, but found {found}. {fix}".strip(), token.start)

    def _refuse_decimal_comma(self, token: Token) -> None:
        if token.text == "," and re.match(r"\d,\d", self.text[max(token.start - 1, 0) :]):
            raise Mistake(
                "Is this a decimal comma? Write a point: 44.4. A list needs brackets: (4,4).",
                token.start,
            )

    def _nested(self, level: int = 0) -> Node:
        self.depth += 1
        limits.CLAIM_NESTING.check(self.depth)
        node = self._row(level)
        self.depth -= 1
        return node

    def _row(self, level: int = 0) -> Node:
        if level == len(_ROWS):
            return self._signed()
        if _ROWS[level] is COMPARISONS and (word := self._take("not")):
            inner = self._nested(level)
            return Node("not", word.start, inner.end, parts=(inner,))
        parts, signs = [self._row(level + 1)], []
        while sign := self._take(*_ROWS[level]):
            signs.append(sign)
            parts.append(self._row(level + 1))
        if not signs:
            return parts[0]
        return Node("row", parts[0].start, parts[-1].end, parts=tuple(parts), signs=signs)

    def _signed(self) -> Node:
        if sign := self._take("-", "+"):
            inner = self._nested(len(_ROWS))
            negated = Node("negate", sign.start, inner.end, None, (inner,), inner.precision)
            return negated if sign.text == "-" else inner
        node = self._atom()
        if self._take("["):
            key = self._nested()
            node = Node("index", node.start, self._close("]"), parts=(node, key))
        if self._take("**"):
            exponent = self._nested(len(_ROWS))
            return Node("power", node.start, exponent.end, parts=(node, exponent))
        return node

    def _atom(self) -> Node:
        if opening := self._take("("):
            inner = self._nested()
            return inner._replace(start=opening.start, end=self._close(")"))
        kind, text, start, end, _ = token = self._next
        if kind in ("sign", "end"):
            raise self._unexpected("a number or a name")
        self.at += 1
        if kind == "number":
            return self._number(token)
        if kind == "odds":
            self._refuse_loose_odds()
            return _odds(token)
        if kind == "question":
            return Node("question", start, end, text)
        if kind != "name":
            return Node("value", start, end, text[1:-1] if kind == "text" else text)
        if self._take("("):
            arguments = self._items(")", events=text in self.take_events)
            return Node("call", start, self._close(")"), text, arguments)
        if text in _ANSWERS and any(each.kind == "question" for each in self.tokens):
            return Node("value", start, end, _ANSWERS[text])
        if text in _CONSTANTS:
            return Node("value", start, end, _CONSTANTS[text])
        return Node("name", start, end, text)

    def _refuse_loose_odds(self) -> None:
        """1 in 6*6 may be 1/36, or six times 1/6."""
        before = self.text[: self.tokens[self.at - 1].start]
        is_summed_before = _WHOLE_NUMBER_BEFORE.search(before)
        is_summed_after = _WHOLE_NUMBER_AFTER.match(self.text[self._next.start :])
        if is_summed_before or (is_summed_after and self.tokens[self.at + 1].kind != "odds"):
            raise Mistake(
                "This could be worked out in two orders. Write 1/(6*6), or (1 in 6) * 6.",
                self.tokens[self.at - 1].start,
            )

    def _number(self, token: Token) -> Node:
        if self.tokens[self.at - 2].text == "/":
            _refuse_thousands_point(token)
        value = Fraction(token.text)
        places = 0 if "e" in token.text else len(token.text.partition(".")[2])
        # With an operand after it, % is the remainder.
        after = self.tokens[min(self.at + 1, len(self.tokens) - 1)]
        if after.kind in ("sign", "end") and after.text != "(" and (sign := self._take("%")):
            self._refuse_decimal_comma(self.tokens[self.at - 3])
            step = Fraction(1, 100 * 10**places)
            return Node(
                "value", token.start, sign.end, value / 100, precision=step, is_percent=True
            )
        precision = Fraction(1, 10**places) if places >= 2 or token.is_rough else None
        return Node("value", token.start, token.end, value, precision=precision)

    def _items(self, closing: str, *, events: bool = False) -> tuple[Node, ...]:
        items: list[Node] = []
        while self._next.text != closing:
            comma = self.tokens[self.at - 1]
            item = (events and self._event(first=not items)) or self._argument()
            if items and items[-1].kind == "keyword" and item.kind != "keyword":
                self._refuse_decimal_comma(comma)
                raise Mistake("Put this before the arguments that have names.", item.start)
            items.append(item)
            if not self._take(","):
                break
        return tuple(items)

    def _event(self, *, first: bool) -> Node | None:
        """In quotes or not, it runs to the next comma outside its own brackets."""
        name, depth = self._next, 0
        named = name.kind == "name" and self.tokens[self.at + 1].text == "="
        if named and name.text in ("event", "given"):
            self.at += 2
        elif named or not first:
            return None
        start = self._next.start
        while self._next.kind != "end" and (depth or self._next.text not in (",", ")")):
            depth += {"(": 1, ")": -1}.get(self._next.text, 0)
            self.at += 1
        end = max(self.tokens[self.at - 1].end, start)
        event = Node("event", start, end, self.text[start:end].strip("\"'"))
        return Node("keyword", name.start, end, name.text, (event,)) if named else event

    def _argument(self) -> Node:
        name = self._next
        if not self.named or name.kind != "name" or self.tokens[self.at + 1].text != "=":
            return self._list_or_value()
        self.at += 2
        first = self._next
        words = re.match(r"[^\W\d]\w*(-[^\W\d]\w*)*(?= ?[,)])", self.text[first.start :])
        if name.text in self.word_keywords and words:
            while self._next.end <= first.start + words.end():
                self.at += 1
            value = Node("word", first.start, first.start + words.end(), words[0].lower())
        else:
            value = self._list_or_value()
        return Node("keyword", name.start, value.end, name.text, (value,))

    def _list_or_value(self) -> Node:
        """Lists stand only as arguments, so that elsewhere (0,5) can be caught as a decimal."""
        if not (self._next.text == "[" or (self._next.text == "(" and self._holds_a_comma())):
            return self._nested()
        opening = self._next
        closing = {"(": ")", "[": "]"}[opening.text]
        self.at, self.depth = self.at + 1, self.depth + 1
        limits.CLAIM_NESTING.check(self.depth)
        items = self._items(closing)
        self.depth -= 1
        if items and items[-1].kind == "keyword":
            raise Mistake("A list's items have no names.", items[-1].start)
        return Node("list", opening.start, self._close(closing), parts=items)

    def _holds_a_comma(self) -> bool:
        depth = 0
        for token in self.tokens[self.at :]:
            depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(token.text, 0)
            if depth == 0 or (depth == 1 and token.text == ","):
                break
        return depth == 1
