"""Where an answer goes, and in which format. Every command takes these options."""

from pathlib import Path
from typing import NamedTuple

import typer

from dicecalc.cli import console
from dicecalc.cli.declare import Text, option
from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.files import check_writable, read_path, write_whole
from dicecalc.core.words import is_harmless, listed, read_choice
from dicecalc.document.model import Document
from dicecalc.render import FORMATS, render, text

_FORMAT_HELP = f"{listed(FORMATS, 'or')}. The last three are for sheets and charts."
_OUTPUT_HELP = "Write to a file. Its ending picks the format."
_BY_ENDING = {ending: name for name, endings in FORMATS.items() for ending in endings}


class Output(NamedTuple):
    format: str
    path: Path | None

    def render(self, document: Document) -> str | bytes:
        if self.path is None and self.format == "text":
            return text.render(document, console.width(), bold=console.allows_bold())
        return render(document, self.format)

    def deliver(self, rendered: str | bytes) -> None:
        # A format meant for other programs is UTF-8, whatever the console speaks.
        data = rendered.encode(errors="replace") if isinstance(rendered, str) else rendered
        if self.path is None:
            console.write(rendered if console.is_terminal() or self.format == "text" else data)
        else:
            write_whole(self.path, data)
            console.complain(f"Wrote {self.path}")


def read_title(title: Text = option("TEXT", "Your own heading for a sheet or a chart.")) -> Text:
    if title is None:
        return None
    kept = "".join(char if is_harmless(char) else " " for char in title)
    title = " ".join(kept.split())
    limits.TITLE.check(len(title))
    if not title:
        raise Unreadable("--title is empty. Give it some text, or leave it out.")
    return title


def read_output(
    ctx: typer.Context,
    format: Text = option("FORMAT", _FORMAT_HELP, offers=FORMATS),
    output: Text = option("FILE", _OUTPUT_HELP, "--output", "-o"),
) -> Output:
    if format is not None:
        format = _read_format(format)
    if output in (None, "-"):
        if format in ("pdf", "png") and console.is_terminal():
            raise Impossible(f"A terminal cannot show {format}. Add -o picture.{format}.")
        return Output(format or "text", None)

    path = read_path(output)
    check_writable(path)
    _spare_rules_and_programs(path, ctx.command.name)
    return Output(_format_of(path, format), path)


def _read_format(typed: str) -> str:
    """A format by its name, or by a file's ending, such as md."""
    if typed.lower() in ("latex", "tex"):
        raise Unreadable("LaTeX is for formulas: use 'snyd formula --latex'.")
    return _BY_ENDING.get(f".{typed.lower()}") or read_choice(typed, "--format", list(FORMATS))


def _spare_rules_and_programs(path: Path, command: str | None) -> None:
    if path.suffix.lower() == ".toml" and command != "rules":
        raise Impossible(f"-o would write over {path.name}. To read it, use --rules {path.name}.")
    if path.resolve().suffix.lower() == ".py":  # a player's own, or a module that it imports
        raise Impossible(
            f"-o would write an answer into the program {path.name}. Choose another name."
        )


def _format_of(path: Path, format: str | None) -> str:
    ending = _BY_ENDING.get(path.suffix.lower())
    if format and ending not in (None, format):
        raise Impossible(f"--format says {format}, but {path.name} ends like {ending}. Drop one.")
    chosen = format or ending
    if not chosen:
        endings = listed((endings[0] for endings in FORMATS.values()), "or")
        raise Unreadable(f"Can't tell the format of {path.name}. End it in {endings}.")
    return chosen
