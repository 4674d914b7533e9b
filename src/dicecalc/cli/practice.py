"""A practice game: a loop over the referee and the arena's players, with you in seat 1."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Annotated, Any, NamedTuple, Protocol

import typer

from dicecalc.arena.entrants import names_in
from dicecalc.arena.match import Match, read_match
from dicecalc.arena.play import Contest, Entrant, choose, standings
from dicecalc.cli import console
from dicecalc.cli.command import Shared
from dicecalc.cli.declare import Text, option
from dicecalc.cli.output import Output, read_output
from dicecalc.core import limits
from dicecalc.core.errors import DiceError, Impossible
from dicecalc.core.race import read_players
from dicecalc.core.words import counted, listed, plain_name, printable, read_count
from dicecalc.document.arena import standings_answer
from dicecalc.document.blocks import Block, Heading
from dicecalc.document.coach import Mark, Marked, summary
from dicecalc.document.model import Document, RulesUsed
from dicecalc.render.text import block_text

_USUAL_PLAYERS = 4
_LONGEST_LINE = 200
_YOU = 0  # your place among the seats


class Tutor(Protocol):
    """A game's side of the practice: its words, and its marks."""

    @property
    def contest(self) -> Contest: ...
    @property
    def basis(self) -> str: ...
    @property
    def read(self) -> Callable[[str], Any]: ...
    @property
    def mark(self) -> Callable[[Any, Any], Mark]: ...
    def moves(self) -> str: ...
    def dealt(self, round: Any, names: Sequence[str]) -> str: ...
    def prompt(self, seat: Any) -> str: ...
    def odds(self, seat: Any) -> str: ...
    def ended(self, round: Any, names: Sequence[str]) -> str: ...
    def told(self, before: Any, after: Any) -> str:
        """What the others see of a move, starting with a verb; or nothing."""

    def warning(self, seat: Any, move: Any) -> str:
        """Why a move is sure to lose at once, where another is not; or nothing."""

    def card(self, seat: Any) -> tuple[Any, str, str]:
        """The card's move, that in words, and the sums that lead to it."""


class Sitting(NamedTuple):
    players: list[str]  # the first stands in for you
    match: Match
    show: Callable[[str], bool]


def _read_sitting(
    output: Annotated[Output, Shared(read_output)],
    players: Text = option("N", f"At the table, with you. Usually {_USUAL_PLAYERS}."),
    against: Text = option("PLAYER,...", "The arena's players: one for all, or one for each."),
    seed: Text = option("S", "Play the same game as an earlier run."),
    *,
    ctx: typer.Context,
) -> Sitting:
    rivals = ["advice"] if against is None else names_in(against)
    count = len(rivals) + 1 if len(rivals) > 1 else _USUAL_PLAYERS
    for name in ("cups", "lives"):
        if ctx.params.get(name) is not None:
            count = len(read_players(ctx.params[name], f"--{name}"))
    if players is not None:
        count = read_count(players, "--players", least=2)
    limits.ADVISED_PLAYERS.check(count)
    if len(rivals) == 1:
        rivals = rivals * (count - 1)
    elif len(rivals) != count - 1:
        raise Impossible(f"Give --against one player for all, or {count - 1}: one for each rival.")
    # Where the summary is for a file or a program, the game itself goes beside it.
    show = partial(console.write, aside=output != Output("text", None))
    return Sitting(["advice", *rivals], read_match(None, 1, seed), show)


Seated = Annotated[Sitting, Shared(_read_sitting)]


