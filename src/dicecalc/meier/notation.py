"""Calls and rankings, as people type them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dicecalc.core.dice import FACES, PIPS_TO_DIGITS, any_face, named_face
from dicecalc.core.errors import Garbled, Impossible, Unreadable
from dicecalc.core.words import (
    listed,
    nearest,
    plain_name,
    quoted,
    read_count,
    read_items,
    suggestion,
    tidy,
    unwrapped,
)

MEIER = 21
LILLE_MEYER = 31
_NAMES = {
    **dict.fromkeys(["meier", "meyer", "mia", "maxchen", "max", "maxle", "maier", "mayer"], MEIER),
    **dict.fromkeys(["lille-meyer", "lille-meier", "lillemeyer", "little-meyer"], LILLE_MEYER),
}
PAIRS = tuple(11 * face for face in FACES)
_MIXED = tuple(10 * high + low for high in FACES for low in range(1, high))
_PLAIN = tuple(call for call in _MIXED if call not in (MEIER, LILLE_MEYER))
_RANKINGS = {
    "meier": (LILLE_MEYER, *_PLAIN, *PAIRS, MEIER),
    "meyer": (*_PLAIN, *PAIRS, LILLE_MEYER, MEIER),
}
CALLS = _RANKINGS["meier"]
_UP = "low to high"
_DOWN = "high to low"
_MOST_WORDS_TO_A_CALL = 4
_SHORTEST_MISSPELT_MARK = 5
_LIKENESS = 0.75  # of a misspelt word to the one that is suggested


class Act(StrEnum):
    """Every move but making a call."""

    LIFT = "bluff"
    ROLL = "roll"  # and look
    ROLL_BLIND = "roll blind"
    RETHROW = "rethrow"
    PEEK = "peek"
    PASS = "pass"  # unshaken and unseen
    PAY = "pay"
    CONCEDE = "concede"


LIFT, ROLL, ROLL_BLIND, RETHROW, PEEK, PASS, PAY, CONCEDE = Act


class Said(NamedTuple):
    """A call, and what its maker last did with the cup."""

    call: int
    after: Act = ROLL

    def __str__(self) -> str:
        return f"{self.call} {_MARKS.get(self.after, '')}".strip()

    @property
    def is_blind(self) -> bool:
        return self.after in (ROLL_BLIND, RETHROW)

    @property
    def is_unshaken(self) -> bool:
        return self.after in (PASS, PEEK)


Move = Act | int
# A player's choice: one move, or one that shows them nothing new and the call that goes with it.
Choice = Move | Said
Mix = Mapping[Choice, float]  # how often to make each
_MARKS = {ROLL_BLIND: "blind", RETHROW: "blind", PASS: "passed", PEEK: "peeked"}
_MARKED = {
    **dict.fromkeys(["blind", "unseen", "rethrow", "rethrown"], ROLL_BLIND),
    **dict.fromkeys(["passed", "pass", "unshaken"], PASS),
    **dict.fromkeys(["peeked", "peek"], PEEK),
}
_ACTS = {
    **{plain_name(act): act for act in Act},
    **dict.fromkeys(["lift", "challenge", "liar", "call", "call-bluff", "lift-the-cup"], LIFT),
    **dict.fromkeys(["trust", "accept", "believe", "shake", "look"], ROLL),
    **dict.fromkeys(["reroll", "roll-again", "throw-again"], RETHROW),
    "blind": ROLL_BLIND,
}


class LowToHigh(tuple[int, ...]):
    """Calls whose direction is known, so that they read back as the same ranking."""


@dataclass(frozen=True)
class Ranking:
    calls: tuple[int, ...]  # low to high
    # The way that it was listed, if it was.
    direction: str = field(default="", compare=False)

    def __str__(self) -> str:
        """Its name, or its calls from high to low. Either reads back."""
        for name, calls in _RANKINGS.items():
            if calls == self.calls:
                return name
        down = self.calls[::-1]
        separator = ">" if _runs_up(down) else ","
        return separator.join(map(str, down))

    def describe(self) -> str:
        if str(self) in _RANKINGS:
            how_listed = f" (listed {self.direction})" if self.direction else ""
            return f"{self} ranking{how_listed}"
        calls = self.calls if self.direction == _UP else self.calls[::-1]
        return f"ranking {self.direction or _DOWN} {' '.join(map(str, calls))}"


def _runs_up(calls: Sequence[int]) -> bool:
    """Where 21 is not the highest call, the order of the plain throws may still tell."""
    usual = [call for call in _PLAIN if call != 42]  # some tables put 42 second
    plain = [call for call in calls if call in usual]
    if calls[-1] == MEIER:
        return plain != usual[::-1]
    return plain == usual and MEIER in calls[-3:]


def call_of(one: int, other: int) -> int:
    """Two dice are read higher die first."""
    return 10 * max(one, other) + min(one, other)


def read_call(value: object, ranking: Ranking | None = None) -> int:
    """
    >>> [read_call(text) for text in ("2-6", "pair of 6s", "Mia")]
    [62, 66, 21]
    """
    value = unwrapped(value)
    if isinstance(value, tuple | list):
        value = " ".join(str(read_count(die, "A die")) for die in value)
    text = tidy(value if isinstance(value, str) else str(read_count(value, "A call")))
    text = re.sub("[\ufe0e\ufe0f]", "", text.translate(PIPS_TO_DIGITS)).rstrip(".!?")
    if named := _NAMES.get(plain_name(text)):
        if named == LILLE_MEYER and ranking and ranking.calls[0] == LILLE_MEYER:
            raise Impossible(
                "There is no Lille Meyer in this ranking: 31 is the lowest call. "
                "Add --ranking meyer, or ask for 31.",
                rules=["ranking"],
            )
        return named
    dice = _dice_in(text)
    if len(dice) != 2 or dice[0] is None or dice[1] is None:
        raise Garbled(
            f"Can't read the call {quoted(value)}. Write two dice, such as 62, par 6 or meier."
        )
    if wrong := [die for die in dice if die not in FACES]:
        raise Impossible(f"A die has no {wrong[0]}. A call is two faces from 1 to 6, such as 62.")
    return call_of(dice[0], dice[1])


def _dice_in(text: str) -> list[int | None]:
    """The number on each die that the text names, or None for a word that is no die."""
    pair = re.fullmatch(
        r"(?:a |et )?(?:pair of|pair|par i|par|double|pasch)[ -]?(.+)|(.+?)[ -]?pasch", text
    )
    if pair:
        return [any_face(pair[1] or pair[2])] * 2
    both = re.fullmatch("(?:two|to|2) (.+)", text)
    if both and not both[1].isdigit() and named_face(both[1]):
        return [named_face(both[1])] * 2
    if digits := re.fullmatch(r"([0-9]) ?(?:[-+,/&]|and|og)? ?([0-9])", text):
        return [int(digits[1]), int(digits[2])]
    # 'six two', but not 'six twos'
    words = re.split("[ -]", text)
    return [any_face(word) if word.isalpha() and not named_face(word) else None for word in words]


def read_said(value: object, ranking: Ranking | None = None) -> Said:
    """
    >>> [str(read_said(text)) for text in ("26", "62 (blind)", "pass par 6")]
    ['62', '62 blind', '66 passed']
    """
    if isinstance(value, Said):
        return value
    if not isinstance(value, str):
        return Said(read_call(value, ranking))
    words = _words(value)
    unmarked = [word for word in words if word not in _MARKED]
    for word in unmarked:
        if len(word) >= _SHORTEST_MISSPELT_MARK and (near := nearest(word, _MARKED, _LIKENESS)):
            raise Unreadable(f"Can't read {quoted(word)}. Did you mean the mark {near}?")
    marks = {_MARKED[word] for word in words if word in _MARKED}
    if PASS in marks and "unseen" in words:  # which every pass is, unless it was peeked at
        marks = {_MARKED[word] for word in words if word in _MARKED and word != "unseen"}
    if ROLL_BLIND in marks and len(marks) > 1:
        raise Unreadable(f"{quoted(value)} was either made blind or passed unshaken. Keep one.")
    call = read_call(" ".join(unmarked) or value, ranking)
    if PEEK in marks:
        return Said(call, PEEK)
    return Said(call, marks.pop() if marks else ROLL)


def read_history(value: object, ranking: Ranking | None = None) -> list[Said]:
    """Calls in a row, each with its mark after it: '54,62 blind,62 passed', or a list of them."""
    if isinstance(value, Said):
        return [value]
    if (items := read_items(value, "the calls")) is not None:
        return [read_said(item, ranking) for item in items]
    if not isinstance(value, str):
        return [read_said(value, ranking)]
    with suppress(Unreadable):  # one call may have a comma or a space in it
        return [read_said(value, ranking)]
    calls = []
    for words in map(_words, re.split("[,;]|-?>", tidy(value))):
        while words:
            length = _length_of_first_call(words)
            calls.append(read_said(" ".join(words[:length]), ranking))
            words = words[length:]
    return calls


def _length_of_first_call(words: Sequence[str]) -> int:
    """The fewest words that make a call, and any marks after them."""
    lengths = range(1, _MOST_WORDS_TO_A_CALL + 1)
    length = next((n for n in lengths if _is_call(words[:n])), len(words))
    while length < len(words) and words[length] in _MARKED:
        length += 1
    return length


def _words(text: str) -> list[str]:
    return re.sub(r"[():]|(?<=[0-9])-?(?=blind|pass|peek)", " ", tidy(text)).split()


def _is_call(words: Sequence[str]) -> bool:
    try:
        return bool(read_said(" ".join(words)))
    except Unreadable:
        return False


def read_move(value: object) -> Choice:
    if isinstance(value, str):
        if act := _ACTS.get(plain_name(value).rstrip(".!")):
            return act
        if value.isalpha() and (near := nearest(plain_name(value), _ACTS, _LIKENESS)):
            raise Unreadable(f"Can't read {quoted(value)}. Did you mean {near}?")
    said = read_said(value)
    return said.call if said.after == ROLL else said


def move_name(move: Choice, *, opening: bool = False) -> str:
    """In JSON and Python. It reads back."""
    return "trust" if move == ROLL and not opening else str(move)


def read_ranking(value: object) -> Ranking:
    """A ranking's name, or all 21 calls: from low to high if they end in 21, else high to low.

    A < or > between them says which way they run, wherever 21 stands.
    """
    if isinstance(value, Ranking):
        return value
    text = ""
    if (items := read_items(value, "a ranking")) is None:
        text = tidy(value).strip("[](),; ")
        if text in _RANKINGS:
            return Ranking(_RANKINGS[text])
        if not re.search("[0-9,]", text.translate(PIPS_TO_DIGITS)):
            raise Unreadable(
                f"There is no ranking {quoted(value)}. {suggestion(text, _RANKINGS)} "
                "Or list all 21 calls from high to low: 21,31,66,..."
            )
        # Commas may part calls that have spaces in them: 'par 6, par 5'.
        parts = re.split("[,;<>]", text)
        items = parts if len(parts) >= len(CALLS) else re.split("[,;<> ]+", text)
    calls = [read_call(call) for call in items]
    _check_each_call_once(calls)
    if "<" in text and ">" in text:
        raise Unreadable("The ranking has both < and >. List it one way only.")
    if isinstance(value, LowToHigh) or "<" in text or (_runs_up(calls) and ">" not in text):
        return Ranking(tuple(calls), _UP)
    return Ranking(tuple(reversed(calls)), _DOWN)


def _check_each_call_once(calls: Sequence[int]) -> None:
    faults = []
    if twice := [call for call in CALLS if calls.count(call) > 1]:
        faults.append(f"repeats {listed(twice)}")
    if missing := [call for call in reversed(CALLS) if call not in calls]:
        faults.append(f"lacks {listed(missing)}")
    if faults:
        raise Impossible(f"The ranking {' and '.join(faults)}. List all 21 calls once, in order.")
