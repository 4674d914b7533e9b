"""Meier's side of a practice game, and the marking of a move."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from dicecalc.core.seats import read_place
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.coach import SOLVED_ERROR, Mark, marked, reviewed
from dicecalc.document.model import Document
from dicecalc.document.moves import by_the_clock, mix_words
from dicecalc.meier.answers import move_words, rules_used
from dicecalc.meier.answers.advice import ORDINARY_TABLE
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.answers.lessons import belief_words, lessons
from dicecalc.meier.notation import (
    LIFT,
    PASS,
    PEEK,
    RETHROW,
    ROLL,
    ROLL_BLIND,
    Choice,
    Said,
    read_move,
)
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import Advice, advise, is_ordinary
from dicecalc.meier.play.card import by_card
from dicecalc.meier.play.coach import as_weighed, own_turns
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.play.costs import lifting_span
from dicecalc.meier.read import read_round
from dicecalc.meier.round import Round
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

_HOW = {
    ROLL_BLIND: ", blind",
    RETHROW: " after a blind rethrow",
    PASS: ", unshaken and unseen",
    PEEK: ", unshaken",
}


def mark(seat: Seat, typed: Choice) -> Mark:
    found = advise(seat)
    carded, why = card_turn(seat, drawn=typed == LIFT)
    move = as_weighed(typed, found)
    said = _when(seat), f"you chose to {move_words(move, seat)}"
    mix = found.mix
    if is_ordinary(seat):  # a lift by lot is no error, but nor is it what moves are measured by
        mix = dict.fromkeys(mix, 0.0) | {next(iter(mix)): 1.0}
    mark = marked(
        said,
        move,
        mix,
        _lost(found),
        (as_weighed(carded, found), why),
        partial(move_words, seat=seat),
        partial(lessons, found, move),
        SOLVED_ERROR,
    )
    if found.lift_below is not None:
        return mark._replace(loses=None)
    return mark._replace(loses=sum(often * found.costs[each].loses for each, often in mix.items()))


def _when(seat: Seat) -> str:
    if dice := seat.have or seat.peek:
        return f"With {dice}"
    return f"After {seat.last}" if seat.last else "Opening"


def _lost(found: Advice) -> dict[Choice, float]:
    """Where two lives are at stake, the second counts as much as the first."""
    if found.lift_below is not None:  # with no belief, no move can be shown to be an error
        return dict.fromkeys(found.moves, 0)
    return {move: cost.decides / lifting_span(found.seat) for move, cost in found.costs.items()}


def _basis(rules: Rules, sizes: Iterable[int]) -> str:
    """What the costs rest on, at tables of these sizes."""
    ordinary = [is_ordinary(Seat(rules, players)) for players in sizes]
    if not any(ordinary):
        return "The costs assume that the others play as the solver does."
    for_two = "" if all(ordinary) else " Between two, they are for best play."
    return f"The costs are for {ORDINARY_TABLE}.{for_two}"


class MeierTutor(NamedTuple):
    contest: MeierContest
    read: Callable[[str], Choice] = read_move
    mark: Callable[[Seat, Choice], Mark] = mark

    @property
    def basis(self) -> str:
        return _basis(self.contest.rules, range(2, len(self.contest.start) + 1))

    def get_ready(self) -> None:
        """Works out every table that the game can come to, so that no reply has to wait."""
        lives = sorted(self.contest.start)
        for players in range(2, len(lives) + 1):
            advise(Seat(self.contest.rules, players, lives=tuple(lives[-players:])))

    def moves(self) -> str:
        rules = self.contest.rules
        hearing = ["lift (or bluff)", "trust"]
        if rules.way_out:
            hearing.append(rules.way_out)
        if rules.moves.pass_unshaken:
            hearing += ["peek", "pass", "pass 65", "65 blind"]
        again = ", or rethrow" if rules.moves.rethrow else ""
        return f"Type {listed(hearing, 'or')}. Once you see the dice: a call, as in 62{again}."

    def dealt(self, round: Round, names: Sequence[str]) -> str:
        lives = [f"{names[seat]} {own}" for seat, own in enumerate(round.lives) if own]
        return f"Lives: {', '.join(lives)}."

    def prompt(self, seat: Seat) -> str:
        if dice := seat.have or seat.peek:
            return f"You see {dice}. {listed(_ways_having_looked(seat), 'or')}"
        if not seat.last:
            return "Roll, or call blind"
        saw = f" (you saw {seat.saw})" if seat.saw else ""
        return f"{listed(_ways_on_hearing(seat), 'or').capitalize()}{saw}"

    def told(self, before: Round, after: Round) -> str:
        if after.calls != before.calls:
            called = after.calls[-1]
            return f"say {called.call}{_HOW.get(called.after, '')}"
        if not (after.is_over or after.losses):
            return "peek" if after.done == PEEK else ""
        if after.lifted:
            return "lift the cup"
        return "pay a life" if before.rules.way_out else "accept"

    def warning(self, seat: Seat, move: Choice) -> str:
        if not seat.last:
            return ""
        rules = seat.rules
        call = seat.last.call
        if seat.round().is_last_to_accept():
            accepts = move not in (LIFT, rules.way_out)
            return f"you would be the last to accept {call}, and lose at once." if accepts else ""
        if move != LIFT or seat.legal_moves() == [LIFT]:
            return ""
        if seat.saw and rules.stands(call, seat.saw):
            return f"you saw {seat.saw} under the cup, so lifting loses at once."
        if call == rules.calls[0]:
            return f"every throw makes {call}, so lifting loses at once."
        return ""

    def card(self, seat: Seat) -> tuple[Choice, str, str]:
        move, why = card_turn(seat)
        mix = by_card(seat)
        words = partial(move_words, seat=seat)
        clock = map(str, by_the_clock(mix, words))
        return move, mix_words(mix, words).lower(), " ".join([why, *clock])

    def odds(self, seat: Seat) -> str:
        found = advise(seat)
        said = []
        if LIFT in found.moves and not seat.saw:
            said.append(belief_words(found))
        if seat.least:
            chance = numbers.percent(exact.at_least(seat.least, seat.rules), 0)
            said.append(f"One throw makes {seat.least} or better {chance} of the time.")
        return " ".join(said) or "No call can follow."

    def ended(self, round: Round, names: Sequence[str]) -> str:
        shown = f"The dice show {round.under}. " if round.lifted else ""
        losses = [
            f"{names[seat]} lost {counted(lives, 'life', 'lives')}"
            for seat, lives in round.losses.items()
        ]
        return f"{shown}{listed(losses)}."


def _ways_on_hearing(seat: Seat) -> list[str]:
    names: dict[Choice, str] = {LIFT: "lift", ROLL: "trust"}
    acts = dict.fromkeys(
        move.after if isinstance(move, Said) else move for move in seat.legal_moves()
    )
    return [names.get(act, str(act)) for act in acts if act != ROLL_BLIND]


def _ways_having_looked(seat: Seat) -> list[str]:
    legal = seat.legal_moves()
    least = f" ({seat.least} or more)" if seat.last else ""
    ways = [f"Your call{least}"]
    if seat.peek:
        if seat.history[-1].call in legal:
            ways.append("pass")
        ways.append("shake")
    if RETHROW in legal:
        ways.append("rethrow")
    return ways


def review(rules: Rules, words: str, place: object, dice: object, players: object) -> Document:
    table, endings, seen = read_round(rules, words, players, dice)
    turn = read_place(place, table.players)
    marks = [mark(seat, move) for seat, move in own_turns(table, endings, turn, seen)]
    said = f"You were seat {turn} of {table.players}, from the opener."
    if not players:
        said += " If there were more or fewer, add --players."
    return reviewed(marks, said, _basis(rules, [table.players]), rules_used(rules))
