"""The usual questions, as people say them, and what they are in the language of events."""

import re

from dicecalc.core.dice import any_face, named_face
from dicecalc.core.words import spelled_number, tidy

_SIGNS = {"at least": ">=", "at most": "<=", "exactly": "==", "just": "==", "": ">="}
_SIGNS |= {"more than": ">", "over": ">", "fewer than": "<", "less than": "<", "under": "<"}
_PHRASE = (
    rf"(?i)(?<![\w.])(?:(?P<sign>{'|'.join(filter(None, _SIGNS))}) )?"
    r"(?:(?P<bid>[0-9]{1,9})x(?P<bid_face>[0-9])"
    r"|(?P<many>(?:twenty|thirty|forty)[ -][a-z]+|\w{1,20})[ -]"
    r"(?P<what>of[ -]a[ -]kind|of (?:some|any|one) face|alike|[^\s(),]+))(?![\w(])"
)


def rephrase(text: str) -> str:
    """
    >>> rephrase("8 of a kind and no 1s or at most three 4s")
    'best >= 8 and count(1) == 0 or count(4) <= 3'
    """
    said, place = [], 0
    while place < len(text):
        match = re.compile(_PHRASE).match(text, place)
        words = match and _in_the_language(match)
        said.append(words or text[place])
        place = match.end() if match and words else place + 1
    return "".join(said)


def usual_question(value: object) -> str | None:
    """The event, if these words are one phrase, and more than a bid."""
    text = tidy(value).rstrip(".!?") if isinstance(value, str) else ""
    if " " not in text and "-" not in text:  # a plain bid need not wait for the pattern to compile
        return None
    if not (match := re.fullmatch(_PHRASE, text)) or not (words := _in_the_language(match)):
        return None
    return words if words.startswith(("best", "count")) else None


def _in_the_language(match: re.Match[str]) -> str | None:
    sign, many = (match["sign"] or "").lower(), (match["bid"] or match["many"]).lower()
    what = (match["what"] or f"{match['bid_face']}s").lower()
    none = many == "no" and not sign
    quantity = 0 if none else spelled_number(many)
    face = named_face(what) or (any_face(what) if quantity == 1 and many.isalpha() else None)
    if quantity is None or not (face or what.startswith(("of ", "of-", "alike"))):
        return None
    if face and not sign and not none:
        return f"{quantity}x{face}"
    return f"{f'count({face})' if face else 'best'} {'==' if none else _SIGNS[sign]} {quantity}"
