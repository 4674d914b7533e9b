"""What one player can see of a round."""

from typing import NamedTuple

from dicecalc.core.seats import as_listed, still_in
from dicecalc.meier.notation import PASS, PEEK, ROLL, ROLL_BLIND, Choice, Said
from dicecalc.meier.round import Called, Round
from dicecalc.meier.rules import Rules

USUAL_PLAYERS = 4


class Seat(NamedTuple):
    rules: Rules
    players: int
    history: tuple[Said, ...] = ()
    have: int | None = None  # your throw, once you have rolled and looked
    peek: int | None = None  # what you see, once you have peeked
    saw: int | None = None  # the dice that you saw earlier, if they have come round unshaken
    lives: tuple[int, ...] = ()  # in a whole game: yours, the caller's, then the rest in turn

    @classmethod
    def to_move(cls, round: Round, *, whole_game: bool) -> "Seat":
        """What the player whose turn it is can see."""
        own, *rest = (round.lives[seat] for seat in still_in(round.lives, round.turn))
        seat = cls(
            round.rules,
            1 + len(rest),
            tuple(Said(called.call, called.after) for called in round.calls),
            have=round.under if round.done == ROLL else None,
            peek=round.under if round.done == PEEK else None,
            lives=(own, *as_listed(rest)) if whole_game else (),
        )
        if not round.done and seat.has_seen_the_dice(payers=len(round.losses)):
            return seat._replace(saw=round.under)
        return seat

    def has_seen_the_dice(self, payers: int) -> bool:
        """In a killing spree, those who have paid sit between the last caller and you."""
        return payers in self.knowers

    @property
    def last(self) -> Said | None:
        return self.history[-1] if self.history else None

    @property
    def before(self) -> int | None:
        """The call before the last."""
        return self.history[-2].call if len(self.history) > 1 else None

    @property
    def least(self) -> int | None:
        """The lowest call that may follow: after a shake, unless you have peeked."""
        last_call = self.history[-1].call if self.history else None
        return self.rules.least_after(last_call, unshaken=bool(self.peek))

    @property
    def knowers(self) -> frozenset[int]:
        """Who has seen the dice. The seat after the last caller is 0: yours, unless some paid."""
        seen = set()
        for back, said in enumerate(reversed(self.history), start=1):
            if said.after in (ROLL, PEEK):
                seen.add(-back % self.players)
            if not said.is_unshaken:
                break
        return frozenset(seen)

    def legal_moves(self) -> list[Choice]:
        """A move that shows you nothing is listed once with each call that may go with it."""
        round = self.round()
        moves: list[Choice] = []
        for move in round.legal_moves():
            if move not in (PASS, ROLL_BLIND):
                moves.append(move)
            elif not round.is_last_to_accept():
                calls = round.play(move, self.rules.top).legal_moves()
                moves += [Said(call, move) for call in calls if isinstance(call, int)]
        return moves

    def round(self) -> Round:
        """As far as you know it, with you in seat 0."""
        first = -len(self.history)
        calls = (Called(n % self.players, *said) for n, said in enumerate(self.history, first))
        done = None
        if self.peek:
            done = PEEK
        elif self.have:
            done = ROLL
        under = self.peek or self.have or 0
        return Round(self.rules, [1] * self.players, 0, tuple(calls), done, under)
