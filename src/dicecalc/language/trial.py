"""Tries one claim for every case that its `for` clauses name."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from dicecalc.core import limits, work
from dicecalc.core.errors import Unreadable
from dicecalc.core.words import check_digits, nearest, quoted, tidy
from dicecalc.language.evaluate import Comparison, Walk, check_names
from dicecalc.language.functions import ARITHMETIC, Value, Vocabulary
from dicecalc.language.parse import Parser
from dicecalc.language.tokens import Mistake, plain

Ranges = Mapping[str, Sequence[Value]]
_WORDS_ALONE = """Words alone can't be judged. Add a colon and the question, like this:
Pairs are rare: meier pair < 1/5"""
_STARTS_WITH_WORDS = re.compile(r"(?i)((?!(?:not|and|or) )[^\W\d]{2,} ){2}")
_FULL_STOP = re.compile(r"(?<=[\w%)])\.$")
_FOR = re.compile(r"(?i),? (?:--)?for (?=\w+ ?=|\w+ in )")
_SLIP = 0.75  # how like a game's name a mistyped one is
_RESERVED = ("true", "false", "none", "and", "or", "not", "for")


class Case(NamedTuple):
    variables: Mapping[str, Value]
    value: Value
    comparisons: Sequence[Comparison]

    def where(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.variables.items())


class Trial(NamedTuple):
    claim: str  # as it was read, with its own `for` clauses
    cases: Sequence[Case]
    words: str | None  # the same in its writer's words

    @property
    def failures(self) -> list[Case]:
        return [case for case in self.cases if case.value is False]

    @property
    def holds(self) -> bool | None:
        """None for an expression that claims nothing."""
        return not self.failures if isinstance(self.cases[0].value, bool) else None


def try_claim(typed: str, ranges: Ranges, vocabulary: Vocabulary) -> Trial:
    words, claim = words_and_claim(plain(typed))
    text, *clauses = _FOR.split(_FULL_STOP.sub("", claim))
    own = read_ranges(clauses)
    ranges = {**ranges, **own}
    question = vocabulary.questions.pattern if vocabulary.questions else None
    case = Case({}, None, [])  # the one that is being tried
    cases = []
    try:
        parser = Parser(text, vocabulary.word_keywords, vocabulary.take_events, question=question)
        tree = parser.whole()
        used = check_names(tree, ranges, vocabulary)
        refuse_unused(own, used)
        names = [name for name in ranges if name in used]
        limits.CLAIM_CASES.check(prod(len(ranges[name]) for name in names))
        with work.metered():
            for values in product(*(ranges[name] for name in names)):
                case = case._replace(variables=dict(zip(names, values, strict=True)))
                walk = Walk(case.variables, vocabulary)
                cases.append(Case(case.variables, walk.value(tree), walk.comparisons))
    except Mistake as mistake:
        _refuse_a_mistyped_game(claim, vocabulary)
        asks = question and question.match(claim) and re.search(r"[=<>≥≤≠≈~]|--", claim)
        if not asks and (_is_words(claim) or _STARTS_WITH_WORDS.match(claim)):
            raise Unreadable(f"{claim}\n{_WORDS_ALONE}") from None
        when = f" (At {case.where()}.)" if case.variables else ""
        raise Unreadable(mistake.pointing_at(text) + when) from None
    return Trial(claim, cases, words)


def _refuse_a_mistyped_game(claim: str, vocabulary: Vocabulary) -> None:
    games = {name.partition(".")[0].replace("_", "-") for name in vocabulary.functions}
    first = re.match(r"(?:dicecalc )?([^\W\d]{3,}) [\w-].*[=<>]", claim)
    if not first or first[1].lower() in games:
        return
    if game := nearest(first[1].lower(), games, _SLIP):
        raise Unreadable(f"{claim}\nThere is no game {quoted(first[1])}. Did you mean '{game}'?")


def words_and_claim(line: str) -> tuple[str | None, str]:
    """Parts a line at its last colon before any function of a game, but not at the one in 5:4."""
    before = re.split(r"\w\.\w+ ?\(", line)[0]
    ends = [colon.start() for colon in re.finditer(r"(?<!\d):|:(?!\d)", before)]
    claim = line[ends[-1] + 1 :].strip() if ends else ""
    if not claim:
        return None, line
    words = line[: ends[-1]].strip()
    return words or None, claim


def _is_words(text: str) -> bool:
    reads_as_words = re.search(r"[^\W\d]{2},? [^\W\d]{2}|[^\W\d][.!?:]$", text)
    return bool(reads_as_words) and not re.search(r"\w\(|\.\w+ \(|[=<>≥≤≠≈]", text)


def refuse_unused(ranges: Ranges, used: set[str]) -> None:
    if unused := [name for name in ranges if name not in used]:
        raise Unreadable(f"No claim uses {quoted(unused[0])}. Use it, or drop its 'for'.")


def read_ranges(clauses: Sequence[str]) -> Ranges:
    """The values that each `for` clause gives to its name.

    >>> [int(n) for n in read_ranges(["n=1..3,8"])["n"]]
    [1, 2, 3, 8]
    """
    ranges: dict[str, list[Value]] = {}
    for clause in clauses:
        limits.CLAIM_LENGTH.check(len(clause))
        match = re.fullmatch(r"([^\W\d]\w*)(?: ?= ?| in )(.+)", tidy(clause).replace("…", ".."))
        if not match:
            raise Unreadable(f"Can't read for {quoted(clause)}. Write n=3..30, or n=2,4,6.")
        name, items = match.groups()
        if name in (*ranges, *ARITHMETIC, *_RESERVED):
            raise Unreadable(f"The name {quoted(name)} is taken. Choose another for this 'for'.")
        values = ranges[name] = []
        for item in re.split(" ?, ?", items.strip("()[], ")):
            values += _values(item.strip("\"'"))
            limits.CLAIM_CASES.check(len(values))
    return ranges


def _values(item: str) -> list[Value]:
    """What one item of a `for` stands for: a range, a number, a word or a bid."""
    check_digits(item)
    whole = "-?[0-9]+"
    if span := re.fullmatch(rf"({whole}) ?(?:\.\.\.?|-|to) ?({whole})", item):
        first, last = int(span[1]), int(span[2])
        if last < first:
            raise Unreadable(f"The range {item} is empty. Write {last}..{first}.")
        limits.CLAIM_CASES.check(last - first + 1)
        return [Fraction(number) for number in range(first, last + 1)]
    if re.fullmatch(rf"{whole}(\.[0-9]+)? ?%?|{whole}/[1-9][0-9]*", item):
        figure = Fraction(item.rstrip(" %"))
        return [figure / 100 if item.endswith("%") else figure]
    if re.fullmatch(r"[^\W\d][\w-]*|[0-9]+x[0-9]", item):
        return [{"true": True, "false": False}.get(item, item)]
    raise Unreadable(f"Can't read {quoted(item)} in 'for'. Write n=3..30, or n=2,4,6.")
