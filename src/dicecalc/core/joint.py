"""Exact distributions of several counts at once, as integer weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicecalc.core import limits, work
from dicecalc.core.arrays import Array

COUNT = np.int16  # no table has more dice than this holds
_LARGEST_KEY = 2**46  # with one more count, it still fits in 64 bits
_LONG_WEIGHT_BITS = 600  # a case costs double at this length
_COST_EXPONENT = 1.5  # how multiplying slows with length
_STEPS_TO_START = 200
_CASES_IN_A_STEP = 4
_CASES_FOR_A_SUM = 3  # a sum is made, sorted and merged
_FAR_TOO_MANY = 10**12  # a larger number of cases might not fit in a float


class Joint(NamedTuple):
    """Weights may be negative, where one case corrects another."""

    cases: Array  # [case, count]
    ways: Array  # of Python's integers, which never overflow

    @classmethod
    def of(cls, cases: Array | Sequence[Sequence[int]], ways: Sequence[int]) -> "Joint":
        return cls(np.array(cases, COUNT), np.array(ways, object)).merged()

    def merged(self) -> "Joint":
        """With equal cases as one, and without those whose weights cancel."""
        keys = self._keys()
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        ways = np.add.reduceat(self.ways[order], starts)
        possible = ways != 0
        return Joint(self.cases[order[starts[possible]]], ways[possible])

    def _keys(self) -> Array:
        """One number for each case, which is the same just for equal cases."""
        keys = np.zeros(len(self.cases), np.int64)
        for column in self.cases.T:
            if keys.max() > _LARGEST_KEY:
                keys = np.unique(keys, return_inverse=True)[1]  # numbered afresh from 0
            keys = keys * (int(column.max()) + 1) + column
        return keys

    def plus(self, other: "Joint") -> "Joint":
        """The sums of two independent sets of counts."""
        cases = self.cases[:, None] + other.cases
        ways = np.multiply.outer(self.ways, other.ways)
        return Joint(cases.reshape(-1, cases.shape[2]), ways.ravel()).merged()


class Budget:
    """Refuses work before it is done. A case costs more when its weight is long."""

    def __init__(self, total: int) -> None:
        self.cost = 1 + (total.bit_length() / _LONG_WEIGHT_BITS) ** _COST_EXPONENT
        self.spent = 0

    def spend(self, cases: int) -> None:
        self.spent += cases
        self.foresee(0)
        work.spend(_STEPS_TO_START + cases // _CASES_IN_A_STEP)

    def foresee(self, cases: int) -> None:
        """Refuses now if so many more cases would pass the limit."""
        in_all = min(self.spent + cases, _FAR_TOO_MANY)
        limits.EVENT_CASES.check(int(in_all * self.cost))

    def add_up(self, joints: Sequence[Joint]) -> Joint:
        total, *rest = joints
        for joint in rest:
            sums = len(total.ways) * len(joint.ways) if len(joint.ways) > 1 else 0
            self.spend(_CASES_FOR_A_SUM * sums)
            total = total.plus(joint)
        return total
