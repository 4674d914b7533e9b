"""A real round's place on the solver's graph, and what each move costs from there."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, PEEK, RETHROW, ROLL, Choice, Said
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.mixes import gathered
from dicecalc.solve.unshaken import game
from dicecalc.solve.unshaken.game import OPENING, SHAKE
from dicecalc.solve.unshaken.value import LIVES, Valued

Chosen = dict[Choice, float]
# A solved strategy keeps traces of the calls that it has given up. One that it makes has more.
_TRACE = 1e-3


class Heard(NamedTuple):
    """A call since the last shake, as a move on the graph."""

    place: int
    move: int
    informed: bool  # whether its maker had seen the dice


class Standing(ABC):
    """The others play as `table` does, and so do you after this turn.

    A cost is a pair: the chance to lose the round, and the lives lost.
    """

    def __init__(self, seat: Seat, table: Valued) -> None:
        self.seat = seat
        self.table = table
        self.graph = graph = table.graph
        self.since_shake: list[Heard] = []
        place = graph.places[OPENING]
        lookers: set[int] = set()
        for turn, said in enumerate(seat.history):
            if not said.is_unshaken:
                place = self._after_a_shake(place)
                self.since_shake.clear()
                lookers.clear()
            if said.after in (ROLL, PEEK):
                lookers.add(turn % seat.players)
            move = self._number(said)
            self.since_shake.append(Heard(place, move, turn % seat.players in lookers))
            place = int(graph.after[place, move])
        self.unshaken = place  # where you stand if you accept the call
        self.shaken = self._after_a_shake(place)  # and if you then shake the cup

    @abstractmethod
    def own_moves(self, place: int) -> Array:
        """[throw, move]: what you do there, once you have seen the dice."""

    @abstractmethod
    def replies(self) -> Chosen:
        """What you do about the call that has reached you."""

    @property
    def next_may_know(self) -> bool:
        """Whether the next player knows these dice, if they have passed through their hands."""
        return 1 in self.seat.knowers

    def mix(self) -> Chosen:
        seat = self.seat
        if seat.have:
            return self._with_dice(self.shaken, seat.have)
        if seat.peek:
            return self._with_dice(self.unshaken, seat.peek)
        return self.replies() if seat.last else {ROLL: 1}

    def accepting(self) -> Chosen:
        """How you go on from a call that you neither lift nor concede."""
        if self.graph.paid[self.unshaken]:
            return {PAY: 1}
        if self.seat.saw:
            calls = self._with_dice(self.unshaken, self.seat.saw)
            return {
                Said(move, PASS) if isinstance(move, int) else move: often
                for move, often in calls.items()
            }
        always_shakes = (self.own_moves(self.unshaken)[:, SHAKE] == 1).all()
        return {ROLL if always_shakes else PEEK: 1}

    def answers(self) -> dict[Choice, float]:
        """The lives lost by each way to answer the call: lifting, accepting and conceding."""
        may = self.graph.may[self.unshaken]
        ways: list[Choice] = [LIFT]
        if may[game.ACCEPT]:
            ways.append(PAY if self.graph.paid[self.unshaken] else PEEK)
        if may[game.CONCEDE]:
            ways.append(CONCEDE)
        return {way: float(self.cost(way)[LIVES]) for way in ways}

    def spelled_out(self, answer: Choice) -> Chosen:
        """One of the `answers` as real moves. There, PEEK stands for every way to accept."""
        return self.accepting() if answer == PEEK else {answer: 1}

    @cached_property
    def evidence(self) -> Array:
        """The chance of each throw together with the calls made on it. An unseen pass adds none."""
        seat = self.seat
        if seen := seat.have or seat.peek or seat.saw:
            return np.asarray(np.eye(self.graph.calls)[seat.rules.rank(seen)])
        chances = self.graph.chances
        for place, move, informed in self.since_shake:
            if informed:
                chances = chances * self.table.strategy.moves[place, :, move]
        return chances

    @property
    def has_a_belief(self) -> bool:
        """Whether the table makes these calls, so that they say something of the dice."""
        return True

    def belief(self) -> Array:
        """The chance of each throw under the cup, by Bayes's rule."""
        if not self.evidence.any():  # after the lowest call, which any dice make
            return self.graph.chances
        return np.asarray(self.evidence / self.evidence.sum())

    @property
    def makes_the_call(self) -> Array:
        """[throw]: whether it makes the last call true."""
        return np.asarray(np.arange(self.graph.calls) >= self.graph.call[self.unshaken])

    def cost(self, choice: Choice) -> Array:
        return np.asarray(self.cost_by_throw(choice) @ self.belief())

    def cost_by_throw(self, choice: Choice) -> Array:
        """[pair, the throw that is under the cup now]"""
        if choice == LIFT:
            return np.outer([1, self.graph.stake[self.unshaken]], self.makes_the_call)
        if choice in (PAY, CONCEDE) or self._is_last_to_accept:
            return np.ones((2, self.graph.calls))
        if choice == PEEK:
            return self._after_a_look(self.unshaken)
        if choice == ROLL:
            return self._afresh(self._after_a_look(self.shaken))
        said = self._as_said(choice)
        place = self.unshaken if said.is_unshaken else self.shaken
        return self.move_costs(place)[..., self._number(said)]

    def move_costs(self, place: int) -> Array:
        """[pair, throw, move], where you are to call. That of an illegal move means nothing."""
        return self._shaken_costs if place == self.shaken else self._unshaken_costs

    @cached_property
    def _shaken_costs(self) -> Array:
        return self._call_costs(self.shaken)

    @cached_property
    def _unshaken_costs(self) -> Array:
        costs = self._call_costs(self.unshaken)
        if self.graph.after[self.unshaken, SHAKE] >= 0:
            costs[..., SHAKE] = self._afresh(self._after_a_look(self.shaken))
        return costs

    def caught(self, call: Choice) -> float:
        """The chance that a call of yours is false, and that the next player lifts it."""
        said = self._as_said(call)
        place = self.unshaken if said.is_unshaken else self.shaken
        dice = self.graph.chances if said.is_blind else self.belief()
        return float(self._caught(place)[self._number(said)] @ dice)

    def _call_costs(self, place: int) -> Array:
        """You lose if a false call is lifted, or later in the round if the call is accepted."""
        graph = self.graph
        to = graph.after[place]
        stakes = np.array([np.ones(len(to)), graph.stake[to]])
        at_once = stakes[..., None] * self._caught(place)
        later = self._next_replies(place)[..., game.ACCEPT] * self.table.lost[:, to]
        costs = at_once + later
        costs[:, graph.calls :] = self._afresh(costs[:, graph.calls :])
        return np.asarray(costs.transpose(0, 2, 1))

    def _caught(self, place: int) -> Array:
        """[move, throw]"""
        false = np.arange(self.graph.calls) < self.graph.call[self.graph.after[place], None]
        return np.asarray(self._next_replies(place)[..., game.LIFT] * false)

    def _next_replies(self, place: int) -> Array:
        """[move, throw, reply]"""
        to = self.graph.after[place]
        knows = self.graph.knows[to] & self.next_may_know
        unknowing = self.table.strategy.replies[place, :, None]
        return np.where(knows[:, None, None], self.graph.knowing[to], unknowing)

    def _after_a_look(self, place: int) -> Array:
        return np.asarray((self.move_costs(place) * self.own_moves(place)).sum(axis=2))

    def _afresh(self, by_throw: Array) -> Array:
        """The same for every throw, since the dice are thrown again."""
        mean = by_throw @ self.graph.chances
        return np.repeat(mean[..., None], self.graph.calls, axis=-1)

    @cached_property
    def _is_last_to_accept(self) -> bool:
        return self.seat.round().is_last_to_accept()

    def _after_a_shake(self, place: int) -> int:
        return place if self.graph.shaken[place] else int(self.graph.after[place, SHAKE])

    def _as_said(self, choice: Choice) -> Said:
        if isinstance(choice, Said):
            return choice
        if isinstance(choice, int):
            return Said(choice, ROLL if self.seat.have else PEEK)
        assert choice == RETHROW and self.seat.least
        return Said(self.seat.least, RETHROW)

    def _number(self, said: Said) -> int:
        """A call's number among the graph's moves."""
        rank = self.seat.rules.rank(said.call)
        return self.graph.calls + rank if said.is_blind else rank

    def _with_dice(self, place: int, dice: int) -> Chosen:
        """Your moves there with these dice, by their names at the table."""
        rules = self.seat.rules
        least = self.seat.least
        blind = [RETHROW if call == least else Said(call, RETHROW) for call in rules.calls]
        moves: Sequence[Choice] = [*rules.calls, *blind, ROLL]
        mix = self.own_moves(place)[rules.rank(dice)]
        return {moves[move]: float(mix[move]) for move in np.flatnonzero(mix).tolist()}


