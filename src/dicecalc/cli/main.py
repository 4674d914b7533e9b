"""The menus of commands, and the way out. A command loads only when it is used."""

import gc
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperGroup, TyperOption

from dicecalc import __version__
from dicecalc.cli import console
from dicecalc.cli.command import SETTINGS, build, epilog
from dicecalc.core.errors import DiceError, Unreadable, missing_library
from dicecalc.core.phrases import opens_a_phrase
from dicecalc.core.words import game_name, nearest, quoted, suggestion

BAD_INPUT, INTERRUPTED = 2, 130
# What `dicecalc meier 62` and `dicecalc snyd 7x4` mean.
USUAL_COMMAND = "odds"
_TYPO = 0.72  # close enough to a command that no bid or call is


# Under each heading of a help, its commands: each a further menu, or 'module:function'.
Groups = Mapping[str, Mapping[str, "Branch | str"]]


class Branch(NamedTuple):
    help: str
    commands: Groups
    example: str


class Menu(TyperGroup):
    groups: Groups

    @property
    def entries(self) -> dict[str, Branch | str]:
        return {name: entry for group in self.groups.values() for name, entry in group.items()}

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """The commands come first, by the reason that people come for them."""
        for title, group in self.groups.items():
            helps = (self.get_command(ctx, name).help.partition("\n")[0] for name in group)
            with formatter.section(title):
                formatter.write_dl(list(zip(group, helps, strict=True)))
        with formatter.section("Options"):
            formatter.write_dl([param.get_help_record(ctx) for param in self.get_params(ctx)])

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.entries)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = game_name(cmd_name)
        entry = self.entries.get(name)
        if isinstance(entry, Branch):
            return menu(name, entry.commands, [f"{name} {entry.example}"], entry.help)
        if entry is None:
            return None
        module, function = entry.split(":")
        return build(name, getattr(import_module(f"dicecalc.cli.{module}"), function))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            args = self._with_command(args) if args else ["--help"]
        elif args and USUAL_COMMAND in self.entries and args[0].lower() not in self.entries:
            args = [USUAL_COMMAND, *args]
        return super().parse_args(ctx, args)

    def _name(self, word: str) -> str:
        return word.lower() if word.startswith("-") else game_name(word)

    def _is_mistyped_command(self, word: str) -> bool:
        return bool(nearest(word, self.entries, _TYPO)) and not opens_a_phrase(word)

    def _with_command(self, args: list[str]) -> list[str]:
        """The arguments with their command first, wherever it stood or if it was left out."""
        if len(args) > 1 and self._name(" ".join(args[:2])) in self.entries:  # liar's dice
            args = [" ".join(args[:2]), *args[2:]]
        first = self._name(args[0])
        if first == "help":
            return [*args[1:], "--help"]
        if first in self.entries:
            return [first, *args[1:]]
        if first in SETTINGS["help_option_names"]:
            return args
        if first.startswith("-"):
            for place, word in enumerate(args):
                if self._name(word) in self.entries:
                    return [self._name(word), *args[:place], *args[place + 1 :]]
        elif USUAL_COMMAND not in self.entries or self._is_mistyped_command(first):
            raise Unreadable(
                f"There is no command {quoted(args[0])}. {suggestion(first, self.entries)}"
            )
        return [USUAL_COMMAND, *args] if USUAL_COMMAND in self.entries else args


def menu(
    name: str,
    groups: Groups,
    examples: Sequence[str],
    help: str,
    callback: Callable[..., None] | None = None,
) -> Menu:
    app = typer.Typer(add_completion=callback is not None, rich_markup_mode=None)
    app.callback(cls=Menu, help=help, epilog=epilog(examples), context_settings=SETTINGS)(
        callback or (lambda: None)
    )
    group = typer.main.get_command(app)
    assert isinstance(group, Menu)
    group.name, group.groups = name, groups
    return group


def _game_menu(game: str, odds: str, arguments: str, curious: str) -> Groups:
    """Both games keep their commands in the same modules."""
    homes = {name: f"{game}.play:{name}" for name in ("advise", "solve", "arena", "game")}
    homes |= {"play": f"play:{game}", "review": f"play:{game}_review", "sheet": f"sheets:{game}"}
    homes["handout"] = f"handouts:{game}"
    groups = {
        "Odds": odds,
        "A cheat-sheet, and advice": "sheet advise play review",
        "Claims and house rules": f"handout compare legal judge {arguments}",
        "For the curious": f"solve arena {curious}",
    }
    return {
        title: {name: homes.get(name, f"{game}.odds:{name}") for name in names.split()}
        for title, names in groups.items()
    }


_MEIER = _game_menu("meier", "odds chance ranks game", "", "")
_SNYD = _game_menu("snyd", "odds chance table raises hands game", "convert", "formula")
_GAME_OF = dict.fromkeys(("snyd", "perudo", "liars-dice"), "snyd")
_GAME_OF |= dict.fromkeys(("meier", "meyer", "maxchen"), "meier")
_SHEETS = {name: f"sheets:{game}" for name, game in _GAME_OF.items()}
_HANDOUTS = {name: f"handouts:{game}" for name, game in _GAME_OF.items()}
_CHECKS = {name: f"checks:{name}" for name in ("claims", "check")}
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
        **_CHECKS,
        "rules": "houserules:rules",
        "handout": Branch(
            "Your table's rules, on one page for a guest.",
            {"Games": _HANDOUTS},
            "snyd -o house.pdf",
        ),
    },
    "For the curious": {name: f"checks:{name}" for name in ("verify", "report")},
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
        path = getattr(getattr(error, "ctx", None), "command_path", "dicecalc")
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
