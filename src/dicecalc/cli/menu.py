"""A menu of commands, which finds the one that is meant. A command loads only when it is used."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.core import TyperGroup

from dicecalc.cli.command import SETTINGS, build, epilog
from dicecalc.core.errors import Unreadable
from dicecalc.core.phrases import opens_a_phrase
from dicecalc.core.words import game_name, nearest, quoted, suggestion

# What `dicecalc meier 62` and `dicecalc snyd 7x4` mean.
USUAL_COMMAND = "odds"
_TYPO = 0.72  # close enough to a command that no bid or call is


# Under each heading of a help, its commands: each a further menu, or 'module:function'.
Groups = Mapping[str, Mapping[str, "Branch | str"]]


class Branch(NamedTuple):
    """A further menu, which is not built until it is asked for."""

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
        if not ctx.resilient_parsing:  # which is set during tab completion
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
    register = app.callback(cls=Menu, help=help, epilog=epilog(examples), context_settings=SETTINGS)
    register(callback or (lambda: None))
    group = typer.main.get_command(app)
    assert isinstance(group, Menu)
    group.name = name
    group.groups = groups
    return group
