"""A claim's question in the command line's own words, as in `meier pair < 1/5`."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain

from dicecalc.checks.houses import BOOKS, PRESETS, House
from dicecalc.checks.vocabulary import Grounds
from dicecalc.core import work
from dicecalc.core.errors import Unreadable
from dicecalc.core.words import OTHER_NAMES, game_name
from dicecalc.document.model import Document
from dicecalc.language.functions import Questions, Value

# Answers the words after `dicecalc`, under these rules and not the saved ones.
Ask = Callable[[Sequence[str], House], Document]
# The commands that a claim may ask, and the keys that may hold the one figure in their answers.
FIGURES = {
    "odds": ("at_least", "chance"),
    "chance": ("chance",),
    "legal": ("legal",),
    "judge": ("holds",),
    "convert": ("to",),
}
_STEPS = 3_000  # to read one question

# A game by any of its names, such as perudo or liar's dice.
_NAMES = "|".join(map(re.escape, [*PRESETS, *OTHER_NAMES]))
GAME = rf"(?:liar['’]?s[ _-]dice|m(?:ä|ae)x(?:chen|le)|{_NAMES})"
# One word of a question: "7x4 and 6x6", --dice=16 or count(4). A sign that compares ends it.
_QUOTED = r""""[^"\n]*+"|'[^'\n]*+'"""
_IN_BRACKETS = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
_SETTING = r"--[\w-]++="
_LETTER = r"[^\s()=<>!≥≤≠≈~＝\0]"
_WORD = rf"(?:{_QUOTED}|(?:{_SETTING}|{_IN_BRACKETS}|{_LETTER})++)"
# What comes after a question: its figure, or a further claim.
AFTERWARDS = rf"(?:is\s)?(?:about|roughly)\s\.?\d|(?:and|or)\s(?:not\s)?(?:dicecalc\s)?{GAME}[\s.]"
QUESTION = re.compile(rf"(?i)\b(?:dicecalc\s)?{GAME}(?:\s(?!{AFTERWARDS}){_WORD})++")


def questions(ask: Ask, house: House, grounds: Grounds) -> Questions:
    """Answers each question once, and notes in `grounds` what its answer rests on."""

    @cache
    def answered(question: str) -> Document:
        work.spend(_STEPS)
        return ask(words_of(question), house)

    def answer(question: str) -> Value:
        document = answered(question)
        _note_grounds(words_of(question)[0], document, grounds)
        return _figure_in(document)

    return Questions(QUESTION, answer)


def words_of(question: str) -> list[str]:
    """As a shell would hand them over, with the game's name as one plain word.

    >>> words_of("dicecalc Liar's dice chance 'best >= 3' --dice 5")
    ['liars-dice', 'chance', 'best >= 3', '--dice', '5']
    """
    game = re.match(rf"(?i)(?:dicecalc\s)?({GAME})\s", question)
    assert game
    # A word processor turns -- into one dash.
    rest = re.sub(r"(?<!\S)-(?=[a-z]{3})", "--", question[game.end() :])
    words = re.findall(_WORD, rest)
    unquoted = (word[1:-1] if re.fullmatch(_QUOTED, word) else word for word in words)
    return [game_name(game[1]), *unquoted]


def _figure_in(document: Document) -> Value:
    for key in chain.from_iterable(FIGURES.values()):
        if key in document.data:
            figure = document.data[key]
            assert isinstance(figure, Fraction | bool | str | None)
            return figure
    raise Unreadable(
        "That is a spread of numbers, and no one chance. Put the whole event in quotes, as in: "
        "snyd chance 'count(4) >= 7' --dice 16 > 1/4"
    )


def _note_grounds(preset: str, document: Document, grounds: Grounds) -> None:
    game = PRESETS[preset].game
    grounds.rules[game, BOOKS[game].resolve(document.rules.values)] = None
    grounds.assumptions |= dict.fromkeys(document.assumptions)
