"""What looks like a claim, or like a stated chance. Whether it can be read is found out later."""

import re
from collections.abc import Iterator

from dicecalc.checks.grammar import (
    ABOUT,
    BIDS_RANKED,
    FIGURE,
    FUNCTION_CALL,
    IN_PROSE,
    LEGAL,
    MEIER_CALL,
    NAME,
    RANGE,
    RANKING,
    SIGN,
    brackets,
)
from dicecalc.checks.questions import QUESTION
from dicecalc.checks.vocabulary import FUNCTION_NAMES, GAME_NAMES
from dicecalc.core.words import ENGLISH, PLAIN_MARKS, nearest

_SLIP = 0.75  # how like a known name a mistyped one is

_CLAIM_IN_PROSE = re.compile(IN_PROSE, re.IGNORECASE)
_AFTER_AN_OPTION = re.compile(r"--[a-z-]+\s$")
_FEWEST_RANKED = 3  # among words, a mere 62 > 54 may be about anything

# In these, = means "is read as" or "gets": 6 + 2 = 62, and 21 = 1/18.
_THROW_READ = re.compile(r"([1-6]) ?[-+,&] ?([1-6]) ?=>? ?(?:\1\2|\2\1)")
_ENTRY = re.compile(rf"\d+ ?=>? ?(?:\d+/\d+|{FIGURE})")
# Among words, 6 * 6 = 36 is a sum. But 2-4 may be a range, 3 + 3 a throw, and 4×6 < 5×2 two bids.
_WORKS_SOMETHING_OUT = re.compile(r"(?![1-6] ?[-+] ?[1-6] ?=).*?[\d)](?: ?[*÷^+]| [-−×] |×.*=)")

# A function's name, with its game or alone: snyd.mean, or at_least(. The word "throw(s)" is none.
_FUNCTION = re.compile(rf"\b(?:({NAME})\.({NAME})|({NAME})(?=\((?!s\))))")
# An = that compares nothing: (dice=16, --dice=16, or for n=3.
_KEYWORD = re.compile(r"(?:[(,]\s*|--|\bfor\s)[^\W\d][\w-]*+\s?=(?!=)")
# What a shell does with an answer: > odds.txt, 2>&1, or | head.
_REDIRECTION = re.compile(r"\s(?:\d?>>?|<)\s?(?:[\w/.-]+\.[a-z]+|/dev/null|&\d)(?=\s|$)|\s\|\s.*")
# The words that plain arithmetic may hold, and the e of 1e6.
_ARITHMETIC_WORDS = re.compile(
    r"(?i)\b(?:abs|floor|ceil|round|min|max|sum|len|comb|and|or|not|about|in|out of|to|against|on"
    r"|favou?r|even odds)\b|(?<=\d)e(?=[-+]?\d)"
)
# How a line starts that claims nothing: import dicecalc, odds = ..., or dicecalc check.
_EXAMPLE_CODE = re.compile(
    r"(?:from\s\S+\s)?import\s|(?:def|return)\s|(?:if|elif|while|for)\s.*:$|print\("
    rf"|{NAME}(?:,\s?\*?{NAME})*\s?=(?![=<>])|\S*dicecalc\s+check\b"
)

# A chance, as a sentence states it.
_COUNT = rf"(?:\d[\d,.]*|{'|'.join(ENGLISH[1:])})"
_TRIES = r"(?:time|chance|throw|roll|round|hand|game)s?"
_CHANCE = "|".join(
    [
        r"\d\s?(?:%|per\s?cent)",  # 44%
        r"(?<![\w/.])\d+/\d+(?![\w/])",  # 4/9, but not a date
        # one time in 18
        rf"\b{_COUNT}[\s-](?:{_TRIES}\s)?(?:in|out\sof)[\s-](?:every\s|a\s)?{_COUNT}\b",
        # 5 to 4 against
        rf"\b{_COUNT}\s?(?:to|:|-)\s?{_COUNT}\s(?:against|in\sfavou?r)",
        # a third of all throws
        rf"\b(?:half|third|quarter|fifth|sixth)s?\s(?:of\s)?(?:all\s|the\s){_TRIES}\b",
        r"\b(?:even\s(?:odds|chance)|fifty-fifty|50-50)\b",
    ]
)
_A_CHANCE = re.compile(_CHANCE, re.IGNORECASE)
_SPACED_SIGN = re.compile(rf"==|\s{SIGN}\s")


def chances_in(prose: str) -> Iterator[int]:
    """The place of each chance that is stated, such as 44% or 1 time in 18."""
    return (match.start() for match in _A_CHANCE.finditer(prose))


