"""The chance of an event, or the spread of a number, in any game: counted, and rolled."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import partial
from threading import Lock
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling, work
from dicecalc.core.arrays import Array
from dicecalc.core.errors import DiceError, Garbled, Impossible, Unreadable
from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.core.joint import Joint
from dicecalc.core.phrases import OR_SO
from dicecalc.core.tally import Shares
from dicecalc.core.words import as_text, quoted
from dicecalc.language.functions import ARITHMETIC, Value
from dicecalc.language.parse import COMPARISONS, Node, Parser
from dicecalc.language.tokens import Mistake, plain
from dicecalc.language.varied import Varied, combined, vary

# A pilot run finds out how often the condition holds.
_PILOT_ROLLS = 200_000
_PILOT_DICE = 10**8
_PILOT_BATCHES = 50
_FEWEST_HITS = 20
_ENOUGH_HITS = 200
_AT_ONCE = 2**14  # rolls, so few that no event has too many values among them
# What parts the phrases of an event.
_JOINS = rf"(?i)( ?(?:[(),&|]|\b(?:and|not)\b|\b(?!{OR_SO}\b)or\b) ?)"
_SIGNS = {"==": "is", "=": "is", "!=": "is not", "<": "is under", ">": "is over"}
_SIGNS |= {"<=": "is at most", ">=": "is at least", "+": "plus", "-": "minus", "*": "times"}
# How tightly a row binds, which decides where its words need brackets.
_JOINING = 1
_COMPARING = 2
_ARITHMETIC = 3
_LEVELS = {"and": _JOINING, "or": _JOINING} | dict.fromkeys(COMPARISONS, _COMPARING)


class Event(NamedTuple):
    text: str
    tree: Node

    @contextmanager
    def pointing(self) -> Iterator[None]:
        """Turns a mistake into a refusal that points at its place in the text."""
        try:
            yield
        except Mistake as mistake:
            error = Garbled if re.fullmatch(r"[\w' ]+", self.text) else Unreadable
            raise error(mistake.pointing_at(self.text)) from None


class World(Protocol):
    """A game's side of an event. A case is a row of whatever counts its words need."""

    dice: int  # rolled in a trial, with the shakes that do not fit what is assumed
    columns: int  # of a case
    known: Sequence[str]

    def word(self, cases: Array, node: Node) -> Varied | None:
        """The value in each case of one of the game's words, or None for any other node."""

    def say(self, node: Node, inner: Callable[..., str]) -> str | None:
        """One of the game's words in plain words, or None for any other node."""

    def count(self) -> Joint:
        """Every case, with its weight."""

    def roll(self, rng: Generator, size: int) -> Array:
        """Cases that are drawn at random."""


class Dialect(NamedTuple):
    """How a game's events may be typed."""

    example: str
    holders: Sequence[str]  # the words whose last argument is an event of its own
    # A bid or a call in any spelling, as an event, inside a holder or not. It refuses all else.
    claim: Callable[[str, bool], str]
    phrase: Callable[[str], str | None]  # a phrase as an event; None for other words

    def read(self, event: object, given: object) -> list[Event]:
        """The event, and then any condition."""
        asked = self._event(event, "The event")
        names = {node.value for node in asked.tree.nodes() if isinstance(node.value, str)}
        has_bare_sum = any(node.is_name("sum") for node in asked.tree.nodes())  # of the dice
        if names <= {*ARITHMETIC, *self.holders} and not has_bare_sum:
            raise Unreadable(
                f"The event {quoted(asked.text)} names no dice. Write one like {self.example}. "
                "For plain arithmetic, use 'dicecalc check'."
            )
        return [asked] if given is None else [asked, self._event(given, "--given")]

    def _event(self, value: object, what: str) -> Event:
        """Parses it, once its phrases, bids and calls are written as expressions."""
        typed = plain(as_text(value)).rstrip("?")
        if not typed:
            raise Unreadable(f"{what} is empty. See the examples under --help.")
        text = "".join(self.phrase(piece) or piece for piece in re.split(_JOINS, typed))
        if claim := self._claim(text, inside=False):  # some, such as 7 x 4, are no expression
            return _parsed(claim)
        event = _parsed(text)
        with event.pointing():
            truths = list(self._truths(event.tree))
        for node, inside in reversed(truths):
            typed = text[node.start : node.end].strip("( )")
            if claim := self._claim(typed, inside=inside):
                text = text[: node.start] + text[node.start :].replace(typed, claim, 1)
        return _parsed(text)

    def _claim(self, text: str, *, inside: bool) -> str | None:
        if not re.search(r"[0-9] ?[-+/] ?[0-9]", text):  # in an event, that is arithmetic
            with suppress(Unreadable):
                return self.claim(text, inside)
        return None

    def _truths(
        self, node: Node, *, wanted: bool = True, inside: bool = False
    ) -> Iterator[tuple[Node, bool]]:
        """The parts that stand where true or false is wanted. Elsewhere 2*3 is a product."""
        joins = node.kind == "not" or node.sign in ("and", "or")
        holds = node.value in self.holders
        if wanted and not any(part.parts for part in node.parts) and not (joins or holds):
            yield node, inside
            return
        if joins:
            _refuse_half_a_comparison(node.parts)
        for part in node.parts:
            last = holds and part is node.parts[-1]
            yield from self._truths(part, wanted=joins or last, inside=inside or holds)


