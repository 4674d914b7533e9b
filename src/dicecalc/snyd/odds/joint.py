"""Counting: the exact weight of every case of an event.

Every count adds up over the cups. So a case is a row: the dice that are not yet rolled, and then
each count. `best` needs six, which are folded into one as soon as they are whole.
"""

from collections import Counter
from collections.abc import Callable, Sequence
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


LOOSE = Word("loose")
BEST = Word("best")


class Layout:
    """Each word's column in a case. `inside` works out a word's own event for a cup's hands."""

    def __init__(self, situation: Situation, inside: Callable[[Word, Node, Array], Array]) -> None:
        self.situation = situation
        self.rules = situation.counting
        self.inside = inside
        self.words = {LOOSE: 0}

    def toward(self) -> list[int]:
        """The columns of the counts among which `best` is the highest."""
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
        """`cup(...)` is about the cup that it names, and `cups(...)` about all but your own."""
        if word.name == "cup":
            return cup == word.number - 1
        return cup < len(self.situation.others)

    def count(self, showing: Array, face: int, whole: bool = True) -> Array:
        """What each row of dice counts for a face. Only a `whole` cup can be a suite."""
        singly = sum(showing[:, die - 1] for die in self.rules.matching(face))
        may_be_suite = whole and self.rules.allows_suite(int(showing[0].sum()))
        return np.where(runs_from_one(showing) & may_be_suite, showing.sum(axis=1) + 1, singly)


def runs_from_one(showing: Array) -> Array:
    """Whether each hand, given as its dice by face, is 1, 2, 3 and so on."""
    size = int(showing[0].sum())
    return np.asarray((showing == [int(face <= size) for face in FACES]).all(axis=1))


def every_case(layout: Layout) -> Joint:
    """Adds up the cups that matter as wholes, and then rolls all the loose dice together."""
    situation = layout.situation
    loose = [cup for place, cup in enumerate(situation.cups) if not layout.looks_into(place)]
    seen = [die for cup in loose for die in cup.seen]
    start = _unrolled(layout, sum(cup.unseen for cup in loose), seen)
    joints = [Joint.of(start, [1])]
    known: dict[object, Joint] = {}  # cups that the event cannot tell apart are worked out once
    for place, cup in enumerate(situation.cups):
        if not layout.looks_into(place):
            continue
        is_named = any(word.name == "cup" and word.number == place + 1 for word in layout.words)
        is_own = place == len(situation.others)
        key = (cup, place if is_named else None, is_own)
        if key not in known:
            known[key] = _cup(layout, place)
        joints.append(known[key])
    weights = prod(abs(int(joint.ways.sum())) for joint in joints)
    budget = Budget(len(FACES) ** situation.unseen * weights)
    return _rolled(layout, budget.add_up(joints), budget)


def weighted_hands(cup: Cup) -> tuple[Array, list[int]]:
    """Each hand's dice by face, and its weight under the cup's clue."""
    limits.BIDDER_DICE.check(cup.unseen)
    rolled = {tuple(sorted(cup.seen + rest)): ways for rest, ways in hands(cup.unseen)}
    showing = np.array([[hand.count(face) for face in FACES] for hand in rolled])
    clue = cup.clue
    if not clue:
        return showing, list(rolled.values())
    exact.cups_tally([cup], clue.face or FACES[0], clue.rules)  # refuses what no hand would fit
    told = {hand: ways * clue.weight(hand) for hand, ways in rolled.items()}
    # Each kind of weight is scaled by the other's total, so that they mix in whole numbers.
    bluffs, turns = clue.bluff_rate.as_integer_ratio()
    sincere = (turns - bluffs) * len(FACES) ** cup.unseen
    blind = bluffs * sum(told.values())
    return showing, [sincere * told[hand] + blind * ways for hand, ways in rolled.items()]


def _unrolled(layout: Layout, unseen: int, seen: Sequence[int]) -> Array:
    """The one case in which the seen dice are counted, and the unseen are still loose."""
    case = layout.counts(None, np.array([[seen.count(face) for face in FACES]]))
    case[0, 0] = unseen
    return case


