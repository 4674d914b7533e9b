"""Snyd's words for an event, and the counts that they need.

Every count adds up over the cups. So a case is a row: the dice that are not yet rolled, and then
each count. `best` needs six, which are folded into one as soon as they are whole.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from dicecalc.core.dice import FACES, read_face
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.joint import COUNT, Joint
from dicecalc.core.rolling import Array
from dicecalc.core.words import counted, read_count
from dicecalc.language.events import Dialect, Event, Question, at, nodes
from dicecalc.language.functions import Value
from dicecalc.language.parse import Node
from dicecalc.language.tokens import Mistake
from dicecalc.language.varied import Varied, constant, vary
from dicecalc.snyd.notation import Bid, read_bid, rephrase
from dicecalc.snyd.odds.crosscheck import dice_rolled
from dicecalc.snyd.situation import Situation

_IN_A_CUP = ("7x4", "count(4)", "showing(4)", "best", "suite")
_USAGE = {
    "count": "count(4)",
    "showing": "showing(4)",
    "cup": "cup(1, count(4))",
    "cups": "cups(suite)",
}


class Word(NamedTuple):
    name: str  # count, showing, best, cup or cups; or loose, or toward for one face of `best`
    number: int = 0  # a face, or a cup
    inner: Node | None = None

    def __hash__(self) -> int:
        return hash((self.name, self.number, id(self.inner)))


_TIGHTEST = 3  # puts brackets round anything but a single word
LOOSE, BEST = Word("loose"), Word("best")


class Cups:
    """The world of an event in Snyd."""

    known: Sequence[str] = ("7x4", "best", *_USAGE.values())

    def __init__(self, situation: Situation, events: Sequence[Event]) -> None:
        self.situation, self.rules = situation, situation.counting
        self.dice = int(sum(map(dice_rolled, situation.cups)))
        self.words = {LOOSE: 0}
        self._events: dict[Word, Event] = {}
        self._values: dict[Word, dict[Value | Mistake, int]] = {}
        for event in events:
            with event.pointing():
                self._gather(event.tree, event)
        if BEST in self.words:
            for face in self.rules.plain_faces:
                self.words[Word("toward", face)] = len(self.words)
        self.columns = len(self.words)
        for word in self.words:
            if word.name == "cup":  # its values are numbered once, so that threads can share them
                self.counts(word.number - 1, self.hands(word.number - 1)[0])

    def _gather(self, node: Node, event: Event) -> None:
        if not (word := _word(node)):
            for part in node.parts:
                self._gather(part, event)
            return
        cups = len(self.situation.others)
        if word.inner and not self.situation.split_known:
            raise Mistake(
                "This needs each cup's size. Give --others 4,4,4 or --players 4.", node.start
            )
        if word.name == "cup" and word.number > cups:
            others = counted(cups, "other cup")
            raise Mistake(f"There is no cup {word.number} among {others}.", node.start)
        if word.inner and (
            nested := next((n for n in nodes(word.inner) if str(n.value).startswith("cup")), None)
        ):
            raise Mistake("A cup has no cups in it.", nested.start)
        self.words.setdefault(word, len(self.words))
        self._events[word] = event

    def hands(self, cup: int) -> tuple[Array, list[int]]:
        from dicecalc.snyd.odds.joint import weighted_hands

        return weighted_hands(self.situation.cups[cup])

    def looks_into(self, cup: int) -> bool:
        """Whether more matters of this cup than its dice, one by one."""
        own = self.situation.cups[cup]
        asked = any(self._is_about(word, cup) for word in self.words if word.inner)
        return asked or self.rules.allows_suite(own.size) or bool(own.clue)

    def counts(self, cup: int | None, showing: Array) -> Array:
        """What a cup adds to a case, for each row of dice by face. None counts them singly."""
        cases = np.zeros((len(showing), len(self.words)), COUNT)
        whole = cup is not None
        for word, column in self.words.items():
            if word.name in ("count", "toward"):
                cases[:, column] = self._count(showing, word.number, whole)
            elif word.name == "showing":
                cases[:, column] = showing[:, word.number - 1]
            elif word.inner and cup is not None and self._is_about(word, cup):
                cases[:, column] = self._inside(word, word.inner, showing)
        return cases

    def _is_about(self, word: Word, cup: int) -> bool:
        return cup == word.number - 1 if word.name == "cup" else cup < len(self.situation.others)

    def _count(self, showing: Array, face: int, whole: bool = True) -> Array:
        singly = sum(showing[:, die - 1] for die in self.rules.matching(face))
        return np.where(self._is_suite(showing) & whole, showing.sum(axis=1) + 1, singly)

    def _is_suite(self, showing: Array) -> Array:
        size = int(showing[0].sum())
        suite = [int(face <= size) for face in FACES]
        return np.asarray((showing == suite).all(axis=1) & self.rules.allows_suite(size))

    def _inside(self, word: Word, inner: Node, showing: Array) -> Array:
        with self._events[word].pointing():
            codes, values = vary(inner, partial(self._cup_word, showing), _IN_A_CUP)
            if word.name == "cup":
                places = self._values.setdefault(word, {})
                return np.array([places.setdefault(v, len(places)) for v in values])[codes]
            for value in (values[code] for code in np.unique(codes).tolist()):
                if not isinstance(value, bool):
                    slip = Mistake("This has to be true or false of a cup.", inner.start)
                    raise value if isinstance(value, Mistake) else slip
            return np.array([value is True for value in values])[codes]

    def _cup_word(self, showing: Array, node: Node) -> Varied | None:
        if node.kind == "name" and node.value == "suite":
            size = int(showing[0].sum())
            suite = size >= self.rules.shortest_suite and [int(face <= size) for face in FACES]
            return Varied.truth((showing == (suite or -1)).all(axis=1))
        if not (word := _word(node)):
            return None
        if word.name == "showing":
            return Varied.of(showing[:, word.number - 1])
        faces = FACES if word == BEST else [word.number]
        return _as_asked(node, np.max([self._count(showing, face) for face in faces], axis=0))

    def word(self, cases: Array, node: Node) -> Varied | None:
        if node.kind == "name" and node.value == "suite":
            raise Mistake("Whose suite? Write cup(1, suite), or cups(suite) >= 1.", node.start)
        if not (word := _word(node)):
            return None
        counts = cases[:, self.words[word]]
        return (
            Varied(counts, list(self._values[word]))
            if word.name == "cup"
            else _as_asked(node, counts)
        )

    def say(self, node: Node, inner: Callable[..., str]) -> str | None:
        if node.kind == "name" and node.value == "suite":
            return "it is a suite"
        if not (word := _word(node)):
            return None
        if bid := _bid(node):
            return f"the bid {bid} holds"
        if word.inner and word.name == "cup":
            if word.inner.value == "suite":
                return f"cup {word.number} is a suite"
            return f"{inner(word.inner, _TIGHTEST)} in cup {word.number} alone"
        if word.inner:
            return f"the number of unseen cups where ({inner(word.inner)})"
        wild = " with jokers" if len(self.rules.matching(word.number or FACES[-1])) > 1 else ""
        return {
            "count": f"the count of {word.number}s{wild}",
            "showing": f"the number of dice that show {word.number}",
            "best": f"the highest count of any face{wild}",
        }[word.name]

    def count(self) -> Joint:
        from dicecalc.snyd.odds.joint import every_case

        return every_case(self)

    def roll(self, rng: Generator, size: int) -> Array:
        """Real dice, cup by cup. A cup with a clue is shaken until it fits."""
        from dicecalc.snyd.odds.simulate import shake

        cases, loose = np.zeros((size, len(self.words)), COUNT), []
        for place, cup in enumerate(self.situation.cups):
            if self.looks_into(place):
                cases += self.counts(place, shake([cup], rng, size))
            else:
                loose.append(cup)
        cases += self.counts(None, shake(loose, rng, size))
        if BEST in self.words:
            toward = [column for word, column in self.words.items() if word.name == "toward"]
            cases[:, self.words[BEST]] = cases[:, toward].max(axis=1)
        return cases


def _bid(node: Node) -> Bid | None:
    if node.kind != "value" or not re.fullmatch("[0-9]+x[0-9]+", str(node.value)):
        return None
    with at(node):
        return read_bid(node.value)


def _word(node: Node) -> Word | None:
    if bid := _bid(node):
        return Word("count", bid.face)
    if node.kind == "name" and node.value == "best":
        return BEST
    if node.kind != "call" or (name := str(node.value)) not in _USAGE:
        return None
    with at(node):
        if len(node.parts) != 1 + (name == "cup"):
            raise Unreadable(f"Write it as {_USAGE[name]}.")
        if name == "cups":
            return Word(name, 0, node.parts[0])
        number = constant(node.parts[0])
        return (
            Word(name, read_count(number, "A cup"), node.parts[1])
            if name == "cup"
            else Word(name, read_face(number))
        )


def _as_asked(node: Node, counts: Array) -> Varied:
    return Varied.truth(counts >= bid.quantity) if (bid := _bid(node)) else Varied.of(counts)


def read_question(situation: Situation, event: object, given: object = None) -> Question:
    if any(cup.clue and not cup.clue.face for cup in situation.others):
        raise Impossible("Which face did the bidder name? Add the bids so far, with --history.")
    dialect = Dialect("7x4 or count(4)", ("cup", "cups"), lambda t, _: str(read_bid(t)), rephrase)
    events = dialect.read(event, given)
    return Question(Cups(situation, events), *events)
