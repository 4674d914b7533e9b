"""Splits an expression into tokens."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.errors import DiceError
from dicecalc.core.words import PLAIN_MARKS, printable, quoted

# Other ways to write a sign.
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
_ABOUT_A_NUMBER = re.compile(r"(?i)(?:(?:is )?(?:about|roughly) |~=? ?)(?=\.?[0-9])")
_AN_OPTION = re.compile("--[a-z]{2}")
_OPTIONS_FIRST = "A question ends at its sign. Put options before it, and an event in quotes."
_A_FRACTION = re.compile(r"[0-9]+ ?/")
_ABOUT = "Say how close: about 45% is judged to the digits written, or write 40% < ... < 50%."
HOW_TO_WRITE_ODDS = "Write odds as 1 in 36, 5 to 4 against, or 5 to 4 in favour."
# What to say of a word that is out of place.
FIXES = dict.fromkeys(("~", "about", "roughly"), _ABOUT) | dict.fromkeys(
    ("to", "in"), HOW_TO_WRITE_ODDS
)
FIXES[":"] = f"Your own words go before the claim. {HOW_TO_WRITE_ODDS}"
FIXES[";"] = "Join two claims with 'and'."
_WINDOW = 36  # characters shown on each side of a mistake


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
        indent = " " * (len(dots) + self.place - start)
        return f"{shown}\n{indent}^ {self}"


class Token(NamedTuple):
    kind: str  # question, bid, odds, number, name, text, sign or end
    text: str
    start: int
    end: int
    is_rough: bool = False  # it stands after ≈, ~ or 'about'


def plain(text: str) -> str:
    """The text on one line, with plain punctuation and spaces."""
    text = unicodedata.normalize("NFC", text).translate(PLAIN_MARKS)
    text = printable(" ".join(text.split()))
    limits.CLAIM_LENGTH.check(len(text))
    # Windows hands over the quotes that a Unix shell removes.
    is_in_quotes = re.fullmatch(r"'[^']+'|\"[^\"]+\"", text)
    return text[1:-1] if is_in_quotes and "(" in text else text


def tokens(text: str, question: re.Pattern[str] | None = None) -> list[Token]:
    """Whatever `question` matches is one token. The last token is always the end."""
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
    usual_fix = "To multiply, write *." if len(word) > 1 else "Leave it out."
    fix = FIXES.get(word, usual_fix)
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