class InEquilibrium(Standing):
    """You play as the table does."""

    def own_moves(self, place: int) -> Array:
        return np.asarray(self.table.strategy.moves[place])

    def replies(self) -> Chosen:
        if self.seat.saw:
            reply = self.graph.knowing[self.unshaken, self.seat.rules.rank(self.seat.saw)]
        else:
            last = self.since_shake[-1]
            reply = self.table.strategy.replies[last.place, last.move]
        accepted = {move: reply[game.ACCEPT] * often for move, often in self.accepting().items()}
        return accepted | {LIFT: reply[game.LIFT], CONCEDE: reply[game.CONCEDE]}


class BetweenTwo(InEquilibrium):
    """The equilibrium as advice."""

    @property
    def next_may_know(self) -> bool:
        """It has no reply for one who passed unseen, so your next call is weighed at its worst."""
        return True

    def own_moves(self, place: int) -> Array:
        moves = super().own_moves(place)
        return gathered(moves, self.graph.chances) if self.graph.shaken[place] else moves

    def replies(self) -> Chosen:
        """Its replies to a pass are for one made after a peek. Unseen, the odds are known."""
        if self.seat.history[-1].after != PASS or any(each.informed for each in self.since_shake):
            return super().replies()
        answers = self.answers()
        return self.spelled_out(min(answers, key=answers.__getitem__))

    @property
    def has_a_belief(self) -> bool:
        return bool(self.evidence.sum() > _TRACE or self.makes_the_call.all())