def _refuse_half_a_comparison(joined: Sequence[Node]) -> None:
    """As in: throw == 21 or 31."""
    ending_in_a_number = [part for part in joined if _is_number(list(part.nodes())[-1])]
    bare = list(filter(_is_number, ending_in_a_number))
    if bare and len(ending_in_a_number) > 1:
        raise Mistake("This has to be true or false. Write each comparison in full.", bare[0].start)


def _is_number(node: Node) -> bool:
    return node.kind == "value" and isinstance(node.value, Fraction)


def _parsed(text: str) -> Event:
    with Event(text, Node("value", 0, 0)).pointing():
        return Event(text, Parser(text, named=False).whole())


@contextmanager
def at(node: Node) -> Iterator[None]:
    """Gives a plain error its place in the event."""
    try:
        yield
    except Mistake:
        raise
    except DiceError as error:
        raise Mistake(str(error), node.start) from None


class Counted(NamedTuple):
    spread: Shares
    cases: int
    ways: Mapping[Value, int]  # where the condition holds
    total: int  # with or without it


class Question(NamedTuple):
    world: World
    event: Event
    given: Event | None = None

    def counted(self) -> Counted:
        # One empty case shows any slip in the event before the slow counting starts.
        self._tally(np.zeros((1, self.world.columns), int), np.zeros(1, int))
        cases, weights = self.world.count()
        ways = self._tally(cases, weights)
        if not ways:
            assert self.given
            raise Impossible(f"The condition {quoted(self.given.text)} can never be true here.")
        spread = Shares(ways, sum(ways.values()))
        return Counted(spread, len(cases), ways, int(weights.sum()))

    def roll(self, rolls: Rolls) -> dict[Value, int]:
        """How often each value came up, in so many rolls that meet the condition."""
        rolls.check(self.world.dice / self._how_often_given(rolls))
        found = Counter[Value]()
        lock = Lock()

        def play(rng: Generator, size: int) -> Array:
            cases = rolling.until(partial(self._meeting, rng), size)
            for some in np.array_split(cases, 1 + size // _AT_ONCE):
                tally = self._tally(some, np.ones(len(some), int))
                with lock:
                    found.update(tally)
            return np.zeros(1)

        rolling.run(play, rolls)
        return _in_order(found)

    def simulate(self, spread: Shares | None, rolls: Rolls) -> Simulation:
        return Simulation(rolls, _figures(spread, self.roll(rolls)), partial(self.simulate, spread))

    def said(self) -> tuple[str, str | None, str, str | None]:
        """The event and the condition as they were read, and then in words."""
        if not self.given:
            return self.event.text, None, self._words(self.event), None
        return self.event.text, self.given.text, self._words(self.event), self._words(self.given)

    def _words(self, event: Event) -> str:
        def say(node: Node, outer: int = 0) -> str:
            if said := self.world.say(node, say):
                return said
            if node.kind == "not":
                return f"not ({say(node.parts[0])})"
            if node.kind == "call":
                return f"{node.value}({', '.join(map(say, node.parts))})"
            if node.kind != "row":
                return event.text[node.start : node.end]
            signs = [_SIGNS.get(sign.text, sign.text) for sign in node.signs]
            level = _LEVELS.get(node.sign, _ARITHMETIC)
            parts = [say(part, level) for part in node.parts]
            steps = [f"{sign} {part}" for sign, part in zip(signs, parts[1:], strict=True)]
            joiner = ", which " if level == _COMPARING else " "
            said = f"{parts[0]} {joiner.join(steps)}"
            return f"({said})" if level <= outer else said

        return say(event.tree)

    def _values(self, event: Event, cases: Array) -> Varied:
        with event.pointing():
            codes, values = vary(event.tree, partial(self.world.word, cases), self.world.known)
        return Varied(np.broadcast_to(codes, len(cases)), values)

    def _tally(self, cases: Array, weights: Array) -> dict[Value, int]:
        """The weight of each value of the event, over the cases that meet the condition."""
        always = Varied(np.zeros((), int), [True])
        with work.metered():
            given = self._values(self.given, cases) if self.given else always
            codes, pairs = combined([given, self._values(self.event, cases)])
        # The weights of each pair are summed by sorting, as bincount would turn them into floats.
        order = np.argsort(codes.astype(np.min_scalar_type(len(pairs))), kind="stable")
        starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
        found = Counter[Value]()
        sums = np.add.reduceat(weights[order], starts)
        for (holds, value), ways in zip(pairs, sums, strict=True):
            if ways and self._holds(holds):
                found[_sound(self.event, value)] += int(ways)
        return _in_order(found)

    def _holds(self, value: Value | Mistake) -> bool:
        if self.given and not isinstance(_sound(self.given, value), bool):
            raise Unreadable("--given has to be true or false. Compare it with something.")
        return bool(value)

    def _meeting(self, rng: Generator, size: int) -> Array:
        """Rolls so many cases, and keeps those that meet the condition."""
        cases = self.world.roll(rng, size)
        if not self.given:
            return cases
        codes, values = self._values(self.given, cases)
        seen = np.bincount(codes, minlength=len(values))
        holds = [bool(n) and self._holds(value) for value, n in zip(values, seen, strict=True)]
        return np.asarray(cases[np.array(holds)[codes]])

    def _how_often_given(self, rolls: Rolls) -> Fraction:
        if not self.given:
            return Fraction(1)
        rng = np.random.default_rng(rolls.seed)
        size = min(_PILOT_ROLLS, _PILOT_DICE // max(self.world.dice, 1))
        batch = size // _PILOT_BATCHES
        hits = rolled = 0
        while rolled < size and hits < _ENOUGH_HITS:
            hits += len(self._meeting(rng, batch))
            rolled += batch
        if hits < _FEWEST_HITS:
            raise Impossible(
                f"The condition is too rare to simulate: it held in {hits} of {size:,} rolls. "
                "Leave --simulate out, or loosen it."
            )
        return Fraction(hits, rolled)


def _figures(spread: Shares | None, rolled: Mapping[Value, int]) -> list[Figure]:
    """Each value, the likeliest first. If the spread is known, each tail too."""

    def figure(name: str, value: Value) -> Figure:
        exact = spread.get(value, Fraction(0)) if spread else None
        return Figure(name, exact, rolled.get(value, 0))

    weights = spread.ways if spread else rolled
    values = list(_in_order({**weights, **rolled}))
    if isinstance(values[0], bool):
        return [figure("the event", True)]
    likeliest_first = sorted(values, key=lambda value: -weights.get(value, 0))
    figures = [figure(f"exactly {value}", value) for value in likeliest_first]
    if spread:
        ways = hits = 0
        for value in reversed(values):
            ways += weights.get(value, 0)
            hits += rolled.get(value, 0)
            figures.append(Figure(f"at least {value}", ways / spread.total, hits))
    return figures


def _sound(event: Event, value: Value | Mistake) -> Value:
    """The value, if it is one that an event may have."""
    with event.pointing():
        if isinstance(value, Mistake):
            raise value
        if value is None or type(value) is str:
            raise Mistake("This is neither a number, nor true or false.", 0)
    return value


def _in_order(found: Mapping[Value, int]) -> dict[Value, int]:
    """Numbers by size, and calls by their rank."""
    values: list[Any] = list(found)
    return {value: found[value] for value in sorted(values, key=lambda v: getattr(v, "rank", v))}


def as_answer(spread: Shares) -> Fraction | dict[int | Fraction, Fraction]:
    """For Python: an event's chance, or each value's."""
    if isinstance(next(iter(spread)), bool):
        return spread.get(True, Fraction(0))
    exact = {Fraction(cast(Fraction, value)): chance for value, chance in spread.items()}
    return {int(v) if v.denominator == 1 else v: chance for v, chance in exact.items()}
