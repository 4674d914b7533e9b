"""A round as one player sees it, cup by cup: what every question about Snyd starts from."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from dicecalc.core import limits
from dicecalc.core.dice import FACES, Hand, hands
from dicecalc.core.seats import latest_first
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules

# A hand's weight is out of this, so that a tie of any width splits it evenly.
TIE_SHARES = lcm(*FACES)
USUAL_CUP = 5


class Clue(NamedTuple):
    """Weights over a cup's hands: as believed, or by what it `has`, or by its best face."""

    rules: Rules  # as they stood when the face was named
    face: int | None  # None stands for whichever face is asked about
    has: int | None = None
    # The chance that the clue says nothing after all.
    bluff_rate: Fraction = Fraction(0)
    # How likely each of the cup's sorted hands was to bid as it did.
    likelihoods: tuple[int, ...] = ()
    or_more: bool = False  # whether `has` is only the least

    def fits(self, count: Any) -> Any:
        """Whether a count, or each of an array, is what the cup `has`."""
        return count >= self.has if self.or_more else count == self.has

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
        """How well a sorted hand fits the clue, as a whole number."""
        assert self.face
        if self.likelihoods:
            return self.likelihoods[_places(len(hand))[hand]]
        if self.has is not None:
            return int(self.fits(self.rules.count(hand, self.face)))
        best = self._best_faces(hand)
        return TIE_SHARES // len(best) if self.face in best else 0

    def _best_faces(self, hand: tuple[int, ...]) -> list[int]:
        scores = {face: self.rules.count(hand, face) for face in self.rivals}
        if self.discounts_jokers:
            jokers = sum(scores[wild] for wild in self.rules.wilds)
            for face in self.rules.plain_faces:
                scores[face] -= jokers
        most = max(scores.values())
        return [face for face, score in scores.items() if score == most]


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
        """The same cup, with a clue that is never a bluff."""
        if not self.clue:
            return self
        return self._replace(clue=self.clue._replace(bluff_rate=Fraction(0)))

    def about(self, face: int) -> "Cup":
        """The same cup, with this face put into a clue that names none."""
        if self.clue and not self.clue.face:
            return self._replace(clue=self.clue._replace(face=face))
        return self


class Situation(NamedTuple):
    rules: Rules
    hand: Hand
    # The player before you first, then the rest in turn from the one after you. If the split is
    # not known, one heap of all their dice.
    others: tuple[Cup, ...]
    own: Cup
    split_known: bool = True
    bids: tuple[Bid, ...] = ()

    @property
    def counting(self) -> Rules:
        """The rules as the bids so far have left them."""
        return self.rules.after(self.bids)

    @property
    def cups(self) -> tuple[Cup, ...]:
        """Every cup, your own last."""
        return (*self.others, self.own) if self.own.size else self.others

    @property
    def sizes(self) -> list[int]:
        """How many dice each of the other cups holds."""
        return [cup.size for cup in self.others]

    @property
    def dice(self) -> int:
        return sum(cup.size for cup in self.cups)

    @property
    def unseen(self) -> int:
        return sum(cup.unseen for cup in self.cups)

    @property
    def players(self) -> int | None:
        return len(self.cups) if self.split_known else None

    @property
    def is_advised(self) -> bool:
        """Whether the table is one that the advice can play at."""
        sizes = [cup.size for cup in self.cups]
        few = 2 <= len(sizes) <= limits.ADVISED_PLAYERS.most
        return few and max(sizes) <= limits.ADVISED_CUP.most

    @property
    def highest(self) -> int:
        return self.rules.highest_count(cup.size for cup in self.cups)

    @property
    def last(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def bidder(self) -> Cup | None:
        """The cup of the player before you, if its size is known."""
        return self.others[0] if self.split_known and self.others else None

    def makers(self) -> list[int]:
        """For each bid, the place of its maker's cup among `cups`."""
        others = len(self.others)
        backwards = [*latest_first(range(others)), *range(others, len(self.cups))]
        return [backwards[ago % len(backwards)] for ago in reversed(range(len(self.bids)))]

    def best_faces(self, bluff_rate: Fraction) -> dict[int, Clue]:
        """For each cup that has bid, by its place: the clue that it named its best face."""
        clues = {}
        for turn, maker in enumerate(self.makers()):
            rules = self.rules.after(self.bids[:turn])
            clues[maker] = Clue(rules, self.bids[turn].face, bluff_rate=bluff_rate)
        return clues

    def with_clues(self, clues: Mapping[int, Clue]) -> "Situation":
        others = (cup._replace(clue=clues.get(place)) for place, cup in enumerate(self.others))
        return self._replace(others=tuple(others))

    def with_bidder(self, cup: Cup) -> "Situation":
        return self._replace(others=(cup, *self.others[1:]))

    def with_usual_cups(self) -> "Situation":
        """Where only the dice in all are known: shared evenly, among cups about like your own."""
        if self.split_known:
            return self
        dice = self.others[0].size
        usual = self.own.size or USUAL_CUP
        fewest = 1 if self.own.size else 2  # a round takes two players
        cups = max(round(dice / usual), fewest)
        cups = min(cups, dice)
        others = tuple(Cup((dice + extra) // cups) for extra in reversed(range(cups)))
        return self._replace(others=others, split_known=True)
