"""Short phrases, such as 'no more than five 4s' or '62 or better'. Every word is used."""

import re
from typing import NamedTuple

from dicecalc.core.words import spelled_number, tidy

_BEFORE = {
    ">=": "at least",
    "<=": "at most",
    "==": "exactly|just",
    ">": "(?:more|better|higher) than|over|above|beats?",
    "<": "(?:fewer|less|worse|lower) than|under|below",
}
_AFTER = {">=": "more|better|higher", "<=": "fewer|less|worse|lower"}
_OPPOSITE = {">=": "<", "<=": ">", "==": "!=", ">": "<=", "<": ">="}
OR_SO = f"or (?:{'|'.join(_AFTER.values())})"


class Phrase(NamedTuple):
    sign: str  # how the dice compare with the thing; empty if no word says
    thing: str
    denied: bool  # whether a no or a not came first. A sign allows for it already


def read_phrase(value: object) -> Phrase:
    """Any words that it does not know stay in the thing, for the game to read or refuse.

    >>> read_phrase("No more than five 4s"), read_phrase("62 or better").sign
    (Phrase(sign='<=', thing='five 4s', denied=True), '>=')
    """
    text, denied = re.subn("^not? ", "", tidy(value).rstrip(".!?"))
    patterns = [(sign, f"(?:{words}) (.+)") for sign, words in _BEFORE.items()]
    patterns += [(sign, f"(.+) or (?:{words})") for sign, words in _AFTER.items()]
    for sign, pattern in patterns if " " in text else ():
        if match := re.fullmatch(pattern, text):
            return Phrase(_OPPOSITE[sign] if denied else sign, match[1], bool(denied))
    return Phrase("", text, bool(denied))


def of_a_kind(thing: str) -> int | None:
    """The 8 in '8 of a kind'."""
    match = re.fullmatch("(.+?)[ -](?:of[ -]a[ -]kind|of (?:some|any|one) face|alike)", thing)
    return spelled_number(match[1]) if match else None
