"""A value over one range as a curve, and over two as a grid."""

from collections.abc import Sequence
from fractions import Fraction

from dicecalc.core.errors import Impossible
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Table
from dicecalc.document.charts import Chart, Curve, Patchwork
from dicecalc.language.functions import Value
from dicecalc.language.trial import Trial

_MOST_COLUMNS, _LARGEST = 40, 10**100


def grid(trial: Trial) -> Table | None:
    if len(names := list(trial.cases[0].variables)) != 2 or (values := _numbers(trial)) is None:
        return None
    down, across = (_labels(trial, name) for name in names)
    if len(across) > _MOST_COLUMNS or len(down) * len(across) != len(values):
        return None
    shown = _shown(values)
    rows: list[list[Cell]] = [
        [label, *shown[n * len(across) : (n + 1) * len(across)]] for n, label in enumerate(down)
    ]
    return Table(rows, [" / ".join(names), *across], "r")


def chart(trial: Trial) -> Chart:
    names, values = list(trial.cases[0].variables), _numbers(trial)
    if values and len(names) == 1:
        places = [case.variables[names[0]] for case in trial.cases]
        across = [float(p) if isinstance(p, Fraction) else str(p) for p in places]
        label = "Chance" if _are_chances(values) else "Value"
        return Curve(trial.claim, (names[0], label), across, values, _are_chances(values))
    if values and (table := grid(trial)):
        labels = [[str(cell) for cell in row] for row in table.rows]
        return Patchwork(trial.claim, (names[1], names[0]), table.header[1:], labels, values)
    raise Impossible(
        "A chart needs a number, and one or two ranges, the second of at most 40 values: "
        'check "snyd.at_least(n, 4, dice=20)" --for n=1..20'
    )


def _numbers(trial: Trial) -> list[Fraction] | None:
    values: list[Value] = [case.value for case in trial.cases]
    found = [v for v in values if isinstance(v, Fraction) and abs(v) < _LARGEST]
    return found if len(found) == len(values) else None


def _labels(trial: Trial, name: str) -> list[str]:
    return list(dict.fromkeys(str(case.variables[name]) for case in trial.cases))


def _are_chances(values: Sequence[Fraction]) -> bool:
    return all(0 <= value <= 1 for value in values) and any(value % 1 for value in values)


def _shown(values: Sequence[Fraction]) -> list[str]:
    if _are_chances(values):
        return list(map(numbers.percent, values))
    places = 2 if any(value % 1 for value in values) else 0
    return [numbers.decimal(value, places) for value in values]
