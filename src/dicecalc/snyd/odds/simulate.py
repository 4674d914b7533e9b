"""Rolling: real dice, counted by the referee.

Up to 24 dice are drawn as one number, whose base-6 digits are the dice. That is as fair as rolling
them one by one. The number is cut into handfuls, and each handful's count is looked up.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from math import prod

import numpy as np
from numpy.random import Generator

from dicecalc.core import rolling
from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.core.evidence import Rolls
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Clue, Cup

_SIDES = len(FACES)
_HANDFUL = 5
_DRAWN_TOGETHER = 4  # at most 24 dice, and 6**24 fits in 63 bits
# Rolls some cups so many times: a row for each roll, a column for each face.
Roller = Callable[[Generator, int], Array]


def roll_cups(
    cups: Sequence[Cup], faces: Sequence[int], rules: Rules, rolls: Rolls
) -> dict[int, list[int]]:
    """For each face, how many rolls of the cups counted 0, 1, 2, ..."""
    free = roller([cup for cup in cups if not cup.clue], [(rules, face) for face in faces])
    told = [_told_roller(cup, cup.clue, faces, rules) for cup in cups if cup.clue]
    # Room for twice the dice, so that a miscount shows as a disagreement and not as a crash.
    length = 2 * sum(cup.size for cup in cups) + 1

    def play(rng: Generator, size: int) -> Array:
        counts = sum((roll(rng, size) for roll in told), free(rng, size))
        return np.array([np.bincount(column, minlength=length) for column in counts.T])

    totals = rolling.run(play, rolls)
    return {face: np.trim_zeros(row, "b").tolist() for face, row in zip(faces, totals, strict=True)}


def shake(cups: Sequence[Cup], rng: Generator, size: int) -> Array:
    """How many of these cups' dice show each face, in each of so many rolls."""
    plain = Rules(jokers=False)
    if cups and (clue := cups[0].clue):
        return _told_roller(cups[0], clue, FACES, plain)(rng, size).astype(int)
    return roller(cups, [(plain, face) for face in FACES])(rng, size).astype(int)


def roller(cups: Iterable[Cup], columns: Sequence[tuple[Rules, int]]) -> Roller:
    """Each column counts one face, under its own rules."""

    @cache
    def whole(cup: Cup) -> Array:
        held, which = sorted_hands(cup.unseen)
        counts = [[rules.count(cup.seen + hand, face) for rules, face in columns] for hand in held]
        return np.array(counts, np.uint16)[which]

    @cache
    def loose(size: int) -> Array:
        held, which = sorted_hands(size)
        return np.array(list(map(singly, held)), np.uint16)[which]

    def singly(dice: Sequence[int]) -> list[int]:
        return [rules.count_singly(dice, face) for rules, face in columns]

    handfuls = []  # for each, what every roll of it counts
    seen: list[int] = []
    unseen = 0
    for cup in cups:
        if any(rules.allows_suite(cup.size) for rules, _ in columns):
            handfuls.append(whole(cup))
        else:
            seen += cup.seen
            unseen += cup.unseen
    handfuls += [loose(min(_HANDFUL, unseen - start)) for start in range(0, unseen, _HANDFUL)]
    held = np.array(singly(seen), np.uint16)

    def roll(rng: Generator, size: int) -> Array:
        counts = np.full((size, len(columns)), held)
        for start in range(0, len(handfuls), _DRAWN_TOGETHER):
            together = handfuls[start : start + _DRAWN_TOGETHER]
            first, *rest = together
            number = rng.integers(prod(map(len, together)), size=size)
            for handful in rest:
                left = number // len(handful)
                number -= left * len(handful)
                counts += handful.take(number, axis=0)
                number = left
            counts += first.take(number, axis=0)
        return counts

    return roll


@cache
def sorted_hands(size: int) -> tuple[list[tuple[int, ...]], Array]:
    """The distinct hands, and which of them each roll is. Order never changes a count."""
    places = _SIDES ** np.arange(size)
    rolls = np.arange(_SIDES**size)
    dice = np.sort(rolls[:, None] // places % _SIDES, axis=1)
    _, first, which = np.unique(dice @ places, return_index=True, return_inverse=True)
    return [tuple(hand) for hand in (dice[first] + 1).tolist()], which


def _told_roller(cup: Cup, clue: Clue, faces: Sequence[int], rules: Rules) -> Roller:
    """Shakes a cup again and again, and keeps the rolls that fit its clue."""
    assert clue.face
    # A reading goes by the whole hand, which the dice's plain counts give.
    seeing = Rules(jokers=False) if clue.likelihoods else clue.rules
    # First come the counts that the clue goes by, and then those that are asked for.
    columns = [(seeing, face) for face in FACES] + [(rules, face) for face in faces]
    shake = roller([cup], columns)
    named = clue.face
    rivals = np.array(clue.rivals)

    def fitting(rng: Generator, size: int) -> Array:
        counts = shake(rng, size)
        if clue.likelihoods:
            kept = _as_read(clue, cup.size)[_codes(counts, cup.size)]
            return np.asarray(counts[rng.random(size) < kept])
        if clue.has is not None:
            return np.asarray(counts[clue.fits(counts[:, named - 1])])
        scores = counts[:, :_SIDES] + rng.random((size, _SIDES))  # the fraction breaks ties
        if clue.discounts_jokers:
            jokers = counts[:, np.array(clue.rules.wilds) - 1].sum(axis=1, keepdims=True)
            scores[:, np.array(clue.rules.plain_faces) - 1] -= jokers
        best = rivals[scores[:, rivals - 1].argmax(axis=1)]
        return np.asarray(counts[best == named])

    def roll(rng: Generator, size: int) -> Array:
        bluffs = rng.binomial(size, float(clue.bluff_rate))
        honest = rolling.until(lambda again: fitting(rng, again), size - bluffs)
        counts = np.concatenate([shake(rng, bluffs), honest])[:, _SIDES:]
        # Shuffled, or every cup would bluff in the same trials.
        return counts[rng.permutation(size)] if bluffs else counts

    return roll


@lru_cache(maxsize=32)
def _as_read(clue: Clue, size: int) -> Array:
    """How often to keep each hand, by its code."""
    held = [hand for hand, _ in hands(size)]
    showing = np.array([[hand.count(face) for face in FACES] for hand in held])
    kept = np.zeros((size + 1) ** (_SIDES - 1))
    kept[_codes(showing, size)] = [clue.weight(hand) for hand in held]
    return np.asarray(kept / kept.max())


def _codes(showing: Array, size: int) -> Array:
    """One number for each hand, whose digits are how many of its dice show 1 to 5."""
    digits = _SIDES - 1
    return np.asarray(showing[:, :digits] @ (size + 1) ** np.arange(digits))
