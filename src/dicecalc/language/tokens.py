"""Splits an expression into tokens, each with its place."""

import re
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import DiceError
from dicecalc.core.words import PLAIN_MARKS, printable, quoted

_SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "≈": "=="}
_SIGNS |= {"×": "*", "·": "*", "÷": "/", "^": "**", "&&": "and", "||": "or"}
_TOKEN = re.compile(
    r"""(?P<bid>[0-9]+x[0-9]+)
      | (?P<number>(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?(?![\w.]))
      | (?P<name>[^\W\d]\w*(?:\.[^\W\d]\w*)*)
      | (?P<text>"[^"]*"|'[^']*')
      | (?P<sign>\*\*|//|[<>=!]=|=[<>]|<>|&&|\|\||[-+*/%<>=(),\[\]≥≤≠≈×·÷^])""",
    re.VERBOSE | re.IGNORECASE,
)
_WINDOW = 36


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
    kind: str  # bid, number, name, text, sign or end
    text: str
    start: int
    end: int


def plain(text: str) -> str:
    """With plain punctuation and spaces, on one line."""
    text = printable(" ".join(text.translate(PLAIN_MARKS).split()))
    limits.CLAIM_LENGTH.check(len(text))
    # Windows hands over the quotes that a Unix shell removes.
    wrapped = len(text) > 2 and text[0] == text[-1] in "'\"" and text.count(text[0]) == 2
    return text[1:-1] if wrapped and "(" in text else text


def tokens(text: str) -> list[Token]:
    found, place = [], 0
    while place < len(text):
        if text[place] == " ":
            place += 1
            continue
        if not (match := _TOKEN.match(text, place)):
            stray = re.match(r"[\w.]+|.", text[place:], re.DOTALL)
            if text[place] in "'\"":
                raise Mistake("This quote is never closed.", place)
            raise Mistake(f"Can't read {quoted(stray and stray[0])}. To multiply, write *.", place)
        word = _SIGNS.get(match[0], match[0].lower())
        kind = "sign" if word in ("and", "or", "not") else str(match.lastgroup)
        found.append(Token(kind, word, place, place := match.end()))
    return [*found, Token("end", "", place, place)]
