"""Counting: the exact weight of every case of an event.

Every count adds up over the cups. So a case is a row: the dice that are not yet rolled, and then
each count. `best` needs six, which are folded into one as soon as they are whole.
"""

from collections import Counter
from collections.abc import Callable
from math import comb, prod
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.core.joint import COUNT, Budget, Joint
from dicecalc.language.parse import Node
from dicecalc.snyd.odds import exact
from dicecalc.snyd.situation import Cup, Situation


class Word(NamedTuple):
    name: str  # count, showing, sum, best, cup or cups; or loose, or toward for one face of `best`
    number: int = 0  # a face, or a cup
    inner: Node | None = None

    def __hash__(self) -> int:
        return hash((self.name, self.number, id(self.inner)))


LOOSE, BEST = Word("loose"), Word("best")


class Layout:
    """Each word's column in a case. `inside` works out a word's own event for a cup's hands."""

    def __init__(self, situation: Situation, inside: Callable[[Word, Node, Array], Array]) -> None:
        self.situation, self.rules, self.inside = situation, situation.counting, inside
        self.words = {LOOSE: 0}

    def toward(self) -> list[int]:
        return [column for word, column in self.words.items() if word.name == "toward"]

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
                cases[:, column] = self.count(showing, word.number, whole)
            elif word.name == "showing":
                cases[:, column] = showing[:, word.number - 1]
            elif word.name == "sum":
                cases[:, column] = showing @ FACES
            elif word.inner and cup is not None and self._is_about(word, cup):
                cases[:, column] = self.inside(word, word.inner, showing)
        return cases

    def _is_about(self, word: Word, cup: int) -> bool:
        return cup == word.number - 1 if word.name == "cup" else cup < len(self.situation.others)

    def count(self, showing: Array, face: int, whole: bool = True) -> Array:
        singly = sum(showing[:, die - 1] for die in self.rules.matching(face))
        may_be_suite = whole and self.rules.allows_suite(int(showing[0].sum()))
        return np.where(runs_from_one(showing) & may_be_suite, showing.sum(axis=1) + 1, singly)


def runs_from_one(showing: Array) -> Array:
    """Whether each hand, given as its dice by face, is 1, 2, 3 and so on."""
    size = int(showing[0].sum())
    return np.asarray((showing == [int(face <= size) for face in FACES]).all(axis=1))


def every_case(table: Layout) -> Joint:
    cups = table.situation.cups
    loose = [cup for place, cup in enumerate(cups) if not table.looks_into(place)]
    seen = [die for cup in loose for die in cup.seen]
    start = _unrolled(table, sum(cup.unseen for cup in loose), seen)
    whole: dict[object, Joint] = {}
    joints = [Joint.of(start, [1])]
    for place in filter(table.looks_into, range(len(cups))):
        named = any(word.name == "cup" and word.number == place + 1 for word in table.words)
        key = cups[place], place if named else None, place < len(table.situation.others)
        if key not in whole:
            whole[key] = _cup(table, place)
        joints.append(whole[key])
    weights = prod(abs(int(joint.ways.sum())) for joint in joints)
    budget = Budget(len(FACES) ** table.situation.unseen * weights)
    return _rolled(table, budget.add_up(joints), budget)


def weighted_hands(cup: Cup) -> tuple[Array, list[int]]:
    """Each hand's dice by face, and its weight under the cup's clue."""
    limits.BIDDER_DICE.check(cup.unseen)
    rolled = [(tuple(sorted(cup.seen + rest)), ways) for rest, ways in hands(cup.unseen)]
    showing = np.array([[hand.count(face) for face in FACES] for hand, _ in rolled])
    if not (clue := cup.clue):
        return showing, [ways for _, ways in rolled]
    exact.cups_tally([cup], clue.face or FACES[0], clue.rules)  # refuses what no hand would fit
    told = [ways * clue.weight(hand) for hand, ways in rolled]
    blind, whole = clue.bluff_rate.as_integer_ratio()
    sincere, blind = (whole - blind) * len(FACES) ** cup.unseen, blind * sum(told)
    return showing, [sincere * n + blind * ways for n, (_, ways) in zip(told, rolled, strict=True)]


def _unrolled(table: Layout, unseen: int, seen: list[int] | tuple[int, ...]) -> Array:
    case = table.counts(None, np.array([[seen.count(face) for face in FACES]]))
    case[0, 0] = unseen
    return case


def _cup(table: Layout, place: int) -> Joint:
    """Hand by hand; or if shorter, as loose dice and a correction for the hands that differ."""
    cup = table.situation.cups[place]
    showing, ways = weighted_hands(cup)
    cases, singly = table.counts(place, showing), table.counts(None, showing)
    by_hand = Joint.of(cases, ways)
    if cup.clue:
        return by_hand
    unrolled = _unrolled(table, cup.unseen, cup.seen)
    corrected = Joint.of(np.r_[unrolled, cases, singly], [1, *ways, *(-each for each in ways)])
    return min(by_hand, corrected, key=lambda joint: len(joint.ways))


def _rolled(table: Layout, joint: Joint, budget: Budget) -> Joint:
    """Face by face, with faces that add the same to a case taken together, and jokers last."""
    adds = table.counts(None, np.eye(len(FACES), dtype=int))
    last = (*table.rules.plain_faces, *table.rules.wilds)
    kinds = Counter(tuple(adds[face - 1].tolist()) for face in last)
    toward = table.toward()
    apart = len({tuple(np.delete(add, toward).tolist()) for add in kinds})
    if apart > 2:
        budget.foresee(sum(comb(n + apart - 1, n) for n in joint.cases[:, 0].tolist()))
    budget.foresee(2 * int(joint.cases[:, 0].max()) ** 3 // 5 if toward else 0)  # about
    for step, (add, faces) in enumerate(kinds.items(), start=1):
        cases, ways = joint
        loose = cases[:, 0].astype(int)
        if step == len(kinds):
            budget.spend(0)
            taken = loose
            if faces > 1:
                ways = ways * np.array([faces**n for n in range(loose.max() + 1)], object)[loose]
        else:
            budget.spend(int((loose + 1).sum()))
            rows = np.repeat(np.arange(len(loose)), loose + 1)
            taken = np.arange(len(rows)) - ((loose + 1).cumsum() - loose - 1)[rows]
            cases, ways = cases[rows], ways[rows] * _choices(loose, faces, rows, taken)
        cases += taken.astype(COUNT)[:, None] * np.array([-1, *add[1:]], COUNT)
        own = [column for column in toward if add[column]]
        if len(own) == 1:  # but for the jokers, this face's count is whole
            best = table.words[BEST]
            cases[:, best] = np.maximum(cases[:, best], cases[:, own[0]])
            cases[:, own[0]] = 0
        elif own:
            cases[:, table.words[BEST]] += taken.astype(COUNT)
        joint = Joint(cases, ways)
        if step < len(kinds) and ((len(own) == 1 and apart < len(FACES)) or step < len(kinds) - 1):
            joint = joint.merged()
    return joint


def _choices(loose: Array, faces: int, rows: Array, taken: Array) -> Array:
    """The ways for so many of each row's loose dice to show one of so many faces."""
    sizes, which = np.unique(loose, return_inverse=True)
    ways = []
    for size in sizes.tolist():
        ways.append(1)
        for n in range(size):
            ways.append(ways[-1] * (size - n) * faces // (n + 1))
    return np.array(ways, object)[((sizes + 1).cumsum() - sizes - 1)[which][rows] + taken]  # type: ignore[no-any-return]
