"""Closes a bracket on the opener's value, with a restricted game and a thread for each end.

Each end is what one player's strategy guarantees against a best response, so the width of the
bracket is the two strategies' exploitability.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from fractions import Fraction
from threading import Event

from dicecalc.core import work
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.cfr import CfrPlus, Expander, smallest_game
from dicecalc.solve.bidding.game import OPENER, RESPONDER, Duel, RestrictedGame
from dicecalc.solve.bidding.sequence_form import SequenceForm, proof
from dicecalc.solve.bidding.strategy import Bracket, Proved, Stop

# A tree grows for a while and then rests, since the best bounds come once new raises have settled.
_SHORTEST_CYCLE = 12  # epochs
_CYCLE = 0.3  # a cycle's length, as a share of the epochs so far
_REST = 0.25  # the share of a cycle for which the tree rests
_LAST_REST = 0.125  # and the share of the time allowed, at its end
_JUDGED_EVERY = 3  # epochs, while it rests
_PATIENCE = 300  # epochs, before the responder's tree may be given up for a lower floor
_PROVABLE = 2e-3  # the width from which the trees may well hold optimal strategies
_STALL_CYCLES = 3  # an end has stalled if, in so many cycles,
_STALL_GAIN = 0.1  # it has gained less than this share of the width
_SETTLED = 0.1  # the share of openings from which the opener has settled on the merged one
_ROUNDING = 1e-10  # in a linear program's value
_WIDEST = 2  # a value lies between -1 and +1
_REPORT_SECONDS = 0.2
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
        self.duel = duel
        self.floors = floors
        self.width = width
        self.seconds = seconds
        self.proof_seconds = proof_seconds
        self._best: dict[int, Proved] = {}  # for each end
        self._optima: dict[int, SequenceForm] = {}
        self._trying: dict[int, SequenceForm] = {}
        self._proof: Sequence[Proved] = []
        self._done = Event()
        self._started = 0.0

    def run(self) -> Bracket:
        interrupted = False
        with ThreadPoolExecutor(2) as pool:
            ends = [pool.submit(self._close_in, owner) for owner in _ENDS]
            while not all(end.done() for end in ends):
                try:
                    if wait(ends, timeout=_REPORT_SECONDS).not_done:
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
        elif self._exploitability() <= self.width:
            stop = Stop.WIDTH
        else:
            stop = Stop.TIME
        best = self._proof or self._best
        return Bracket.of(best[OPENER], best[RESPONDER], stop, self._elapsed())

    def _close_in(self, owner: int) -> None:
        """Keeps the owner's best guarantee so far, until the search is over."""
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
        expander = Expander(cfr)
        guarantees: list[float | Fraction] = []  # after each cycle on this floor
        while True:
            # 1. Learn for a cycle.
            for judged in self._cycle(expander, floors[0]):
                yield cfr, judged

            # 2. If the bracket is narrow, try for the exact value.
            if self._elapsed() < self.proof_seconds and self._exploitability() < _PROVABLE:
                self._try_to_prove(cfr)

            # 3. If the floor holds this end back, go down to the next.
            guarantees.append(self._best[owner].wins)
            stalled = self._has_stalled(guarantees)
            if floors[0] and stalled and (owner == OPENER or self._floor_hurts(cfr)):
                floors = floors[1:]
                guarantees = []
                if owner == RESPONDER:
                    cfr = self._learner(smallest_game(self.duel, owner, floors[0]))
                    expander = Expander(cfr)

    def _cycle(self, expander: Expander, floor: int) -> Iterator[bool]:
        """Grows the tree and then rests it. After each epoch, says whether it is worth judging."""
        epochs = max(_SHORTEST_CYCLE, int(_CYCLE * expander.cfr.epochs))
        for left in reversed(range(epochs)):
            expander.cfr.run_epoch()
            resting = left < _REST * epochs or self._elapsed() > (1 - _LAST_REST) * self.seconds
            if not resting:
                expander.expand(floor)
            if not self._started:  # only now, so that compiling is not counted
                self._started = time.monotonic()
            yield resting and left % _JUDGED_EVERY == 0

    def _has_stalled(self, guarantees: Sequence[float | Fraction]) -> bool:
        if len(guarantees) <= _STALL_CYCLES:
            return False
        gain = guarantees[-1] - guarantees[-1 - _STALL_CYCLES]
        return gain < _STALL_GAIN * self._exploitability()

    def _floor_hurts(self, cfr: CfrPlus) -> bool:
        """Whether the opener has settled on the merged opening, which is the first move of all."""
        openings = cfr.strategy_sum[: cfr.tree.first_slot[1]].sum(axis=1)
        return cfr.epochs > _PATIENCE and bool(openings[0] > _SETTLED * openings.sum())

    def _try_to_prove(self, cfr: CfrPlus) -> None:
        owner = cfr.tree.owner
        found = SequenceForm(cfr.tree)
        self._trying[owner] = found
        if self._is_over() or not found.solve(self.proof_seconds - self._elapsed()):
            return
        if owner in self._optima and found.value <= self._optima[owner].value + _ROUNDING:
            return
        self._optima[owner] = found
        if len(self._optima) < len(_ENDS):
            return
        if ends := proof(self._optima[OPENER], self._optima[RESPONDER]):
            self._proof = ends

    def _exploitability(self) -> float:
        if len(self._best) < len(_ENDS):
            return _WIDEST
        return -float(sum(self._best[end].wins for end in _ENDS))

    def _elapsed(self) -> float:
        return time.monotonic() - self._started if self._started else 0

    def _is_over(self) -> bool:
        if self._done.is_set() or self._proof or self._elapsed() >= self.seconds:
            return True
        return self._exploitability() <= self.width and self._elapsed() >= self.proof_seconds

    def _status(self) -> str:
        if len(self._best) < len(_ENDS):
            return "Starting (slow the first time)"
        low, high = self._best[OPENER].wins, -self._best[RESPONDER].wins
        return f"Value {float(low):+.5f} to {float(high):+.5f}, {self._elapsed():.0f} s"
