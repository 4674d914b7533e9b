"""The tree of commands, and the way in and out."""

import gc
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import Annotated

import typer
from typer.core import TyperOption

from dicecalc import __version__
from dicecalc.cli import console
from dicecalc.cli.menu import Branch, Groups, Menu, menu
from dicecalc.core.errors import DiceError, missing_library

BAD_INPUT = 2
INTERRUPTED = 130


def _game_menu(game: str, odds: str, disputes: str = "", curious: str = "") -> Groups:
    """The commands that both games have, and under each heading those that only this one has."""
    homes = {name: f"{game}.play:{name}" for name in ("advise", "solve", "arena", "game")}
    homes |= {"play": f"play:{game}", "review": f"play:{game}_review", "sheet": f"sheets:{game}"}
    homes["handout"] = f"handouts:{game}"
    groups = {
        "Odds": f"odds chance {odds} game",
        "A cheat-sheet, and advice": "sheet advise play review",
        "Claims and house rules": f"handout compare legal judge {disputes}",
        "For the curious": f"solve arena {curious}",
    }
    return {
        title: {name: homes.get(name, f"{game}.odds:{name}") for name in names.split()}
        for title, names in groups.items()
    }


_MEIER = _game_menu("meier", odds="ranks")
_SNYD = _game_menu("snyd", odds="table raises hands", disputes="convert", curious="formula")
_GAME_OF = dict.fromkeys(("snyd", "perudo", "liars-dice"), "snyd")
_GAME_OF |= dict.fromkeys(("meier", "meyer", "maxchen"), "meier")
_SHEETS = {name: f"sheets:{game}" for name, game in _GAME_OF.items()}
_HANDOUTS = {name: f"handouts:{game}" for name, game in _GAME_OF.items()}
_TREE: Groups = {
    "Odds and advice, by game": {
        "snyd": Branch("The Danish liar's dice: a cup each.", _SNYD, "7x4 --hand 1446 --dice 16"),
        "perudo": Branch("Or Dudo: as in the boxed game.", _SNYD, "7x4 --players 4"),
        "liars-dice": Branch("Snyd, but the loser gives up a die.", _SNYD, "7x4 --players 4"),
        "meier": Branch("Mia: two dice under one cup.", _MEIER, "62"),
        "meyer": Branch("Meier as the Danes play it.", _MEIER, "62"),
        "maxchen": Branch("Meier as the Germans play it.", _MEIER, "62"),
    },
    "A cheat-sheet": {
        "sheet": Branch(
            "One page to print, or for the phone.", {"Games": _SHEETS}, "snyd -o sheet.pdf"
        ),
    },
    "Claims and house rules": {
        "claims": "checks:claims",
        "check": "checks:check",
        "rules": "houserules:rules",
        "handout": Branch(
            "Your table's rules, on one page for a guest.",
            {"Games": _HANDOUTS},
            "snyd -o house.pdf",
        ),
    },
    "For the curious": {"verify": "checks:verify", "report": "checks:report"},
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
    examples = ["snyd 7x4 --hand 1446 --dice 16", "sheet meier -o sheet.pdf", "claims 62-middle"]
    help = "Exact odds, cheat-sheets and verdicts on claims, for Snyd and Meier, by your rules."
    top = menu("dicecalc", _TREE, examples, help, _root)
    for option in top.params:
        if option.name == "install_completion" and isinstance(option, TyperOption):
            option.help = "Set up tab completion. On PowerShell, read the manual first."
    return top


def run(arguments: Sequence[str]) -> int:
    """Runs one command and returns its exit code."""
    try:
        code = root().main(list(arguments), prog_name="dicecalc", standalone_mode=False)
    except DiceError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        ctx = getattr(error, "ctx", None)
        path = ctx.command_path if ctx else "dicecalc"
        return _refuse(f"{error.format_message()}\nSee: {path} --help")
    except MemoryError:
        return _refuse("There is not enough memory for that. Ask a smaller question.")
    except ImportError as error:
        return _refuse(missing_library(error))
    except OSError as error:
        return _refuse(f"Stopped: {error.strerror or error}.")
    except KeyboardInterrupt:
        return INTERRUPTED
    return code if isinstance(code, int) else 0


def _refuse(why: str) -> int:
    console.complain(why)
    return BAD_INPUT


def main() -> None:
    # Nothing here multiplies matrices large enough to repay the memory of BLAS's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # If we are killed, the pool's tracker would say that it tidied up after us.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    gc.freeze()  # what is loaded stays loaded, so the collector need not look through it
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    code = run(sys.argv[1:])
    gc.freeze()
    sys.stdout = sys.stderr = None  # all was flushed or reported, so Python need not try again
    sys.exit(code)
