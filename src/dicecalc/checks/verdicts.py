"""`check`: the verdict on a user's own claim, or on a file of them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from dicecalc.checks import sweep
from dicecalc.checks.houses import House, rules_used
from dicecalc.checks.questions import Ask, questions
from dicecalc.checks.vocabulary import Grounds, respelled, vocabulary
from dicecalc.checks.written import PAGES, Written, claims_in
from dicecalc.core import limits, work
from dicecalc.core.errors import DiceError, Unreadable
from dicecalc.core.words import capital, counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Code, Table
from dicecalc.document.model import Document, RulesUsed
from dicecalc.language.evaluate import Comparison
from dicecalc.language.functions import Value, Vocabulary
from dicecalc.language.tokens import plain
from dicecalc.language.trial import Case, Ranges, Trial, refuse_unused, try_claim, words_and_claim
from dicecalc.meier.notation import CALLS

_HUGE = 10**30  # a fraction with longer parts is shown only rounded
_MOST_RULES = 4
_MOST_LINES_NAMED = 9

TRUE = "true"
FALSE = "false"
WORKED_OUT = "worked out"
UNREADABLE = "unreadable"
_OUTCOMES = {True: TRUE, False: FALSE, None: WORKED_OUT}


class Judged(NamedTuple):
    """One claim of a file."""

    line: int
    outcome: str
    blocks: list[Block]
    record: Mapping[str, object]
    variables: Sequence[str] = ()


def check_claim(typed: str, ranges: Ranges, house: House, ask: Ask) -> Document:
    grounds = Grounds()
    trial = try_claim(respelled(plain(typed)), ranges, _words(house, grounds, ask))
    variables = trial.cases[0].variables
    refuse_unused(ranges, set(variables))
    rankings = (rules.ranking for game, rules in grounds.rules if game == "meier")
    ranking = next(rankings, None)
    return Document(
        _lead(trial.words) + _verdict(trial),
        _rules(grounds, house),
        trial.claim,
        [*_evidence(trial), *grounds.assumptions],
        data=_record(trial) | {"assumptions": list(grounds.assumptions)},
        records="values" if trial.holds is None and variables else "",
        holds=trial.holds is not False,
        chart=lambda: sweep.chart(trial, ranking),
    )


def check_file(path: Path, ranges: Ranges, house: House, ask: Ask) -> Document:
    claims, unchecked = claims_in(path)
    limits.CLAIMS.check(len(claims))
    grounds = Grounds()
    words = _words(house, grounds, ask)
    attempts = (_judge(claim, ranges, words, grounds) for claim in claims)
    judged = [each for each in attempts if each]
    if not judged:
        how = "each in backticks" if path.suffix.lower() in PAGES else "one a line"
        raise Unreadable(f"{path} has no claims. Write them {how}: `meier 61 == 1/2`")

    unreadable = [each.line for each in judged if each.outcome == UNREADABLE]
    if not unreadable:
        refuse_unused(ranges, {name for each in judged for name in each.variables})
    failed = [each for each in judged if each.outcome in (FALSE, UNREADABLE)]
    passed = [each for each in judged if each.outcome in (TRUE, WORKED_OUT)]
    blocks = [block for each in failed + passed for block in each.blocks]
    if unchecked:
        blocks.append(f"Not checked: a chance with no claim beside it, on {_lines(unchecked)}.")
    complaint = ""
    if unreadable:
        where = _lines(unreadable, _MOST_LINES_NAMED)
        complaint = f"{path}: {where} cannot be judged. The report says why."
    records = [each.record for each in judged]
    return Document(
        _summary(judged),
        _rules(grounds, house),
        blocks=blocks,
        data={"holds": not failed, "claims": records, "unchecked": unchecked},
        records="claims",
        holds=not failed,
        complaint=complaint,
    )


def _words(house: House, grounds: Grounds, ask: Ask) -> Vocabulary:
    return vocabulary(house, grounds)._replace(questions=questions(ask, house, grounds))


def _judge(written: Written, ranges: Ranges, words: Vocabulary, grounds: Grounds) -> Judged | None:
    """The verdict on one claim of a file, or None if it is only an example of code."""
    line = written.line
    work.report(f"Checking line {line}")
    own_words, _ = words_and_claim(written.claim)
    said = own_words or written.words
    lead = f"{_lead(said)}Line {line}"
    grounds.assumptions.clear()
    try:
        trial = try_claim(respelled(plain(written.claim)), ranges, words)
    except DiceError as error:
        if written.may_be_example:
            return None
        why = Code(str(error).split("\n"))
        refusal = {
            "line": line,
            "claim": written.claim,
            "words": said,
            "holds": None,
            "counterexample": None,
            "error": str(error),
        }
        return Judged(line, UNREADABLE, [f"{lead}: Can't be judged", why], refusal)

    assumptions = list(grounds.assumptions)
    detail = _notes(trial.cases[0]) if trial.holds else _evidence(trial)
    blocks = [f"{lead}: {_verdict(trial)}", Code([trial.claim]), *detail, *assumptions]
    if trial.holds is None and written.words:
        blocks.append("That compares nothing. To have it judged, put == in the backticks.")
    record = {"line": line, **_record(trial), "words": said, "assumptions": assumptions}
    return Judged(line, _OUTCOMES[trial.holds], blocks, record, list(trial.cases[0].variables))


def _summary(judged: Sequence[Judged]) -> str:
    outcomes = [each.outcome for each in judged]
    kinds = [kind for kind in (TRUE, FALSE, WORKED_OUT, UNREADABLE) if kind in outcomes]
    counts = [f"{outcomes.count(kind)} {kind}" for kind in kinds]
    return f"{counted(len(judged), 'claim')}: {listed(counts)}"


def _lines(lines: Sequence[int], most: int | None = None) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    named = [*lines[:most], "more"] if most and len(lines) > most else lines
    return f"lines {listed(named)}"


def _lead(words: str | None) -> str:
    """The writer's own words, as a sentence."""
    if not words:
        return ""
    stop = "" if words[-1] in ".!?" else "."
    return f"{capital(words)}{stop} "


