"""Keeps the manual true. Run this file to rewrite its examples and its command reference."""

import os
import re
import tempfile
import textwrap
from pathlib import Path

import typer

from dicecalc.cli.main import root
from dicecalc.cli.menu import Menu

from terminal import run

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED = ROOT / "tests" / "released"
REFERENCE = ROOT / "docs" / "commands.md"
_PRESET_MENUS = ("meyer", "maxchen", "perudo", "liars-dice")


def with_fresh_examples(text):
    """Each `$ dicecalc` example with today's output. One that ends in `...` shows its start."""

    def example(match):
        result, shown = (
            run(match[1].replace(" examples/", f" {ROOT}/docs/examples/")),
            match[2].splitlines(),
        )
        lines = (result.out + result.err).replace(f"{ROOT}/docs/", "").splitlines()
        if shown[-1:] == ["..."]:
            lines = [*lines[: len(shown) - 1], "..."]
        return "\n".join([f"$ dicecalc {match[1]}", *lines, ""])

    def block(match):
        return re.sub(r"^\$ dicecalc (.*)\n((?:(?!\$ |```).*\n)*)", example, match[0], flags=re.M)

    return re.sub(r"```console\n.*?```", block, text, flags=re.S)


def commands(menu=None, path=()):
    """Every command, with the words that lead to it."""
    menu = menu or root()
    for name in menu.list_commands(None):
        command = menu.get_command(None, name)
        # `snyd sheet` is the same as `sheet snyd`.
        if name in _PRESET_MENUS or (path and name in ("sheet", "handout")):
            continue
        if isinstance(command, Menu):
            yield from commands(command, (*path, name))
        else:
            yield " ".join([*path, name]), command


def examples(command):
    return command.epilog.split("\ndicecalc ")[1:]


def reference():
    def table(rows):
        cells = [(f"`{name}`".replace("|", r"\|"), help) for name, help in rows]
        return "\n".join(["| | |", "|---|---|", *(f"| {a} | {b} |" for a, b in cells)])

    parts, house, explained = [], {}, set()
    for path, command in commands():
        rows = command.help_rows(typer.Context(command))
        own = [
            row
            for row in rows["Options"]
            if not row[0].startswith(("--format", "--output", "--help"))
        ]
        new, said = rows["Arguments"] + [row for row in own if row not in explained], [command.help]
        if again := [f"`{row[0].split()[0]}`" for row in own if row in explained]:
            said.append(f"As above, it takes {', '.join(again)}.")
        explained.update(own)
        if path.startswith(("snyd", "meier")):
            house[path.split()[0]] = rows["House rules"]
        elif rows["House rules"]:
            said.append("It also takes the game's house rules.")
        parts += [f"## dicecalc {path}", textwrap.fill(" ".join(" ".join(said).split()), 120)]
        parts += [table(new)] if new else []
        parts.append("\n".join(["```sh", *(f"dicecalc {e}" for e in examples(command)), "```"]))
    top = [
        "# Commands",
        "This page is generated from the commands' own help, by `python tests/manual.py`.",
        "`dicecalc meyer` and `dicecalc maxchen` are `dicecalc meier` with those presets, "
        "and `dicecalc perudo` and `dicecalc liars-dice` are "
        "`dicecalc snyd` with those. Every command takes these options:",
        table([row for row in rows["Options"] if row not in own]),
    ]
    for game, flags in house.items():
        top += [f"Every `{game}` command takes these [house rules](rules.md):", table(flags)]
    return "\n\n".join(top + parts) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, XDG_CACHE_HOME=scratch, COLUMNS="60")
        os.chdir(scratch)
        for page in PAGES:
            page.write_text(with_fresh_examples(page.read_text("utf-8")), "utf-8")
        REFERENCE.write_text(reference(), "utf-8")
        os.chdir(ROOT)
