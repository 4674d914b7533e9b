"""Are the advice's figures true? Rounds among copies of it are played out to see."""

from itertools import pairwise
from typing import Any

import numpy as np

from dicecalc.core.arrays import Array
from dicecalc.snyd.play.policy import value
from dicecalc.snyd.play.policy.net import trained
from dicecalc.snyd.play.policy.table import table_of
from dicecalc.snyd.rules import Rules

from tools.selfplay import Advised, play

COSTS = (0.01, 0.03, 0.05, 0.1, 0.15, 0.25, 1)  # the edges of the bands
ROWS = 4_000
CUPS = (4, 4, 4, 4)
TURNS = 7  # the turn to stray at is one of the first so many
STANDARD_ERRORS = 1.96  # in a 95% margin


class Straying(Advised):
    """At one turn of each round it notes what another move is said to cost, and may make it."""

    def __init__(self, seed: int, strays: bool) -> None:
        super().__init__(trained())
        self.strays = strays
        rng = np.random.default_rng(seed)
        self.turn = rng.integers(TURNS, size=ROWS)
        self.lot = rng.random((ROWS, 1))
        self.said = np.zeros(ROWS)

    def choose(self, found: value.Options, loses: Array, mix: Array, rows: Array) -> Array:
        # The other move is drawn from those that the mix leaves out, the better ones more often.
        others = (value.softmax(loses, found.legal, temperature=1) * (mix == 0)).cumsum(axis=1)
        other = (others < self.lot[rows] * others[:, -1:]).sum(axis=1)
        here = (self.turn[rows] == self.belief.bids) & (others[:, -1] > 0)
        cost = loses[np.arange(len(rows)), other] - (mix * loses).sum(axis=1)
        self.said[rows[here]] = cost[here]
        return np.where(here & self.strays, other, super().choose(found, loses, mix, rows))


def costs(seed: int, rounds: int) -> list[dict[str, Any]]:
    """By the cost that the coach would print: the cost found, on the same dice, and its margin."""
    batches = [_said_and_found(each) for each in range(seed, seed + rounds // ROWS)]
    said, found = np.concatenate(batches, axis=1)
    bands = []
    for low, high in pairwise(COSTS):
        some = (low <= said) & (said < high)
        margin = STANDARD_ERRORS * found[some].std() / some.sum() ** 0.5
        bands.append(
            {"from": low, "said": said[some].mean(), "found": found[some].mean(), "margin": margin}
        )
    return bands


def _said_and_found(seed: int) -> tuple[Array, Array]:
    """For each round: what straying was said to cost, and what it did cost."""
    table = table_of(Rules(), CUPS)
    everyone = np.zeros((ROWS, len(CUPS)), int)

    def loses(player: Straying) -> Array:
        losers = play(table, everyone, [player], np.random.default_rng([seed, 1]))
        return (losers == player.turn % len(CUPS)).astype(int)

    straying = Straying(seed, strays=True)
    found = loses(straying) - loses(Straying(seed, strays=False))
    return straying.said, found
