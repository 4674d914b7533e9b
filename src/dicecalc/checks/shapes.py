"""What looks like a claim, or like a stated chance. Whether it can be read is found out later."""

import re
from collections.abc import Iterator

from dicecalc.checks.questions import AFTERWARDS, GAME, QUESTION
from dicecalc.checks.vocabulary import FUNCTION_NAMES, GAME_NAMES
from dicecalc.core.words import ENGLISH, PLAIN_MARKS, nearest
from dicecalc.meier.notation import CALLS

_SLIP = 0.75  # how like a known name a mistyped one is


def _brackets(depth: int) -> str:
    inner = f"|{_brackets(depth - 1)}" if depth else ""
    return rf"\((?:[^()]{inner})*+\)"


_NAME = r"[^\W\d]\w*+"
_GAME = rf"(?:[Ll]iar['’]?s[ -])?{_NAME}"
_ARGUMENTS = rf"(?>{_brackets(5)}|\([^\n=<>]*+)"  # the second if a bracket is never closed
_CALL = rf"(?<!\w)(?:{_GAME}\.{_NAME} ?|{_NAME}){_ARGUMENTS}(?:\[[^\]]*+\])?"
_NUMBER = r"(?:\d++|(?=\.\d))(?:[.,_x]\d++)*+\w*+"
_ODDS = rf"\s(?:in|out\sof)\s{_NUMBER}|\s?(?:to|:)\s?{_NUMBER}"
_WHICH_WAY = r"\s(?:against|on|in\sfavou?r)\b"
_FIGURE = (
    rf"(?:about\s|~\s?)?{_NUMBER}(?:\s?%|\s?per\s?cent\b|{_ODDS})?(?:{_WHICH_WAY})?|even\sodds"
)
_A_CALL = rf"\b(?:{'|'.join(map(str, CALLS))})\b"
_RANKING = rf"{_A_CALL}(?: ?[<>] ?(?:(?:\.\.\.|…) ?[<>] ?)?{_A_CALL})++"
# Among words, a question ends with its sentence. "In Meier 21 > 66" and "In Meier 6/36" are none.
_QUESTION_WORD = (
    r"""(?:"[^"\n]*+"|(?<!\w)'[^'\n]*+'|--[\w-]++=?|[-\w%+'’⚀-⚅]|[–—](?=\w)|\(\w*+\)"""
    r"|[.,/](?=\d)|(?<=\d),)++"
)
_QUESTION_WORDS = rf"(?:\s(?!{AFTERWARDS}){_QUESTION_WORD}){{1,40}}+"
_NO_QUESTION = rf"{_RANKING}(?!\s?(?:%|per|/|in\s))|\d+\s?[*/+]|\d+x\d\s?[<>]\s?\d+x\d"
_OPENS_A_QUESTION = (
    rf"\d|--|(?:{'|'.join(ENGLISH)}|odds|chance|legal|judge|convert|pairs?|par|double|exactly|no"
    r"|at|better|worse|more|less|fewer|over|under)\b"
)
# With a capital, a game's name is as often just a word of the sentence.
_ASKED_GAME = rf"dicecalc\s{GAME}|(?-i:{GAME})|{GAME}(?=\s(?:{_OPENS_A_QUESTION}))"
_QUESTION = rf"(?<![\w-])(?:{_ASKED_GAME})(?!\s(?:{_NO_QUESTION})){_QUESTION_WORDS}"
_TERM = rf"(?:\(|[-−](?=\S)){{0,30}}+(?:{_QUESTION}|{_CALL}|{_FIGURE}|\b[b-z]\b(?![.']\w))\)*+"
_SUM = rf"{_TERM}(?:\s*+(?:\*\*|//|[-−+*/×÷·^%])\s*+{_TERM})*+"
_SIGN = r"(?:[=!<>]=++|=[<>]|<>|(?<!-)>|[=<≥≤≠≈＝])"
_QUOTED = r"""["“'‘][^"”'’\n]*+["”'’]"""
_COMPARISON = rf"(?:\bnot\s)?(?:{_SUM}|\b\w++)?(?:\s*+{_SIGN}\s*+(?:{_SUM}|{_QUOTED}|\w++)?)++"
_LEGAL = rf"(?:\bnot\s)?\b{_GAME}\.legal{_ARGUMENTS}(?!\s*{_SIGN})"
_STATEMENT = rf"(?:{_LEGAL}|{_COMPARISON})"
_VALUES = r"[-\w]++(?:(?:\.\.+|…|,\s?(?=\d)|[,./])[-\w]++)*+"
_RANGE = rf",?\s(?:--)?for\s{_NAME}(?:\s?=\s?|\sin\s){_VALUES}"
_STATEMENTS = rf"{_STATEMENT}(?:\s(?:and|or)\s{_STATEMENT})*+(?:{_RANGE})*+"
_ABOUT = r"(?:(?:is\s)?(?:about|roughly)\s|~\s?)"
_ROUGH_CLAIM = rf"(?:{_QUESTION}|{_CALL})\s*+{_ABOUT}(?=\.?\d)(?:{_FIGURE})"
_SUM_IN_PROSE = re.compile(rf"(?i){_RANKING}(?!\s*[-+*/%<>=]|\.\d)|{_ROUGH_CLAIM}|{_STATEMENTS}")
_AFTER_AN_OPTION = re.compile(r"--[a-z-]+\s$")

