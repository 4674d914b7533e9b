"""A game's rule flags, and how they combine with presets and the saved house rules."""

import inspect
import os
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import typer

from dicecalc.cli.command import SAVED_RULES
from dicecalc.core.rulebook import Rule, Rulebook, Settings, saved_path
from dicecalc.core.words import flag_name

R = TypeVar("R")
PANEL = "House rules"


def saved_settings(book: Rulebook[Any]) -> Settings:
    path = saved_path()
    return (book.read_file(path) if os.path.exists(path) else None) or {}  # noqa: PTH110


def settle(
    book: Rulebook[R], ctx: typer.Context, preset: str, source: str | None, flags: Settings
) -> tuple[Settings, Settings]:
    """What the files and presets set, and then the flags. Each layer beats those before it."""
    saved, given = saved_settings(book), book.read(flags)
    named = dict(book.presets[preset]) if preset not in ("", book.game) else {}
    named |= {} if source is None else book.load(source)
    ctx.meta[SAVED_RULES] = {
        key: f"The rule {flag_name(key)} is saved in {saved_path()}; "
        f"{book.flag(key, book.rules[key].default)} undoes it."
        for key, value in saved.items()
        if key not in named | given and value != book.rules[key].default
    }
    return saved | named, given


def rule_reader(
    book: Rulebook[R], finish: Callable[[Settings, Settings], R] | None = None
) -> Callable[..., R]:
    """A reader, for `Shared`, with --rules and one flag for each of the game's rules."""

    def read(ctx: typer.Context, rules: str | None, **flags: object) -> R:
        # `dicecalc meyer odds` is `dicecalc meier odds` with a preset.
        preset = next((word for word in ctx.command_path.split() if word in book.presets), "")
        below, given = settle(book, ctx, preset, rules, flags)
        return finish(below, given) if finish else book.kind(**below | given)

    source = typer.Option(
        metavar="NAME|FILE",
        help=f"A preset ({', '.join(book.presets)}) or a TOML file.",
        rich_help_panel=PANEL,
    )
    annotations = {"ctx": typer.Context, "rules": Annotated[str | None, source]}
    return with_options(read, annotations | flag_annotations(book))


def flag_annotations(book: Rulebook[Any]) -> dict[str, object]:
    return {key: _flag(book, key, rule) for key, rule in book.rules.items()}


def with_options(read: Callable[..., R], annotations: dict[str, object]) -> Callable[..., R]:
    """Gives a function that takes **flags the signature that typer reads its options from."""
    read.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in annotations.items()
        ]
    )
    return read


def _flag(book: Rulebook[Any], key: str, rule: Rule) -> object:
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
