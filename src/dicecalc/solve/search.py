"""Closes a bracket on the opener's value: one tree for each end, and one thread for each tree."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction
from threading import Event

from dicecalc.core import progress
from dicecalc.solve import judge
from dicecalc.solve.bracket import Bracket, Stop
from dicecalc.solve.duel import OPENER, RESPONDER, Duel, Plan
from dicecalc.solve.grow import Gardener, seedling
from dicecalc.solve.learn import Learner
from dicecalc.solve.prove import Optimum

# A tree grows for a while and then rests, since the best bounds come once new raises have settled.
_SHORTEST_CYCLE, _CYCLE, _REST = 12, 0.3, 0.25
_JUDGED_EVERY = 3  # seasons, while it rests
_PATIENCE = 300  # seasons, before the responder's tree may be given up for a lower floor
_PROVABLE = 2e-3  # the width from which the trees may well hold optimal plans
_ENDS = (OPENER, RESPONDER)


class Search:
    """`floors` fall to 0. For `proof_seconds` it goes on past the width, to prove a fraction."""

    def __init__(
        self, duel: Duel, floors: Sequence[int], width: float, seconds: float, proof_seconds: float
    ) -> None:
        self.duel, self.floors, self.width, self.seconds = duel, floors, width, seconds
        self.proof_seconds = proof_seconds
        # For each end, what its best plan so far is sure to win.
        self._best: dict[int, tuple[float | Fraction, Plan]] = {}
        self._optima: dict[int, Optimum] = {}
        self._trying: dict[int, Optimum] = {}
        self._proof: Sequence[tuple[float | Fraction, Plan]] = []
        self._done, self._started = Event(), 0.0

    def run(self) -> Bracket:
        interrupted = False
        with ThreadPoolExecutor(2) as pool:
            ends = [pool.submit(self._close_in, planner) for planner in _ENDS]
            while not all(end.done() for end in ends):
                try:
                    if wait(ends, timeout=0.2).not_done:
                        progress.report(self._status())
                except KeyboardInterrupt:
                    interrupted = True
                    self._done.set()
                    for optimum in list(self._trying.values()):
                        optimum.give_up()
        for end in ends:
            end.result()
        best = dict(enumerate(self._proof)) if self._proof else self._best
        (low, opening), (high, responding) = best[OPENER], best[RESPONDER]
        stop = Stop.WIDTH if self._gap() <= self.width else Stop.TIME
        stop = Stop.INTERRUPTED if interrupted else Stop.PROVED if self._proof else stop
        return Bracket.of(low, -high, (opening, responding), stop, self._elapsed())

    def _close_in(self, planner: int) -> None:
        try:
            for learner, judged in self._seasons(planner):
                over = self._is_over()
                if judged or over or planner not in self._best:
                    plan = learner.plan()
                    sure = judge.sure_of(plan)
                    if planner not in self._best or sure > self._best[planner][0]:
                        self._best[planner] = sure, plan
                if over or self._is_over():
                    return
        finally:
            self._done.set()

    def _seasons(self, planner: int) -> Iterator[tuple[Learner, bool]]:
        """The learner after each season, and whether it is worth judging then."""
        # A floor costs the opener its low bids, so the opener starts one step down.
        floors = list(self.floors[planner == OPENER :] or self.floors)
        learner = Learner(seedling(self.duel, planner, floors[0]))
        gardener, history = Gardener(learner), []
        while True:
            cycle = max(_SHORTEST_CYCLE, int(_CYCLE * learner.seasons))
            for left in reversed(range(cycle)):
                learner.season()
                resting = left < _REST * cycle or self._elapsed() > (1 - _REST / 2) * self.seconds
                if not resting:
                    gardener.tend(floors[0])
                self._started = self._started or time.monotonic()  # compiling is not counted
                yield learner, resting and left % _JUDGED_EVERY == 0
            if self._elapsed() < self.proof_seconds and self._gap() < _PROVABLE:
                self._try_to_prove(learner)
            history.append(self._best[planner][0])
            stalled = len(history) > 3 and history[-1] - history[-4] < self._gap() / 10
            if floors[0] and stalled and (planner == OPENER or self._floor_hurts(learner)):
                floors, history = floors[1:], []
                if planner == RESPONDER:
                    learner = Learner(seedling(self.duel, planner, floors[0]))
                    gardener = Gardener(learner)

    def _floor_hurts(self, learner: Learner) -> bool:
        """Whether the opener has settled on the merged opening, which is the first move of all."""
        openings = learner.played[: learner.tree.first_slot[1]].sum(axis=1)
        return learner.seasons > _PATIENCE and bool(openings[0] > openings.sum() / 10)

    def _try_to_prove(self, learner: Learner) -> None:
        planner = learner.tree.planner
        found = self._trying[planner] = Optimum(learner.tree)
        known = self._optima[planner].value if planner in self._optima else -2
        if self._is_over() or not found.solve(self.proof_seconds - self._elapsed()):
            return
        if found.value > known + 1e-10:
            self._optima[planner] = found
            optima = [self._optima[end] for end in _ENDS if end in self._optima]
            if len(optima) == 2 and abs(optima[0].value + optima[1].value) < 1e-9:
                plans = [plan for optimum in optima if (plan := optimum.plan())]
                proof = [(judge.exactly_sure_of(plan), plan) for plan in plans]
                if len(proof) == 2 and proof[0][0] == -proof[1][0]:
                    self._proof = proof

    def _gap(self) -> float:
        return -float(sum(self._best[end][0] for end in _ENDS)) if len(self._best) == 2 else 2

    def _elapsed(self) -> float:
        return time.monotonic() - self._started if self._started else 0

    def _is_over(self) -> bool:
        if self._done.is_set() or self._proof or self._elapsed() >= self.seconds:
            return True
        return self._gap() <= self.width and self._elapsed() >= self.proof_seconds

    def _status(self) -> str:
        if len(self._best) < 2:
            return "Starting (slow the first time)"
        low, high = self._best[OPENER][0], -self._best[RESPONDER][0]
        return f"Value {float(low):+.5f} to {float(high):+.5f}, {self._elapsed():.0f} s"
