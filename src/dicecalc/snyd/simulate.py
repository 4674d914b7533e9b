"""Rolling: real dice, counted by the referee.

Up to 24 dice are drawn as one number, whose base-6 digits are the dice. That is as fair as rolling
them one by one. The number is cut into handfuls, and each handful's count is looked up.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import prod

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.dice import FACES, Cup
from dicecalc.core.evidence import Rolls
from dicecalc.core.rolling import Array
from dicecalc.snyd.bidder import BLIND, Bidder
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.table import Table

_HANDFUL = 5
_DRAWN_TOGETHER = 4  # at most 24 dice, and 6**24 fits in 63 bits
# Rolls some cups so many times: a row for each roll, a column for each face.
Roller = Callable[[Generator, int], Array]


def roll_table(
    table: Table, faces: Sequence[int], rules: Rules, rolls: Rolls, bidder: Bidder = BLIND
) -> dict[int, list[int]]:
    """For each face, how many rolls of the table counted 0, 1, 2, ..."""
    cups = table.cups()
    free = roller(cups if bidder.blind else cups[1:], faces, rules)
    told = None if bidder.blind else _bidder_roller(cups[0], faces, rules, bidder)
    # Room for twice the dice, so that a miscount shows as a disagreement and not as a crash.
    length = 2 * table.dice + 1

    def play(rng: Generator, size: int) -> Array:
        counts = free(rng, size) + told(rng, size) if told else free(rng, size)
        return np.array([np.bincount(column, minlength=length) for column in counts.T])

    totals = rolling.run(play, rolls)
    return {face: np.trim_zeros(row, "b").tolist() for face, row in zip(faces, totals, strict=True)}


def roller(cups: Iterable[Cup], faces: Sequence[int], rules: Rules) -> Roller:
    @cache
    def whole(cup: Cup) -> Array:
        return _looked_up(cup.unseen, faces, lambda dice, face: rules.count(cup.seen + dice, face))

    @cache
    def loose(size: int) -> Array:
        return _looked_up(size, faces, rules.count_singly)

    handfuls, seen, unseen = [], list[int](), 0
    for cup in cups:
        if rules.allows_suite(cup.size):
            handfuls.append(whole(cup))
        else:
            seen += cup.seen
            unseen += cup.unseen
    handfuls += [loose(min(_HANDFUL, unseen - start)) for start in range(0, unseen, _HANDFUL)]
    held = np.array([rules.count_singly(seen, face) for face in faces], np.uint16)

    def roll(rng: Generator, size: int) -> Array:
        counts = np.full((size, len(faces)), held)
        for start in range(0, len(handfuls), _DRAWN_TOGETHER):
            first, *rest = together = handfuls[start : start + _DRAWN_TOGETHER]
            number = rng.integers(prod(map(len, together)), size=size)
            for handful in rest:
                left = number // len(handful)
                number -= left * len(handful)
                counts += handful.take(number, axis=0)
                number = left
            counts += first.take(number, axis=0)
        return counts

    return roll


def _looked_up(
    size: int, faces: Sequence[int], count: Callable[[tuple[int, ...], int], int]
) -> Array:
    """The counts of every roll of `size` dice, in the order of their base-6 numbers."""
    hands, which = sorted_hands(size)
    return np.array([[count(hand, face) for face in faces] for hand in hands], np.uint16)[which]


@cache
def sorted_hands(size: int) -> tuple[list[tuple[int, ...]], Array]:
    """The distinct hands, and which of them each roll is. Order never changes a count."""
    places = 6 ** np.arange(size)
    dice = np.sort(np.arange(6**size)[:, None] // places % 6, axis=1)
    _, first, which = np.unique(dice @ places, return_index=True, return_inverse=True)
    return [tuple(hand) for hand in (dice[first] + 1).tolist()], which


def _bidder_roller(cup: Cup, faces: Sequence[int], rules: Rules, bidder: Bidder) -> Roller:
    """Shakes the bidder's cup again and again, and keeps the rolls that would lead to the bid."""
    named = bidder.face or faces[0]
    shake = roller([cup], FACES, rules)
    rivals = np.array(bidder.rivals(rules))

    def fitting(rng: Generator, size: int) -> Array:
        counts = shake(rng, size)
        if bidder.has is not None:
            keep = counts[:, named - 1] == bidder.has
        else:
            scores = counts + rng.random(counts.shape)  # the fraction breaks ties
            if bidder.discounts_jokers(rules):
                jokers = counts[:, np.array(rules.wilds) - 1].sum(axis=1, keepdims=True)
                scores[:, np.array(rules.plain_faces) - 1] -= jokers
            keep = rivals[scores[:, rivals - 1].argmax(axis=1)] == named
        return np.asarray(counts[keep])

    def roll(rng: Generator, size: int) -> Array:
        bluffs = rng.binomial(size, float(bidder.bluff_rate))
        honest = rolling.until(lambda again: fitting(rng, again), size - bluffs)
        return np.concatenate([shake(rng, bluffs), honest])[:, np.array(faces) - 1]

    return roll
