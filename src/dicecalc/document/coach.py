"""The coach's marks: what each move cost, judged on what its maker could know."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Table
from dicecalc.document.model import Document, RulesUsed

# A move that adds less to the chance of losing is no error. Rollouts confirm learnt costs from the
# first size; solved ones have no such noise.
ERROR, SOLVED_ERROR = 0.1, 0.03
HOPELESS, _HABITS_NAMED = 0.995, 3


class Mark(NamedTuple):
    when: str
    move: str
    advised: bool
    loses: float | None  # the chance to lose the round by following the advice, if it is known
    cost: float  # what the move added to that
    better: str
    why: str
    habit: str
    by_card: bool
    error_from: float

    @property
    def is_error(self) -> bool:
        return self.cost >= self.error_from

    @property
    def is_hopeless(self) -> bool:
        return self.loses is not None and self.loses >= HOPELESS

    def stronger(self) -> str:
        """Than the card's move, where the advice's clearly is."""
        better = f" But it costs {_points(self.cost)}. Better to {self.better}. {self.why}"
        return better if self.is_error else ""

    def words(self) -> str:
        said = f"{self.when}, {self.move}: "
        if self.is_error:
            cost = _points(self.cost) + (", though it was the card's move" if self.by_card else "")
            return f"{said}it cost {cost}. Better to {self.better}. {self.why}"
        if self.is_hopeless:
            return f"{said}no move could save you from the solver."
        return said + ("right." if self.advised else "that will do.")


class Lesson(NamedTuple):
    habit: str
    why: str


def marked(
    said: tuple[str, str],
    move: Any,
    mix: Mapping[Any, float],
    loses: Mapping[Any, float],
    card: tuple[Any, str],
    words: Callable[[Any], str],
    lessons: Callable[[Any], Iterator[Lesson]],
    error_from: float = ERROR,
) -> Mark:
    """Where the card's move would have been clearly better, that is the one to learn."""
    usual = sum(often * loses[each] for each, often in mix.items())
    cost, better = 0 if move in mix else max(loses[move] - usual, 0), next(iter(mix))
    by_card, sums = card
    if loses[move] - loses[by_card] >= error_from > loses[by_card] - usual:
        habit, why = next(lessons(by_card), Lesson("leaving the card", ""))
        better, why = by_card, why or f"That is the card's move. {sums}"
    else:
        shares = (numbers.percent(min(round(each, 6), 1), 0) for each in (usual, usual + cost))
        figures = Lesson(
            "other costly moves", "That loses {} of the time, and yours {}.".format(*shares)
        )
        habit, why = next(lessons(better), figures) if cost else ("", "")
    fields = *said, move in mix, float(usual), float(cost), words(better), why, habit
    return Mark(*fields, move == by_card, error_from)


class Marked(NamedTuple):
    """One round."""

    marks: Sequence[Mark]
    lost: bool | None  # None if it was not played to its end

    @property
    def is_weighed(self) -> bool:
        """Whether it was played to its end, and every move in it has a figure."""
        known = all(mark.loses is not None for mark in self.marks)
        return bool(self.marks) and known and self.lost is not None

    @property
    def dealt(self) -> float:
        assert self.marks[0].loses is not None
        return self.marks[0].loses

    @property
    def expected(self) -> float:
        """The chance to lose that you were dealt, and what your moves added."""
        return min(self.dealt + sum(mark.cost for mark in self.marks), 1)

    def blocks(self) -> list[Block]:
        if not self.marks:
            return []
        said: list[Block] = [mark.words() for mark in self.marks]
        if not self.is_weighed or any(mark.is_hopeless for mark in self.marks):
            return said
        chance, erred = numbers.percent(self.expected, 0), any(m.is_error for m in self.marks)
        luck = {(True, False): " Bad luck, not bad play.", (False, True): " You got away with it."}
        sound = sum(mark.cost for mark in self.marks) < self.marks[0].error_from
        clear = erred or (sound and self.expected < 1 / 3)
        verdict = luck.get((bool(self.lost), erred), "") if clear else ""
        return [*said, f"Played like that, you lose {chance} of such rounds.{verdict}"]


def summary(rounds: Sequence[Marked], outcome: str, basis: str, rules: RulesUsed) -> Document:
    marks = [mark for round in rounds for mark in round.marks]
    errors, habits = [mark for mark in marks if mark.is_error], Counter[str]()
    for mark in errors:
        habits[mark.habit] += mark.cost  # type: ignore[assignment]
    costliest = [
        (habit, sum(mark.habit == habit for mark in errors), cost)
        for habit, cost in habits.most_common(_HABITS_NAMED)
    ]
    cost, blocks = sum(mark.cost for mark in marks), list[Block]()
    headline = "You made no move to mark"
    if marks:
        rate = numbers.percent(len(errors) / len(marks), 0)
        headline = f"{counted(len(errors), 'error')} in {counted(len(marks), 'move')} ({rate})"
        outcome += (
            f" On average a move added {_points(cost / len(marks))} to your chance of losing the "
            f"round. Under {_points(marks[0].error_from)} is no error."
        )
    if costliest:
        rows = [[habit.capitalize(), str(n), _points(lost)] for habit, n, lost in costliest]
        blocks.append(Table(rows, ["Costliest habits", "Times", "Cost"]))
    ended = [round for round in rounds if round.is_weighed]
    lost, expected = sum(bool(r.lost) for r in ended), sum(r.expected for r in ended)
    if ended[1:]:
        skill = expected - sum(round.dealt for round in ended)
        blocks.append(
            f"Of the {len(ended)} rounds that you moved in, you lost {lost}. With those dice the "
            f"advice loses {numbers.decimal(expected - skill, 1)} on average, and your moves added "
            f"{numbers.decimal(skill, 1)}. The rest was luck, or rivals who play otherwise."
        )
    return Document(
        headline,
        rules,
        outcome.strip(),
        [*blocks, basis] if marks else [],
        data={
            "moves": [
                {"round": n} | mark._asdict() | {"error": mark.is_error}
                for n, round in enumerate(rounds, start=1)
                for mark in round.marks
            ],
            "error_rate": len(errors) / len(marks) if marks else None,
            "habits": [dict(zip(("habit", "times", "cost"), h, strict=True)) for h in costliest],
            "lost": lost,
            "expected_losses": expected,
        },
        records="moves",
        columns=["round", *Mark._fields, "error"],
    )


def _points(share: float) -> str:
    return f"{numbers.decimal(100 * share, 0 if share >= SOLVED_ERROR else 1)} points"


def reviewed(marks: Sequence[Mark], said: str, basis: str, rules: RulesUsed) -> Document:
    """One real round."""
    answer = summary([round := Marked(marks, None)], said, basis, rules)
    answer.blocks[:0] = round.blocks()
    return answer
