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

COSTS = (0.01, 0.03, 0.05, 0.1, 0.15, 0.25, 1)
ROWS = 4_000


class Straying(Advised):
    """At one turn of each round it notes what another move is said to cost, and may make it."""

    def __init__(self, seed: int, strays: bool) -> None:
        super().__init__(trained())
        self.rng, self.strays = np.random.default_rng(seed), strays
        self.turn, self.lot = self.rng.integers(7, size=ROWS), self.rng.random((ROWS, 1))
        self.said = np.zeros(ROWS)

    def choose(self, found: value.Options, loses: Array, mix: Array, rows: Array) -> Array:
        here, usual = self.turn[rows] == self.belief.bids, (mix * loses).sum(axis=1)
        others = (value.softmax(loses, found.legal, 1) * (mix == 0)).cumsum(axis=1)
        other = (others < self.lot[rows] * others[:, -1:]).sum(axis=1)
        here &= others[:, -1] > 0
        self.said[rows[here]] = (loses[np.arange(len(rows)), other] - usual)[here]
        return np.where(here & self.strays, other, super().choose(found, loses, mix, rows))


def costs(seed: int, rounds: int) -> list[dict[str, Any]]:
    """By the cost that the coach would print: the cost found, on the same dice, and its margin."""
    table, everyone, said, found = table_of(Rules(), (4,) * 4), np.zeros((ROWS, 4), int), [], []
    for each in range(seed, seed + rounds // ROWS):
        lost = []
        for player in (Straying(each, strays) for strays in (False, True)):
            losers = play(table, everyone, [player], np.random.default_rng([each, 1]))
            lost.append((losers == player.turn % 4).astype(int))
        said.append(player.said)
        found.append(lost[1] - lost[0])
    said, found = np.concatenate(said), np.concatenate(found)
    return [
        {
            "from": low,
            "said": said[some].mean(),
            "found": found[some].mean(),
            "margin": 1.96 * found[some].std() / some.sum() ** 0.5,
        }
        for low, high in pairwise(COSTS)
        for some in [(low <= said) & (said < high)]
    ]
