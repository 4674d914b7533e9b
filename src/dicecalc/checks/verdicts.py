"""`check`: the games' words for a user's own claims, and the verdict as text, grid or curve."""

import inspect
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import Any

from dicecalc import meier, snyd
from dicecalc.checks.houses import BOOKS, PRESETS, House, rules_used
from dicecalc.checks.written import PAGES, claims_in
from dicecalc.core import limits, work
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.words import OTHER_NAMES, counted, game_name, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chart, Code, Curve, HeatMap, Table
from dicecalc.document.model import Document, RulesUsed
from dicecalc.language.functions import Value, Vocabulary
from dicecalc.language.trial import Case, Ranges, Trial, refuse_unused, try_claim, words_and_claim

_MOST_CURVES = 6
_MOST_COLUMNS, _LARGEST = 40, 10**100
_HUGE, _MOST_RULES = 10**30, 4
# Each game and its rules, in the order of their first use.
RulesSeen = dict[tuple[str, Any], None]

_GAMES = {"meier": meier, "snyd": snyd}
_NOT_EXACT = ("solve", "strategy", "arena")
_WORD_KEYWORDS = {"rules", "preset", "ranking", "bidder", "next_player"} | {
    key for book in BOOKS.values() for key, rule in book.rules.items() if rule.choices
}


def check_claim(typed: str, ranges: Ranges, house: House) -> Document:
    seen: RulesSeen = {}
    trial = try_claim(typed, ranges, vocabulary(house, seen))
    refuse_unused(ranges, set(trial.cases[0].variables))
    return Document(
        _lead(trial.words) + _verdict(trial),
        _rules(seen, house),
        trial.claim,
        _evidence(trial),
        data=_record(trial),
        records="values" if trial.holds is None and trial.cases[0].variables else "",
        holds=trial.holds is not False,
        chart=lambda: _chart(trial),
    )


def check_file(path: Path, ranges: Ranges, house: House) -> Document:
    if not (claims := claims_in(path, [*_GAMES, *PRESETS, *OTHER_NAMES])):
        how = "each in backticks" if path.suffix.lower() in PAGES else "one a line"
        raise Unreadable(f"{path} has no claims. Write them {how}: `meier.at_least(61) == 1/2`")
    limits.CLAIMS.check(len(claims))
    seen: RulesSeen = {}
    trials, bad, words = [], [], vocabulary(house, seen)
    records: list[dict[str, object]] = []
    blocks: list[Block] = []
    for number, text, sentence in claims:
        work.report(f"Checking line {number}")
        said = words_and_claim(text)[0] or sentence
        lead = f"{_lead(said)}Line {number}"
        try:
            trial = try_claim(text, ranges, words)
        except DiceError as error:
            bad.append(number)
            blocks += [f"{lead}: Can't be judged", Code(str(error).split("\n"))]
            unread = {"claim": text, "words": said, "holds": None, "counterexample": None}
            records.append({"line": number, **unread, "error": str(error)})
            continue
        detail = _evidence(trial) if trial.holds is not True else _notes(trial.cases[0])
        blocks += [f"{lead}: {_verdict(trial)}", Code([trial.claim]), *detail]
        if trial.holds is None and sentence:
            blocks.append("That compares nothing. To have it judged, put == in the backticks.")
        records.append({"line": number, **_record(trial), "words": said})
        # Only the first case and the first failure are needed from here on.
        trials.append(trial._replace(cases=[trial.cases[0], *trial.failures[:1]]))
    if not bad:
        refuse_unused(ranges, {name for trial in trials for name in trial.cases[0].variables})
    found = [trial.holds for trial in trials]
    words_for = {True: "true", False: "false", None: "worked out"}
    parts = [f"{found.count(each)} {word}" for each, word in words_for.items() if each in found]
    if bad:
        parts.append(f"{len(bad)} unreadable")
    holds = not bad and False not in found
    complaint = ""
    if bad:
        named = listed([*bad[:9], "more"] if len(bad) > 9 else bad)
        where = f"line {named}" if len(bad) == 1 else f"lines {named}"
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


def _lead(words: str | None) -> str:
    return f"{words[0].upper()}{words[1:]}{'' if words[-1] in '.!?' else '.'} " if words else ""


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
    if table := _grid(trial):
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
    return [*at, *listing, *_notes(case)]