def _cup(layout: Layout, place: int) -> Joint:
    """Hand by hand; or if shorter, as loose dice and a correction for the hands that differ."""
    cup = layout.situation.cups[place]
    showing, ways = weighted_hands(cup)
    cases = layout.counts(place, showing)
    by_hand = Joint.of(cases, ways)
    if cup.clue:
        return by_hand
    unrolled = _unrolled(layout, cup.unseen, cup.seen)
    singly = layout.counts(None, showing)
    corrected = Joint.of(np.r_[unrolled, cases, singly], [1, *ways, *(-each for each in ways)])
    return min(by_hand, corrected, key=lambda joint: len(joint.ways))


def _rolled(layout: Layout, joint: Joint, budget: Budget) -> Joint:
    """Rolls the loose dice, one kind at a time. Faces that add the same to a case are one kind."""
    adds = layout.counts(None, np.eye(len(FACES), dtype=int))
    jokers_last = (*layout.rules.plain_faces, *layout.rules.wilds)
    kinds = Counter(tuple(adds[face - 1].tolist()) for face in jokers_last)
    toward = layout.toward()
    apart = len({tuple(np.delete(add, toward).tolist()) for add in kinds})  # but for `best`
    if apart > 2:
        budget.foresee(sum(comb(dice + apart - 1, dice) for dice in joint.cases[:, 0].tolist()))
    budget.foresee(2 * int(joint.cases[:, 0].max()) ** 3 // 5 if toward else 0)  # about
    for step, (add, faces) in enumerate(kinds.items(), start=1):
        kinds_left = len(kinds) - step
        take = _take_some if kinds_left else _take_all
        joint, taken = take(joint, faces, budget)
        cases = joint.cases
        cases += taken[:, None] * np.array([-1, *add[1:]], COUNT)
        own = [column for column in toward if add[column]]
        if len(own) == 1:  # but for the jokers, this face's count is whole
            best = layout.words[BEST]
            cases[:, best] = np.maximum(cases[:, best], cases[:, own[0]])
            cases[:, own[0]] = 0
        elif own:
            cases[:, layout.words[BEST]] += taken
        folded_alike = len(own) == 1 and apart < len(FACES)
        if kinds_left > 1 or (kinds_left and folded_alike):
            joint = joint.merged()
    return joint


def _take_some(joint: Joint, faces: int, budget: Budget) -> tuple[Joint, Array]:
    """Repeats each case for every number of its loose dice that may show one of so many faces.

    Those numbers come with the new cases.
    """
    loose = joint.cases[:, 0].astype(int)
    budget.spend(int((loose + 1).sum()))
    rows = np.repeat(np.arange(len(loose)), loose + 1)
    taken = np.arange(len(rows)) - _starts(loose + 1)[rows]
    ways = joint.ways[rows] * _choices(loose, faces, rows, taken)
    return Joint(joint.cases[rows], ways), taken.astype(COUNT)


def _take_all(joint: Joint, faces: int, budget: Budget) -> tuple[Joint, Array]:
    """As _take_some, for the last kind, which every die that is still loose must show."""
    loose = joint.cases[:, 0].astype(int)
    budget.spend(0)
    ways = joint.ways
    if faces > 1:
        ways = ways * np.array([faces**dice for dice in range(loose.max() + 1)], object)[loose]
    return Joint(joint.cases, ways), loose.astype(COUNT)


def _choices(loose: Array, faces: int, rows: Array, taken: Array) -> Array:
    """The ways for so many of each row's loose dice to show one of so many faces."""
    sizes, which = np.unique(loose, return_inverse=True)
    ways = []  # a run for each size, of comb(size, n) * faces**n
    for size in sizes.tolist():
        ways.append(1)
        for n in range(size):
            ways.append(ways[-1] * (size - n) * faces // (n + 1))
    runs = _starts(sizes + 1)[which]
    return np.asarray(np.array(ways, object)[runs[rows] + taken])


def _starts(lengths: Array) -> Array:
    """Where runs of these lengths start, when they are laid end to end."""
    return np.asarray(lengths.cumsum() - lengths)
