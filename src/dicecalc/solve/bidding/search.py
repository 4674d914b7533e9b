"""Closes a bracket on the opener's value, with a restricted game and a thread for each end.

Each end is what one player's strategy guarantees against a best response, so the width of the
bracket is the two strategies' exploitability.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from dicecalc.core import work
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.cfr import CfrPlus, Expander, smallest_game
from dicecalc.solve.bidding.game import OPENER, RESPONDER, Duel, RestrictedGame
from dicecalc.solve.bidding.sequence_form import SequenceForm, proof
from dicecalc.solve.bidding.strategy import Bracket, Proved, Stop

# A tree grows for a while and then rests, since the best bounds come once new raises have settled.
_SHORTEST_CYCLE, _CYCLE, _REST = 12, 0.3, 0.25
_JUDGED_EVERY = 3  # epochs, while it rests
_PATIENCE = 300  # epochs, before the responder's tree may be given up for a lower floor
_PROVABLE = 2e-3  # the width from which the trees may well hold optimal strategies
_ENDS = (OPENER, RESPONDER)


class Search:
    """`floors` fall to 0. For `proof_seconds` it goes on past the width, to prove a fraction."""

    def __init__(
        self,
        learner: Callable[[RestrictedGame], CfrPlus],
        duel: Duel,
        floors: Sequence[int],
        width: float,
        seconds: float,
        proof_seconds: float,
    ) -> None:
        self._learner = learner
        self.duel, self.floors, self.width, self.seconds = duel, floors, width, seconds
        self.proof_seconds = proof_seconds
        self._best: dict[int, Proved] = {}  # for each end
        self._optima: dict[int, SequenceForm] = {}
        self._trying: dict[int, SequenceForm] = {}
        self._proof: Sequence[Proved] = []
        self._done, self._started = Event(), 0.0

    def run(self) -> Bracket:
        interrupted = False
        with ThreadPoolExecutor(2) as pool:
            ends = [pool.submit(self._close_in, owner) for owner in _ENDS]
            while not all(end.done() for end in ends):
                try:
                    if wait(ends, timeout=0.2).not_done:
                        work.report(self._status())
                except KeyboardInterrupt:
                    interrupted = True
                    self._done.set()
                    for optimum in list(self._trying.values()):
                        optimum.program.give_up()
        for end in ends:
            end.result()
        if interrupted:
            stop = Stop.INTERRUPTED
        elif self._proof:
            stop = Stop.PROVED
        else:
            stop = Stop.WIDTH if self._exploitability() <= self.width else Stop.TIME
        best = self._proof or self._best
        return Bracket.of(best[OPENER], best[RESPONDER], stop, self._elapsed())

    def _close_in(self, owner: int) -> None:
        try:
            for cfr, judged in self._epochs(owner):
                over = self._is_over()
                if judged or over or owner not in self._best:
                    found = best_response.proved(cfr.strategy())
                    if owner not in self._best or found.wins > self._best[owner].wins:
                        self._best[owner] = found
                if over or self._is_over():
                    return
        finally:
            self._done.set()

    def _epochs(self, owner: int) -> Iterator[tuple[CfrPlus, bool]]:
        """The cfr after each epoch, and whether it is worth judging then."""
        # A floor costs the opener its low bids, so the opener starts one step down.
        floors = self.floors[1:] if owner == OPENER and len(self.floors) > 1 else self.floors
        cfr = self._learner(smallest_game(self.duel, owner, floors[0]))
        expander, history = Expander(cfr), []
        while True:
            cycle = max(_SHORTEST_CYCLE, int(_CYCLE * cfr.epochs))
            for left in reversed(range(cycle)):
                cfr.run_epoch()
                resting = left < _REST * cycle or self._elapsed() > (1 - _REST / 2) * self.seconds
                if not resting:
                    expander.expand(floors[0])
                self._started = self._started or time.monotonic()  # compiling is not counted
                yield cfr, resting and left % _JUDGED_EVERY == 0
            if self._elapsed() < self.proof_seconds and self._exploitability() < _PROVABLE:
                self._try_to_prove(cfr)
            history.append(self._best[owner].wins)
            stalled = len(history) > 3 and history[-1] - history[-4] < self._exploitability() / 10
            if floors[0] and stalled and (owner == OPENER or self._floor_hurts(cfr)):
                floors, history = floors[1:], []
                if owner == RESPONDER:
                    cfr = self._learner(smallest_game(self.duel, owner, floors[0]))
                    expander = Expander(cfr)

    def _floor_hurts(self, cfr: CfrPlus) -> bool:
        """Whether the opener has settled on the merged opening, which is the first move of all."""
        openings = cfr.strategy_sum[: cfr.tree.first_slot[1]].sum(axis=1)
        return cfr.epochs > _PATIENCE and bool(openings[0] > openings.sum() / 10)

    def _try_to_prove(self, cfr: CfrPlus) -> None:
        owner = cfr.tree.owner
        found = self._trying[owner] = SequenceForm(cfr.tree)
        known = self._optima[owner].value if owner in self._optima else -2
        if self._is_over() or not found.solve(self.proof_seconds - self._elapsed()):
            return
        if found.value > known + 1e-10:
            self._optima[owner] = found
            optima = [self._optima[end] for end in _ENDS if end in self._optima]
            if len(optima) == 2 and (found_proof := proof(*optima)):
                self._proof = found_proof

    def _exploitability(self) -> float:
        return -float(sum(self._best[end].wins for end in _ENDS)) if len(self._best) == 2 else 2

    def _elapsed(self) -> float:
        return time.monotonic() - self._started if self._started else 0

    def _is_over(self) -> bool:
        if self._done.is_set() or self._proof or self._elapsed() >= self.seconds:
            return True
        return self._exploitability() <= self.width and self._elapsed() >= self.proof_seconds

    def _status(self) -> str:
        if len(self._best) < 2:
            return "Starting (slow the first time)"
        low, high = self._best[OPENER].wins, -self._best[RESPONDER].wins
        return f"Value {float(low):+.5f} to {float(high):+.5f}, {self._elapsed():.0f} s"
