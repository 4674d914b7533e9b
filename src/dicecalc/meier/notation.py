"""Calls and rankings, as people type them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dicecalc.core.dice import FACES, PIPS_TO_DIGITS, any_face, named_face, read_face
from dicecalc.core.errors import Garbled, Impossible, Unreadable
from dicecalc.core.phrases import Phrase, of_a_kind, read_phrase, speaks_of_rank
from dicecalc.core.words import (
    listed,
    nearest,
    plain_name,
    quoted,
    read_count,
    read_items,
    spelled_number,
    suggestion,
    tidy,
    unwrapped,
)

MEIER, LILLE_MEYER = 21, 31
_NAMES = {
    **dict.fromkeys(["meier", "meyer", "mia", "maxchen", "max", "maxle", "maier", "mayer"], MEIER),
    **dict.fromkeys(["lille-meyer", "lille-meier", "lillemeyer", "little-meyer"], LILLE_MEYER),
}
_PAIRS = tuple(11 * face for face in FACES)
_PLAIN = tuple(10 * high + low for high in FACES for low in range(1, high))[2:]
_RANKINGS = {
    "meier": (LILLE_MEYER, *_PLAIN, *_PAIRS, MEIER),
    "meyer": (*_PLAIN, *_PAIRS, LILLE_MEYER, MEIER),
}
CALLS = _RANKINGS["meier"]
_UP, _DOWN = "low to high", "high to low"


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
        names = {calls: name for name, calls in _RANKINGS.items()}
        down = self.calls[::-1]
        return names.get(self.calls) or (">" if _runs_up(down) else ",").join(map(str, down))

    def describe(self) -> str:
        if str(self).isalpha():
            return f"{self} ranking" + (f" (listed {self.direction})" if self.direction else "")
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
    if isinstance(value := unwrapped(value), tuple | list):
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
    both = re.fullmatch("(?:two|to|2) (.+)", text)
    if pair := re.fullmatch(
        r"(?:a |et )?(?:pair of|pair|par i|par|double|pasch)[ -]?(.+)|(.+?)[ -]?pasch", text
    ):
        dice = [any_face(pair[1] or pair[2])] * 2
    elif both and not both[1].isdigit() and named_face(both[1]):
        dice = [named_face(both[1])] * 2
    elif two := re.fullmatch(r"([0-9]) ?(?:[-+,/&]|and|og)? ?([0-9])", text):
        dice = [int(two[1]), int(two[2])]
    else:  # 'six two', but not 'six twos'
        words = re.split("[ -]", text)
        dice = [
            any_face(word) if word.isalpha() and not named_face(word) else None for word in words
        ]
    if len(dice) != 2 or dice[0] is None or dice[1] is None:
        raise Garbled(
            f"Can't read the call {quoted(value)}. Write two dice, such as 62, par 6 or meier."
        )
    if wrong := [die for die in dice if die not in FACES]:
        raise Impossible(f"A die has no {wrong[0]}. A call is two faces from 1 to 6, such as 62.")
    return call_of(dice[0], dice[1])


def phrase_event(words: str, ranking: Ranking) -> str | None:
    """The event, if these words are one phrase, and more than a call.

    >>> [phrase_event(words, read_ranking("meier")) for words in ("beat 62", "pair or better")]
    ['throw > 62', 'throw >= 11']
    """
    phrase = read_phrase(words)
    if not speaks_of_rank(words) and (count := _count_event(phrase)):
        return count
    sign, thing, denied = phrase
    if (dice := _counted_dice(thing)) and dice[0] == 1:
        raise _call_or_count(dice[1])
    if re.fullmatch("(an?y? )?(pair|double|pasch|par)s?", thing) or of_a_kind(thing) == 2:
        lowest, *_, highest = (call for call in ranking.calls if call in _PAIRS)
        if sign in ("", "==", "!="):
            return "not pair" if denied else "pair"
        return f"throw {sign} {lowest if sign in ('>=', '<') else highest}"
    with suppress(Garbled):
        if sign:
            return f"throw {sign} {read_call(thing, ranking)}"
        if denied and (call := read_call(thing, ranking)):
            raise Unreadable(f"Is that 'not exactly {call}', or 'worse than {call}'? Say which.")
    return None


def _count_event(phrase: Phrase) -> str | None:
    """The event, if the phrase counts dice.

    >>> [_count_event(read_phrase(words)) for words in ("at least two 6s", "no 6s", "over 62")]
    ['count(6) >= 2', 'count(6) == 0', None]
    """
    sign = phrase.sign or ("<" if phrase.denied else ">=")
    if (alike := of_a_kind(phrase.thing)) is not None:
        is_a_pair = alike == 2 and not phrase.sign
        return None if is_a_pair else f"alike {sign} {alike}"
    if phrase.denied and not phrase.sign and (face := named_face(phrase.thing)):
        return f"count({read_face(face)}) == 0"
    if phrase.sign and re.fullmatch("1 [2-6]", phrase.thing):
        raise _call_or_count(int(phrase.thing[-1]))
    if not (dice := _counted_dice(phrase.thing)):
        return None
    quantity, face = dice
    return f"count({read_face(face)}) {sign} {quantity}"


def _call_or_count(face: int) -> Unreadable:
    call = call_of(1, read_face(face))
    return Unreadable(
        f"Is that the call {call}, or a count of {face}s? "
        f"Write the call as {call}, or ask for: at least one {face}"
    )


def _counted_dice(thing: str) -> tuple[int, int] | None:
    """The quantity and face in 'two 6s', '2x6' or 'one six'. None for a call, such as 'six two'."""
    times = re.fullmatch("([0-9]+) ?[x×] ?(.+)", thing)
    words = times or re.fullmatch(r"(\w+)[ -](\S+)", thing)
    if not words:
        return None
    quantity = spelled_number(words[1])
    face = any_face(words[2])
    if quantity is None or face is None:
        return None
    is_singular = quantity == 1 and not re.fullmatch("[0-9 -]+", thing)
    if times or is_singular or named_face(words[2]):
        return quantity, face
    return None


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
    for word in words:
        if word not in _MARKED and len(word) > 4 and (near := nearest(word, _MARKED, 0.75)):
            raise Unreadable(f"Can't read {quoted(word)}. Did you mean the mark {near}?")
    marks = {_MARKED[word] for word in words if word in _MARKED}
    if PASS in marks and "unseen" in words:  # which every pass is, unless it was peeked at
        marks = {_MARKED[word] for word in words if word in _MARKED and word != "unseen"}
    if marks > {ROLL_BLIND}:
        raise Unreadable(f"{quoted(value)} was either made blind or passed unshaken. Keep one.")
    call = read_call(" ".join(word for word in words if word not in _MARKED) or value, ranking)
    return Said(call, PEEK if PEEK in marks else next(iter(marks), ROLL))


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
            # The fewest words that make a call, and any marks after them.
            length = next((n for n in (1, 2, 3, 4) if _is_call(words[:n])), len(words))
            while words[length:] and words[length] in _MARKED:
                length += 1
            calls.append(read_said(" ".join(words[:length]), ranking))
            words = words[length:]
    return calls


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
        if value.isalpha() and (near := nearest(plain_name(value), _ACTS, 0.75)):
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
    twice = [call for call in CALLS if calls.count(call) > 1]
    missing = [call for call in reversed(CALLS) if call not in calls]
    if twice or missing:
        faults = [f"repeats {listed(twice)}"] if twice else []
        faults += [f"lacks {listed(missing)}"] if missing else []
        raise Impossible(f"The ranking {' and '.join(faults)}. List all 21 calls once, in order.")
    if "<" in text and ">" in text:
        raise Unreadable("The ranking has both < and >. List it one way only.")
    if isinstance(value, LowToHigh) or "<" in text or (_runs_up(calls) and ">" not in text):
        return Ranking(tuple(calls), _UP)
    return Ranking(tuple(reversed(calls)), _DOWN)
