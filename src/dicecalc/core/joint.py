"""Exact distributions of several counts at once, as integer weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits, work
from dicecalc.core.arrays import Array

COUNT = np.int16  # no table has more dice than this holds


class Joint(NamedTuple):
    """Weights may be negative, where one case corrects another."""

    cases: Array  # [case, count]
    ways: Array  # of Python's integers, which never overflow

    @classmethod
    def of(cls, cases: Array | Sequence[Sequence[int]], ways: Sequence[int]) -> "Joint":
        return cls(np.array(cases, COUNT), np.array(ways, object)).merged()

    def merged(self) -> "Joint":
        """With equal cases as one."""
        keys = np.zeros(len(self.cases), np.int64)
        for column in self.cases.T:
            if keys.max() > 2**46:
                keys = np.unique(keys, return_inverse=True)[1]
            keys = keys * (int(column.max()) + 1) + column
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        ways = np.add.reduceat(self.ways[order], starts)
        return Joint(self.cases[order[starts[ways != 0]]], ways[ways != 0])

    def plus(self, other: "Joint") -> "Joint":
        """The sums of two independent sets of counts."""
        cases = self.cases[:, None] + other.cases
        ways = np.multiply.outer(self.ways, other.ways)
        return Joint(cases.reshape(-1, cases.shape[2]), ways.ravel()).merged()


class Budget:
    """Refuses work before it is done. A case costs more when its weight is long."""

    def __init__(self, total: int) -> None:
        self.cost, self.spent = 1 + (total.bit_length() / 600) ** 1.5, 0

    def spend(self, cases: int) -> None:
        self.spent += cases
        self.foresee(0)
        work.spend(200 + cases // 4)

    def foresee(self, cases: int) -> None:
        limits.EVENT_CASES.check(int(min(self.spent + cases, 10**12) * self.cost))

    def add_up(self, joints: Sequence[Joint]) -> Joint:
        total, *rest = joints
        for joint in rest:
            self.spend(3 * len(total.ways) * len(joint.ways) if len(joint.ways) > 1 else 0)
            total = total.plus(joint)
        return total
