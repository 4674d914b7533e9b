"""Solves a round with one die each in about a second, without a compiler.

It counts iterations and never looks at a clock, so one machine always gets the same strategies.
"""

from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.cfr import Expander, smallest_game
from dicecalc.solve.bidding.game import OPENER, RESPONDER, Duel
from dicecalc.solve.bidding.plain_cfr import PlainCfr
from dicecalc.solve.bidding.strategy import Bracket, Proved, Stop, Strategy

WIDTH = 0.03  # of the value, at the most, which is 1.5 points of the chance to win
_AIM = 0.02  # the width that is tried for while the trees are small
_QUICK_CYCLES = 3
_ITERATIONS = 10  # in an epoch: short ones find the raises that matter sooner
_GROWING = 9  # the epochs of a cycle in which the tree changes
_RESTING = 3  # and those after them
_TRACE = 0.01  # a move made less often than this is dropped
_MOST_CYCLES = 20  # a safeguard, far past what any rules need
_MOST_PROVED_SLOTS = 2_000  # in a tree, past which its linear program takes too long


class _End:
    """One player's restricted game, and the best strategy that it has given."""

    def __init__(self, duel: Duel, owner: int) -> None:
        self._cfr = PlainCfr(smallest_game(duel, owner, floor=0))
        self._expander = Expander(self._cfr)
        self.best = self._cycle()

    def improve(self) -> None:
        self.best = max(self.best, self._cycle(), key=lambda found: found.wins)

    def _cycle(self) -> Proved:
        for epoch in range(_GROWING + _RESTING):
            self._cfr.run_epoch(_ITERATIONS)
            if epoch < _GROWING:
                self._expander.expand(floor=0)
        return best_response.proved(_without_traces(self._cfr.strategy()))


def _without_traces(strategy: Strategy) -> Strategy:
    """An average still holds a little of every move that was tried and given up."""
    kept = strategy.weights >= _TRACE * strategy.totals()
    return strategy._replace(weights=strategy.weights * kept)


def solve(duel: Duel) -> Bracket:
    opening = _End(duel, OPENER)
    responding = _End(duel, RESPONDER)
    for cycles in range(1, _MOST_CYCLES):
        enough = _AIM if cycles < _QUICK_CYCLES else WIDTH
        width = -(opening.best.wins + responding.best.wins)
        if width <= enough:
            break
        opening.improve()
        responding.improve()
    return Bracket.of(opening.best, responding.best, Stop.ON_THE_SPOT)


def as_fraction(bracket: Bracket) -> Bracket:
    """The exact value, if the trees are small and hold best play; or else the bracket as it is."""
    from dicecalc.solve.bidding.sequence_form import SequenceForm, proof  # loads HiGHS

    trees = [strategy.tree for strategy in bracket.strategies]
    if any(len(tree.node) > _MOST_PROVED_SLOTS for tree in trees):
        return bracket
    optima = [SequenceForm(tree) for tree in trees]
    if not all(optimum.solve() for optimum in optima):
        return bracket
    ends = proof(*optima)
    return Bracket.of(*ends, Stop.PROVED) if ends else bracket
