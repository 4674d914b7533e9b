"""A cup, and what is known or assumed of the dice in it."""

from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from dicecalc.core.dice import FACES, hands
from dicecalc.snyd.rules import Rules

# A hand's weight is out of this, so that a tie of any width splits it evenly.
TIE_SHARES = lcm(*FACES)


class Clue(NamedTuple):
    """Weights over a cup's hands: as `read`, or it counts `has` for a face, or that is its best."""

    rules: Rules  # as they stood when the face was named
    face: int | None  # None stands for whichever face is asked about
    has: int | None = None
    # The chance that the clue says nothing after all.
    bluff_rate: Fraction = Fraction(0)
    # How likely each of the cup's sorted hands was to bid as it did.
    read: tuple[int, ...] = ()

    @property
    def rivals(self) -> tuple[int, ...]:
        """The faces among which the best was chosen."""
        usual = tuple(face for face in self.rules.plain_faces if face in self.rules.faces)
        return usual if self.face in usual else FACES

    @property
    def discounts_jokers(self) -> bool:
        """Jokers swell every other face, so against a bid on 1s those faces stand without them."""
        return self.face in self.rules.wilds

    def weight(self, hand: tuple[int, ...]) -> int:
        assert self.face
        count, wilds = self.rules.count, self.rules.wilds
        if self.read:
            return self.read[_places(len(hand))[hand]]
        if self.has is not None:
            return count(hand, self.face) == self.has
        jokers = sum(count(hand, wild) for wild in wilds) if self.discounts_jokers else 0
        scores = {face: count(hand, face) - (face not in wilds) * jokers for face in self.rivals}
        best = [face for face, score in scores.items() if score == max(scores.values())]
        return TIE_SHARES // len(best) if self.face in best else 0


@cache
def _places(size: int) -> dict[tuple[int, ...], int]:
    return {hand: place for place, (hand, _) in enumerate(hands(size))}


class Cup(NamedTuple):
    """With no clue, every roll of its unseen dice is as likely as any other."""

    unseen: int
    seen: tuple[int, ...] = ()
    clue: Clue | None = None

    @property
    def size(self) -> int:
        return len(self.seen) + self.unseen

    def blind(self) -> "Cup":
        return self._replace(clue=None)

    def sincere(self) -> "Cup":
        return self._replace(clue=self.clue and self.clue._replace(bluff_rate=Fraction(0)))

    def about(self, face: int) -> "Cup":
        """With a clue that follows the face asked about pinned to this one."""
        if self.clue and not self.clue.face:
            return self._replace(clue=self.clue._replace(face=face))
        return self