def _notes(case: Case) -> list[Block]:
    steps = dict.fromkeys(each.precision for each in case.comparisons if each.precision)
    shown = [f"{numbers.decimal(step * 100, len(str(step.denominator)) - 3)}%" for step in steps]
    notes = [f"Judged at the precision written: to the nearest {listed(shown)}."] if steps else []
    for ((left, one), (right, other)), sign, *_ in case.comparisons:
        bare = {left.kind, right.kind} == {"value"} and sign[0] in "<>"
        if bare and one in meier.calls() and other in meier.calls():
            by_rank = f"meier.position({one}) {sign} meier.position({other})"
            notes.append(f"{one} and {other} were compared as numbers. As calls, write {by_rank}")
    return [*notes]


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
        "words": trial.words,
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
    plain: dict[str, object] = dict(case.variables)
    for name, value in case.variables.items():
        if isinstance(value, Fraction):
            plain[name] = int(value) if value.denominator == 1 else str(value)
    return plain


def _rules(seen: RulesSeen, house: House) -> RulesUsed:
    """In words, those that the functions used; as data, those that they started from."""
    said = list(dict.fromkeys(f"in {game.title()}, {rules.describe()}" for game, rules in seen))
    more = ["and others"] if len(said) > _MOST_RULES else []
    said = said or ["none were needed"]
    return rules_used(house)._replace(words="; ".join(said[:_MOST_RULES] + more))


def _grid(trial: Trial) -> Table | None:
    if len(names := list(trial.cases[0].variables)) != 2 or (values := _numbers(trial)) is None:
        return None
    down, across = (_labels(trial, name) for name in names)
    if len(across) > _MOST_COLUMNS or len(down) * len(across) != len(values):
        return None
    shown = _cells(values)
    rows: list[list[Cell]] = [
        [label, *shown[n * len(across) : (n + 1) * len(across)]] for n, label in enumerate(down)
    ]
    return Table(rows, [" / ".join(names), *across], "r")


def _chart(trial: Trial) -> Chart:
    names, values = list(trial.cases[0].variables), _numbers(trial)
    along, *few = sorted(names, key=lambda name: -len(_labels(trial, name))) or [""]
    lines: dict[str, dict[float | str, Fraction]] = {}
    for case, value in zip(trial.cases, values or (), strict=False) if along else ():
        label, place = "".join(f"{n} = {case.variables[n]}" for n in few), case.variables[along]
        across = float(place) if isinstance(place, Fraction) else str(place)
        lines.setdefault(label, {})[across] = value
    places = {tuple(line) for line in lines.values()}
    if values and not few[1:] and len(lines) <= _MOST_CURVES and len(places) == 1:
        axes = (along, "Chance" if _are_chances(values) else "Value")
        curves = {label: list(line.values()) for label, line in lines.items()}
        return Curve(trial.claim, axes, places.pop(), curves, _are_chances(values))
    if values and (table := _grid(trial)):
        labels = [[str(cell) for cell in row] for row in table.rows]
        return HeatMap(trial.claim, (names[1], names[0]), table.header[1:], labels, values)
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


def _cells(values: Sequence[Fraction]) -> list[str]:
    if _are_chances(values):
        return list(map(numbers.percent, values))
    places = 2 if any(value % 1 for value in values) else 0
    return [numbers.decimal(value, places) for value in values]


def vocabulary(house: House, seen: RulesSeen) -> Vocabulary:
    """As on the command line, a preset's name stands for its game with that preset."""
    functions = {
        f"{word}.{name}": _under(game_name(word), getattr(game, name), house, seen)
        for word in dict.fromkeys([*_GAMES, *PRESETS, *OTHER_NAMES])
        for game in [_GAMES[PRESETS[game_name(word)].game]]
        for name in game.__all__
        if name.islower() and name not in _NOT_EXACT
    }
    return Vocabulary(
        functions, _WORD_KEYWORDS, [name for name in functions if name.endswith(".chance")]
    )


def _under(preset: str, function: Callable[..., Any], house: House, seen: RulesSeen) -> Any:
    book = PRESETS[preset]

    @wraps(function)
    def with_rules(*given: object, **named: object) -> object:
        own = {key: named.pop(key) for key in list(named) if book.takes(key)}
        # The preset, then --rules and --ranking, then the call's own keywords.
        settings = {} if preset == book.game else dict(book.presets[preset])
        if "rules" in named:  # a preset only: an expression reads no file
            settings |= book.read({"preset": str(named.pop("rules"))})
        else:
            settings |= house[book.game]
        if function is snyd.convert:
            settings["perudo"] = True
        settings |= book.read(own)
        seen[book.game, book.kind(**settings)] = None
        return function(*given, **named, **settings)

    return with_rules if "options" in inspect.signature(function).parameters else function
