"""Linear programs, through HiGHS. Every row is a sum of terms that is 0, or at least 0."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import highspy
import numpy as np

Terms = dict[int, Any]  # each variable's coefficient
_SIMPLE = 10_000  # the largest denominator that is read from a float
_ROUNDING = 1e-11
_TOLERANCE = 1e-10  # by which HiGHS may miss a row or a bound


class Program:
    def __init__(self) -> None:
        self._bounds: list[tuple[float, float]] = []
        self._rows: list[tuple[Terms, float]] = []
        self._seconds = np.inf
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        # No thread count is asked for: HiGHS has one for the whole process, and refuses another.
        _check(self._highs.setOptionValue("output_flag", False))
        _check(self._highs.setOptionValue("solver", "simplex"))
        for kind in ("primal", "dual"):
            _check(self._highs.setOptionValue(f"{kind}_feasibility_tolerance", _TOLERANCE))

    def variable(self, least: int | None = 0, most: int | None = None) -> int:
        """Adds a variable and gives its number. A bound of None is no bound."""
        low = -np.inf if least is None else least
        high = np.inf if most is None else most
        self._bounds.append((low, high))
        return len(self._bounds) - 1

    def equal(self, terms: Terms) -> None:
        self._rows.append((terms, 0))

    def at_least(self, terms: Terms) -> None:
        self._rows.append((terms, np.inf))

    def maximise(self, goal: Mapping[int, float], seconds: float = np.inf) -> float | None:
        """None if it found no optimum in the time."""
        self._limit(seconds)
        self._pass_variables(goal)
        self._pass_rows()
        self._highs.run()
        if self._highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        return float(-self._highs.getObjectiveValue())

    def _pass_variables(self, goal: Mapping[int, float]) -> None:
        least, most = np.array(self._bounds, float).T.copy()
        _check(self._highs.addVars(len(self._bounds), least, most))
        costs = -np.array(list(goal.values()), float)  # HiGHS minimises
        _check(self._highs.changeColsCost(len(goal), np.array(list(goal), np.int32), costs))

    def _pass_rows(self) -> None:
        rows = [terms for terms, _ in self._rows]
        least = np.zeros(len(rows))
        most = np.array([most for _, most in self._rows], float)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        columns = np.array([variable for terms in rows for variable in terms], np.int32)
        weights = np.array([weight for terms in rows for weight in terms.values()], float)
        _check(
            self._highs.addRows(len(rows), least, most, starts[-1], starts[:-1], columns, weights)
        )

    def optimum(self, goal: Mapping[int, float]) -> tuple[float, list[float]]:
        """The value and the solution of a program that is known to have them."""
        if (value := self.maximise(goal)) is None:
            status = self._highs.modelStatusToString(self._highs.getModelStatus())
            raise RuntimeError(f"HiGHS found no optimum: {status}")
        return value, self.solution()

    def give_up(self) -> None:
        """For another thread to call. HiGHS looks at its time limit at every step."""
        self._limit(0)

    def _limit(self, seconds: float) -> None:
        self._seconds = min(self._seconds, max(seconds, 0.0))
        _check(self._highs.setOptionValue("time_limit", float(self._seconds)))

    def solution(self) -> list[float]:
        return list(self._highs.getSolution().col_value)

    def simple_corner(self) -> list[Fraction] | None:
        """A quick guess at `exact_corner`, if every variable looks like a simple fraction."""
        solution = self.solution()
        near = {value: Fraction(value).limit_denominator(_SIMPLE) for value in set(solution)}
        if any(abs(value - fraction) > _ROUNDING for value, fraction in near.items()):
            return None
        return [near[value] for value in solution]

    def exact_corner(self) -> list[Fraction] | None:
        """The optimum again, from the rows that it rests on. The terms must be whole numbers."""
        basis = self._highs.getBasis()
        basic = highspy.HighsBasisStatus.kBasic
        known = {}  # the variables that rest on a bound
        for variable, status in enumerate(basis.col_status):
            if status != basic:
                least = self._bounds[variable][0]
                known[variable] = int(least) if least > -np.inf else 0
        rows = zip(self._rows, basis.row_status, strict=True)
        equations = [terms for (terms, _), status in rows if status != basic]
        return _solved(equations, known, len(self._bounds))


def _check(status: Any) -> None:
    if status == highspy.HighsStatus.kError:
        raise RuntimeError("HiGHS refused a linear program.")


def _solved(equations: list[Terms], known: dict[int, int], size: int) -> list[Fraction] | None:
    """The one solution, if there is just one. The last column holds what each row comes to."""
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    equations = [*equations, *({variable: 1, size: known[variable]} for variable in known)]
    rows = {}
    for number, terms in enumerate(equations):
        row = {variable: QQ(weight) for variable, weight in terms.items() if weight}
        if row:
            rows[number] = row
    reduced, pivots = DomainMatrix(rows, (len(equations), size + 1), QQ).rref(method="GJ")
    if pivots != tuple(range(size)):
        return None
    return [Fraction(str(value)) for value in reduced[:size, size].to_list_flat()]
