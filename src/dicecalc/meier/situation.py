"""A call has reached you: what you know, and what you can do about it."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, RETHROW, ROLL, Move
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

YOU = 0
CALLER = 1
_AFTER_YOU = 2  # at a table of three or more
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
        said = seat.history[-1]
        return cls(
            seat.rules,
            said.call,
            after=seat.before,
            bluff_rate=Fraction(said.is_blind),
            have=seat.have,
            lives=seat.lives,
            comes_back=seat.round().is_last_to_accept(),
        )

    @property
    def had_to_make(self) -> int:
        """The lowest call that the caller was allowed."""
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
        return _AFTER_YOU if len(self.lives) > 2 else CALLER

    def plans(self) -> list[Plan]:
        if self.have is not None:
            return self._having_looked(self.have)
        if_true, if_false = self._lifted(self.call, CALLER, YOU)
        plans = [Plan(LIFT, Luck.CALL_IS_FALSE, lucky=if_false, unlucky=if_true)]
        if self.is_spree:
            return plans + self._paying()
        if self.may_pay:
            plans.append(Plan(CONCEDE, Luck.NOTHING, {YOU: 1}, {YOU: 1}))
        return plans + self._trusting()

    def lives_after(self, losses: Losses) -> list[int]:
        return [max(own - losses.get(seat, 0), 0) for seat, own in enumerate(self.lives)]

    def _trusting(self) -> list[Plan]:
        ways = {}
        if self.you_need is not None:
            ways[ROLL] = Luck.ONE_THROW
            if self.rules.moves.rethrow:
                ways[RETHROW] = Luck.TWO_THROWS
        if self.rules.passes_after(self.call):
            ways[PASS] = Luck.OLD_DICE_DO
        if self.is_last_to_accept:
            hopeless = [Plan(move, Luck.NO_HOPE, {YOU: 1}, {YOU: 1}) for move in ways]
            return hopeless[:1] if len(self.lives) == 2 else hopeless
        return [self._calling(move, luck) for move, luck in ways.items()]

    def _having_looked(self, have: int) -> list[Plan]:
        need = self.you_need
        assert need is not None
        enough = self.rules.stands(need, have)
        say = self._calling(have, Luck.NOTHING) if enough else self._calling(need, Luck.NO_HOPE)
        return [say, self._calling(RETHROW, Luck.ONE_THROW)] if self.rules.moves.rethrow else [say]

    def _calling(self, move: Move, luck: Luck) -> Plan:
        """You pass the cup on with a call, and the next player lifts it."""
        if isinstance(move, int):
            call = move
        elif move == PASS:
            call = self.pass_needs
        else:
            call = self.you_need or self.call
        return Plan(move, luck, *self._lifted(call, YOU, self.next_seat))

    def _lifted(self, call: int, caller: int, challenger: int) -> tuple[Losses, Losses]:
        """If the call is true, and if it is not."""
        losses = self.rules.losses
        return losses(call, True, caller, challenger), losses(call, False, caller, challenger)

    def _paying(self) -> list[Plan]:
        everyone = dict.fromkeys((YOU, *range(_AFTER_YOU, len(self.lives))), 1)
        if len(self.lives) < 3:
            return [Plan(PAY, Luck.NOTHING, everyone, everyone)]
        if_true, if_false = self._lifted(self.call, CALLER, self.next_seat)
        return [
            Plan(PAY, Luck.NOTHING, everyone, everyone, "pays"),
            Plan(PAY, Luck.CALL_IS_FALSE, {YOU: 1, **if_false}, {YOU: 1, **if_true}, "challenges"),
        ]
