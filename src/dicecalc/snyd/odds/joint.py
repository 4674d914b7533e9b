"""Counting: the exact weight of every case of an event."""

from collections import Counter
from math import comb, prod
from typing import TYPE_CHECKING

import numpy as np

from dicecalc.core import limits
from dicecalc.core.dice import FACES, hands
from dicecalc.core.joint import COUNT, Budget, Joint
from dicecalc.core.rolling import Array
from dicecalc.snyd.odds import exact
from dicecalc.snyd.situation import Cup

if TYPE_CHECKING:
    from dicecalc.snyd.odds.events import Cups


def every_case(table: "Cups") -> Joint:
    cups = table.situation.cups
    loose = [cup for place, cup in enumerate(cups) if not table.looks_into(place)]
    start = _unrolled(
        table, sum(cup.unseen for cup in loose), [d for cup in loose for d in cup.seen]
    )
    whole: dict[object, Joint] = {}
    joints = [Joint.of(start, [1])]
    for place in filter(table.looks_into, range(len(cups))):
        named = any(word.name == "cup" and word.number == place + 1 for word in table.words)
        key = cups[place], place if named else None, place < len(table.situation.others)
        joints.append(whole.get(key) or whole.setdefault(key, _cup(table, place)))
    budget = Budget(
        len(FACES) ** table.situation.unseen * prod(abs(int(j.ways.sum())) for j in joints)
    )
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


def _unrolled(table: "Cups", unseen: int, seen: list[int] | tuple[int, ...]) -> Array:
    case = table.counts(None, np.array([[seen.count(face) for face in FACES]]))
    case[0, 0] = unseen
    return case


def _cup(table: "Cups", place: int) -> Joint:
    """Hand by hand; or if shorter, as loose dice and a correction for the hands that differ."""
    cup, (showing, ways) = table.situation.cups[place], table.hands(place)
    cases, singly = table.counts(place, showing), table.counts(None, showing)
    by_hand = Joint.of(cases, ways)
    if cup.clue:
        return by_hand
    unrolled = _unrolled(table, cup.unseen, cup.seen)
    corrected = Joint.of(np.r_[unrolled, cases, singly], [1, *ways, *(-each for each in ways)])
    return min(by_hand, corrected, key=lambda joint: len(joint.ways))


def _rolled(table: "Cups", joint: Joint, budget: Budget) -> Joint:
    """Face by face, with faces that add the same to a case taken together, and jokers last."""
    adds = table.counts(None, np.eye(len(FACES), dtype=int))
    last = (*table.rules.plain_faces, *table.rules.wilds)
    kinds = Counter(tuple(adds[face - 1].tolist()) for face in last)
    toward = [column for word, column in table.words.items() if word.name == "toward"]
    best = [column for word, column in table.words.items() if word.name == "best"]
    apart = len({tuple(np.delete(add, toward).tolist()) for add in kinds})
    budget.foresee(
        sum(comb(n + apart - 1, n) for n in joint.cases[:, 0].tolist()) if apart > 2 else 0
    )
    budget.foresee(2 * int(joint.cases[:, 0].max()) ** 3 // 5 if best else 0)  # about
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
            cases[:, best[0]] = np.maximum(cases[:, best[0]], cases[:, own[0]])
            cases[:, own[0]] = 0
        elif own:
            cases[:, best[0]] += taken.astype(COUNT)
        joint = Joint(cases, ways)
        if step < len(kinds) and ((len(own) == 1 and apart < len(FACES)) or step < len(kinds) - 1):
            joint = joint.merged()
    return joint


def _choices(loose: Array, faces: int, rows: Array, taken: Array) -> Array:
    """The ways for so many of each row's loose dice to show one of so many faces."""
    sizes, which = np.unique(loose, return_inverse=True)
    ways = []
    for size in sizes.tolist():
        ways.append(last := 1)
        for n in range(size):
            ways.append(last := last * (size - n) * faces // (n + 1))
    return np.array(ways, object)[((sizes + 1).cumsum() - sizes - 1)[which][rows] + taken]  # type: ignore[no-any-return]
