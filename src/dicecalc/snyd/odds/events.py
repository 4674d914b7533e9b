"""Snyd's words for an event, and the counts that they need."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.random import Generator

from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, named_face, read_face
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.joint import COUNT, Joint
from dicecalc.core.words import counted, read_count
from dicecalc.language.events import Dialect, Event, Question, at
from dicecalc.language.functions import Value
from dicecalc.language.parse import Node
from dicecalc.language.tokens import Mistake
from dicecalc.language.varied import Varied, check_truths, constant, vary
from dicecalc.snyd.notation import Bid, phrase_event, read_bid
from dicecalc.snyd.odds.crosscheck import dice_rolled
from dicecalc.snyd.odds.joint import BEST, Layout, Word, every_case, runs_from_one, weighted_hands
from dicecalc.snyd.odds.simulate import shake
from dicecalc.snyd.situation import Situation

_IN_A_CUP = ("7x4", "count(4)", "showing(4)", "best", "sum", "suite")
_USAGE = {
    "count": "count(4)",
    "showing": "showing(4)",
    "cup": "cup(1, count(4))",
    "cups": "cups(suite)",
}
_SIZES = "Give each cup's size, not the dice in all: --others 4,4, or in a claim others=[4,4]."
_TIGHTEST = 3  # puts brackets round anything but a single word


class Cups:
    """The world of an event in Snyd."""

    known: Sequence[str] = ("7x4", "best", "sum", *_USAGE.values())

    def __init__(self, situation: Situation, events: Sequence[Event]) -> None:
        self.situation = situation
        self.rules = situation.counting
        self.layout = Layout(situation, self._inside)
        self.words = self.layout.words
        self.dice = int(sum(map(dice_rolled, situation.cups)))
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
                cup = word.number - 1
                showing, _ = weighted_hands(situation.cups[cup])
                self.layout.counts(cup, showing)

    def _gather(self, node: Node, event: Event) -> None:
        """Gives a column to each word of an event."""
        if not (word := _word(node)):
            for part in node.parts:
                self._gather(part, event)
            return
        cups = len(self.situation.others)
        if word.inner and not self.situation.split_known:
            raise Mistake(_SIZES, node.start)
        if word.name == "cup" and word.number > cups:
            others = counted(cups, "other cup")
            raise Mistake(f"There is no cup {word.number} among {others}.", node.start)
        for inner in word.inner.nodes() if word.inner else ():
            if str(inner.value).startswith("cup"):
                raise Mistake("A cup has no cups in it.", inner.start)
        self.words.setdefault(word, len(self.words))
        self._events[word] = event

    def _inside(self, word: Word, inner: Node, showing: Array) -> Array:
        """For each hand: the number of its value in `cup(...)`, or its truth in `cups(...)`."""
        with self._events[word].pointing():
            codes, values = vary(inner, partial(self._cup_word, showing), _IN_A_CUP)
            if word.name == "cup":
                places = self._values.setdefault(word, {})
                numbers = [places.setdefault(value, len(places)) for value in values]
                return np.array(numbers)[codes]
            check_truths((values[code] for code in np.unique(codes).tolist()), inner, "a cup")
            return np.array([value is True for value in values])[codes]

    def _cup_word(self, showing: Array, node: Node) -> Varied | None:
        """What a word comes to within one cup, for each of its hands."""
        if node.is_name("suite"):
            size = int(showing[0].sum())
            return Varied.truth(runs_from_one(showing) & (size >= self.rules.shortest_suite))
        if not (word := _word(node)):
            return None
        if word.name == "showing":
            return Varied.of(showing[:, word.number - 1])
        if word.name == "sum":
            return Varied.of(showing @ FACES)
        faces = FACES if word == BEST else [word.number]
        counts = [self.layout.count(showing, face) for face in faces]
        return _as_asked(node, np.max(counts, axis=0))

    def word(self, cases: Array, node: Node) -> Varied | None:
        if node.is_name("suite"):
            whose = "Whose suite? Write cup(1, suite), or cups(suite) >= 1."
            if not self.situation.split_known:
                whose += f" {_SIZES}"
            raise Mistake(whose, node.start)
        if not (word := _word(node)):
            return None
        counts = cases[:, self.words[word]]
        if word.name == "cup":
            return Varied(counts, list(self._values[word]))
        return _as_asked(node, counts)

    def say(self, node: Node, inner: Callable[..., str]) -> str | None:
        if node.is_name("suite"):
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
        face = word.number or FACES[-1]
        wild = " with jokers" if len(self.rules.matching(face)) > 1 else ""
        return {
            "count": f"the count of {word.number}s{wild}",
            "showing": f"the number of dice that show {word.number}",
            "sum": "the sum of the pips",
            "best": f"the highest count of any face{wild}",
        }[word.name]

    def count(self) -> Joint:
        return every_case(self.layout)

    def roll(self, rng: Generator, size: int) -> Array:
        """Real dice, cup by cup. A cup with a clue is shaken until it fits."""
        cases = np.zeros((size, len(self.words)), COUNT)
        loose = []
        for place, cup in enumerate(self.situation.cups):
            if self.layout.looks_into(place):
                cases += self.layout.counts(place, shake([cup], rng, size))
            else:
                loose.append(cup)
        cases += self.layout.counts(None, shake(loose, rng, size))
        if BEST in self.words:
            cases[:, self.words[BEST]] = cases[:, self.layout.toward()].max(axis=1)
        return cases


def _bid(node: Node) -> Bid | None:
    if node.kind != "value" or not re.fullmatch("[0-9]+x[0-9]+", str(node.value)):
        return None
    with at(node):
        return read_bid(node.value)


def _word(node: Node) -> Word | None:
    """The count that a part of an event asks for, if it is one of Snyd's words."""
    if bid := _bid(node):
        return Word("count", bid.face)
    if node.is_name("best") or node.is_name("sum"):
        return Word(str(node.value))
    name = str(node.value)
    if node.kind != "call" or name not in _USAGE:
        return None
    with at(node):
        if len(node.parts) != (2 if name == "cup" else 1):
            raise Unreadable(f"Write it as {_USAGE[name]}.")
        if name == "cups":
            return Word(name, 0, node.parts[0])
        first = node.parts[0]
        spelt = named_face(str(first.value)) if first.kind == "name" else None
        number = spelt or constant(first)
        if name == "cup":
            return Word(name, read_count(number, "A cup"), node.parts[1])
        return Word(name, read_face(number))


def _as_asked(node: Node, counts: Array) -> Varied:
    """A bid asks whether a count reaches it. Any other word asks for the count itself."""
    if bid := _bid(node):
        return Varied.truth(counts >= bid.quantity)
    return Varied.of(counts)


def _phrase(words: str) -> str | None:
    """The expression that a phrase stands for, or a bid that is spelt out."""
    if re.fullmatch(r"\w[\w']*([ -][\w']+)+", words) and re.search("[a-wyz]", words.lower()):
        with suppress(Unreadable):
            return phrase_event(words) or str(read_bid(words))
    return phrase_event(words)


def read_question(situation: Situation, event: object, given: object = None) -> Question:
    if any(cup.clue and not cup.clue.face for cup in situation.others):
        raise Impossible("Which face did the bidder name? Add the bids so far, with --history.")
    dialect = Dialect(
        "7x4 or count(4)", ("cup", "cups"), lambda bid, _: str(read_bid(bid)), _phrase
    )
    events = dialect.read(event, given)
    return Question(Cups(situation, events), *events)
