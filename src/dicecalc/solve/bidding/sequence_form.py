"""The very best strategy in a small restricted game, in fractions.

It is a linear program in sequence form (Koller, Megiddo and von Stengel 1994). HiGHS finds the
optimal corner in floats, and that corner's equations are then solved exactly. Nothing rests on
either step: the best response checks the strategy that comes out.
"""

from collections import defaultdict
from math import lcm

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.solve.bidding.best_response import MOST_EXACT_CELLS, proved
from dicecalc.solve.bidding.game import RestrictedGame
from dicecalc.solve.bidding.strategy import Proved, Strategy
from dicecalc.solve.linear import Program, Terms

_ROUNDING = 1e-9  # two programs' values that are this close may be the same fraction


class SequenceForm:
    def __init__(self, tree: RestrictedGame) -> None:
        self.tree = tree
        self.value = -1.0
        self.program = Program()
        # The ways to roll each of the owner's hands, and each of the free player's.
        self._own = tree.duel.ways[tree.owner].tolist()
        self._free = tree.duel.ways[1 - tree.owner].tolist()
        self._slots = [range(*tree.first_slot[node : node + 2]) for node in range(len(tree))]
        # A variable for each of the owner's hands: the chance that it makes all the moves up to a
        # node, and up to one of its own slots.
        self._reach: dict[int, list[int]] = {}
        self._played: dict[int, list[int]] = {}
        # And for each free hand: the most that it can win from one of its turns on.
        self._wins: dict[int, list[int]] = {}

    def solve(self, seconds: float = np.inf) -> bool:
        """Finds `value`, what the best strategy is sure to win. False if that is out of reach."""
        if len(self.tree.node) * max(len(self._own), len(self._free)) > MOST_EXACT_CELLS:
            return False
        # 1. Make the owner's chances add up at each of their nodes.
        self._add_variables()
        # 2. Let each free hand win at least what any of its moves would.
        for hand in range(len(self._free)):
            self._add_best_replies(hand)
        # 3. Make what the free hands win from the start as small as can be.
        goal: Terms = defaultdict(int)
        for hand, ways in enumerate(self._free):
            self._add_node(goal, 0, hand, -ways)
        best = self.program.maximise(goal, seconds)
        self.value = -1 if best is None else best / (sum(self._own) * sum(self._free))
        return best is not None

    def strategy(self) -> Strategy | None:
        """The solved program's strategy in whole numbers, unless rounding has spoilt it."""
        corner = self.program.simple_corner() or self.program.exact_corner()
        if corner is None:
            return None
        chances = [corner[each] for row in self._played.values() for each in row]
        if any(chance < 0 for chance in chances):
            return None
        unit = lcm(*(chance.denominator for chance in chances))
        weights: Array = np.array([int(chance * unit) for chance in chances], "O")
        strategy = Strategy(self.tree, weights.reshape(-1, len(self._own)))
        # A hand that never comes to a node still needs a move there.
        return Strategy(self.tree, strategy.weights + (strategy.totals() == 0).astype("O"))

    def _add_variables(self) -> None:
        tree = self.tree
        program = self.program
        self._reach[0] = [program.variable(least=1, most=1)] * len(self._own)
        for node, slots in enumerate(self._slots):
            if tree.owned[node]:
                self._played |= {slot: [program.variable() for _ in self._own] for slot in slots}
                for hand, before in enumerate(self._reach[node]):
                    program.equal({self._played[slot][hand]: 1 for slot in slots} | {before: -1})
            else:
                self._wins[node] = [program.variable(least=None) for _ in self._free]
            for slot in slots:
                self._reach[tree.child[slot]] = self._played.get(slot, self._reach[node])

    def _add_best_replies(self, hand: int) -> None:
        for node, wins in self._wins.items():
            for slot in self._slots[node]:
                terms: Terms = defaultdict(int, {wins[hand]: 1})
                self._add_slot(terms, slot, hand, -1)
                self.program.at_least(terms)

    def _add_node(self, terms: Terms, node: int, hand: int, weight: int) -> None:
        """Adds what a free hand wins from a node on."""
        if node in self._wins:
            terms[self._wins[node][hand]] += weight
        else:
            for slot in self._slots[node]:
                self._add_slot(terms, slot, hand, weight)

    def _add_slot(self, terms: Terms, slot: int, hand: int, weight: int) -> None:
        """Adds what a free hand wins from a move on."""
        tree = self.tree
        node = tree.node[slot]
        if tree.child[slot] >= 0:
            self._add_node(terms, tree.child[slot], hand, weight)
            return
        face, least, most = tree.showdowns[slot]
        total = tree.duel.counts[tree.owner][face] + tree.duel.counts[1 - tree.owner][face, hand]
        won = ((least <= total) & (total <= most)) != tree.owned[node]
        variables = self._played.get(slot, self._reach[node])
        for variable, ways, wins in zip(variables, self._own, won, strict=True):
            terms[variable] += weight * (ways if wins else -ways)


def proof(opening: SequenceForm, responding: SequenceForm) -> tuple[Proved, Proved] | None:
    """The two solved programs' strategies, if their guarantees meet in one fraction."""
    if abs(opening.value + responding.value) >= _ROUNDING:
        return None
    opener = opening.strategy()
    responder = responding.strategy()
    if opener is None or responder is None:
        return None
    first, second = proved(opener), proved(responder)
    return (first, second) if first.wins == -second.wins else None
