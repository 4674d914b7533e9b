"""dicecalc rules."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from dicecalc.cli.ruleflags import saved_path, saved_settings
from dicecalc.core.errors import DiceError, Unreadable
from dicecalc.core.rulebook import Rulebook, Settings, plain_value
from dicecalc.core.rulefile import write_section
from dicecalc.core.words import plain_name, quoted, suggestion
from dicecalc.document.model import Code, Document, Heading, RulesUsed, Table
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.rules import RULEBOOK as SNYD

BOOKS: tuple[Rulebook[Any], ...] = (SNYD, MEIER)
PRESETS = {name: book for book in BOOKS for name in book.presets}


def rules(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME|FILE]",
            help="A preset or file, to print as a house-rule file.",
            autocompletion=lambda: list(PRESETS),
        ),
    ] = None,
) -> Document:
    """The presets, and the house rules now in force.

    With a name it prints a house-rule file to start from.

    dicecalc rules
    dicecalc rules perudo
    """
    return _in_force() if name is None else _as_file(named_settings(name))


def named_settings(name: str) -> dict[Rulebook[Any], Settings]:
    """What a preset of either game, or a file, sets for each game that it mentions."""
    if book := PRESETS.get(plain_name(name)):
        return {book: book.load(name)}
    if not (Path(name).suffix or os.path.exists(name)):  # noqa: PTH110
        raise Unreadable(
            f"{quoted(name)} is neither a preset nor a file. {suggestion(name.lower(), PRESETS)}"
        )
    found = {book: read for book in BOOKS if (read := book.read_file(Path(name))) is not None}
    if not found:
        raise Unreadable(f"{name} has no rules. Put them under a line [snyd] or [meier].")
    return found


def _in_force() -> Document:
    path = saved_path()
    saved = {book: saved_settings(book) for book in BOOKS}
    try:
        used = _used(saved)
    except DiceError as error:
        raise DiceError(f"{path}: {error}") from None
    presets = {name: book.kind(**book.presets[name]) for name, book in PRESETS.items()}
    return Document(
        "Your saved house rules are in force"
        if any(saved.values())
        else "No house rules are saved",
        used,
        f"They are read from {path}",
        [
            *(Code(_lines(book, settings)) for book, settings in saved.items() if settings),
            Heading("Presets"),
            Table([[name, preset.describe()] for name, preset in presets.items()], align="l"),
            "To start a file of your own: dicecalc rules snyd",
        ],
        data={
            "path": str(path),
            "saved": any(saved.values()),
            "presets": [
                {"preset": name, "game": PRESETS[name].game, **PRESETS[name].values(preset)}
                for name, preset in presets.items()
            ],
        },
        records="presets",
    )


def _as_file(named: dict[Rulebook[Any], Settings]) -> Document:
    lines = []
    for book, settings in named.items():
        lines += [*_lines(book, book.values(book.kind(**settings))), ""]
    source = "\n".join(
        ["# House rules for dicecalc. `dicecalc rules` says where to save them.", *lines]
    )
    return Document(
        "A house-rule file to start from",
        _used(named),
        blocks=[Code(lines[:-1])],
        data={"file": source},
        source=source,
    )


def _lines(book: Rulebook[Any], settings: Settings) -> list[str]:
    return write_section(book.game, {key: plain_value(settings[key]) for key in settings})


def _used(settings: dict[Rulebook[Any], Settings]) -> RulesUsed:
    rules = {book: book.kind(**settings[book]) for book in settings}
    return RulesUsed(
        "; ".join(f"in {book.game.title()}, {rules[book].describe()}" for book in rules),
        {book.game: book.values(rules[book]) for book in rules},
    )
