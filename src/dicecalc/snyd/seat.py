"""What one player can see of a round."""

from functools import lru_cache
from typing import NamedTuple

from dicecalc.core import limits
from dicecalc.core.dice import FACES, Hand
from dicecalc.core.errors import Impossible
from dicecalc.core.seats import as_listed, in_turn, starting_at, still_in
from dicecalc.snyd.notation import Bid, Challenge, Move
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Situation

_lowest_raises = lru_cache(maxsize=4096)(Rules.lowest_raises)


class Seat(NamedTuple):
    hand: Hand
    others: tuple[int, ...]  # the player before you first, then the rest in turn
    history: tuple[Bid, ...]
    rules: Rules

    @classmethod
    def to_move(cls, round: Round) -> "Seat":
        own, *rest = (round.hands[seat] for seat in still_in(round.cups, round.turn))
        return cls(own, as_listed([len(hand) for hand in rest]), round.bids, round.rules)

    @classmethod
    def of(cls, situation: Situation) -> "Seat":
        """With no hand given, the cup after the bidder's is yours."""
        limits.ADVISED_PLAYERS.check(len(situation.cups))
        if len(situation.cups) < 2:
            raise Impossible("That takes two players or more. Give their cups: --others 4,4,4")
        limits.ADVISED_CUP.check(max(cup.size for cup in situation.cups))
        others = situation.sizes
        own = situation.own.size or others.pop(1)
        hand = situation.hand or (None,) * own
        return cls(hand, tuple(others), situation.bids, situation.rules)

    @property
    def last(self) -> Bid | None:
        return self.history[-1] if self.history else None

    @property
    def cups(self) -> tuple[int, ...]:
        """Everyone's dice, in turn from the opener."""
        return starting_at((len(self.hand), *in_turn(self.others)), -len(self.history))

    @property
    def unseen(self) -> int:
        return sum(self.others) + self.hand.count(None)

    def is_impossible(self, bid: Bid) -> bool:
        """Whether the bid fails, whatever the unseen dice show."""
        own = self.holds(bid.face) + self.hand.count(None)
        if None in self.hand and self.rules.suites:  # the forgotten dice might make a suite
            own += 1
        return bid.quantity > own + self.rules.highest_count(self.others)

    def holds(self, face: int) -> int:
        """What your own dice count for a face. One that you forgot counts for nothing."""
        rules = self.rules.after(self.history)
        seen = tuple(filter(None, self.hand))
        if None in self.hand:
            return rules.count_singly(seen, face)
        return rules.count(seen, face)

    def expects(self, face: int) -> float:
        """What you hold, and the usual share of the unseen dice."""
        share = len(self.rules.after(self.history).matching(face)) / len(FACES)
        return self.holds(face) + share * self.unseen

    def lowest_raises(self) -> list[Bid]:
        """The lowest legal bid on each face."""
        return list(_lowest_raises(self.rules, self.last, self._highest))

    def may_bid(self, bid: Bid) -> bool:
        return self.rules.ruling(self.last, bid, self._highest).legal

    def calls(self) -> tuple[Challenge, ...]:
        """The ways in which you may end the round."""
        return self.rules.challenges(1 + len(self.others)) if self.history else ()

    def legal_moves(self) -> list[Move]:
        return [*self.calls(), *self.rules.raises(self.last, self._highest)]

    @property
    def _highest(self) -> int:
        return self.rules.highest_count([len(self.hand), *self.others])
