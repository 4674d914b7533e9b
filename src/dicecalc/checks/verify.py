"""Walks three roads to the same distributions, and reports where they part."""

from collections.abc import Sequence

from dicecalc.checks.roads import Pair, all_cases
from dicecalc.core import progress
from dicecalc.core.dice import FACES
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import counted
from dicecalc.document import blocks, numbers
from dicecalc.document.model import Document, RulesUsed

_MOST_FAULTS_SHOWN = 10


def verify(rolls: Rolls) -> Document:
    cases = list(all_cases())
    rolls.check(sum(case.dice for case in cases))
    groups: dict[str, dict[str, int]] = {}
    faults = []
    for number, case in enumerate(cases):
        progress.report(f"Verifying: case {number + 1} of {len(cases)}")
        pairs, simulation = case.roads(rolls._replace(stream=number * len(FACES)))
        found = _faults(pairs, simulation._replace(runs=len(cases)))
        faults += [{"case": case.name, "road": road, "fault": fault} for road, fault in found]
        seen = {"cases": 1, "closed_forms": len(pairs), "rolled": len(simulation.figures)}
        group = groups.setdefault(case.group, {})
        for key, count in (seen | {"faults": len(found)}).items():
            group[key] = group.get(key, 0) + count
    rows: list[list[blocks.Cell]] = [[name, *group.values()] for name, group in groups.items()]
    return Document(
        f"The three roads DISAGREE: {counted(len(faults), 'fault')}"
        if faults
        else f"Counting, rolling and closed forms agree in all {len(cases)} cases",
        RulesUsed("each counting option and ranking in turn", {}),
        f"Each case was rolled {counted(rolls.trials, 'time')} (seed {rolls.seed}). "
        "The table counts the figures that were compared.",
        [
            blocks.Table(rows, ["", "Cases", "Formulas", "Rolled", "Faults"]),
            *(f"{fault['case']}: {fault['fault']}" for fault in faults[:_MOST_FAULTS_SHOWN]),
        ],
        data={
            "holds": not faults,
            "trials": rolls.trials,
            "seed": rolls.seed,
            "groups": [{"group": name, **group} for name, group in groups.items()],
            "faults": faults,
        },
        records="groups",
        holds=not faults,
    )


def _faults(pairs: Sequence[Pair], simulation: Simulation) -> list[tuple[str, str]]:
    """The first difference along each road."""
    wrong = [
        ("closed form", f"{name} is {counted_} by counting, but {closed} by formula.")
        for name, counted_, closed in pairs
        if counted_ != closed
    ]
    strays = [
        (
            "rolling",
            f"{stray.name} is {float(stray.exact or 0):.6g} by counting, but "
            f"{numbers.estimate(simulation.estimate(stray), chance=False)} by rolling.",
        )
        for stray in simulation.strays()[:1]
    ]
    return wrong[:1] + strays
