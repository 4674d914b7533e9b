"""A table's fixed facts as arrays, asked of the referee once.

A cup's count of a face is kept as its discrete Fourier transform, so that adding cups is a product.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.core.dice import FACES, hands
from dicecalc.snyd.notation import EXACT, Bid
from dicecalc.snyd.rules import Rules

SIDES = len(FACES)
EXCESS = 0  # the place among a hand's traits of how many more it holds than usual
_PAST_HIGHEST = 4  # quantities that cannot be true, but are still looked up


class Hands(NamedTuple):
    """All that a cup of one size may hold."""

    dice: list[tuple[int, ...]]
    places: dict[tuple[int, ...], int]  # of each in that list
    chances: Array
    counts: Array  # [hand, face]
    means: Array  # [face]
    traits: Array  # [face, trait, hand]: what about a hand may make it bid that face


@lru_cache(maxsize=256)
def hands_of(size: int, rules: Rules, real: type = float) -> Hands:
    ways = dict(hands(size))
    chances = np.array(list(ways.values())) / SIDES**size
    counts = np.array([[rules.count(hand, face) for face in FACES] for hand in ways])
    means = chances @ counts
    jokers = counts[:, np.array(rules.wilds, int) - 1].sum(axis=1)
    traits = []
    for face, count in enumerate(counts.T):
        rivals = [other - 1 for other in rules.plain_faces if other - 1 != face]
        other = counts[:, rivals].max(axis=1)
        excess = count - means[face]
        traits.append(
            [excess, excess**2 / 2, count == 0, count >= other, count > other, other, jokers]
        )
    return Hands(
        list(ways),
        {hand: place for place, hand in enumerate(ways)},
        chances.astype(real),
        counts,
        means.astype(real),
        np.array(traits, real),
    )


class Raises:
    """The lowest and highest legal quantity of each face after a bid, looked up as bids come."""

    def __init__(self, rules: Rules, highest: int) -> None:
        self.rules = rules
        self.highest = highest
        self._known = np.zeros((highest + 2, SIDES), bool)
        # Past the highest, where there is none.
        self._lowest = np.full((highest + 2, SIDES, SIDES), highest + 1)
        self._most = np.zeros_like(self._lowest)

    def lowest(self, quantity: Array, face: Array) -> Array:
        """Faces run from 0, and a quantity of 0 stands for no bid."""
        new = ~self._known[quantity, face]
        if new.any():
            for key in set(zip(quantity[new].tolist(), face[new].tolist(), strict=True)):
                self._learn(*key)
        return np.asarray(self._lowest[quantity, face])

    def most(self, quantity: Array, face: Array) -> Array:
        self.lowest(quantity, face)
        return np.asarray(self._most[quantity, face])

    def _learn(self, quantity: int, face: int) -> None:
        last = Bid(quantity, face + 1) if quantity else None
        for bid in self.rules.lowest_raises(last, self.highest):
            any_more = self.rules.ruling(last, bid._replace(quantity=self.highest)).legal
            self._lowest[quantity, face, bid.face - 1] = bid.quantity
            self._most[quantity, face, bid.face - 1] = self.highest if any_more else bid.quantity
        self._known[quantity, face] = True


_raises = lru_cache(maxsize=256)(Raises)


class Table:
    """`cups` run in turn from the opener.

    Training uses single precision. That differs between CPUs by enough to move a rounded weight.
    """

    def __init__(self, rules: Rules, cups: tuple[int, ...], real: type = float) -> None:
        self.rules = rules
        self.cups = cups
        self.highest = rules.highest_count(cups)
        self.hands = [hands_of(size, rules, real) for size in cups]
        self.raises = _raises(rules, self.highest)
        self.exact_call = EXACT in rules.challenges(len(cups))
        self.wild = np.isin(FACES, rules.wilds)
        self._transforms: list[Array] = [
            _transform(size, rules, self.highest).astype(real, copy=False) for size in cups
        ]
        self._to_tails: Array = _inverse(self.highest).astype(real)
        self.blind = [self.spectrum(seat, own.chances[None]) for seat, own in enumerate(self.hands)]
        self.blind_tails = self.tails(prod(self.blind))[0]
        self.means: Array = np.sum([own.means for own in self.hands], axis=0)
        variance = sum(own.chances @ (own.counts - own.means) ** 2 for own in self.hands)
        self.spread = np.sqrt(variance)

    def spectrum(self, seat: int, weights: Array) -> Array:
        """[row, face, frequency], for a cup whose hands have these chances."""
        flat: Array = weights @ self._transforms[seat]
        return flat.view(np.result_type(flat, 1j)).reshape(len(weights), SIDES, -1)

    def tails(self, spectrum: Array | int) -> Array:
        """[row, face, quantity]: the chance of at least so many, to a little past the highest."""
        flat = np.ascontiguousarray(spectrum).view(self._to_tails.dtype)
        tails = flat.reshape(-1, flat.shape[-1]) @ self._to_tails
        return np.asarray(tails.clip(0, 1).reshape(*flat.shape[:2], -1))


table_of = lru_cache(maxsize=512)(Table)


def _length(highest: int) -> int:
    return highest + 1 + highest % 2  # odd, so that no frequency is its own mirror


@lru_cache(maxsize=512)
def _transform(size: int, rules: Rules, highest: int) -> Array:
    """The matrix from a cup's chances of each hand to its spectrum, as pairs of reals."""
    counts = hands_of(size, rules).counts
    length = _length(highest)
    waves = np.exp(-2j * np.pi * counts[:, :, None] * np.arange(length // 2 + 1) / length)
    return waves.view(float).reshape(len(counts), -1)


@lru_cache(maxsize=256)
def _inverse(highest: int) -> Array:
    """The matrix from a spectrum, as pairs of reals, to the chance of at least each quantity."""
    length = _length(highest)
    basis = np.eye(2 * (length // 2 + 1)).view(np.complex128)
    chances = np.fft.irfft(basis, length)[:, : highest + 1]
    chances = np.pad(chances, ((0, 0), (0, _PAST_HIGHEST)))
    return np.asarray(chances[:, ::-1].cumsum(axis=1)[:, ::-1])
