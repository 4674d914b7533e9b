"""The coach's marks: what each move cost, judged on what its maker could know."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Table
from dicecalc.document.model import Document, RulesUsed

# A move that adds less to the chance of losing is no error. Rollouts confirm learnt costs from the
# first size; solved ones have no such noise.
ERROR = 0.1
SOLVED_ERROR = 0.03
HOPELESS = 0.995
_UNLUCKY_BELOW = 1 / 3  # a loss that was likelier than this is not called bad luck
_HABITS_NAMED = 3
_TRUSTED_PLACES = 6  # beyond these, a sum of chances is noise


class Mark(NamedTuple):
    """The coach's view of one move."""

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
        """What to add to a hint of the card's move, where the advice's is clearly better."""
        if not self.is_error:
            return ""
        return f" But it costs {_points(self.cost)}. Better to {self.better}. {self.why}"

    def words(self) -> str:
        said = f"{self.when}, {self.move}: "
        if self.is_error:
            said += f"it cost {_points(self.cost)}"
            if self.by_card:
                said += ", though it was the card's move"
            return f"{said}. Better to {self.better}. {self.why}"
        if self.is_hopeless:
            return f"{said}no move could save you from the solver."
        return said + ("right." if self.advised else "that will do.")


class Lesson(NamedTuple):
    habit: str
    why: str


class Habit(NamedTuple):
    """All the errors of one kind."""

    habit: str
    times: int
    cost: float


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
    """Marks a move against the advice's `mix`, given how often each move `loses`.

    Where the card's move is sound and would have been clearly better, that is the one to learn.
    """
    when, move_said = said
    card_move, sums = card
    usual = sum(often * loses[each] for each, often in mix.items())
    cost = 0 if move in mix else max(loses[move] - usual, 0)
    card_is_sound = loses[card_move] - usual < error_from
    card_is_better = loses[move] - loses[card_move] >= error_from
    better = next(iter(mix))
    habit = why = ""
    if card_is_sound and card_is_better:
        better = card_move
        habit, why = next(lessons(better), Lesson("leaving the card", ""))
        why = why or f"That is the card's move. {sums}"
    elif cost:
        figures = f"That loses {_percent(usual)} of the time, and yours {_percent(usual + cost)}."
        habit, why = next(lessons(better), Lesson("other costly moves", figures))
    return Mark(
        when=when,
        move=move_said,
        advised=move in mix,
        loses=float(usual),
        cost=float(cost),
        better=words(better),
        why=why,
        habit=habit,
        by_card=move == card_move,
        error_from=error_from,
    )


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
        """The chance to lose before your first move."""
        assert self.marks[0].loses is not None
        return self.marks[0].loses

    @property
    def expected(self) -> float:
        """The chance to lose that you were dealt, and what your moves added."""
        return min(self.dealt + sum(mark.cost for mark in self.marks), 1)

    def blocks(self) -> list[Block]:
        """A line for each move, and one for the round if it can be weighed."""
        said: list[Block] = [mark.words() for mark in self.marks]
        if not self.is_weighed or any(mark.is_hopeless for mark in self.marks):
            return said
        chance = numbers.percent(self.expected, 0)
        return [*said, f"Played like that, you lose {chance} of such rounds.{self._luck()}"]

    def _luck(self) -> str:
        """A remark, where the round clearly ended otherwise than the play deserved."""
        if any(mark.is_error for mark in self.marks):
            return "" if self.lost else " You got away with it."
        is_sound = sum(mark.cost for mark in self.marks) < self.marks[0].error_from
        if self.lost and is_sound and self.expected < _UNLUCKY_BELOW:
            return " Bad luck, not bad play."
        return ""


def summary(rounds: Sequence[Marked], outcome: str, basis: str, rules: RulesUsed) -> Document:
    """The errors, the costliest habits and the luck of some rounds."""
    marks = [mark for round in rounds for mark in round.marks]
    errors = [mark for mark in marks if mark.is_error]
    error_rate = len(errors) / len(marks) if marks else None
    habits = _costliest_habits(errors)
    ended = [round for round in rounds if round.is_weighed]
    lost = sum(bool(round.lost) for round in ended)
    expected = sum(round.expected for round in ended)

    blocks: list[Block] = []
    if habits:
        rows = [[each.habit.capitalize(), str(each.times), _points(each.cost)] for each in habits]
        blocks.append(Table(rows, ["Costliest habits", "Times", "Cost"]))
    if len(ended) > 1:
        added = expected - sum(round.dealt for round in ended)
        blocks.append(
            f"Of the {len(ended)} rounds that you moved in, you lost {lost}. With those dice the "
            f"advice loses {numbers.decimal(expected - added, 1)} on average, and your moves added "
            f"{numbers.decimal(added, 1)}. The rest was luck, or rivals who play otherwise."
        )
    if error_rate is None:
        headline = "You made no move to mark"
    else:
        rate = numbers.percent(error_rate, 0)
        headline = f"{counted(len(errors), 'error')} in {counted(len(marks), 'move')} ({rate})"
        mean_cost = sum(mark.cost for mark in marks) / len(marks)
        outcome += (
            f" On average a move added {_points(mean_cost)} to your chance of losing the "
            f"round. Under {_points(marks[0].error_from)} is no error."
        )
        blocks.append(basis)
    return Document(
        headline,
        rules,
        outcome.strip(),
        blocks,
        data={
            "moves": [
                {"round": number, **mark._asdict(), "error": mark.is_error}
                for number, round in enumerate(rounds, start=1)
                for mark in round.marks
            ],
            "error_rate": error_rate,
            "habits": [habit._asdict() for habit in habits],
            "lost": lost,
            "expected_losses": expected,
        },
        records="moves",
        columns=["round", *Mark._fields, "error"],
    )


def reviewed(marks: Sequence[Mark], said: str, basis: str, rules: RulesUsed) -> Document:
    """One real round: the mark of each move, and then the summary."""
    round = Marked(marks, lost=None)
    answer = summary([round], said, basis, rules)
    answer.blocks = [*round.blocks(), *answer.blocks]
    return answer


def _costliest_habits(errors: Sequence[Mark]) -> list[Habit]:
    times = defaultdict[str, int](int)
    costs = defaultdict[str, float](float)
    for mark in errors:
        times[mark.habit] += 1
        costs[mark.habit] += mark.cost
    costliest = sorted(costs, key=costs.__getitem__, reverse=True)[:_HABITS_NAMED]
    return [Habit(habit, times[habit], costs[habit]) for habit in costliest]


def _points(share: float) -> str:
    places = 0 if share >= SOLVED_ERROR else 1
    return f"{numbers.decimal(100 * share, places)} points"


def _percent(chance: float) -> str:
    return numbers.percent(min(round(chance, _TRUSTED_PLACES), 1), 0)
