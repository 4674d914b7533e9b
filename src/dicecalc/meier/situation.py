"""A call has reached you: what you know, and what you can do about it."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, RETHROW, ROLL, Move
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

YOU, CALLER = 0, 1
Losses = Mapping[int, int]


class Luck(Enum):
    """What has to happen for a plan to go your way."""

    CALL_IS_FALSE = auto()
    OLD_DICE_DO = auto()  # the dice under the cup are enough for your own call
    ONE_THROW = auto()
    TWO_THROWS = auto()
    NOTHING = auto()
    NO_HOPE = auto()


class Plan(NamedTuple):
    move: Move
    luck: Luck
    # The lives that each seat loses, if it goes your way and if it does not.
    lucky: Losses
    unlucky: Losses
    if_next: str | None = None


class Situation(NamedTuple):
    rules: Rules
    call: int
    after: int | None = None
    bluff_rate: Fraction = Fraction(0)  # 1 for a blind call
    have: int | None = None
    lives: Sequence[int] = ()  # yours, the caller's, then the rest in turn
    comes_back: bool = False  # whether the next player is the one who first made this call

    @classmethod
    def of(cls, seat: Seat) -> "Situation":
        said, last = seat.history[-1], seat.round().is_last_to_accept()
        rate = Fraction(said.is_blind)
        return cls(seat.rules, said.call, seat.before, rate, seat.have, seat.lives, last)

    @property
    def had_to_make(self) -> int:
        least = self.rules.least_after(self.after, unshaken=self.after == self.call)
        assert least is not None
        return least

    @property
    def you_need(self) -> int | None:
        return self.rules.least_after(self.call)

    @property
    def pass_needs(self) -> int:
        return self.rules.least_after(self.call, unshaken=True) or self.call

    @property
    def is_spree(self) -> bool:
        return self.rules.killing_spree and self.call == self.rules.top

    @property
    def may_pay(self) -> bool:
        return bool(self.rules.way_out) and self.call == self.rules.top and self.have is None

    @property
    def accepting_can_lose(self) -> bool:
        """If everyone accepts the top call, the last to do so loses."""
        top = self.call == self.rules.top and not self.is_spree
        return top and self.rules.moves.last_to_accept_loses

    @property
    def is_last_to_accept(self) -> bool:
        return self.accepting_can_lose and (self.comes_back or len(self.lives) == 2)

    @property
    def next_seat(self) -> int:
        return 2 if len(self.lives) > 2 else CALLER

    def plans(self) -> list[Plan]:
        if self.have is not None:
            return self._having_looked(self.have)
        lift = Plan(LIFT, Luck.CALL_IS_FALSE, *self._lifted(self.call, CALLER, YOU)[::-1])
        conceding = [Plan(CONCEDE, Luck.NOTHING, {YOU: 1}, {YOU: 1})] if self.may_pay else []
        return [lift, *(self._paying() if self.is_spree else conceding + self._trusting())]

    def lives_after(self, losses: Losses) -> list[int]:
        return [max(own - losses.get(seat, 0), 0) for seat, own in enumerate(self.lives)]

    def _trusting(self) -> list[Plan]:
        rules, rolls = self.rules, self.you_need is not None
        luck = {ROLL: Luck.ONE_THROW, RETHROW: Luck.TWO_THROWS, PASS: Luck.OLD_DICE_DO}
        may = [rolls, rolls and rules.moves.rethrow, rules.passes_after(self.call)]
        ways = list(compress(luck, may))
        if self.is_last_to_accept:
            ways = ways[:1] if len(self.lives) == 2 else ways
            return [Plan(move, Luck.NO_HOPE, {YOU: 1}, {YOU: 1}) for move in ways]
        return [self._calling(move, luck[move]) for move in ways]

    def _having_looked(self, have: int) -> list[Plan]:
        need = self.you_need
        assert need is not None
        enough = self.rules.stands(need, have)
        say = self._calling(have, Luck.NOTHING) if enough else self._calling(need, Luck.NO_HOPE)
        return [say, self._calling(RETHROW, Luck.ONE_THROW)] if self.rules.moves.rethrow else [say]

    def _calling(self, move: Move, luck: Luck) -> Plan:
        """You pass the cup on with a call, and the next player lifts it."""
        call = move if isinstance(move, int) else self.you_need or self.call
        call = self.pass_needs if move == PASS else call
        return Plan(move, luck, *self._lifted(call, YOU, self.next_seat))

    def _lifted(self, call: int, caller: int, challenger: int) -> tuple[Losses, Losses]:
        """If the call is true, and if it is not."""
        true, false = (self.rules.losses(call, each, caller, challenger) for each in (True, False))
        return true, false

    def _paying(self) -> list[Plan]:
        everyone = dict.fromkeys((YOU, *range(2, len(self.lives))), 1)
        if len(self.lives) < 3:
            return [Plan(PAY, Luck.NOTHING, everyone, everyone)]
        wrong, caught = ({YOU: 1, **e} for e in self._lifted(self.call, CALLER, self.next_seat))
        return [
            Plan(PAY, Luck.NOTHING, everyone, everyone, "pays"),
            Plan(PAY, Luck.CALL_IS_FALSE, caught, wrong, "challenges"),
        ]
