"""What a change of rules changes: the same figures, worked out under each side's rules."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.rulebook import Rulebook
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Curve, Table
from dicecalc.document.model import Document, RulesUsed, add_simulation
from dicecalc.document.ties import leaders

SIDES = ("before", "after")
_WIDEST = 8  # letters: a longer figure is said in a sentence, so that the table fits a phone


class Measure(NamedTuple):
    name: str
    words: str
    sides: Sequence[Any]  # before and after; None where the rules have no such thing
    is_chance: bool = False
    minor: bool = False  # worth a word only if it changes

    def shown(self) -> list[str]:
        """With as many places as it takes to tell exact sides apart, up to four."""
        for places in range(1, 5):
            shown = [self._shown(side, places) for side in self.sides]
            if shown[0] != shown[1] or not self.changes():
                break
        return shown

    def _shown(self, side: Any, places: int) -> str:
        if not isinstance(side, Fraction | float):
            return "none" if side is None else str(side)
        return (numbers.percent if self.is_chance else numbers.decimal)(side, places)

    def changes(self) -> bool:
        if all(isinstance(side, float) for side in self.sides):  # solved, so not to the last digit
            return self._shown(self.sides[0], 1) != self._shown(self.sides[1], 1)
        return bool(self.sides[0] != self.sides[1])

    def shift(self) -> Any:
        before, after = self.sides
        return abs(after - before) if self.is_chance and None not in self.sides else 0

    def said(self) -> str:
        (before, after), words = self.shown(), self.words.partition(" (")[0]
        if not self.changes():
            return words if self.is_chance else f"{words} ({after})"
        change = f"is {after}" if self.sides[0] is None else f"goes from {before} to {after}"
        return f"{words} {change}"


class Comparison(NamedTuple):
    measures: Sequence[Measure]
    reading: str
    notes: Mapping[str, str]  # what a measure rests on, by its name; under "", a last word
    charts: Sequence[Curve]  # the first whose sides differ is drawn
    roll: Callable[[int, Rolls], Simulation]  # for one side
    left_out: str = ""  # the figures that this table does not get, which may yet change


def curve(title: str, across: str, places: Sequence[Any], sides: Sequence[Any]) -> Curve:
    lines = dict(zip(map(str.capitalize, SIDES), sides, strict=True))
    return Curve(title, (across, "Chance"), places, lines, are_chances=True)


def move_words(shifts: Mapping[Any, Fraction]) -> str:
    """What may be said of the chance that moves furthest, where others may move as far."""
    return "moves most" if len(leaders(shifts)) == 1 else "none moves more"


def compared(
    found: Comparison, book: Rulebook[Any], rules: Sequence[Any], rolls: Rolls | None
) -> Document:
    old, new = map(book.values, rules)
    added = {key: new[key] for key in new if new[key] != old[key]}
    flags = [book.flag(key, added[key]) for key in added if key not in book.implied(added)]
    changed = [each for each in found.measures if each.changes()]
    same = [each.said() for each in found.measures if not (each.changes() or each.minor)]
    largest = max(changed, key=Measure.shift, default=None)
    if largest:
        effect = largest.said()
    elif found.left_out:
        effect = f"none of these figures changes, but they leave out {found.left_out}"
    else:
        effect = "none of these figures changes at this table"
    wordy = [each for each in changed if max(map(len, each.shown())) > _WIDEST]
    rows = [[_capital(each.words), *each.shown()] for each in changed if each not in wordy]
    figures = [
        {"name": m.name, "words": m.words, **dict(zip(SIDES, m.sides, strict=True))}
        for m in found.measures
        if m.changes() or not m.minor
    ]
    answer = Document(
        f"With {listed(flags) if len(flags) < 3 else 'these rules'}, {effect}",
        RulesUsed(f"before, {rules[0].describe()}; after, {rules[1].describe()}", new),
        found.reading,
        [Table(rows, ["", "Before", "After"])] if rows else [],
        data={"figures": figures, "rules_before": old},
        records="figures",
    )
    answer.blocks += [f"{_capital(each.said())}." for each in wordy if each is not largest]
    answer.blocks += [f"Unchanged: {listed(same)}."] if same else []
    answer.blocks += [found.notes[each.name] for each in changed if each.name in found.notes]
    answer.blocks += [f"Left out: {found.left_out}."] if largest and found.left_out else []
    answer.blocks += [found.notes[""]] if "" in found.notes else []
    if rolls:
        runs = [found.roll(n, rolls._replace(stream=10 * n)) for n in range(len(SIDES))]
        named = [
            [figure._replace(name=f"{figure.name} {side}") for figure in run.figures]
            for side, run in zip(SIDES, runs, strict=True)
        ]
        both = [named[0][0], *named[1], *named[0][1:]]
        add_simulation(answer, runs[0]._replace(figures=both), shown=len(SIDES))
    alike = found.charts[0]._replace(title=f"{found.charts[0].title} does not change")
    differing = [each for each in found.charts if each.lines["Before"] != each.lines["After"]]
    answer.chart = lambda: [*differing, alike][0]
    return answer


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
