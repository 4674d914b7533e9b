"""A real round's place in the solved one, where the cup may pass unshaken."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, PEEK, RETHROW, ROLL, Choice, Said
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved.mixes import sound
from dicecalc.meier.solved.unshaken import Solved
from dicecalc.solve.unshaken import game
from dicecalc.solve.unshaken.game import OPENING, SHAKE, SHAKEN, Graph, Position, moves_from

_TREMBLE = 1e-3  # so that a call that the strategy never makes still says something


class Standing:
    """Costs are pairs: the chance to lose, and the lives lost."""

    def __init__(self, seat: Seat, solved: Solved, true: float | None = None) -> None:
        """`true` stands in for the strategy's belief in a call that was made after a look."""
        self.seat, self.solved, self.graph, self.belief = seat, solved, solved.graph, true
        graph, table = solved.graph, solved.graph.table._replace(players=seat.players)
        position, self.steps = OPENING, list[tuple[int, int]]()  # since the last shake
        for said in seat.history:
            if not said.is_unshaken:
                position, self.steps = Position(position.call, position.maker, SHAKEN), []
            move = seat.rules.rank(said.call) + graph.calls * said.is_blind
            self.steps.append((_place(graph, position, seat.players), move))
            position = moves_from(table, position)[move]
        self.heard = _place(graph, position, seat.players)
        self.shaken = int(graph.after[self.heard, SHAKE]) if seat.history else self.heard

    def mix(self) -> dict[Choice, float]:
        seat, graph, (moves, replies) = self.seat, self.graph, self.solved.strategy
        if dice := seat.have or seat.peek:
            return self._calls(self.shaken if seat.have else self.heard, dice)
        if not seat.last:
            return {ROLL: 1}
        accepted: dict[Choice, float] = {PEEK: 1}
        if graph.paid[self.heard]:
            accepted = {PAY: 1}
        elif seat.saw:
            calls = self._calls(self.heard, seat.saw)
            accepted = {Said(m, PASS) if isinstance(m, int) else m: calls[m] for m in calls}
        elif (moves[self.heard, :, SHAKE] == 1).all():  # a peek would change nothing
            accepted = {ROLL: 1}
        reply = (
            graph.knowing[self.heard, seat.rules.rank(seat.saw)]
            if seat.saw
            else replies[self.steps[-1]]
        )
        if seat.last.is_blind and self.solved.suspicious:  # its odds are known, so drop any trace
            lifting = self.true() * graph.stake[self.heard]
            costs = [lifting, self._lost(self.heard, 0)[1] @ graph.chances, 1]
            reply = sound(reply, np.where(graph.may[self.heard], costs, np.inf))
        lifts, accepts, concedes = reply
        return {move: accepts * accepted[move] for move in accepted} | {
            LIFT: lifts,
            CONCEDE: concedes,
        }

    def true(self) -> float:
        """That the last call is."""
        return float(self._dice()[self.graph.call[self.heard] :].sum())

    def cost(self, choice: Choice) -> Array:
        """Of any legal move but a lift."""
        seat, graph = self.seat, self.graph
        if choice in (PAY, CONCEDE) or seat.round().is_last_to_accept():
            return np.ones(2)
        if choice == ROLL:
            return np.asarray(self._lost(self.shaken, 0) @ graph.chances)
        if choice == PEEK:
            return np.asarray(self._lost(self.heard, 0) @ self._dice())
        if isinstance(choice, int):
            choice = Said(choice, ROLL if seat.have else PASS)
        said = choice if isinstance(choice, Said) else Said(seat.least or 0, RETHROW)
        here, rank = self.heard if said.is_unshaken else self.shaken, seat.rules.rank(said.call)
        move = rank + graph.calls * said.is_blind
        to, false = graph.after[here, move], np.arange(graph.calls) < rank
        good = self.solved.strategy.replies[here, move]
        usual = good + self.solved.suspicious * (graph.doubting[to] - good)
        replies = graph.knowing[to].T if graph.knows[to] else usual
        caught = np.outer([1, graph.stake[to]], replies[game.LIFT] * false)
        costs = caught + replies[game.ACCEPT] * self._lost(to, 1)
        return np.asarray(costs @ (graph.chances if said.is_blind else self._dice()))

    def _lost(self, place: int, back: int) -> Array:
        """[pair, throw]: by the mover there, or by the player before."""
        outlooks = self.solved.outlooks
        return np.array([outlooks[0].lost[place, :, back], outlooks[-1].lost[place, :, back]])

    def _calls(self, place: int, dice: int) -> dict[Choice, float]:
        seat, calls = self.seat, self.seat.rules.calls
        blind = [RETHROW if call == seat.least else Said(call, RETHROW) for call in calls]
        moves: Sequence[Choice] = [*calls, *blind, ROLL]
        mix = self.solved.strategy.moves[place, seat.rules.rank(dice)]
        return {moves[move]: float(mix[move]) for move in np.flatnonzero(mix).tolist()}

    def _dice(self) -> Array:
        """The chance of each throw under the cup."""
        seat, graph = self.seat, self.graph
        if known := seat.have or seat.peek or seat.saw:
            return np.asarray(np.eye(graph.calls)[seat.rules.rank(known)])
        dice = graph.chances
        for place, move in self.steps:
            if move < graph.calls:
                dice = dice * (self.solved.strategy.moves[place, :, move] + _TREMBLE)
        true = np.arange(graph.calls) >= graph.call[self.heard]
        if true.all() or self.steps[-1][1] >= graph.calls:
            return np.asarray(dice / dice.sum())
        # The strategy's replies rest on all the rounds that lead here, and on the others' habits.
        share = self.solved.outlooks[0].true[self.steps[-1]] if self.belief is None else self.belief
        scale = np.where(true, share / dice[true].sum(), (1 - share) / dice[~true].sum())
        return np.asarray(scale * dice)


@lru_cache(maxsize=2**14)
def _place(graph: Graph, position: Position, players: int) -> int:
    """At a larger table than was solved, the seats across from you are left out."""
    if (extra := players - graph.table.players) == 0:
        return graph.places[position]
    across = graph.table.players // 2
    maker, seen = (n if n <= across else max(n - extra, across) for n in position[1:3])
    alike = [
        p for p in graph.positions if p[:2] == (position.call, maker) and (p.seen < 0) == (seen < 0)
    ]
    return graph.places[min(alike, key=lambda p: (abs(p.seen - seen), p.story != position.story))]