# In these, = means "is read as" or "gets": 6 + 2 = 62, and 21 = 1/18.
_THROW_READ = re.compile(r"([1-6]) ?[-+,&] ?([1-6]) ?=>? ?(?:\1\2|\2\1)")
_ENTRY = re.compile(rf"\d+ ?=>? ?(?:\d+/\d+|{_FIGURE})")
# What stands first in P(pair) = 6/36 = 1/6 only names the sum.
_LABEL = re.compile(
    rf"^(?:Pr?\([^()]*\)|{_NAME}|{_A_CALL}(?= ?= ?\d+/\d+ ))"
    rf" ?= ?(?={_SUM} ?(?:==?|≈) ?\(?\d)"
)
_FRACTION = re.compile(r"\bFraction\((\d+), ?(\d+)\)")

_FUNCTION = re.compile(rf"\b(?:({_NAME})\.({_NAME})|({_NAME})(?=\((?!s\))))")
_KEYWORD = re.compile(r"(?:[(,]\s*|--|\bfor\s)[^\W\d][\w-]*+\s?=(?!=)")
_REDIRECTION = re.compile(r"\s(?:\d?>>?|<)\s?(?:[\w/.-]+\.[a-z]+|/dev/null|&\d)(?=\s|$)|\s\|\s.*")
_ARITHMETIC_WORDS = re.compile(
    r"(?i)\b(?:abs|floor|ceil|round|min|max|sum|len|comb|and|or|not|about|in|out of|to|against|on"
    r"|favou?r|even odds)\b|(?<=\d)e(?=[-+]?\d)"
)
_EXAMPLE_CODE = re.compile(
    r"(?:from\s\S+\s)?import\s|(?:def|return)\s|(?:if|elif|while|for)\s.*:$|print\("
    rf"|{_NAME}(?:,\s?\*?{_NAME})*\s?=(?![=<>])|\S*dicecalc\s+check\b"
)

_COUNT = rf"(?:\d[\d,.]*|{'|'.join(ENGLISH[1:])})"
_TRIES = r"(?:time|chance|throw|roll|round|hand|game)s?"
_CHANCE = "|".join(
    [
        r"\d\s?(?:%|per\s?cent)",
        r"(?<![\w/.])\d+/\d+(?![\w/])",
        rf"\b{_COUNT}[\s-](?:{_TRIES}\s)?(?:in|out\sof)[\s-](?:every\s|a\s)?{_COUNT}\b",
        rf"\b{_COUNT}\s?(?:to|:|-)\s?{_COUNT}\s(?:against|in\sfavou?r)",
        rf"\b(?:half|third|quarter|fifth|sixth)s?\s(?:of\s)?(?:all\s|the\s){_TRIES}\b",
        r"\b(?:even\s(?:odds|chance)|fifty-fifty|50-50)\b",
    ]
)
_A_CHANCE = re.compile(_CHANCE, re.IGNORECASE)
_SPACED_SIGN = re.compile(rf"==|\s{_SIGN}\s")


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
    compares = rf"\0\W*?\s*(?:{_SIGN}|{_ABOUT})\s*\S|\S\s*{_SIGN}[\s(]*\0"
    return questions > 0 and bool(re.search(compares, around_questions))


