"""One round of Meier, from the first shake to the loser."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicecalc.core.errors import Impossible
from dicecalc.core.seats import still_in
from dicecalc.core.words import listed
from dicecalc.meier.notation import (
    CONCEDE,
    LIFT,
    PASS,
    PAY,
    PEEK,
    RETHROW,
    ROLL,
    ROLL_BLIND,
    Act,
    Choice,
    Move,
    Said,
    move_name,
)
from dicecalc.meier.rules import Rules

SHAKES = (ROLL, ROLL_BLIND, RETHROW)


class Called(NamedTuple):
    seat: int
    call: int
    after: Act  # what they last did with the cup


class Round(NamedTuple):
    """A turn is what you do with the cup, and then a call. A seat with no lives is passed over.

    >>> over = Round(Rules(), (2, 2, 2)).play(ROLL, throw=41).play(62).play(LIFT)
    >>> over.loser, over.next_lives, over.next_opener
    (0, [1, 2, 2], 0)
    """

    rules: Rules
    lives: Sequence[int]
    turn: int = 0
    calls: tuple[Called, ...] = ()
    done: Act | None = None  # in this turn
    under: int = 0  # the dice under the cup
    losses: Mapping[int, int] = {}
    is_over: bool = False
    # None after a killing spree that everybody paid for.
    loser: int | None = None
    lifted: bool = False

    def legal_moves(self) -> list[Move]:
        rules, moves = self.rules, self.rules.moves
        if self.is_over:
            return []
        if self.done:
            if self.done == PEEK:
                shakes_too = rules.rolls_after(self.calls[-1].call)
                return [*self._sayable(), *[ROLL, ROLL_BLIND] * shakes_too]
            again = self.done == ROLL and moves.rethrow and self.calls
            return [*self._sayable(), RETHROW] if again else [*self._sayable()]
        shakes: list[Move] = [ROLL, ROLL_BLIND] if moves.pass_unshaken else [ROLL]
        if not self.calls:
            return shakes
        last = self.calls[-1].call
        ends: list[Move] = [LIFT, rules.way_out] if rules.way_out and last == rules.top else [LIFT]
        passes = rules.passes_after(last) and (last != rules.top or not self._made_it_first())
        return [*ends, *shakes * rules.rolls_after(last), *[PEEK, PASS] * passes]

    def play(self, move: Move, throw: int = 0) -> "Round":
        """A move that shakes the cup needs the throw that comes up."""
        if move not in self.legal_moves():
            raise Impossible(self._objection(move))
        if isinstance(move, int):
            assert self.done
            called = Called(self.turn, move, self.done)
            return self._replace(turn=self._next(self.turn), calls=(*self.calls, called), done=None)
        if move == LIFT:
            caller, call, _ = self.calls[-1]
            losses = self.rules.losses(call, self.rules.stands(call, self.under), caller, self.turn)
            return self._lost(losses)._replace(lifted=True)
        if move == PAY:
            paid = self._replace(turn=self._next(self.turn), losses={**self.losses, self.turn: 1})
            return paid._replace(is_over=paid.turn == self.calls[-1].seat)
        if move == CONCEDE or self.is_last_to_accept():
            return self._lost({self.turn: 1})
        assert throw or move not in SHAKES
        return self._replace(done=move, under=throw if move in SHAKES else self.under)

    def choose(self, choice: Choice, throw: int = 0) -> "Round":
        """Unless it is given, the call after a move that shows nothing is the lowest allowed."""
        if isinstance(choice, Said):
            act = RETHROW if choice.is_blind and self.done == ROLL else choice.after
            if act == PEEK != self.done:
                raise Impossible("Peek first, and then make your call.")
            done = self if act == PEEK else self.play(act, throw)
            return done if done.is_over else done.play(choice.call)
        if choice == PASS and self.done == PEEK:
            return self.play(self.calls[-1].call)
        done = self.play(choice, throw)
        if choice == PASS and not done.is_over and self.rules.pass_may_repeat:
            return done.play(self.calls[-1].call)  # a raise is never made for you
        unseen = choice in (RETHROW, ROLL_BLIND, PASS) and not done.is_over
        return done.play(done.legal_moves()[0]) if unseen else done

    @property
    def next_lives(self) -> list[int]:
        return [max(own - self.losses.get(seat, 0), 0) for seat, own in enumerate(self.lives)]

    @property
    def next_opener(self) -> int:
        first = self.turn if self.loser is None else self.loser
        return still_in(self.next_lives, first)[0]

    def _objection(self, move: Move) -> str:
        rules, last = self.rules, self.calls[-1].call if self.calls else None
        if self.is_over:
            return "The round is over."
        if isinstance(move, int) and self.done:
            if last is None:
                return f"The opener must say the throw or higher, and {move} is lower."
            if not rules.may_follow(last, move, unshaken=self.done in (PEEK, PASS)):
                mark = f" Write '{move} passed'." * (rules.repeat_unshaken and move == last)
                return f"{move} cannot follow {last}. {rules.ruling(last, move)}{mark}"
            if self.done == RETHROW:
                return f"After a rethrow, the call is {rules.least_after(last)}."
            return f"Whoever first said {last} must raise it, or else shake the cup."
        if move in (PASS, PEEK) and not rules.moves.pass_unshaken:
            return "At this table the cup is never passed on unshaken, so nobody peeks."
        if move == RETHROW and not rules.moves.rethrow:
            return "This table has no rethrow."
        acts = [move_name(m, opening=not last) for m in self.legal_moves() if isinstance(m, Act)]
        acts = ["lift" if act == LIFT else act for act in acts]
        may = listed(["make a call", *acts] if self.done else acts, "or")
        if isinstance(move, int):
            return f"You have not seen the dice yet. First {may}."
        return f"That is not legal now. You may {may}."

    def _next(self, seat: int) -> int:
        return still_in(self.lives, seat + 1)[0]

    def _lost(self, losses: Mapping[int, int]) -> "Round":
        return self._replace(losses={**self.losses, **losses}, is_over=True, loser=min(losses))

    def first_maker(self) -> int:
        return next(seat for seat, call, _ in self.calls if call == self.calls[-1].call)

    def _made_it_first(self) -> bool:
        return self.first_maker() == self.turn

    def is_last_to_accept(self) -> bool:
        top = bool(self.calls) and self.calls[-1].call == self.rules.top and not self.done
        back = top and self._next(self.turn) == self.first_maker()
        return back and self.rules.moves.last_to_accept_loses

    def _sayable(self) -> Sequence[int]:
        rules = self.rules
        if not self.calls:
            return rules.calls[0 if rules.moves.open_low else rules.rank(self.under) :]
        unshaken = self.done in (PEEK, PASS)
        least = rules.rank_after(self.calls[-1].call, unshaken=unshaken)
        if self.done == RETHROW and not rules.moves.pass_unshaken:
            return rules.calls[least : least + 1]
        # Or a true call could go round unshaken for ever.
        if unshaken and self._made_it_first() and rules.pass_may_repeat:
            least += 1
        return rules.calls[least:]
