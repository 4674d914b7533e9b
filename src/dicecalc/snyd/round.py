"""One round of Snyd, from the shake to the loser."""

from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.core.errors import Impossible
from dicecalc.core.seats import still_in
from dicecalc.snyd.notation import Bid, Challenge, Move
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.wagers import wager


class Round(NamedTuple):
    """Seats are numbered in turn. One with no dice is out of the game, and is passed over.

    >>> over = Round(Rules(), ((1, 4), (2, 3), (4,))).play(Bid(3, 4)).play(Challenge.BLUFF)
    >>> over.loser, over.next_cups, over.next_opener
    (1, [1, 2, 0], 1)
    """

    rules: Rules
    hands: Sequence[tuple[int, ...]]
    opener: int = 0
    bids: tuple[Bid, ...] = ()
    challenge: Challenge | None = None
    full: int = 5  # the dice that each player started with

    @property
    def cups(self) -> list[int]:
        return [len(hand) for hand in self.hands]

    @property
    def seats(self) -> list[int]:
        """Those still in, from the opener on."""
        return still_in(self.cups, self.opener)

    @property
    def turn(self) -> int:
        """Who is to move, or who made the challenge."""
        seats = self.seats
        return seats[len(self.bids) % len(seats)]

    @property
    def is_over(self) -> bool:
        return self.challenge is not None

    def legal_moves(self) -> list[Move]:
        if self.is_over:
            return []
        return [*self._challenges(), *self.rules.raises(self._last, self._highest)]

    def play(self, move: Move) -> "Round":
        if self.is_over:
            raise Impossible("The round is over.")
        if isinstance(move, Bid):
            ruling = self.rules.ruling(self._last, move, self._highest)
            if not ruling.legal:
                raise Impossible(f"{move} is not legal. {ruling.reason}")
            return self._replace(bids=(*self.bids, move))
        if move not in self._challenges():
            why = "The rules do not allow it here." if self.bids else "There is no bid yet."
            raise Impossible(f"Calling {move} is not legal. {why}")
        return self._replace(challenge=move)

    @property
    def loser(self) -> int | None:
        """Nobody, after a right calza."""
        assert self.challenge
        called = wager(self.challenge, self._last)
        rules = self.rules.after(self.bids)
        count = sum(rules.count(self.hands[seat], called.face) for seat in self.seats)
        if not called.wins(count):
            return self.turn
        bidder = still_in(self.cups, self.turn)[-1]
        return None if rules.is_calza(self.challenge) else bidder

    @property
    def next_cups(self) -> list[int]:
        if (loser := self.loser) is not None:
            return self.rules.race.after(self.cups, loser)
        cups = self.cups
        cups[self.turn] = self.rules.after_calza(cups[self.turn], self.full)
        return cups

    @property
    def next_opener(self) -> int:
        loser = self.loser
        return still_in(self.next_cups, self.turn if loser is None else loser)[0]

    @property
    def _last(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def _highest(self) -> int:
        return self.rules.highest_count(self.cups)

    def _challenges(self) -> Sequence[Challenge]:
        return self.rules.challenges(len(self.seats)) if self.bids else ()