def is_example(code: str) -> bool:
    """A program's statement, or a command that asks: neither claims anything."""
    is_redirected = code.startswith("dicecalc ") and _REDIRECTION.search(code)
    return bool(_EXAMPLE_CODE.match(code) or (is_redirected and not asks_a_question(code)))


def is_claim(code: str) -> bool:
    """Of a whole span or line of code."""
    if is_example(code) or _is_no_sum(code):
        return False
    if asks_a_question(code):
        return True
    code = _REDIRECTION.sub("", code)
    outside_calls = re.sub(_CALL, "call", code)
    if uses_a_game(code):
        compares = re.search(rf"{_SIGN}|~", _KEYWORD.sub(" ", outside_calls))
        return bool(compares or re.search(_LEGAL, code) or _A_CHANCE.search(outside_calls))
    if not re.search(rf"\S\s*{_SIGN}\s*\S", _KEYWORD.sub(" ", code)):
        return False
    compares_a_chance = _SPACED_SIGN.search(code) and _A_CHANCE.search(outside_calls)
    return bool(compares_a_chance or re.search(_RANGE, code) or _is_arithmetic(code))


def claims_in_prose(prose: str) -> Iterator[slice]:
    """Where claims stand bare among words."""
    for match in _SUM_IN_PROSE.finditer(prose):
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
            continue
        # Among words, a lone = or > is often no sum: "6 + 2 = 62", "a stake > 50%".
        is_plainly_a_sum = is_alone or "==" in text or "!=" in text
        of_chances = _is_arithmetic(text) and _A_CHANCE.search(text)
        is_ranking = re.fullmatch(_RANKING, text) and len(re.findall(_A_CALL, text)) > 2
        of_a_game = uses_a_game(text) or asks_a_question(text)
        if of_a_game or of_chances or is_ranking or (is_plainly_a_sum and is_claim(text)):
            yield place


def as_a_sum(code: str) -> str:
    """Without a name in front, and with Python's fractions as plain ones.

    >>> as_a_sum("P(pair) = 6/36 = Fraction(1, 6)")
    '6/36 = (1/6)'
    """
    return _LABEL.sub("", _FRACTION.sub(r"(\1/\2)", code))


def by_rank(claim: str) -> str:
    """In a page, 21 > 66 is a ranking.

    >>> by_rank("21 > 66"), by_rank("20 > 66")
    ('meier.position(21) > meier.position(66)', '20 > 66')
    """
    if not re.fullmatch(_RANKING, claim):
        return claim
    without_gaps = re.sub(r"(?:\.\.\.|…) ?[<>] ?", "", claim)
    return re.sub(r"\d+", r"meier.position(\g<0>)", without_gaps)


def _is_no_sum(text: str) -> bool:
    return bool(_THROW_READ.fullmatch(text) or _ENTRY.fullmatch(text))


def _is_arithmetic(text: str) -> bool:
    """Numbers on both sides of a comparison, and no other words."""
    bare = _ARITHMETIC_WORDS.sub("", text.translate(PLAIN_MARKS))
    has_words = re.search(r"[^\W\d_]", bare)
    return not has_words and bool(re.search(rf"[\d%)]\s*{_SIGN}[-\s(~.]*\d", bare))


def _without_stray_brackets(prose: str, start: int, end: int) -> slice:
    """Those that belong to the sentence around a claim."""
    while True:
        text = prose[start:end]
        unclosed = text.count("(") - text.count(")")
        if text[:1].isspace() or (unclosed > 0 and text.startswith("(")):
            start += 1
        elif text[-1:].isspace() or (unclosed < 0 and text.endswith(")")):
            end -= 1
        elif re.fullmatch(_brackets(6), text):
            start += 1
        else:
            return slice(start, end)
