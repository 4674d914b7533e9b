"""Whether to adopt a rule: a few exact figures under each side's rules, and what play showed."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from dicecalc.core.errors import OnlyRollable, TooLarge
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.played import Played
from dicecalc.core.rulebook import Rulebook
from dicecalc.core.words import capital, listed
from dicecalc.document import numbers, played
from dicecalc.document.blocks import Bars, Cell, Chart, Curve, Table
from dicecalc.document.chance import Question
from dicecalc.document.model import Document, RulesUsed, add_simulation

SIDES = ("before", "after")
_HEADS = [side.capitalize() for side in SIDES]
_MOST_PLACES = 4
_MOST_FLAGS = 2  # in the first line
_STREAMS_TO_A_SIDE = 10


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
    """A chart with a line of chances for each side."""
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
        Bars(capital(words), ("", "Chance"), dict(zip(_HEADS, chances, strict=True))),
    )


def compared(
    found: Comparison, book: Rulebook[Any], rules: Sequence[Any], rolls: Rolls | None
) -> Document:
    """The answer, for the `rules` before and after."""
    before, after = rules
    even_bets = [bet or "none" for bet in found.even_bets]
    rows: list[list[Cell]] = [["Highest even bet", *even_bets]]
    reading = found.reading
    if found.played:
        rows += played.rows(found.played)
        reading += f" {played.who_played(found.played)}"
    answer = Document(
        f"With {_change(book, before, after)}, {_lead(found, even_bets)}",
        RulesUsed(f"before, {before.describe()}; after, {after.describe()}", book.values(after)),
        reading,
        [Table(rows, ["", *_HEADS])],
        data={
            "figures": _figures(found),
            "played": played.data(found.played) if found.played else None,
            **found.data,
            "rules_before": book.values(before),
        },
        records="figures",
    )
    if remarks := _remarks(found):
        answer.blocks.append(" ".join(remarks))
    if found.played:
        answer.blocks.append(played.KEY)
    if rolls:
        add_simulation(answer, _rolled(found.asked, rolls), shown=len(SIDES))
    answer.chart = lambda: _chart(found)
    return answer


def _change(book: Rulebook[Any], before: Any, after: Any) -> str:
    """The flags that make the change, if they are few."""
    old = book.values(before)
    changed = {key: value for key, value in book.values(after).items() if value != old[key]}
    implied = book.implied(changed)
    flags = [book.flag(key, value) for key, value in changed.items() if key not in implied]
    return listed(flags) if len(flags) <= _MOST_FLAGS else "these rules"


def _remarks(found: Comparison) -> list[str]:
    """The sentences under the table."""
    note = [found.note] if found.note else []
    if not found.played:
        return note
    remarks = [*played.new_move(found.played), *note, *played.unclear(found.played)]
    changes = played.clear_changes(found.played)
    if found.is_named and changes:  # the headline went to what was named
        remarks.insert(0, f"{capital(max(changes).words)}.")
    return remarks


def _lead(found: Comparison, even_bets: Sequence[str]) -> str:
    """What was asked about, or else the change that matters most."""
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
    runs = [
        asked.roll(side, rolls._replace(stream=_STREAMS_TO_A_SIDE * side))
        for side in range(len(SIDES))
    ]
    before, after = (
        [figure._replace(name=f"{figure.name} {side}") for figure in run.figures]
        for side, run in zip(SIDES, runs, strict=True)
    )
    return runs[0]._replace(figures=[before[0], *after, *before[1:]])


def _chart(found: Comparison) -> Chart:
    """The odds, unless nobody asked for them and they do not change."""
    odds = found.asked.chart
    is_alike = isinstance(odds, Curve) and odds.lines["Before"] == odds.lines["After"]
    if found.played and is_alike and not found.is_named:
        return played.chart(found.played)
    return odds
