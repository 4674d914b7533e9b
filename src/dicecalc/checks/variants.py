"""The rules that `verify` tries. They come from the rulebooks, so a new rule is tried too."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any, TypeVar

from dicecalc.core.dice import FACES, hands
from dicecalc.core.errors import Impossible
from dicecalc.core.rulebook import Rule, Rulebook, Settings
from dicecalc.meier.notation import CALLS, Ranking, read_ranking
from dicecalc.snyd.rules import RULEBOOK as SNYD_RULEBOOK
from dicecalc.snyd.rules import Rules as SnydRules

R = TypeVar("R")
_OTHER_RANKINGS = (read_ranking("meyer"), Ranking(tuple(sorted(CALLS))))
_LARGEST_CUP_COMPARED = 3


def each_rule(book: Rulebook[R]) -> list[R]:
    """The usual rules, and each other value of each rule, with another if it cannot stand alone."""
    changes = _changes(book)
    found = [book.default]
    for change in changes:
        with_another = (other | change for other in changes)
        allowed = (_if_allowed(book, settings) for settings in chain([change], with_another))
        found.append(next(filter(None, allowed)))
    return list(dict.fromkeys(found))


def snyd_countings() -> list[SnydRules]:
    """One set of rules for each way that a cup can count, under any one rule or any two."""
    changes = _changes(SNYD_RULEBOOK)
    pairs = (one | other for one, other in combinations(changes, 2))
    by_counts: dict[tuple[int, ...], SnydRules] = {}
    for settings in chain([{}], changes, pairs):
        if rules := _if_allowed(SNYD_RULEBOOK, settings):
            by_counts.setdefault(tuple(_every_count(rules)), rules)
    return list(by_counts.values())


def _every_count(rules: SnydRules) -> Iterator[int]:
    for size in range(1, _LARGEST_CUP_COMPARED + 1):
        for hand, _ in hands(size):
            yield from (rules.count(hand, face) for face in FACES)


def _changes(book: Rulebook[Any]) -> list[Settings]:
    """Each way to set one rule to other than its usual value."""
    return [{key: value} for key, rule in book.rules.items() for value in _other_values(rule)]


def _other_values(rule: Rule) -> list[object]:
    if isinstance(rule.default, bool):
        return [not rule.default]
    if isinstance(rule.default, int):
        return [rule.default + 1]
    if isinstance(rule.default, Ranking):
        return list(_OTHER_RANKINGS)
    assert rule.choices, f"verify needs some values for the rule {rule.key}"
    return [choice for choice in rule.choices if choice != rule.default]


def _if_allowed(book: Rulebook[R], settings: Settings) -> R | None:
    try:
        return book.kind(**book.implied(settings) | settings)
    except Impossible:
        return None
