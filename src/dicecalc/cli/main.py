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
from dicecalc.cli.tree import Branch, Groups, Menu, menu
from dicecalc.core.errors import DiceError, broken_library

BAD_INPUT, INTERRUPTED = 2, 130

_ODDS, _STRATEGY, _CLAIMS = "Odds", "Strategy", "Claims and arguments"
_MEIER = {
    _ODDS: {
        "odds": "meier.odds:odds",
        "chance": "meier.odds:chance",
        "ranks": "meier.odds:ranks",
        "game": "meier.play:game",
    },
    _STRATEGY: {
        "advise": "meier.play:advise",
        "play": "play:meier",
        "solve": "meier.play:solve",
        "arena": "meier.play:arena",
    },
    _CLAIMS: {"legal": "meier.odds:legal", "judge": "meier.odds:judge"},
}
_SNYD = {
    _ODDS: {
        "odds": "snyd.odds:odds",
        "chance": "snyd.odds:chance",
        "table": "snyd.odds:table",
        "raises": "snyd.odds:raises",
        "hands": "snyd.odds:hands",
        "game": "snyd.play:game",
        "formula": "snyd.odds:formula",
    },
    _STRATEGY: {
        "advise": "snyd.play:advise",
        "play": "play:snyd",
        "review": "play:review",
        "solve": "snyd.play:solve",
        "arena": "snyd.play:arena",
    },
    _CLAIMS: {
        "legal": "snyd.odds:legal",
        "judge": "snyd.odds:judge",
        "convert": "snyd.odds:convert",
    },
}
_SHEETS = dict.fromkeys(("snyd", "perudo"), "sheets:snyd")
_SHEETS |= dict.fromkeys(("meier", "meyer", "maxchen"), "sheets:meier")
_TREE: Groups = {
    "Odds and strategy, by game": {
        "snyd": Branch("Liar's dice or Dudo: a cup each.", _SNYD, "7x4 --hand 1446 --dice 16"),
        "perudo": Branch("Snyd as in the boxed game.", _SNYD, "7x4 --players 4"),
        "meier": Branch("Mia: two dice under one cup.", _MEIER, "62"),
        "meyer": Branch("Meier as the Danes play it.", _MEIER, "62"),
        "maxchen": Branch("Meier as the Germans play it.", _MEIER, "62"),
    },
    "Strategy to take along": {
        "sheet": Branch(
            "A cheat-sheet to print, or a page for the phone.",
            {"Games": _SHEETS},
            "snyd -o sheet.pdf",
        ),
    },
    "Claims": {"claims": "checks:claims", "check": "checks:check", "verify": "checks:verify"},
    "Set-up": {"rules": "houserules:rules", "report": "checks:report"},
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
    examples = ["snyd 7x4 --hand 1446 --dice 16", "meyer advise 62 65", "perudo play", "claims"]
    help = "Exact odds and tested advice for Snyd and Meier, under your table's house rules."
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
