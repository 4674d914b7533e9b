"""Meier's words for an event. A case is a lone throw's rank, and then each `throws(...)`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.random import Generator

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.core.dice import read_face
from dicecalc.core.joint import COUNT, Budget, Joint
from dicecalc.core.words import read_count
from dicecalc.language.events import Dialect, Event, Question, at
from dicecalc.language.parse import COMPARISONS, Node
from dicecalc.language.tokens import Mistake
from dicecalc.language.varied import Varied, check_truths, vary
from dicecalc.meier.notation import PAIRS, read_call
from dicecalc.meier.odds import exact, simulate
from dicecalc.meier.phrases import phrase_event
from dicecalc.meier.rules import Rules

_OF_A_THROW = ("throw", "pair", "sum", "count(6)", "alike")


class Call(str):
    """A value of `throw`. It sorts by the ranking, and is no number."""

    rank: int


class Throws:
    known: Sequence[str] = (*_OF_A_THROW, "throws(throw == 21)")

    def __init__(self, rules: Rules, throws: int, events: Sequence[Event]) -> None:
        self.rules = rules
        self.throws = throws
        self.dice = 2 * throws
        ranks = np.arange(len(rules.calls))
        self._columns: dict[int, int] = {}
        counts = [ranks if throws == 1 else np.zeros_like(ranks)]
        for event in events:
            with event.pointing():
                for node in filter(_is_throws, event.tree.nodes()):
                    self._columns[id(node)] = len(counts)
                    counts.append(self._holds(node, ranks))
        self._counts = np.array(counts, COUNT).T  # [rank, count]
        self.columns = len(counts)

    def _holds(self, node: Node, ranks: Array) -> Array:
        """[rank]: whether such a throw counts towards this `throws(...)`."""
        if len(node.parts) != 1:
            raise Mistake("Write it as throws(throw == 21).", node.start)
        codes, values = vary(node.parts[0], partial(self._of_a_throw, ranks), _OF_A_THROW)
        check_truths(values, node.parts[0], "a throw")
        return np.broadcast_to(np.array(values)[codes], ranks.shape)

    def _of_a_throw(self, ranks: Array, node: Node) -> Varied | None:
        """The value of a word about one throw, or None for any other word."""
        if node.is_name("pair"):
            return Varied(ranks, [call in PAIRS for call in self.rules.calls])
        if node.is_name("sum"):
            return Varied(ranks, [Fraction(sum(divmod(call, 10))) for call in self.rules.calls])
        if node.is_name("alike"):
            return Varied(ranks, [Fraction(2 if call in PAIRS else 1) for call in self.rules.calls])
        if face := _counted_face(node):
            counts = [divmod(call, 10).count(face) for call in self.rules.calls]
            return Varied(ranks, list(map(Fraction, counts)))
        if node.is_name("throw"):
            calls = list(map(Call, self.rules.calls))
            for rank, call in enumerate(calls):
                call.rank = rank
            return Varied(ranks, calls)
        if not _compares_a_throw(node):
            return None
        return vary(node, lambda part: None if part is node else self._ranked(ranks, part), ())

    def _ranked(self, ranks: Array, node: Node) -> Varied:
        """One side of a comparison with the throw, as a rank."""
        if node.is_name("throw"):
            return Varied.of(ranks)
        return Varied(np.zeros((), int), [Fraction(self.rules.rank(self._call(node)))])

    def _call(self, node: Node) -> int:
        if node.kind not in ("value", "name") or node.value is None:
            raise Mistake("A throw is compared with a call, such as 62.", node.start)
        with at(node):
            return read_call(node.value, self.rules.ranking)

    def word(self, cases: Array, node: Node) -> Varied | None:
        if _is_throws(node):
            return Varied.of(cases[:, self._columns[id(node)]])
        found = self._of_a_throw(cases[:, 0], node)
        if found and self.throws > 1:
            raise Mistake("Which throw? Count them: throws(throw >= 62) >= 1", node.start)
        return found

    def say(self, node: Node, inner: Callable[[Node], str]) -> str | None:
        if _is_throws(node):
            return f"the number of throws where ({inner(node.parts[0])})"
        if face := _counted_face(node):
            return f"the number of {face}s"
        said = {
            "throw": "the throw",
            "pair": "the throw is a pair",
            "sum": "the sum of the pips",
            "alike": "the number of dice alike",
        }
        return said.get(str(node.value)) if node.kind == "name" else None

    def count(self) -> Joint:
        one = Joint.of(self._counts, exact.throw_tally(self.rules).ways)
        return Budget(exact.THROWS**self.throws).add_up([one] * self.throws)

    def roll(self, rng: Generator, size: int) -> Array:
        cases = np.zeros((size, self.columns), COUNT)
        for _ in range(self.throws):
            cases += self._counts[simulate.throw(rng, size, self.rules)]
        return cases


def _is_throws(node: Node) -> bool:
    return node.kind == "call" and node.value == "throws"


def _counted_face(node: Node) -> int | None:
    """The 6 in count(6). None for any other word."""
    if node.kind != "call" or node.value != "count":
        return None
    if len(node.parts) != 1 or node.parts[0].kind != "value":
        raise Mistake("Write it as count(6).", node.start)
    with at(node):
        return read_face(node.parts[0].value)


def _compares_a_throw(node: Node) -> bool:
    return node.sign in COMPARISONS and any(part.is_name("throw") for part in node.parts)


def read_throws(throws: object) -> int:
    count = 1 if throws is None else read_count(throws, "--throws")
    limits.THROWS.check(count)
    return count


def read_question(
    rules: Rules, event: object, given: object = None, throws: object = None
) -> Question:
    count = read_throws(throws)

    def made(call: str, inside: bool) -> str:
        """As `odds` takes a call: that or better, in at least one of the throws."""
        once = f"throw >= {read_call(call, rules.ranking)}"
        return once if inside or count == 1 else f"throws({once}) >= 1"

    phrase = partial(phrase_event, ranking=rules.ranking)
    events = Dialect("pair or throw == 21", ("throws",), made, phrase).read(event, given)
    return Question(Throws(rules, count, events), *events)
