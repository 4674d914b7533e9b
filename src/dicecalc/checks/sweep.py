"""A number over one or two `--for` ranges, as a grid or a chart."""

import re
from collections.abc import Sequence
from fractions import Fraction

from dicecalc.core.errors import DiceError, Impossible
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chart, Curve, HeatMap, Table
from dicecalc.language.trial import Case, Trial
from dicecalc.meier.notation import Ranking, read_call

_MOST_CURVES = 6
_MOST_COLUMNS = 40
_LARGEST = 10**100  # well within what a float holds


def grid(trial: Trial) -> Table | None:
    """A number over two ranges, as a table. None for anything else, or if it would not fit."""
    names = list(trial.cases[0].variables)
    values = _numbers(trial)
    if len(names) != 2 or values is None:
        return None
    down = _labels(trial, names[0])
    across = _labels(trial, names[1])
    if len(across) > _MOST_COLUMNS or len(down) * len(across) != len(values):
        return None
    cells = iter(_cells(values))
    rows: list[list[Cell]] = [[label, *(next(cells) for _ in across)] for label in down]
    return Table(rows, [" / ".join(names), *across], "r")


def chart(trial: Trial, ranking: Ranking | None) -> Chart:
    """A curve or a heat map. `ranking` is that of the claim's Meier rules, if it used any."""
    names = list(trial.cases[0].variables)
    places = {
        (name, label): place
        for name in names
        for place, label in enumerate(_in_order(trial, name, ranking))
    }

    def order(case: Case) -> list[int]:
        return [places[name, str(value)] for name, value in case.variables.items()]

    trial = trial._replace(cases=sorted(trial.cases, key=order))
    values = _numbers(trial)
    if names and values:
        if curve := _curve(trial, values, ranking):
            return curve
        if table := grid(trial):
            labels = [[str(cell) for cell in row] for row in table.rows]
            return HeatMap(trial.claim, (names[1], names[0]), table.header[1:], labels, values)
    raise Impossible(
        "A chart needs a number, and one or two ranges, the second of at most 40 values: "
        'check "snyd.at_least(n, 4, dice=20)" --for n=1..20'
    )


def _curve(trial: Trial, values: Sequence[Fraction], ranking: Ranking | None) -> Curve | None:
    """Along the longest range, with a line for each value of the other."""
    along, *others = sorted(trial.cases[0].variables, key=lambda name: -len(_labels(trial, name)))
    has_scale = _are_numbers(trial, along) and not _are_calls(trial, along, ranking)
    lines: dict[str, dict[float | str, Fraction]] = {}
    for case, value in zip(trial.cases, values, strict=True):
        label = "".join(f"{name} = {case.variables[name]}" for name in others)
        place = str(case.variables[along])
        x = float(Fraction(place)) if has_scale else place
        lines.setdefault(label, {})[x] = value
    if len(others) > 1 or len(lines) > _MOST_CURVES:
        return None
    axes = (along, "Chance" if _are_chances(values) else "Value")
    places = list(next(iter(lines.values())))
    curves = {label: list(line.values()) for label, line in lines.items()}
    return Curve(trial.claim, axes, places, curves, _are_chances(values))


def _in_order(trial: Trial, name: str, ranking: Ranking | None) -> list[str]:
    """Calls by their rank, and numbers by size. Words stay as they were listed."""
    labels = _labels(trial, name)
    if ranking and _are_calls(trial, name, ranking):
        return sorted(labels, key=lambda label: ranking.calls.index(read_call(label)))
    return sorted(labels, key=Fraction) if _are_numbers(trial, name) else labels


def _are_numbers(trial: Trial, name: str) -> bool:
    return all(isinstance(case.variables[name], Fraction) for case in trial.cases)


def _are_calls(trial: Trial, name: str, ranking: Ranking | None) -> bool:
    """Whether a variable stands for Meier's calls, which it does not in throws=n."""
    is_a_setting = re.search(rf"(?i)\b(?!after|have|call|last)\w+ ?= ?{name}\b", trial.claim)
    if ranking is None or is_a_setting:
        return False
    try:
        return all(map(read_call, _labels(trial, name)))
    except DiceError:
        return False


def _numbers(trial: Trial) -> list[Fraction] | None:
    """Each case's value, if all are numbers that can be drawn."""
    values = [case.value for case in trial.cases]
    found = [value for value in values if isinstance(value, Fraction) and abs(value) < _LARGEST]
    return found if len(found) == len(values) else None


def _labels(trial: Trial, name: str) -> list[str]:
    return list(dict.fromkeys(str(case.variables[name]) for case in trial.cases))


def _are_chances(values: Sequence[Fraction]) -> bool:
    return all(0 <= value <= 1 for value in values) and any(value % 1 for value in values)


def _cells(values: Sequence[Fraction]) -> list[str]:
    if _are_chances(values):
        return list(map(numbers.percent, values))
    places = 2 if any(value % 1 for value in values) else 0
    return [numbers.decimal(value, places) for value in values]