def _verdict(trial: Trial) -> str:
    first = trial.cases[0]
    cases = counted(len(trial.cases), "case")
    if trial.holds is None:
        return f"Its value in {cases}" if first.variables else _shown(first.value)
    if not first.variables:
        return str(trial.holds)
    if trial.holds:
        return f"True in all {cases}" if len(trial.cases) > 1 else f"True in {cases}"
    failures = trial.failures
    return f"False at {failures[0].where()}; it fails in {len(failures):,} of {cases}"


def _telling_case(trial: Trial) -> Case:
    """The first case that fails, or else the first."""
    return (trial.failures or trial.cases)[0]


def _evidence(trial: Trial) -> list[Block]:
    """Its values, or both sides of each comparison in the first case that fails."""
    case = _telling_case(trial)
    if table := sweep.grid(trial):
        return [table]
    if trial.holds is None:
        rows = [[*map(str, each.variables.values()), _shown(each.value)] for each in trial.cases]
        return [Table(rows, [*case.variables, "Value"], "l")] if case.variables else []
    sides = {
        trial.claim[node.start : node.end]: _shown(value)
        for comparison in case.comparisons
        for node, value in comparison.sides
    }
    blocks: list[Block] = []
    if sides:
        if case.variables:
            blocks.append(f"At {case.where()}:")
        blocks.append(Table(list(sides.items()), align="l"))
    return blocks + _notes(case)


def _notes(case: Case) -> list[Block]:
    """How the comparisons were read, where their writer may have meant otherwise."""
    notes: list[Block] = []
    steps = dict.fromkeys(_step(each) for each in case.comparisons if each.precision)
    if steps:
        notes.append(f"Judged at the precision written: to the nearest {listed(list(steps))}.")
    for comparison in case.comparisons:
        one, other = comparison.left.value, comparison.right.value
        are_bare = all(side.node.kind == "value" for side in comparison.sides)
        if are_bare and comparison.sign[0] in "<>" and one in CALLS and other in CALLS:
            by_rank = f"meier.position({one}) {comparison.sign} meier.position({other})"
            notes.append(f"{one} and {other} were compared as numbers. As calls, write {by_rank}")
    return notes


def _step(comparison: Comparison) -> str:
    """Its precision, as the figure was written: 0.1% or 0.001."""
    step = comparison.precision
    assert step
    places = len(str(step.denominator)) - 1
    if any(node.is_percent and node.precision == step for node, _ in comparison.sides):
        return f"{numbers.decimal(step * 100, places - 2)}%"
    return numbers.decimal(step, places)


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
    case = _telling_case(trial)
    record: dict[str, object] = {
        "claim": trial.claim,
        "words": trial.words,
        "holds": trial.holds,
        "counterexample": _variables(case) if trial.failures and case.variables else None,
        "cases": len(trial.cases),
        "failures": len(trial.failures),
        "comparisons": [
            {
                "left": each.left.value,
                "operator": each.sign,
                "right": each.right.value,
                "holds": each.holds,
                "precision": each.precision,
            }
            for each in case.comparisons
        ],
    }
    if trial.holds is None and case.variables:
        record["values"] = [{"for": _variables(each), "value": each.value} for each in trial.cases]
    elif trial.holds is None:
        record["value"] = case.value
    return record


def _variables(case: Case) -> dict[str, object]:
    """For JSON: a whole number stays a number, and a fraction is text."""
    variables: dict[str, object] = dict(case.variables)
    for name, value in case.variables.items():
        if isinstance(value, Fraction):
            variables[name] = int(value) if value.denominator == 1 else str(value)
    return variables


def _rules(grounds: Grounds, house: House) -> RulesUsed:
    """In words, those that the functions used; as data, those that they started from."""
    described = (f"in {game.title()}, {rules.describe()}" for game, rules in grounds.rules)
    said = list(dict.fromkeys(described)) or ["none were needed"]
    if len(said) > _MOST_RULES:
        said = [*said[:_MOST_RULES], "and others"]
    return rules_used(house)._replace(words="; ".join(said))
