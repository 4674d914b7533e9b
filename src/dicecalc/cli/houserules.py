"""dicecalc rules."""

from typing import Annotated

import typer

from dicecalc.checks.houses import BOOKS, PRESETS, House, named_house, rules_of, rules_used
from dicecalc.cli.ruleflags import saved_path, saved_settings
from dicecalc.core.errors import DiceError
from dicecalc.core.rulebook import Settings, plain_value
from dicecalc.core.rulefile import write_section
from dicecalc.document.blocks import Code, Heading, Table
from dicecalc.document.model import Document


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
    return _in_force() if name is None else _as_file(named_house(name))


def _in_force() -> Document:
    path = saved_path()
    saved = {game: saved_settings(book) for game, book in BOOKS.items()}
    try:
        used = rules_used(saved)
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
            *(Code(_lines(game, saved[game])) for game in saved if saved[game]),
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


def _as_file(named: House) -> Document:
    lines = []
    for game in named:
        lines += [*_lines(game, vars(rules_of(named, game))), ""]
    source = "\n".join(
        ["# House rules for dicecalc. `dicecalc rules` says where to save them.", *lines]
    )
    return Document(
        "A house-rule file to start from",
        rules_used(named),
        blocks=[Code(lines[:-1])],
        data={"file": source},
        source=source,
    )


def _lines(game: str, settings: Settings) -> list[str]:
    return write_section(game, {key: plain_value(settings[key]) for key in settings})
