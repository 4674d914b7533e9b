"""Makes a typer command of a function that returns a document.

Options that several commands take are declared once, as the parameters of a reader function. A
parameter annotated with `Shared(reader)` stands for all of them, and receives what the reader
returns. The docstring is the help; its lines that start with `dicecalc` are the examples.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand

from dicecalc.cli import console
from dicecalc.cli.output import read_output
from dicecalc.core.errors import DiceError, Unreadable
from dicecalc.document.model import Document

SETTINGS: dict[str, Any] = {
    "help_option_names": ["--help", "-h"],
    "token_normalize_func": str.lower,
}
# Where a rule reader leaves, for each saved rule in force, a sentence on how to undo it.
SAVED_RULES = "dicecalc.saved"

_FILE_OPTIONS = ("rules", "file", "load", "save")
_NUMBERS = r"[0-9,]+"
# What may continue an option's value as a further argument: --hand 1 4 4 6, --after par 6.
_CONTINUES = {
    "hand": r"[0-9_⚀-⚅],?",
    "others": _NUMBERS,
    "cups": _NUMBERS,
    "lives": _NUMBERS,
    "mats": _NUMBERS,
    "ranking": _NUMBERS,
    "after": r".+",
    "have": r".+",
    "history": r".+",
}


class Shared(NamedTuple):
    reader: Callable[..., object]


class EndsInExamples:
    examples: Sequence[str] = ()

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Example" if len(self.examples) == 1 else "Examples"):
            for example in self.examples:
                formatter.write(f"  dicecalc {example}\n")


class Command(EndsInExamples, TyperCommand):
    # Typer's own help shows Python's types, such as list[str]. Players get plain words.
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(name for name, _ in self.help_rows(ctx)["Arguments"]), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, rows in self.help_rows(ctx).items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=20)

    def help_rows(self, ctx: Any) -> dict[str, list[tuple[str, str]]]:
        rows: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "House rules": []}
        for param in self.get_params(ctx):
            flags = [flag for flag in (*param.opts, *param.secondary_opts) if flag[0] == "-"]
            title = getattr(param, "rich_help_panel", None) or ("Options" if flags else "Arguments")
            name = f"{', '.join(flags)} {param.metavar or ''}".strip()
            rows[title].append((name, getattr(param, "help", "")))
        return rows

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            args = self._with_whole_values(args)
        return super().parse_args(ctx, args)

    def _with_whole_values(self, args: list[str]) -> list[str]:
        """Joins values that were typed as several arguments, and refuses two of one option."""
        options = {
            flag: param
            for param in self.params
            for flag in (*param.opts, *param.secondary_opts)
            if flag.startswith("-")
        }
        runs: list[list[str]] = [[]]
        for word in args:
            if re.match("--|-[a-z]$", word):
                flag, equals, value = word.partition("=")
                runs.append([flag, value] if equals and flag.lower() in options else [word])
            else:  # a space keeps '-1 < 2' from being taken for an option
                runs[-1].append(f" {word}" if re.match(r"-.*[(<>=*/ ]", word) else word)
        needs_words = any(param.required for param in self.params) and not runs[0]
        given: dict[str, list[str]] = {}
        for run in runs[1:]:
            if (param := options.get(run[0].lower())) is None or param.name is None:
                continue
            more = _CONTINUES.get(param.name)
            if more and run[2:] and not needs_words and all(re.fullmatch(more, w) for w in run[2:]):
                run[1:] = [" ".join(run[1:])]
            is_flag = getattr(param, "is_flag", False)
            said = [str(run[0].lower() in param.opts)] if is_flag else run[1:2]
            if not param.multiple and given.setdefault(param.name, said) != said:
                raise Unreadable(f"{param.opts[0]} is given twice, in two ways. Keep one.")
        return [word for run in runs for word in run]


def build(name: str, function: Callable[..., Document]) -> Command:
    def call(ctx: typer.Context, **given: object) -> int:
        given["ctx"] = ctx
        try:
            output = _call(read_output, given)
            output.spare(given.get(name) for name in _FILE_OPTIONS)
            with console.progress_line():
                document = _call(function, given)
                rendered = output.render(document)
        except DiceError as error:
            saved = ctx.meta.get(SAVED_RULES, {})
            notes = " ".join(saved[key] for key in error.rules if key in saved)
            raise DiceError(f"{error}\n{notes}".strip()) from None
        output.deliver(rendered)
        if document.complaint:
            raise DiceError(document.complaint)
        return 0 if document.holds else 1

    ctx = inspect.Parameter("ctx", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    options = {each.name: each for reader in (function, read_output) for each in _options(reader)}
    parameters = (options | {"ctx": ctx}).values()
    call.__signature__ = inspect.Signature(list(parameters))  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in parameters}

    help, *examples = (inspect.getdoc(function) or "").split("\ndicecalc ")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=Command, help=help.strip(), context_settings=SETTINGS)(call)
    command = typer.main.get_command(app)
    assert isinstance(command, Command)
    command.examples = examples
    return command


def _shared(parameter: inspect.Parameter) -> Callable[..., object] | None:
    notes = getattr(parameter.annotation, "__metadata__", ())
    return next((note.reader for note in notes if isinstance(note, Shared)), None)


def _options(function: Callable[..., object]) -> Iterator[inspect.Parameter]:
    for parameter in inspect.signature(function).parameters.values():
        if reader := _shared(parameter):
            yield from _options(reader)
        else:
            yield parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)


def _call(function: Callable[..., Any], given: Mapping[str, object]) -> Any:
    return function(
        **{
            name: _call(reader, given) if (reader := _shared(parameter)) else given[name]
            for name, parameter in inspect.signature(function).parameters.items()
        }
    )