class Practice:
    def __init__(self, tutor: Tutor, entrants: Sequence[Entrant], sitting: Sitting) -> None:
        self.tutor = tutor
        self.contest = tutor.contest
        self.entrants = entrants
        self.seed = sitting.match.seed
        self.show = sitting.show
        self.dice = Random(f"dice {self.seed}")
        self.choices = Random(f"choices {self.seed}")
        self.names = ["You", *(f"Seat {n}" for n in range(2, len(entrants) + 1))]
        self.rounds: list[Marked] = []

    def play(self, rules: RulesUsed) -> Document:
        """Plays a game and sums it up, also after the end of the input, quit or Ctrl-C."""
        rivals = [rival.name for rival in self.entrants[1:]]
        outcome = "You left the game"
        left = self.contest.start
        with suppress(EOFError, KeyboardInterrupt):
            kinds = listed(f"'{name}'" for name in dict.fromkeys(rivals))
            self.say(f"You are in seat 1. The computer plays the others as {kinds}.", self._help())
            opener = self.dice.randrange(len(left))
            while left[_YOU] and any(left[1:]):
                round = self._round(self.contest.deal(left, opener, self.dice))
                left = self.contest.left_after(round)
                opener = round.next_opener
            outcome = self._outcome(are_you_left=bool(left[_YOU]))
        if self.rounds and self.rounds[-1].lost is None:
            self.say("", *self.rounds[-1].blocks())
        self.show("\n")
        finished = sum(marked.lost is not None for marked in self.rounds)
        ending = f"{outcome} after {counted(finished, 'round')} (seed {self.seed})."
        answer = summary(self.rounds, ending, self.tutor.basis, rules)
        answer.data |= {"seed": self.seed, "left": list(left), "rivals": rivals}
        return answer

    def _outcome(self, *, are_you_left: bool) -> str:
        if are_you_left != self.contest.last_one_wins:
            return "You lost the game"
        return "You won" if are_you_left else "You got out"

    def _round(self, round: Any) -> Any:
        """Plays a round that is dealt, and gives it back as it ended."""
        marks: list[Mark] = []
        self.rounds.append(Marked(marks, None))
        self.say("", Heading(f"Round {len(self.rounds)}"), self.tutor.dealt(round, self.names))
        while not round.is_over:
            seat = self.contest.view(round)
            if round.turn == _YOU:
                move = self._ask(round, seat)
                marks.append(self.tutor.mark(seat, move))
            else:
                move = choose(self.entrants[round.turn].player(seat), self.choices)
            after = self.contest.play(round, move, self.dice)
            self._tell(round, after)
            round = after
        self.rounds[-1] = Marked(marks, _YOU in self.contest.losers(round))
        self.say(self.tutor.ended(round, self.names))
        if marks:
            self.say("", "Coach:", *self.rounds[-1].blocks())
        return round

    def _tell(self, before: Any, after: Any) -> None:
        """Says what a rival did. Your own move is repeated only if it ends the round."""
        verb, space, rest = self.tutor.told(before, after).partition(" ")
        if verb and before.turn != _YOU:
            self.say(f"{self.names[before.turn]} {verb}s{space}{rest}.")
        elif verb and after.is_over:
            self.say(f"You {verb}{space}{rest}.")

    def _ask(self, round: Any, seat: Any) -> Any:
        """Your move, once you have typed a legal one. EOFError means that you quit."""
        answers = {
            "hint": lambda: self._hint(seat),
            "why": lambda: f"{self._hint(seat)} {self.tutor.odds(seat)}",
            "odds": lambda: self.tutor.odds(seat),
            **dict.fromkeys(("help", "?", ""), self._help),
        }
        warned_of = None
        while True:
            typed = self._line(seat)
            word = plain_name(typed)
            if word in ("quit", "exit", "q"):
                raise EOFError
            if word in answers:
                self.say(answers[word]())
                continue
            try:
                move = self.tutor.read(typed)
                self.contest.play(round, move, Random())  # a try that uses none of the game's dice
            except DiceError as error:
                self.say(str(error))
                continue
            warning = self.tutor.warning(seat, move)
            if not warning or move == warned_of:
                return move
            self.say(f"Careful: {warning} Type another move, or the same again to go ahead.")
            warned_of = move

    def _help(self) -> str:
        return f"{self.tutor.moves()} Or type hint, why, odds, help or quit."

    def _hint(self, seat: Any) -> str:
        move, words, sums = self.tutor.card(seat)
        return f"The card says: {words}. {sums}{self.tutor.mark(seat, move).stronger()}"

    def _line(self, seat: Any) -> str:
        line = console.ask(f"{self.tutor.prompt(seat)}: ", self.show)
        typed = printable(line.strip().lstrip("\ufeff")[:_LONGEST_LINE])
        if not sys.stdin.isatty():  # no terminal has echoed it
            self.show(f"{typed}\n")
        return typed

    def say(self, *blocks: Block) -> None:
        for block in blocks:
            self.show(printable(block_text(block, console.width())) + "\n")


def played(
    contest: Contest, entrants: Sequence[Entrant], match: Match, counts: str, rules: RulesUsed
) -> Document:
    """A match with no person in it. `counts` is what the players start with."""
    found = standings(contest, entrants, match)
    return standings_answer(found, match, (counts, contest.start), contest.last_one_wins, rules)
