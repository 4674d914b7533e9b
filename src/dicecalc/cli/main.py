"""The command tree, and the way out of the program."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from typer.core import TyperOption

from dicecalc import __version__
from dicecalc.cli import console
from dicecalc.cli.tree import Branch, Menu, menu
from dicecalc.core.errors import DiceError, broken_library

BAD_INPUT, INTERRUPTED = 2, 130

_MEIER = {
    "odds": "meier:odds",
    "chance": "meier:chance",
    "ranks": "meier:ranks",
    "legal": "meier:legal",
    "judge": "meier:judge",
    "advise": "meierplay:advise",
    "solve": "meierplay:solve",
    "game": "meierplay:game",
    "arena": "meierplay:arena",
}
_SNYD = {
    "odds": "snyd:odds",
    "chance": "snyd:chance",
    "hands": "snyd:hands",
    "table": "snyd:table",
    "raises": "snyd:raises",
    "legal": "snyd:legal",
    "convert": "snyd:convert",
    "judge": "snyd:judge",
    "advise": "snydplay:advise",
    "game": "snydplay:game",
    "arena": "snydplay:arena",
    "formula": "snyd:formula",
    "solve": "endgames:solve",
}
_SHEETS = dict.fromkeys(("snyd", "perudo"), "sheets:snyd")
_SHEETS |= dict.fromkeys(("meier", "meyer", "maxchen"), "sheets:meier")
_TREE: dict[str, Branch | str] = {
    "meier": Branch("Meier (Mia, Maxchen): two dice under one cup.", _MEIER, "62"),
    "meyer": Branch("Meier with the preset meyer, the Danish game.", _MEIER, "62"),
    "maxchen": Branch("Meier with the preset maxchen, the German game.", _MEIER, "62"),
    "snyd": Branch("Snyd (Liar's dice, Dudo): a cup each.", _SNYD, "7x4 --hand 1446 --dice 16"),
    "perudo": Branch("Snyd with the preset perudo, the boxed game.", _SNYD, "7x4 --players 4"),
    "sheet": Branch(
        "A cheat-sheet to print, or a page for the phone.", _SHEETS, "snyd -o sheet.pdf"
    ),
    "claims": "checks:claims",
    "check": "checks:check",
    "verify": "checks:verify",
    "report": "checks:report",
    "rules": "houserules:rules",
}


def _show_version(asked: bool) -> None:
    if asked:
        console.write(f"dicecalc {__version__}\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Holds the options that come before any command."""


def root() -> Menu:
    examples = ["meier 62", "snyd 7x4 --hand 1446 --dice 16"]
    help = "Exact odds for Meier and Snyd, under your table's house rules."
    top = menu("dicecalc", _TREE, examples, help, _root)
    for option in top.params:
        if option.name == "install_completion" and isinstance(option, TyperOption):
            option.help = (
                "Set up tab completion. On PowerShell this sets the execution policy to "
                "Unrestricted; --show-completion changes nothing."
            )
    return top


def run(arguments: Sequence[str]) -> int:
    """Runs one command and returns its exit code."""
    try:
        code = root().main(list(arguments), prog_name="dicecalc", standalone_mode=False)
    except DiceError as error:
        console.complain(str(error))
        return BAD_INPUT
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "dicecalc")
        console.complain(f"{error.format_message()}\nSee: {path} --help")
        return BAD_INPUT
    except MemoryError:
        console.complain("There is not enough memory for that. Ask a smaller question.")
        return BAD_INPUT
    except OSError as error:
        if console.is_closed_pipe(error):
            return 0
        console.complain(broken_library(error) or f"Stopped: {error.strerror or error}.")
        return BAD_INPUT
    except typer.Abort as error:  # typer's name for an EOFError from anywhere, which is no Ctrl-C
        raise error.__cause__ or error from None
    except KeyboardInterrupt:
        return INTERRUPTED
    return code if isinstance(code, int) else 0


def main() -> None:
    # Nothing here multiplies matrices large enough to repay the memory of BLAS's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.freeze()  # what is loaded stays loaded, so the collector need not look through it
    console.prepare()
    code = run([console.as_typed(argument) for argument in sys.argv[1:]])
    console.finish()
    gc.freeze()
    sys.exit(code)
