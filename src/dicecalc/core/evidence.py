"""What rolled dice say about an exact figure.

Both the interval and the verdict come from one inequality. For independent trials that each score
from 0 to 1 with mean p, the chance of an average as far out as q, on one side, is at most
exp(-trials * KL(q, p)) (Chernoff, Hoeffding). It holds for any number of trials and any p, so
nothing breaks at 0, at 1 or for long shots. The allowed risk is split among all figures compared.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, zip_longest
from math import inf, log, log1p
from typing import NamedTuple, TypeVar

from dicecalc.core import limits
from dicecalc.core.errors import OnlyRollable
from dicecalc.core.tally import Tally

T = TypeVar("T")

# The chance, at most, that a run calls correct figures wrong.
FALSE_ALARM = 1 / 20_000
# The bound on trials * KL that leaves 5 in 100 outside an interval, half on each side.
ALLOWANCE_95 = log(2 / 0.05)
_HALVINGS = 80  # more than a float has bits


class Rolls(NamedTuple):
    """A request to simulate. Streams of one seed are independent of each other."""

    trials: int
    seed: int
    stream: int = 0

    def check(self, dice_each: int | Fraction) -> None:
        limits.TRIALS.check(self.trials)
        limits.DICE_ROLLED.check(int(self.trials * dice_each))


class Proof(NamedTuple):
    """What was asked for besides the answer: rolls that check it, and its working."""

    rolls: Rolls | None = None
    explain: bool = False

    def counted(self, counting: Callable[..., T], *given: object, dice: int) -> T | None:
        """The counted result, or None if it is too large and rolling so many dice will do."""
        if self.rolls:
            self.rolls.check(dice)  # before the wait, not after
        try:
            return counting(*given)
        except OnlyRollable:
            if self.explain or not self.rolls:
                raise
            return None


class Estimate(NamedTuple):
    estimate: float
    low: float
    high: float


class Figure(NamedTuple):
    """A number from 0 to `scale`: its exact value, if known, and its sum over the trials."""

    name: str
    exact: Fraction | float | None
    hits: int
    scale: int = 1
    bracket: tuple[float, float] | None = None

    @classmethod
    def within(cls, name: str, low: float, high: float, hits: int, rolls: Rolls) -> "Figure":
        """A chance known only to lie in a bracket is tested at the point nearest to the rolls."""
        return cls(name, min(max(hits / rolls.trials, low), high), hits, bracket=(low, high))


class Simulation(NamedTuple):
    rolls: Rolls
    figures: Sequence[Figure]  # the headline first
    again: Callable[[Rolls], "Simulation"]  # the same question, rolled anew
    runs: int = 1  # how many simulations share the risk of a false alarm

    def strays(self) -> list[Figure]:
        """The figures whose exact value lies outside their interval, furthest first."""
        allowed = self._allowed()
        far = [figure for figure in self.figures if self._distance(figure) > allowed]
        return sorted(far, key=self._distance, reverse=True)

    def estimate(self, figure: Figure) -> Estimate:
        low, high = _interval(self._share(figure), self._allowed())
        return Estimate(figure.hits / self.rolls.trials, low * figure.scale, high * figure.scale)

    def _allowed(self) -> float:
        return log(2 * len(self.figures) * self.runs / FALSE_ALARM) / self.rolls.trials

    def _share(self, figure: Figure) -> float:
        return figure.hits / (self.rolls.trials * figure.scale)

    def _distance(self, figure: Figure) -> float:
        if figure.exact is None:
            return 0
        return _divergence(self._share(figure), float(figure.exact / figure.scale))


def distribution(names: str, exact: Tally, rolled: Sequence[int]) -> Iterator[Figure]:
    """Every point and every tail of a count. `names` has a {} for the count."""
    rolled_tails = list(accumulate(reversed(rolled)))[::-1]
    for kind, ways, hits in (
        ("exactly", exact.ways, rolled),
        ("at least", exact.tails(), rolled_tails),
    ):
        for count, (weight, hit) in enumerate(zip_longest(ways, hits, fillvalue=0)):
            yield Figure(f"{kind} {names.format(count)}", weight / exact.total, hit)


def share_of(hits: float, trials: int) -> Estimate:
    """With an interval that holds the true share at least 95 times in 100."""
    share = hits / trials
    return Estimate(share, *_interval(share, ALLOWANCE_95 / trials))


def _interval(share: float, allowed: float) -> list[float]:
    """The lowest and the highest true share within the allowed divergence, found by halving."""
    ends = []
    for outside in (0.0, 1.0):
        inside = share
        for _ in range(_HALVINGS):
            middle = (inside + outside) / 2
            if _divergence(share, middle) > allowed:
                outside = middle
            else:
                inside = middle
        ends.append(outside)
    return ends


def _divergence(seen: float, true: float) -> float:
    """KL(seen, true), for a trial that either hits or misses."""
    if not 0 < true < 1:
        return 0 if seen == true else inf
    hits = seen * (log(seen) - log(true)) if seen > 0 else 0
    misses = (1 - seen) * (log1p(-seen) - log1p(-true)) if seen < 1 else 0
    return hits + misses
