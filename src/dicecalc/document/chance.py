"""The answer to any question about the dice: an event's chance, or a number's whole spread."""

from collections import ChainMap
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Protocol

from dicecalc.core.evidence import Proof, Rolls, Simulation
from dicecalc.core.tally import Shares
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Bars, Block, Cell, Chance, Table
from dicecalc.document.model import Document, RulesUsed, add_simulation
from dicecalc.document.ties import lead_words, leaders

_BAR, _MOST_ROWS, _TOO_RARE = 20, 60, Fraction(1, 2000)


class Question(Protocol):
    """An event, as the language asks it."""

    def said(self) -> tuple[str, str | None, str, str | None]: ...
    def counted(self) -> tuple[Shares, int, Mapping[Any, int], int]: ...
    def simulate(self, spread: Shares | None, rolls: Rolls) -> Simulation: ...


def chance_answer(
    question: Question,
    proof: Proof,
    dice: int,
    table: str,
    method: str,
    rules: RulesUsed,
    name: str,
) -> Document:
    """`table` and `method` say what the dice are, and how their cases were counted.

    `name` is the event in the asker's own words, if it was a phrase.
    """
    found = proof.counted(question.counted, dice=dice)
    spread = found[0] if found else None
    rolled = proof.rolls and question.simulate(spread, proof.rolls)
    event, given, words, given_words = question.said()
    said = f"{words}, given that {given_words}" if given else words
    answer = Document("", rules, data={"event": event, "given": given, "words": said})
    if spread:
        is_event = isinstance(next(iter(spread)), bool)
    else:
        assert rolled
        is_event = rolled.figures[0].name == "the event"
    answer.reading = f"{'The chance that' if is_event else 'The spread of'} {said}. {table}"
    if spread and is_event:
        chance = answer.data["chance"] = spread.get(True, Fraction(0))
        answer.headline = f"{name.capitalize() or 'It'} happens {numbers.of_the_time(chance)}"
        shares = {"It happens": chance, "It does not": 1 - chance}
        answer.chart = lambda: Bars(answer.reading, ("", "Chance"), shares)
    elif spread:
        _add_spread(answer, spread, words)
    elif rolled:
        _add_estimates(answer, rolled, is_event)
    if rolled:
        add_simulation(answer, rolled)
    if found and proof.explain:
        answer.working = _working(method, *found[1:])
    return answer


def _add_spread(answer: Document, spread: Shares, words: str) -> None:
    ways, tails = spread.ways, spread.tails()
    likeliest = sorted(ways, key=ways.__getitem__, reverse=True)[:_MOST_ROWS]
    commonest, mean = likeliest[0], None
    lead = lead_words([_shown(value) for value in leaders(ways)], "likeliest", "value")
    answer.headline = lead[0].upper() + lead[1:]
    if isinstance(commonest, Fraction):
        mean = Fraction(sum(value * n for value, n in ways.items()), spread.total)
        answer.headline = f"On average {numbers.amount(mean)}; {lead}"
    common = {v for v in likeliest if spread[v] >= _TOO_RARE or len(spread) < 25}
    shown = [v for v in spread if v in common] or [commonest]
    rows: list[list[Cell]] = []
    for value in shown:
        bar = "#" * round(Fraction(_BAR * ways[value], ways[commonest]))
        rows.append([_shown(value), Chance(spread[value]), Chance(tails[value]), bar])
    answer.blocks.append(Table(rows, ["Value", "Exactly", "At least", ""], "rrrl"))
    if rest := len(spread) - len(rows):
        least = min(ways[value] for value in shown)
        are_rarer = sum(count >= least for count in ways.values()) == len(shown)
        left_out = counted(rest, "rarer value" if are_rarer else "other value")
        answer.blocks.append(f"Left out: {left_out}. --format csv has all.")
    values = []
    for value in spread:  # only JSON and CSV read these, so the other formats reduce none
        chances: Any = Shares({"exactly": ways[value], "at_least": tails.ways[value]}, spread.total)
        values.append(ChainMap(chances, {"value": _plain(value)}))
    answer.data |= {"values": values, "mean": mean}
    answer.records = "values"
    bars = {_shown(value): spread[value] for value in shown}
    answer.chart = lambda: Bars(answer.reading, (words[0].upper() + words[1:], "Chance"), bars)


def _add_estimates(answer: Document, rolled: Simulation, is_event: bool) -> None:
    first = rolled.figures[0]
    # Rolls cannot tell which value is the likeliest, only that none came up more often.
    said = "it happens" if is_event else f"nothing came up more than {first.name.split()[-1]}, at"
    answer.headline = (
        f"Too large to count, so rolled: {said} {numbers.estimate(rolled.estimate(first))}"
    )
    if is_event:
        answer.data["chance"] = None
        return
    found = {Fraction(f.name.split()[-1]): rolled.estimate(f) for f in rolled.figures}
    rows: list[list[Cell]] = [[_shown(v), found[v]] for v in sorted(list(found)[:_MOST_ROWS])]
    answer.blocks.append(Table(rows, ["Value", "Exactly"], "r"))
    values = [{"value": _plain(v), "exactly": None, "simulation": found[v]} for v in sorted(found)]
    answer.data |= {"values": values, "mean": None}
    answer.records = "values"


def _shown(value: Any) -> str:
    return numbers.fraction(value) if isinstance(value, Fraction) else str(value)


def _plain(value: Any) -> object:
    small = isinstance(value, Fraction) and value.denominator == 1 and numbers.is_readable(value)
    return int(value) if small else _shown(value)


def _working(method: str, cases: int, ways: Mapping[Any, int], total: int) -> list[Block]:
    kept = sum(ways.values())
    said = [
        f"{method} That leaves {counted(cases, 'case')} to test, each with its number of ways.",
        f"There are {numbers.digits(total)} ways in all"
        + (f", and the condition holds in {numbers.digits(kept)}." if kept < total else "."),
    ]
    if not isinstance(next(iter(ways)), bool):
        return [*said, "A value's chance is its share of those ways."]
    hits = ways.get(True, 0)
    chance = numbers.fraction(Fraction(hits, kept))
    return [*said, f"The event holds in {numbers.digits(hits)} of them, which is {chance}."]
