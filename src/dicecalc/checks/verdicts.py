"""The verdict on a user's own claim, or on a file of them."""

import re
from fractions import Fraction
from pathlib import Path

from dicecalc.checks import curves
from dicecalc.checks.houses import House, rules_used
from dicecalc.checks.vocabulary import RulesSeen, vocabulary
from dicecalc.core import limits, progress
from dicecalc.core.errors import DiceError, Unreadable
from dicecalc.core.files import read_text
from dicecalc.core.words import PLAIN_MARKS, counted, listed, printable
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Code, Table
from dicecalc.document.model import Document, RulesUsed
from dicecalc.language.functions import Value
from dicecalc.language.trial import Case, Ranges, Trial, refuse_unused, try_claim

_HUGE, _MOST_RULES = 10**30, 4
# A bullet, a number or a tick box. A dash is a bullet only with a space after it.
_LIST_MARK = re.compile(r"^([-+*>] |[•◦▪‣·∙●○■\uf0b7] ?|[0-9]+[.)] |\[[ xX]\] )+")


def check_claim(typed: str, ranges: Ranges, house: House) -> Document:
    seen: RulesSeen = {}
    trial = try_claim(typed, ranges, vocabulary(house, seen))
    refuse_unused(ranges, set(trial.cases[0].variables))
    return Document(
        _verdict(trial),
        _rules(seen, house),
        trial.claim,
        _evidence(trial),
        data=_record(trial),
        records="values" if trial.holds is None and trial.cases[0].variables else "",
        holds=trial.holds is not False,
        chart=lambda: curves.chart(trial),
    )


def check_file(path: Path, ranges: Ranges, house: House) -> Document:
    lines = enumerate(read_text(path).translate(PLAIN_MARKS).split("\n"), start=1)
    claims = {number: text for number, line in lines if (text := _claim_on(line))}
    if not claims:
        raise Unreadable(f"{path} has no claims. Write one a line: meier.at_least(61) == 1/2")
    limits.CLAIMS.check(len(claims))
    seen: RulesSeen = {}
    trials, bad, words = [], [], vocabulary(house, seen)
    records: list[dict[str, object]] = []
    blocks: list[Block] = []
    for number, text in claims.items():
        progress.report(f"Checking line {number}")
        try:
            trial = try_claim(text, ranges, words)
        except DiceError as error:
            bad.append(number)
            blocks += [f"Line {number}: Can't be judged", Code(str(error).split("\n"))]
            unread = {"claim": text, "holds": None, "counterexample": None, "error": str(error)}
            records.append({"line": number, **unread})
            continue
        detail = _evidence(trial) if trial.holds is not True else _precision_notes(trial.cases[0])
        blocks += [f"Line {number}: {_verdict(trial)}", Code([trial.claim]), *detail]
        records.append({"line": number, **_record(trial)})
        # Only the first case and the first failure are needed from here on.
        trials.append(trial._replace(cases=[trial.cases[0], *trial.failures[:1]]))
    if not bad:
        refuse_unused(ranges, {name for trial in trials for name in trial.cases[0].variables})
    found = [trial.holds for trial in trials]
    tally = {
        "true": found.count(True),
        "false": found.count(False),
        "worked out": found.count(None),
    }
    parts = [
        f"{count} {word}" for word, count in (tally | {"unreadable": len(bad)}).items() if count
    ]
    holds = not bad and False not in found
    complaint = ""
    if bad:
        where = (
            f"lines {listed([*bad[:9], 'more'] if bad[9:] else bad)}"
            if bad[1:]
            else f"line {bad[0]}"
        )
        complaint = f"{path}: {where} cannot be judged. The report says why."
    return Document(
        f"{counted(len(claims), 'claim')}: {listed(parts)}",
        _rules(seen, house),
        blocks=blocks,
        data={"holds": holds, "claims": records},
        records="claims",
        holds=holds,
        complaint=complaint,
    )


def _claim_on(line: str) -> str:
    text = " ".join(line.partition("#")[0].split())
    return printable(_LIST_MARK.sub("", f"{text} ").strip("` "))


def _verdict(trial: Trial) -> str:
    first, failures, cases = trial.cases[0], trial.failures, counted(len(trial.cases), "case")
    if trial.holds is None:
        return f"Its value in {cases}" if first.variables else _shown(first.value)
    if not first.variables:
        return str(trial.holds)
    if trial.holds:
        return f"True in all {cases}" if trial.cases[1:] else f"True in {cases}"
    return f"False at {failures[0].where()}; it fails in {len(failures):,} of {cases}"


def _evidence(trial: Trial) -> list[Block]:
    case = (trial.failures or trial.cases)[0]
    if table := curves.grid(trial):
        return [table]
    if trial.holds is None:
        rows = [[*map(str, each.variables.values()), _shown(each.value)] for each in trial.cases]
        return [Table(rows, [*case.variables, "Value"], "l")] if case.variables else []
    sides = {
        trial.claim[node.start : node.end]: _shown(value)
        for comparison in case.comparisons
        for node, value in comparison.sides
    }
    at = [f"At {case.where()}:"] if case.variables and sides else []
    listing = [Table(list(sides.items()), align="l")] if sides else []
    return [*at, *listing, *_precision_notes(case)]


def _precision_notes(case: Case) -> list[Block]:
    steps = dict.fromkeys(each.precision for each in case.comparisons if each.precision)
    shown = [f"{numbers.decimal(step * 100, len(str(step.denominator)) - 3)}%" for step in steps]
    return [f"Judged at the precision written: to the nearest {listed(shown)}."] if steps else []


def _shown(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_shown(value[key])}" for key in value) or "nothing"
    if not isinstance(value, Fraction):
        return str(value)
    if value.denominator == 1:
        return numbers.fraction(value)
    near = numbers.percent(value, 2) if 0 < value < 1 else numbers.decimal(value, 4)
    if max(abs(value.numerator), value.denominator) < _HUGE:
        return f"{numbers.fraction(value)} ({near})"
    return f"{near} (JSON has it exactly)"


def _record(trial: Trial) -> dict[str, object]:
    case = (trial.failures or trial.cases)[0]
    record: dict[str, object] = {
        "claim": trial.claim,
        "holds": trial.holds,
        "counterexample": _variables(case) if trial.failures and case.variables else None,
        "cases": len(trial.cases),
        "failures": len(trial.failures),
        "comparisons": [
            {"left": left, "operator": sign, "right": right, "holds": holds, "precision": precision}
            for ((_, left), (_, right)), sign, holds, precision in case.comparisons
        ],
    }
    if trial.holds is None and case.variables:
        record["values"] = [{"for": _variables(each), "value": each.value} for each in trial.cases]
    elif trial.holds is None:
        record["value"] = case.value
    return record


def _variables(case: Case) -> dict[str, object]:
    return {
        name: (int(value) if value.denominator == 1 else str(value))
        if isinstance(value, Fraction)
        else value
        for name, value in case.variables.items()
    }


def _rules(seen: RulesSeen, house: House) -> RulesUsed:
    """In words, those that the functions used; as data, those that they started from."""
    said = list(dict.fromkeys(f"in {game.title()}, {rules.describe()}" for game, rules in seen))
    more = ["and others"] if len(said) > _MOST_RULES else []
    said = said or ["none were needed"]
    return rules_used(house)._replace(words="; ".join(said[:_MOST_RULES] + more))
