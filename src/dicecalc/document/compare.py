"""Whether to adopt a rule: a few exact figures under each side's rules, and what play showed."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from dicecalc.core.errors import OnlyRollable, TooLarge
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.played import Played
from dicecalc.core.rulebook import Rulebook
from dicecalc.core.words import listed
from dicecalc.document import numbers, played
from dicecalc.document.blocks import Bars, Cell, Chart, Curve, Table
from dicecalc.document.chance import Question
from dicecalc.document.model import Document, RulesUsed, add_simulation

SIDES = ("before", "after")
_HEADS = [side.capitalize() for side in SIDES]
_MOST_PLACES = 4
_MOST_FLAGS = 2  # in the first line


class Asked(NamedTuple):
    """A bid, a call or a phrase, and its exact chance on each side."""

    name: str  # in JSON
    words: str
    chances: Sequence[Fraction]
    roll: Callable[[int, Rolls], Simulation]  # for one side
    chart: Chart

    def said(self) -> str:
        """With as many places as it takes to tell the sides apart."""
        if self.chances[0] == self.chances[1]:
            return f"{self.words} stays at {numbers.percent(self.chances[0])}"
        for places in range(1, _MOST_PLACES + 1):
            before, after = (numbers.percent(chance, places) for chance in self.chances)
            if before != after:
                break
        return f"{self.words} goes from {before} to {after}"


class Comparison(NamedTuple):
    reading: str
    asked: Asked  # if nothing was named, an even bet, to be rolled and drawn
    is_named: bool
    even_bets: Sequence[str | None]
    played: Played | None
    note: str = ""
    data: Mapping[str, object] = {}


def curve(title: str, across: str, places: Sequence[Any], sides: Sequence[Any]) -> Curve:
    lines = dict(zip(_HEADS, sides, strict=True))
    if sides[0] == sides[1]:
        title += " does not change"
    return Curve(title, (across, "Chance"), places, lines, are_chances=True)


def asked_phrase(phrase: str, questions: Sequence[Question]) -> Asked:
    try:
        spreads = [question.counted()[0] for question in questions]
    except OnlyRollable:
        raise TooLarge("That is too large to count on both sides. Ask about fewer dice.") from None
    chances = [spread.get(True, Fraction(0)) for spread in spreads]
    words = f"the chance of '{phrase}'"
    return Asked(
        "chance",
        words,
        chances,
        lambda side, rolls: questions[side].simulate(spreads[side], rolls),
        Bars(_capital(words), ("", "Chance"), dict(zip(_HEADS, chances, strict=True))),
    )


def compared(
    found: Comparison, book: Rulebook[Any], rules: Sequence[Any], rolls: Rolls | None
) -> Document:
    old, new = map(book.values, rules)
    added = {key: new[key] for key in new if new[key] != old[key]}
    flags = [book.flag(key, added[key]) for key in added if key not in book.implied(added)]
    change = listed(flags) if len(flags) <= _MOST_FLAGS else "these rules"
    even_bets = [bet or "none" for bet in found.even_bets]
    rows: list[list[Cell]] = [["Highest even bet", *even_bets]]
    said = [found.note] if found.note else []
    if found.played:
        rows += played.rows(found.played)
        said = [*played.new_move(found.played), *said, *played.unclear(found.played)]
        if found.is_named and (changes := played.clear_changes(found.played)):
            said.insert(0, f"{_capital(max(changes).words)}.")
    answer = Document(
        f"With {change}, {_lead(found, even_bets)}",
        RulesUsed(f"before, {rules[0].describe()}; after, {rules[1].describe()}", new),
        f"{found.reading} {played.who_played(found.played)}" if found.played else found.reading,
        [Table(rows, ["", *_HEADS])],
        data={
            "figures": _figures(found),
            "played": found.played and played.data(found.played),
            **found.data,
            "rules_before": old,
        },
        records="figures",
    )
    answer.blocks += [" ".join(said)] if said else []
    answer.blocks += [played.KEY] if found.played else []
    if rolls:
        add_simulation(answer, _rolled(found.asked, rolls), shown=len(SIDES))
    answer.chart = lambda: _chart(found)
    return answer


def _lead(found: Comparison, even_bets: Sequence[str]) -> str:
    if found.is_named:
        return found.asked.said()
    if found.played:
        return played.largest_effect(found.played)
    before, after = even_bets
    if before != after:
        return f"the highest even bet goes from {before} to {after}"
    return f"the highest even bet stays at {after}, but no games were played"


def _figures(found: Comparison) -> list[dict[str, object]]:
    def figure(name: str, words: str, sides: Sequence[object]) -> dict[str, object]:
        return {"name": name, "words": words, **dict(zip(SIDES, sides, strict=True))}

    asked = found.asked
    named = [figure(asked.name, asked.words, asked.chances)] if found.is_named else []
    return [*named, figure("even_bet", "the highest even bet", found.even_bets)]


def _rolled(asked: Asked, rolls: Rolls) -> Simulation:
    """Both sides as one simulation, which leads with each side's first figure."""
    runs = [asked.roll(n, rolls._replace(stream=10 * n)) for n in range(len(SIDES))]
    before, after = (
        [figure._replace(name=f"{figure.name} {side}") for figure in run.figures]
        for side, run in zip(SIDES, runs, strict=True)
    )
    return runs[0]._replace(figures=[before[0], *after, *before[1:]])


def _chart(found: Comparison) -> Chart:
    """The odds, unless nobody asked for them and they do not change."""
    odds = found.asked.chart
    is_alike = isinstance(odds, Curve) and odds.lines["Before"] == odds.lines["After"]
    return played.chart(found.played) if found.played and is_alike and not found.is_named else odds


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
