"""A round as one player sees it: what every question about Snyd starts from."""

from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.dice import Hand
from dicecalc.snyd.cups import Cup
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import Rules

USUAL_CUP = 5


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
        """Of the other cups."""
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
        backwards = [
            0,
            *range(len(self.others) - 1, 0, -1),
            *range(len(self.others), len(self.cups)),
        ]
        return [backwards[ago % len(backwards)] for ago in reversed(range(len(self.bids)))]

    def with_bidder(self, cup: Cup) -> "Situation":
        return self._replace(others=(cup, *self.others[1:]))

    def with_usual_cups(self) -> "Situation":
        """Where only the dice in all are known: shared evenly, among cups about like your own."""
        if self.split_known:
            return self
        dice, least = self.others[0].size, 1 if self.own.size else 2
        cups = min(max(round(dice / (self.own.size or USUAL_CUP)), least), dice)
        others = tuple(Cup((dice + n) // cups) for n in reversed(range(cups)))
        return self._replace(others=others, split_known=True)
