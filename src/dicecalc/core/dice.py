"""Faces, hands and cups."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from dicecalc.core import limits, work
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.words import quoted, read_count, read_items, spelled_number, tidy

FACES = (1, 2, 3, 4, 5, 6)
PIPS = "⚀⚁⚂⚃⚄⚅"
PIPS_TO_DIGITS = str.maketrans(PIPS, "123456")

# A player's own dice. None is a die that they have forgotten.
Hand = tuple[int | None, ...]

_NAMES_BY_FACE = {
    1: "⚀ ones ace aces ener enere etter ettere einer einser "
    "paco pacos joker jokers jokere wild wilds as ases unos",
    2: "⚁ twos deuce deuces toer toere zweier doses tonto tontos",
    3: "⚂ threes trey treys treer treere dreier treses tren trenes",
    4: "⚃ fours firer firere vierer cuatros cuadra cuadras",
    5: "⚄ fives femmer femmere fünfer fuenfer cincos quina quinas",
    6: "⚅ sixes sekser seksere sechser seises sena senas sexta sextas",
}
_FACE_NAMES = {name: face for face, names in _NAMES_BY_FACE.items() for name in names.split()}
_GERMAN = ("eins", "zwei", "drei", "vier", "fünf", "sechs")
_STEPS_FOR_A_HAND = 15


def named_face(word: str) -> int | None:
    """The number in a tidy word that can only be a face: '4s', "4'ere", 'fours', "six's", '⚃'."""
    if match := re.fullmatch(r"([0-9]{1,9})[' -]?(s|er|ere)", word.translate(PIPS_TO_DIGITS)):
        return int(match[1])
    if word in _FACE_NAMES:
        return _FACE_NAMES[word]
    plural = re.fullmatch("([a-z]{2,}?)(?:'?s|'ere?)", word)
    if not plural or spelled_number(word) is not None:  # 'tres' is no plural of 'tre'
        return None
    return _FACE_NAMES.get(plural[1]) or spelled_number(plural[1])


def any_face(word: str) -> int | None:
    """As named_face, where the words around it make a bare '4' or 'four' a face too."""
    if word in _GERMAN:
        return _GERMAN.index(word) + 1
    number = None if word in ("a", "an") else spelled_number(word)
    return named_face(word) if number is None else number


def read_face(value: object) -> int:
    face = read_count(value, "A face", least=0)
    if face not in FACES:
        raise Impossible(f"A die has no {face}: faces run from 1 to 6.")
    return face


def read_hand(value: object) -> Hand:
    """
    >>> read_hand("1, 4, 4, _")
    (1, 4, 4, None)
    """
    dice = read_items(value, "a hand")
    if dice is None:
        dice = _typed_dice(value)
    hand = tuple(None if die is None else read_face(die) for die in dice)
    limits.DICE.check(len(hand))
    return hand


def _typed_dice(value: object) -> list[int | None]:
    """The dice in a text or a number, such as '14_6' or 1446."""
    text = tidy(value) if isinstance(value, str) else str(read_count(value, "A hand"))
    if len(several_hands(text)) > 1:
        raise Unreadable(f"{quoted(value)} looks like several cups. Give just your own dice.")
    faces = "".join(_groups(text))
    if not re.fullmatch("[0-9_?]+", faces):
        raise Unreadable(
            f"Can't read the hand {quoted(value)}. "
            "Write its dice, such as 1446, with _ for one you forgot."
        )
    return [None if die in "_?" else int(die) for die in faces]


def several_hands(text: str) -> list[str]:
    """Each cup in a text. Single dice with marks between them are one cup.

    >>> several_hands("1446, 2 35"), several_hands("1, 4, 4, 6")
    (['1446', '2', '35'], ['1, 4, 4, 6'])
    """
    groups = _groups(tidy(text))
    known = [group for group in groups if group.strip("_?")]
    return groups if len(known) > 1 and max(map(len, known)) > 1 else [text]


def _groups(text: str) -> list[str]:
    """What stands between the spaces and punctuation, with pips as digits."""
    plain = re.sub("[\ufe0e\ufe0f]", "", text.translate(PIPS_TO_DIGITS))  # phones add emoji marks
    return re.findall(r"[^ ,;/+()\[\]-]+", plain)


def show_hand(hand: Iterable[int | None]) -> str:
    return "".join("_" if die is None else str(die) for die in hand)


def hands(size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Every sorted hand of so many dice, with the number of ways to roll it."""
    different_hands = comb(size + len(FACES) - 1, size)
    work.spend(different_hands * _STEPS_FOR_A_HAND)
    for hand in combinations_with_replacement(FACES, size):
        yield hand, factorial(size) // prod(factorial(hand.count(face)) for face in FACES)
