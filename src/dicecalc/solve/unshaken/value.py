"""What a strategy leads to when everyone keeps to it."""

from dataclasses import dataclass

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.unshaken.game import ACCEPT, CONCEDE, LIFT, Graph, Strategy

ROUNDS, LIVES = range(2)  # the two ways to count a loss: as one, and by its stake
_CLOSE = 1e-6
_MOST_SWEEPS = 2000


@dataclass(frozen=True, eq=False)
class Valued:
    graph: Graph
    strategy: Strategy
    lost: Array  # [ROUNDS or LIVES, position, throw]: by whoever made the call that led there


def valued(graph: Graph, strategy: Strategy) -> Valued:
    lives = lost_from(graph, strategy, graph.stake)
    rounds = lives
    if graph.table.stake > 1:
        rounds = lost_from(graph, strategy, np.ones_like(graph.stake))
    return Valued(graph, strategy, np.array([rounds[..., -1], lives[..., -1]]))


def lost_from(graph: Graph, strategy: Strategy, stakes: Array) -> Array:
    """[position, throw, seat from the mover on], by value iteration from the top call down."""
    seats = graph.table.players
    lost = np.full((len(graph.call), graph.calls, seats), 1 / seats)
    for call in reversed(range(-1, graph.calls)):
        here = np.flatnonzero(graph.call == call)
        made = strategy.moves[here].any(axis=1)
        keeps_the_call = graph.call[graph.after[here]] == call

        # 1. A raise leads to a higher call, which is settled already.
        settled = np.zeros_like(lost[here])
        settled[graph.paid[here], :, 0] = 1
        for rows, move in _moves(graph, strategy, stakes, here, made & ~keeps_the_call):
            settled[rows] += move.lost(lost)

        # 2. Any other move stays among these positions, so sweep until nothing changes.
        repeats = _moves(graph, strategy, stakes, here, made & keeps_the_call)
        for _ in range(_MOST_SWEEPS):
            found = settled.copy()
            for rows, move in repeats:
                found[rows] += move.lost(lost)
            change = abs(found - lost[here]).max()
            lost[here] = found
            if change < _CLOSE:
                break
    return lost


class _Move:
    """One move, from several positions. Arrays are [position, throw, seat from the mover on]."""

    def __init__(
        self, graph: Graph, strategy: Strategy, stakes: Array, places: Array, move: int
    ) -> None:
        self.chances = graph.chances
        self.to = graph.after[places, move]
        self.often = strategy.moves[places, :, move, None]
        self.throws_afresh = move >= graph.calls
        self.is_a_shake = move == 2 * graph.calls
        knows = graph.knows[self.to, None, None]
        replies = np.where(knows, graph.knowing[self.to], strategy.replies[places, None, move])
        self.accepted = replies[..., ACCEPT, None]

        true = np.arange(graph.calls) >= graph.call[self.to, None]
        lifted = replies[..., LIFT] * stakes[self.to, None]
        self.at_once = np.zeros((len(places), graph.calls, graph.table.players))
        self.at_once[..., 1] = lifted * true + replies[..., CONCEDE]
        self.at_once[np.arange(len(places)), :, graph.liar[places]] += lifted * ~true

    def lost(self, later: Array) -> Array:
        """Its part in what each seat loses, given what they lose from each position."""
        lost = later[self.to]
        if not self.is_a_shake:
            lost = self.at_once + self.accepted * np.roll(lost, 1, axis=2)
        if self.throws_afresh:
            lost = (self.chances @ lost)[:, None]
        return np.asarray(self.often * lost)


def _moves(
    graph: Graph, strategy: Strategy, stakes: Array, here: Array, wanted: Array
) -> list[tuple[Array, _Move]]:
    """Each move that is wanted, with the rows of `here` from which it is made."""
    found = []
    for move in np.flatnonzero(wanted.any(axis=0)).tolist():
        rows = np.flatnonzero(wanted[:, move])
        found.append((rows, _Move(graph, strategy, stakes, here[rows], move)))
    return found
