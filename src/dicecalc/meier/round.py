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
        if self.is_over:
            return []
        if self.done:
            return self._moves_to_end_the_turn()
        rules = self.rules
        shakes: list[Move] = [ROLL, ROLL_BLIND] if rules.moves.pass_unshaken else [ROLL]
        if not self.calls:
            return shakes
        last = self.calls[-1].call
        is_top = last == rules.top
        moves: list[Move] = [LIFT]
        if is_top and rules.way_out:
            moves.append(rules.way_out)
        if rules.rolls_after(last):
            moves += shakes
        if rules.passes_after(last) and not (is_top and self._made_it_first()):
            moves += [PEEK, PASS]
        return moves

    def _moves_to_end_the_turn(self) -> list[Move]:
        """The calls, and any shake that may still come before one."""
        moves: list[Move] = [*self._sayable()]
        if self.done == PEEK and self.rules.rolls_after(self.calls[-1].call):
            moves += [ROLL, ROLL_BLIND]
        if self.done == ROLL and self.calls and self.rules.moves.rethrow:
            moves.append(RETHROW)
        return moves

    def play(self, move: Move, throw: int = 0) -> "Round":
        """A move that shakes the cup needs the throw that comes up."""
        if move not in self.legal_moves():
            raise Impossible(self._objection(move))
        if isinstance(move, int):
            assert self.done
            called = Called(self.turn, move, self.done)
            return self._replace(turn=self._next(self.turn), calls=(*self.calls, called), done=None)
        if move == LIFT:
            last = self.calls[-1]
            is_true = self.rules.stands(last.call, self.under)
            losses = self.rules.losses(last.call, is_true, last.seat, self.turn)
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
            return self._act_and_call(choice, throw)
        if choice == PASS and self.done == PEEK:
            return self.play(self.calls[-1].call)
        after = self.play(choice, throw)
        if after.is_over or choice not in (RETHROW, ROLL_BLIND, PASS):
            return after
        if choice == PASS and self.rules.pass_may_repeat:
            return after.play(self.calls[-1].call)  # a raise is never made for you
        return after.play(after.legal_moves()[0])

    def _act_and_call(self, said: Said, throw: int) -> "Round":
        if said.after == PEEK:
            if self.done != PEEK:
                raise Impossible("Peek first, and then make your call.")
            after = self
        elif said.is_blind and self.done == ROLL:
            after = self.play(RETHROW, throw)
        else:
            after = self.play(said.after, throw)
        return after if after.is_over else after.play(said.call)

    @property
    def next_lives(self) -> list[int]:
        return [max(own - self.losses.get(seat, 0), 0) for seat, own in enumerate(self.lives)]

    @property
    def next_opener(self) -> int:
        first = self.turn if self.loser is None else self.loser
        return still_in(self.next_lives, first)[0]

    def _objection(self, move: Move) -> str:
        """Why a move is not legal."""
        rules = self.rules
        if self.is_over:
            return "The round is over."
        if isinstance(move, int) and self.done:
            return self._objection_to_call(move)
        if move in (PASS, PEEK) and not rules.moves.pass_unshaken:
            return "At this table the cup is never passed on unshaken, so nobody peeks."
        if move == RETHROW and not rules.moves.rethrow:
            return "This table has no rethrow."
        ways = ["make a call"] if self.done else []
        for legal in self.legal_moves():
            if isinstance(legal, Act):
                ways.append("lift" if legal == LIFT else move_name(legal, opening=not self.calls))
        may = listed(ways, "or")
        if isinstance(move, int):
            return f"You have not seen the dice yet. First {may}."
        return f"That is not legal now. You may {may}."

    def _objection_to_call(self, call: int) -> str:
        if not self.calls:
            return f"The opener must say the throw or higher, and {call} is lower."
        rules = self.rules
        last = self.calls[-1].call
        if not rules.may_follow(last, call, unshaken=self.done in (PEEK, PASS)):
            hint = f" Write '{call} passed'." if rules.repeat_unshaken and call == last else ""
            return f"{call} cannot follow {last}. {rules.ruling(last, call)}{hint}"
        if self.done == RETHROW:
            return f"After a rethrow, the call is {rules.least_after(last)}."
        return f"Whoever first said {last} must raise it, or else shake the cup."

    def _next(self, seat: int) -> int:
        return still_in(self.lives, seat + 1)[0]

    def _lost(self, losses: Mapping[int, int]) -> "Round":
        return self._replace(losses={**self.losses, **losses}, is_over=True, loser=min(losses))

    def first_maker(self) -> int:
        """The seat that was the first to say the last call."""
        last = self.calls[-1].call
        return next(called.seat for called in self.calls if called.call == last)

    def _made_it_first(self) -> bool:
        return self.first_maker() == self.turn

    def is_last_to_accept(self) -> bool:
        """Whether to accept the top call would send it back to its maker, and so lose the round."""
        if self.done or not self.calls or self.calls[-1].call != self.rules.top:
            return False
        return self.rules.moves.last_to_accept_loses and self._next(self.turn) == self.first_maker()

    def _sayable(self) -> Sequence[int]:
        rules = self.rules
        if not self.calls:
            return rules.calls if rules.moves.open_low else rules.calls[rules.rank(self.under) :]
        unshaken = self.done in (PEEK, PASS)
        least = rules.rank_after(self.calls[-1].call, unshaken=unshaken)
        if self.done == RETHROW and not rules.moves.pass_unshaken:
            return rules.calls[least : least + 1]
        # Or a true call could go round unshaken for ever.
        if unshaken and self._made_it_first() and rules.pass_may_repeat:
            least += 1
        return rules.calls[least:]
