"""Short phrases, such as 'no more than five 4s' or '62 or better'. Every word is used."""

import re
from typing import NamedTuple

from dicecalc.core.words import spelled_number, tidy

_BEFORE = {
    ">=": "at least",
    "<=": "at most",
    "==": "exactly|just",
    ">": "(?:more|better|higher) than|over|above|beat|beats",
    "<": "(?:fewer|less|worse|lower) than|under|below",
}
_AFTER = {">=": "more|better|higher", "<=": "fewer|less|worse|lower"}
_OPPOSITE = {">=": "<", "<=": ">", "==": "!=", ">": "<=", "<": ">="}
_RANKING_WORDS = "better|higher|worse|lower|beats?"
OR_SO = f"or (?:{'|'.join(_AFTER.values())})"
_PATTERNS = [
    *((sign, f"(?:{words}) (.+)") for sign, words in _BEFORE.items()),
    *((sign, f"(.+) or (?:{words})") for sign, words in _AFTER.items()),
]


class Phrase(NamedTuple):
    sign: str  # how the dice compare with the thing; empty if no word says
    thing: str
    denied: bool  # whether a no or a not came first. A sign allows for it already


def read_phrase(value: object) -> Phrase:
    """Any words that it does not know stay in the thing, for the game to read or refuse.

    >>> read_phrase("No more than five 4s"), read_phrase("62 or better").sign
    (Phrase(sign='<=', thing='five 4s', denied=True), '>=')
    """
    whole = tidy(value).rstrip(".!?")
    text = re.sub("^not? ", "", whole)
    denied = text != whole
    if " " in text:  # a lone word is spared the compiling of the patterns
        for sign, pattern in _PATTERNS:
            if match := re.fullmatch(pattern, text):
                return Phrase(_OPPOSITE[sign] if denied else sign, match[1], denied)
    return Phrase("", text, denied)


def opens_a_phrase(word: str) -> bool:
    """Whether a tidy word can be the first of a phrase, such as 'over' or 'three'."""
    comparing = re.findall("[a-z]+", " ".join(_BEFORE.values()))
    return word in ("no", "not", *comparing) or spelled_number(word) is not None


def speaks_of_rank(value: object) -> bool:
    """'Better than' can only compare calls, where 'more than' may count dice."""
    return bool(re.search(rf"\b(?:{_RANKING_WORDS})\b", tidy(value)))


def of_a_kind(thing: str) -> int | None:
    """The 8 in '8 of a kind'."""
    match = re.fullmatch("(.+?)[ -](?:of[ -]a[ -]kind|of (?:some|any|one) face|alike)", thing)
    return spelled_number(match[1]) if match else None
