"""Options that commands of both games take, and a flag for each house rule."""

import inspect
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar

import typer

from dicecalc.arena.match import Match, read_match, read_seed
from dicecalc.cli.command import PRESET, SAVED_RULES, Asked, Shared
from dicecalc.cli.declare import Text, needed, option
from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Proof, Rolls
from dicecalc.core.rulebook import Rule, Rulebook, Settings, saved_path
from dicecalc.core.words import flag_name, read_choice, read_count, tidy

R = TypeVar("R")
PANEL = "House rules"
Explain = Annotated[bool, typer.Option("--explain", help="Show the working.")]
SEED = option("S", "Roll the same dice as an earlier run.")
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file even if dicecalc did not write it.")
]
Given = Annotated[str | None, typer.Option(metavar="EVENT", help="What you know to be true.")]
EventWords = Annotated[list[str], needed("EVENT", "In quotes. See below.")]
BLUFF_RATE = option("R", "The chance that this one was said blind, such as 20%.")


def as_phrase(words: Iterable[str]) -> str:
    """Several arguments as one phrase, without the mark that ends a sentence."""
    return tidy(" ".join(words)).rstrip(".!?")


def read_rolls(
    simulate: Text = option("N", "Roll it N times too (1e6 works), and compare."),
    seed: Text = SEED,
) -> Rolls | None:
    if simulate is None and seed is not None:
        raise Impossible("--seed only matters when dice are rolled. Add --simulate 1e6.")
    return None if simulate is None else rolls_of(simulate, seed)


def rolls_of(simulate: str | int, seed: str | None) -> Rolls:
    trials = read_count(simulate, "--simulate")
    limits.TRIALS.check(trials)
    return Rolls(trials, read_seed(seed))


Simulate = Annotated[Rolls | None, Shared(read_rolls)]


def _read_proof(rolls: Simulate, explain: Explain = False) -> Proof:
    return Proof(rolls, explain)


Proved = Annotated[Proof, Shared(_read_proof)]


def _read_match(
    rounds: Text = option("N", "Play so many rounds. Usually 2000."),
    games: Text = option("N", "Play so many whole games instead."),
    opener: Text = option("N", "This seat opens every round, or every game."),
    seed: Text = SEED,
) -> Match:
    return read_match(rounds, games, seed, opener)


Matched = Annotated[Match, Shared(_read_match)]


def saved_settings(book: Rulebook[Any]) -> Settings:
    path = saved_path()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises in a folder that is barred)
        return {}
    return book.read_file(path) or {}


def rule_reader(
    book: Rulebook[R], finish: Callable[[Settings, Settings], R] | None = None, both: str = ""
) -> Callable[..., Any]:
    """A reader, for `Shared`, with --rules and one flag for each of the game's rules.

    `finish` makes the rules from what lies below the flags, and from the flags.
    With an example rule in `both`, it gives the rules without those options, and with them.
    """

    def read(ctx: typer.Context, rules: str | None, **flags: object) -> R | tuple[R, R]:
        # `dicecalc meyer odds` is `dicecalc meier odds` with a preset.
        preset = next((word for word in ctx.command_path.split() if word in book.presets), "")
        ctx.meta[PRESET] = preset or book.game
        # A claim means the same on every machine.
        saved = {} if isinstance(ctx.obj, Asked) else saved_settings(book)
        given = book.read(flags)
        named = dict(book.presets[preset]) if preset not in ("", book.game) else {}
        in_force = saved | named
        if rules is not None:
            named |= book.load(rules)
        elif isinstance(ctx.obj, Asked):
            named |= ctx.obj.house[book.game]
        ctx.meta[SAVED_RULES] = _how_to_undo(book, saved, overridden=named | given)
        below = saved | named  # each layer beats those before it
        after = finish(below, given) if finish else book.kind(**below | given)
        if not both:
            return after
        before = book.kind(**in_force)
        if after == before:
            cause = "That is in force already" if given or rules else "There is no rule to compare"
            other = _another_rule(book, in_force, given, both)
            raise Impossible(f"{cause}. Add another house rule: {other}, say, or see --help.")
        return before, after

    source = typer.Option(
        metavar="NAME|FILE",
        help=f"A preset ({', '.join(book.presets)}) or a TOML file.",
        rich_help_panel=PANEL,
    )
    annotations = {"ctx": typer.Context, "rules": Annotated[str | None, source]}
    return with_options(read, annotations | flag_annotations(book))


def _how_to_undo(book: Rulebook[Any], saved: Settings, overridden: Settings) -> dict[str, str]:
    """A sentence for each saved rule that is unusual, and still in force."""
    return {
        key: f"The rule {flag_name(key)} is saved in {saved_path()}; "
        f"{book.flag(key, book.rules[key].default)} undoes it."
        for key, value in saved.items()
        if key not in overridden and value != book.rules[key].default
    }


def _another_rule(book: Rulebook[Any], in_force: Settings, given: Settings, example: str) -> str:
    """A flag that was not typed and would change these rules: the example, if that will do."""
    values = book.values(book.kind(**in_force))
    for key in (book.key_of(example.removeprefix("--")), *book.rules):
        if key not in given and isinstance(values[key], bool):
            with suppress(Impossible):
                book.kind(**in_force | {key: not values[key]})  # refuses a contradiction
                return book.flag(key, not values[key])
    return "one of your own"


def flag_annotations(book: Rulebook[Any]) -> dict[str, object]:
    return {key: _flag(book, key, rule) for key, rule in book.rules.items()}


def with_options(read: Callable[..., R], annotations: dict[str, object]) -> Callable[..., R]:
    """Gives a function that takes **flags the signature that typer reads its options from."""
    keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY, default=None)
    options = [keyword(name, annotation=kind) for name, kind in annotations.items()]
    read.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    return read


def _flag(book: Rulebook[Any], key: str, rule: Rule) -> object:
    """The annotation from which typer makes a rule's flag."""
    if isinstance(rule.default, bool):
        names = [flag_name(key), *(alias for alias, real in book.aliases.items() if real == key)]
        help = f"{rule.help} Usually {'on' if rule.default else 'off'}."
        switch = typer.Option(
            *(f"--{name}/--no-{name}" for name in names), help=help, rich_help_panel=PANEL
        )
        return Annotated[bool | None, switch]
    option = typer.Option(
        metavar=rule.metavar,
        rich_help_panel=PANEL,
        help=f"{rule.help} Usually {rule.default}.",
        autocompletion=lambda: list(rule.choices),
    )
    return Annotated[str | None, option]


PLAYER = option("card", "Another player's move: the card's, with its sums, or any from the arena.")


def read_player(typed: str | None, players: Iterable[str], what_if: object) -> str:
    """Whose move is asked for. `what_if` is true if any option asks a what-if."""
    if typed is not None and what_if:
        raise Impossible("--player gives a move, and the other options ask a what-if. Keep one.")
    return "advice" if typed is None else read_choice(typed, "--player", list(players))