def uses_a_game(text: str) -> bool:
    """Whether it names one of the games' functions, even with a slip."""
    for game, function, alone in _FUNCTION.findall(text.lower()):
        if alone in FUNCTION_NAMES or function in FUNCTION_NAMES:
            return True
        if game in GAME_NAMES and f"{game}.{function}(" in text.lower().replace(" (", "("):
            return True
        if game and nearest(game, GAME_NAMES, _SLIP) and nearest(function, FUNCTION_NAMES, _SLIP):
            return True
    return False


def asks_a_question(text: str) -> bool:
    """Whether it sets a question in the command line's words against a figure."""
    text = _REDIRECTION.sub("", text)
    around_questions, questions = QUESTION.subn("\0", text)
    compares = rf"\0\W*?\s*(?:{SIGN}|{ABOUT})\s*\S|\S\s*{SIGN}[\s(]*\0"
    return questions > 0 and bool(re.search(compares, around_questions))


def is_example(code: str) -> bool:
    """A program's statement, or a command that asks: neither claims anything."""
    is_redirected = code.startswith("dicecalc ") and _REDIRECTION.search(code)
    return bool(_EXAMPLE_CODE.match(code) or (is_redirected and not asks_a_question(code)))


def is_claim(code: str) -> bool:
    """Whether a whole span or line of code is a claim."""
    if is_example(code) or _is_no_sum(code):
        return False
    if asks_a_question(code):
        return True
    code = _REDIRECTION.sub("", code)
    outside_calls = re.sub(FUNCTION_CALL, "call", code)
    if uses_a_game(code):
        compares = re.search(rf"{SIGN}|~", _KEYWORD.sub(" ", outside_calls))
        return bool(compares or re.search(LEGAL, code) or _A_CHANCE.search(outside_calls))
    if not re.search(rf"\S\s*{SIGN}\s*\S", _KEYWORD.sub(" ", code)):
        return False
    compares_a_chance = _SPACED_SIGN.search(code) and _A_CHANCE.search(outside_calls)
    return bool(compares_a_chance or re.search(RANGE, code) or _is_arithmetic(code))


def claims_in_prose(prose: str) -> Iterator[slice]:
    """Where claims stand bare among words."""
    for match in _CLAIM_IN_PROSE.finditer(prose):
        place = _without_stray_brackets(prose, match.start(), match.end())
        text = " ".join(prose[place].split())
        before = prose[: place.start].rpartition("\n")[2]
        after = prose[place.stop :].partition("\n")[0]
        is_alone = not before.strip() and not after.partition("#")[0].strip(" .")
        if before.rstrip("\"'“‘ ").endswith("dicecalc check") or _is_no_sum(text):
            continue
        option = _AFTER_AN_OPTION.search(before)
        if option and _is_arithmetic(text):
            # It ends a question whose game was not known, and is no sum of its own.
            yield slice(place.start - len(option[0]), place.stop)
        elif _is_meant_as_a_claim(text, is_alone_on_its_line=is_alone):
            yield place


def _is_meant_as_a_claim(text: str, *, is_alone_on_its_line: bool) -> bool:
    """Among words, a lone = or > is often no sum, as in: a stake > 50%."""
    if uses_a_game(text) or asks_a_question(text) or re.fullmatch(BIDS_RANKED, text):
        return True
    if _is_arithmetic(text) and (_A_CHANCE.search(text) or _WORKS_SOMETHING_OUT.match(text)):
        return True
    if re.fullmatch(RANKING, text) and len(re.findall(MEIER_CALL, text)) >= _FEWEST_RANKED:
        return True
    is_plainly_a_sum = is_alone_on_its_line or "==" in text or "!=" in text
    return is_plainly_a_sum and is_claim(text)


def _is_no_sum(text: str) -> bool:
    return bool(_THROW_READ.fullmatch(text) or _ENTRY.fullmatch(text))


def _is_arithmetic(text: str) -> bool:
    """Numbers on both sides of a comparison, and no other words."""
    bare = _ARITHMETIC_WORDS.sub("", text.translate(PLAIN_MARKS))
    has_words = re.search(r"[^\W\d_]", bare)
    return not has_words and bool(re.search(rf"[\d%)]\s*{SIGN}[-\s(~.]*\d", bare))


def _without_stray_brackets(prose: str, start: int, end: int) -> slice:
    """The place of a claim, less the brackets that belong to the sentence around it."""
    while True:
        text = prose[start:end]
        unclosed = text.count("(") - text.count(")")
        if text[:1].isspace() or (unclosed > 0 and text.startswith("(")):
            start += 1
        elif text[-1:].isspace() or (unclosed < 0 and text.endswith(")")):
            end -= 1
        elif re.fullmatch(brackets(6), text):
            start += 1
        else:
            return slice(start, end)
