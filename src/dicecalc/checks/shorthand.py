"""What a page writes in short, spelled out as the language of claims reads it."""

import re
from itertools import pairwise

from dicecalc.checks.grammar import BID, BIDS_RANKED, FIGURE, MEIER_CALL, NAME, RANKING, SUM
from dicecalc.checks.houses import BOOKS
from dicecalc.checks.questions import GAME
from dicecalc.checks.shapes import chances_in
from dicecalc.core.words import game_name

# What stands first in P(pair) = 6/36 = 1/6 only names the sum.
_LABEL = re.compile(
    rf"^(?:Pr?\([^()]*\)|{NAME}|{MEIER_CALL}(?= ?= ?\d+/\d+ ))"
    rf" ?= ?(?={SUM} ?(?:==?|≈) ?\(?\d)"
)
# Python's way to write 1/6.
_FRACTION = re.compile(r"\bFraction\((\d+), ?(\d+)\)")
# A game that is named for what follows: "in Meyer", "Meyer:" or "In Meyer,".
_GAME_JUST_NAMED = re.compile(rf"(?:\b(?i:({GAME})):?|\bIn\s(?i:({GAME})),)\s+$")

_A_FIGURE = rf"(?:about\s|~\s?)?\d+/\d+|{FIGURE}"
_UP_TO_ITS_FIGURE = re.compile(rf"(.*(?<![<>!=])(?:==?|≈) ?)(?:{_A_FIGURE})")
# The same figure again: "(44%)" or ", or 44% of throws", but not "or 69% with a rethrow".
_RESTATED = re.compile(
    rf"\s?\(({_A_FIGURE})\)|,?\sor\s({_A_FIGURE})(?=[.,;)](?!\d)|\sof\s(?:all|the|throws)|$)",
    re.MULTILINE,
)


def as_a_sum(code: str) -> str:
    """Without a name in front, and with Python's fractions as plain ones.

    >>> as_a_sum("P(pair) = 6/36 = Fraction(1, 6)")
    '6/36 = (1/6)'
    """
    return _LABEL.sub("", _FRACTION.sub(r"(\1/\2)", code))


def by_rank(claim: str, before: str = "") -> str:
    """In a page, 21 > 66 is a ranking, in any game that the words before it have just named.

    >>> by_rank("21 > 66"), by_rank("20 > 66")
    ('meier.position(21) > meier.position(66)', '20 > 66')
    >>> by_rank("3x1 > 5x4", before="In Perudo, ")
    'perudo.legal(5x4, 3x1)'
    """
    if re.fullmatch(RANKING, claim):
        preset = _preset_named(before, "meier")
        without_gaps = re.sub(r"(?:\.\.\.|…) ?[<>] ?", "", claim)
        return re.sub(r"\d+", rf"{preset}.position(\g<0>)", without_gaps)
    if re.fullmatch(BIDS_RANKED, claim):
        return _as_raises(claim, _preset_named(before, "snyd"))
    return claim


def _as_raises(ranked: str, preset: str) -> str:
    raises = []
    neighbours = pairwise(re.findall(BID, ranked))
    for sign, (left, right) in zip(re.findall("[<>]", ranked), neighbours, strict=True):
        lower_first = f"{left}, {right}" if sign == "<" else f"{right}, {left}"
        raises.append(f"{preset}.legal({lower_first})")
    return " and ".join(raises)


def _preset_named(before: str, game: str) -> str:
    named = _GAME_JUST_NAMED.search(before)
    preset = game_name(named[1] or named[2]) if named else game
    return preset.replace("-", "_") if preset in BOOKS[game].presets else game


def restated(claim: str, after: str) -> str | None:
    """The claim once more, if the words after it give its chance in another form.

    >>> restated("meier 62 == 4/9", after=" (44%), so lift.")
    'meier 62 == 44%'
    """
    question = _UP_TO_ITS_FIGURE.fullmatch(claim)
    again = _RESTATED.match(after)
    if not (question and again):
        return None
    figure = again[1] or again[2]
    is_a_chance = list(chances_in(figure))
    return question[1] + figure if is_a_chance else None
