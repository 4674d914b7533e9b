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

_USUAL_PLAYERS, _LONGEST_LINE = 4, 200
_ALWAYS = "Or type hint, why, odds, help or quit."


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
    count = len(rivals) + 1 if rivals[1:] else _USUAL_PLAYERS
    for name in ("cups", "lives"):
        if ctx.params.get(name) is not None:
            count = len(read_players(ctx.params[name], f"--{name}"))
    limits.ADVISED_PLAYERS.check(
        count := count if players is None else read_count(players, "--players", 2)
    )
    if len(rivals) not in (1, count - 1):
        raise Impossible(f"Give --against one player for all, or {count - 1}: one for each rival.")
    # Where the summary is for a file or a program, the game itself goes beside it.
    show = partial(console.write, aside=output != Output("text", None))
    return Sitting(["advice", *(rivals * count)[: count - 1]], read_match(None, 1, seed), show)


Seated = Annotated[Sitting, Shared(_read_sitting)]


class Practice:
    def __init__(self, tutor: Tutor, entrants: Sequence[Entrant], sitting: Sitting) -> None:
        self.tutor, self.contest, self.entrants = tutor, tutor.contest, entrants
        self.seed, self.show = sitting.match.seed, sitting.show
        self.dice, self.choices = Random(f"dice {self.seed}"), Random(f"choices {self.seed}")
        self.names = ["You", *(f"Seat {n}" for n in range(2, len(entrants) + 1))]
        self.rounds: list[Marked] = []

    def play(self, rules: RulesUsed) -> Document:
        """The end of the input, quit and Ctrl-C all end with the summary."""
        outcome, left = "You left the game", self.contest.start
        with suppress(EOFError, KeyboardInterrupt):
            rivals = listed(dict.fromkeys(f"'{rival.name}'" for rival in self.entrants[1:]))
            self.say(
                f"You are in seat 1. The computer plays the others as {rivals}.",
                f"{self.tutor.moves()} {_ALWAYS}",
            )
            opener = self.dice.randrange(len(left))
            while left[0] and any(left[1:]):
                round = self._round(self.contest.deal(left, opener, self.dice))
                left, opener = self.contest.left_after(round), round.next_opener
            won = bool(left[0]) == self.contest.last_one_wins
            outcome = "You lost the game" if not won else "You won" if left[0] else "You got out"
        if self.rounds and self.rounds[-1].lost is None:
            self.say("", *self.rounds[-1].blocks())
        self.show("\n")
        played = f"{outcome} after {counted(sum(r.lost is not None for r in self.rounds), 'round')}"
        answer = summary(self.rounds, f"{played} (seed {self.seed}).", self.tutor.basis, rules)
        answer.data |= {
            "seed": self.seed,
            "left": list(left),
            "rivals": [e.name for e in self.entrants[1:]],
        }
        return answer

    def _round(self, round: Any) -> Any:
        marks: list[Mark] = []
        self.rounds.append(Marked(marks, None))
        self.say("", Heading(f"Round {len(self.rounds)}"), self.tutor.dealt(round, self.names))
        while not round.is_over:
            seat, mover = self.contest.view(round), round.turn
            if mover:
                move = choose(self.entrants[mover].player(seat), self.choices)
            else:
                marks.append(self.tutor.mark(seat, move := self._ask(round, seat)))
            before, round = round, self.contest.play(round, move, self.dice)
            verb, space, rest = self.tutor.told(before, round).partition(" ")
            if verb and (mover or round.is_over):
                self.say(f"{self.names[mover]} {verb}{'s' if mover else ''}{space}{rest}.")
        self.rounds[-1] = Marked(marks, 0 in self.contest.losers(round))
        self.say(self.tutor.ended(round, self.names))
        if marks:
            self.say("", "Coach:", *self.rounds[-1].blocks())
        return round

    def _ask(self, round: Any, seat: Any) -> Any:
        answers = {
            "hint": lambda: self._hint(seat),
            "why": lambda: f"{self._hint(seat)} {self.tutor.odds(seat)}",
            "odds": lambda: self.tutor.odds(seat),
            **dict.fromkeys(("help", "?", ""), lambda: f"{self.tutor.moves()} {_ALWAYS}"),
        }
        warned_of = None
        while (word := plain_name(typed := self._line(seat))) not in ("quit", "exit", "q"):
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
        raise EOFError

    def _hint(self, seat: Any) -> str:
        move, words, sums = self.tutor.card(seat)
        return f"The card says: {words}. {sums}{self.tutor.mark(seat, move).stronger()}"

    def _line(self, seat: Any) -> str:
        line = console.ask(f"{self.tutor.prompt(seat)}: ", self.show)
        typed = printable(line.strip().lstrip("\ufeff")[:_LONGEST_LINE])
        if not sys.stdin.isatty():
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
