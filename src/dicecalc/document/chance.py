"""The answer to any question about the dice: an event's chance, or a number's whole spread."""

from collections import ChainMap
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Protocol

from dicecalc.core.evidence import Proof, Rolls, Simulation
from dicecalc.core.tally import Shares
from dicecalc.core.words import capital, counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Bars, Block, Cell, Chance, Table
from dicecalc.document.model import Document, RulesUsed, add_simulation
from dicecalc.document.ties import lead_words, leaders

_LONGEST_BAR = 20
_MOST_ROWS = 60
_FEW_VALUES = 25  # a spread of fewer shows even its rarest
_TOO_RARE = Fraction(1, 2000)


class Question(Protocol):
    """An event, as the language asks it."""

    def said(self) -> tuple[str, str | None, str, str | None]:
        """The event and any condition as expressions, and then the two in words."""

    def counted(self) -> tuple[Shares, int, Mapping[Any, int], int]:
        """The spread, the number of cases, each value's ways, and all the ways there are."""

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
    rolled = question.simulate(spread, proof.rolls) if proof.rolls else None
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
        _add_chance(answer, spread.get(True, Fraction(0)), name)
    elif spread:
        _add_spread(answer, spread, words)
    elif rolled:
        _add_estimates(answer, rolled, is_event)
    if rolled:
        add_simulation(answer, rolled)
    if found and proof.explain:
        answer.working = _working(method, *found[1:])
    return answer


def _add_chance(answer: Document, chance: Fraction, name: str) -> None:
    answer.headline = f"{name.capitalize() or 'It'} happens {numbers.of_the_time(chance)}"
    answer.data["chance"] = chance
    shares = {"It happens": chance, "It does not": 1 - chance}
    answer.chart = lambda: Bars(answer.reading, ("", "Chance"), shares)


def _add_spread(answer: Document, spread: Shares, words: str) -> None:
    likeliest = leaders(spread.ways)
    lead = lead_words(list(map(_shown, likeliest)), "likeliest", "value")
    if isinstance(likeliest[0], Fraction):
        mean = Fraction(sum(value * ways for value, ways in spread.ways.items()), spread.total)
        answer.headline = f"On average {numbers.amount(mean)}; {lead}"
    else:
        mean = None
        answer.headline = capital(lead)
    tails = spread.tails()
    shown = _worth_showing(spread)
    answer.blocks.append(_spread_table(spread, tails, shown))
    if len(shown) < len(spread):
        answer.blocks.append(_left_out(spread, shown))
    answer.data |= {"values": _spread_data(spread, tails), "mean": mean}
    answer.records = "values"
    bars = {_shown(value): spread[value] for value in shown}
    answer.chart = lambda: Bars(answer.reading, (capital(words), "Chance"), bars)


def _worth_showing(spread: Shares) -> list[Any]:
    """The likeliest values, and at least one, in the spread's own order."""
    if len(spread) < _FEW_VALUES:
        return list(spread)
    likeliest = sorted(spread, key=spread.ways.__getitem__, reverse=True)[:_MOST_ROWS]
    common = {value for value in likeliest if spread[value] >= _TOO_RARE}
    return [value for value in spread if value in common] or likeliest[:1]


def _spread_table(spread: Shares, tails: Shares, shown: list[Any]) -> Table:
    most_ways = max(spread.ways.values())
    rows: list[list[Cell]] = []
    for value in shown:
        bar = "#" * round(Fraction(_LONGEST_BAR * spread.ways[value], most_ways))
        rows.append([_shown(value), Chance(spread[value]), Chance(tails[value]), bar])
    return Table(rows, ["Value", "Exactly", "At least", ""], "rrrl")


def _left_out(spread: Shares, shown: list[Any]) -> str:
    least = min(spread.ways[value] for value in shown)
    are_rarer = sum(ways >= least for ways in spread.ways.values()) == len(shown)
    rest = counted(len(spread) - len(shown), "rarer value" if are_rarer else "other value")
    return f"Left out: {rest}. --format csv has all."


def _spread_data(spread: Shares, tails: Shares) -> list[Mapping[str, object]]:
    """Each value's chances stay Shares, so that only JSON and CSV spend time reducing them."""
    records: list[Mapping[str, object]] = []
    for value, ways in spread.ways.items():
        chances: Any = Shares({"exactly": ways, "at_least": tails.ways[value]}, spread.total)
        records.append(ChainMap(chances, {"value": _plain(value)}))
    return records


def _add_estimates(answer: Document, rolled: Simulation, is_event: bool) -> None:
    """For what was too large to count. The figures come with the commonest value first."""
    lead = "Too large to count, so rolled:"
    first = numbers.estimate(rolled.estimate(rolled.figures[0]))
    if is_event:
        answer.headline = f"{lead} it happens {first}"
        answer.data["chance"] = None
        return
    names = [figure.name.split()[-1] for figure in rolled.figures]  # each ends in its value
    # Rolls cannot tell which value is the likeliest, only that none came up more often.
    answer.headline = f"{lead} nothing came up more than {names[0]}, at {first}"
    found = dict(zip(map(Fraction, names), map(rolled.estimate, rolled.figures), strict=True))
    commonest = list(found)[:_MOST_ROWS]
    rows: list[list[Cell]] = [[_shown(value), found[value]] for value in sorted(commonest)]
    answer.blocks.append(Table(rows, ["Value", "Exactly"], "r"))
    values = [
        {"value": _plain(value), "exactly": None, "simulation": found[value]}
        for value in sorted(found)
    ]
    answer.data |= {"values": values, "mean": None}
    answer.records = "values"


def _shown(value: Any) -> str:
    return numbers.fraction(value) if isinstance(value, Fraction) else str(value)


def _plain(value: Any) -> object:
    """For JSON: a short whole number as a number, and anything else as text."""
    is_whole = isinstance(value, Fraction) and value.denominator == 1
    return int(value) if is_whole and numbers.is_readable(value) else _shown(value)


def _working(method: str, cases: int, ways: Mapping[Any, int], total: int) -> list[Block]:
    kept = sum(ways.values())
    condition = f", and the condition holds in {numbers.digits(kept)}" if kept < total else ""
    said = [
        f"{method} That leaves {counted(cases, 'case')} to test, each with its number of ways.",
        f"There are {numbers.digits(total)} ways in all{condition}.",
    ]
    if not isinstance(next(iter(ways)), bool):
        return [*said, "A value's chance is its share of those ways."]
    hits = ways.get(True, 0)
    chance = numbers.fraction(Fraction(hits, kept))
    return [*said, f"The event holds in {numbers.digits(hits)} of them, which is {chance}."]
