"""The grammar of a claim that stands among words, as regular expressions.

It only marks where a claim starts and ends. The patterns are built up from the small to the large.
Most repeats are possessive (`*+`, `++`), so that no page can make them backtrack for long.
"""

from dicecalc.checks.questions import AFTERWARDS, GAME
from dicecalc.core.words import ENGLISH
from dicecalc.meier.notation import CALLS


def brackets(depth: int) -> str:
    """A pair of brackets, with others inside it to this depth."""
    inner = f"|{brackets(depth - 1)}" if depth else ""
    return rf"\((?:[^()]{inner})*+\)"


# A function that is called: comb(5, 2), or snyd.advise(hand=1446)["bluff"].
NAME = r"[^\W\d]\w*+"
_GAME = rf"(?:[Ll]iar['’]?s[ -])?{NAME}"
_ARGUMENTS = rf"(?>{brackets(5)}|\([^\n=<>]*+)"  # the second if a bracket is never closed
FUNCTION_CALL = rf"(?<!\w)(?:{_GAME}\.{NAME} ?|{NAME}){_ARGUMENTS}(?:\[[^\]]*+\])?"

# A figure: 0.44, 7x4, about 44%, 1 in 36, 5 to 4 against, or even odds.
_NUMBER = r"(?:\d++|(?=\.\d))(?:[.,_x]\d++)*+\w*+"
_ODDS = rf"\s(?:in|out\sof)\s{_NUMBER}|\s?(?:to|:)\s?{_NUMBER}"
_WHICH_WAY = r"\s(?:against|on|in\sfavou?r)\b"
FIGURE = rf"(?:about\s|~\s?)?{_NUMBER}(?:\s?%|\s?per\s?cent\b|{_ODDS})?(?:{_WHICH_WAY})?|even\sodds"

# Meier's calls in order: 21 > 66 > ... > 31.
MEIER_CALL = rf"\b(?:{'|'.join(map(str, CALLS))})\b"
RANKING = rf"{MEIER_CALL}(?: ?[<>] ?(?:(?:\.\.\.|…) ?[<>] ?)?{MEIER_CALL})++"
# Snyd's bids in order: 5x4 > 5x3.
BID = r"\b\d++x[1-6]\b"
BIDS_RANKED = rf"{BID}(?: ?[<>] ?{BID})++"

# The words of a question, which end with its sentence: 7x4 --hand 1446 --dice 16.
_QUESTION_WORD = (
    r"""(?:"[^"\n]*+"|(?<!\w)'[^'\n]*+'|--[\w-]++=?|[-\w%+'’⚀-⚅]|[–—](?=\w)|\(\w*+\)"""
    r"|[.,/](?=\d)|(?<=\d),)++"
)
_QUESTION_WORDS = rf"(?:\s(?!{AFTERWARDS}){_QUESTION_WORD}){{1,40}}+"

# A question, from its game on: meier better than 62. "In Meier 21 > 66", "In Meier 6/36" and
# "In Snyd 5x4 > 4x6" are none.
_NO_QUESTION = rf"{RANKING}(?!\s?(?:%|per|/|in\s))|\d+\s?[*/+]|\d+x\d\s?[<>]\s?\d+x\d"
_OPENS_A_QUESTION = (
    rf"\d|--|(?:{'|'.join(ENGLISH)}|odds|chance|legal|judge|convert|pairs?|par|double|exactly|no"
    r"|at|better|worse|more|less|fewer|over|under)\b"
)
# With a capital, a game's name is as often just a word of the sentence.
_ASKED_GAME = rf"dicecalc\s{GAME}|(?-i:{GAME})|{GAME}(?=\s(?:{_OPENS_A_QUESTION}))"
_QUESTION = rf"(?<![\w-])(?:{_ASKED_GAME})(?!\s(?:{_NO_QUESTION})){_QUESTION_WORDS}"

# Arithmetic on any of those, or on a variable of one letter: 1 - (5/6)^n.
_VARIABLE = r"\b[b-z]\b(?![.']\w)"
_OPENING = r"(?:\(|[-−](?=\S)){0,30}+"  # brackets and minus signs
_TERM = rf"{_OPENING}(?:{_QUESTION}|{FUNCTION_CALL}|{FIGURE}|{_VARIABLE})\)*+"
SUM = rf"{_TERM}(?:\s*+(?:\*\*|//|[-−+*/×÷·^%])\s*+{_TERM})*+"

# What is true or false: 6/36 == 1/6, or not snyd.legal(5x4, 4x6).
SIGN = r"(?:[=!<>]=++|=[<>]|<>|(?<!-)>|[=<≥≤≠≈＝])"
_QUOTED = r"""["“'‘][^"”'’\n]*+["”'’]"""
_LEFT_SIDE = rf"(?:{SUM}|\b\w++)"
_RIGHT_SIDE = rf"(?:{SUM}|{_QUOTED}|\w++)"
_COMPARISON = rf"(?:\bnot\s)?{_LEFT_SIDE}?(?:\s*+{SIGN}\s*+{_RIGHT_SIDE}?)++"
LEGAL = rf"(?:\bnot\s)?\b{_GAME}\.legal{_ARGUMENTS}(?!\s*{SIGN})"
_STATEMENT = rf"(?:{LEGAL}|{_COMPARISON})"

# Statements that are joined, and their ranges: n/3 > 1 and n < 9 for n=4..8.
_VALUES = r"[-\w]++(?:(?:\.\.+|…|,\s?(?=\d)|[,./])[-\w]++)*+"
RANGE = rf",?\s(?:--)?for\s{NAME}(?:\s?=\s?|\sin\s){_VALUES}"
_STATEMENTS = rf"{_STATEMENT}(?:\s(?:and|or)\s{_STATEMENT})*+(?:{RANGE})*+"

# A claim with no sign: meier pair is about 17%.
ABOUT = r"(?:(?:is\s)?(?:about|roughly)\s|~\s?)"
_ROUGH_CLAIM = rf"(?:{_QUESTION}|{FUNCTION_CALL})\s*+{ABOUT}(?=\.?\d)(?:{FIGURE})"

# Any claim among words. A ranking that runs on into a sum, as in 21 > 66/4, is read as that sum.
IN_PROSE = rf"{RANKING}(?!\s*[-+*/%<>=]|\.\d)|{_ROUGH_CLAIM}|{_STATEMENTS}"
