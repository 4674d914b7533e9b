"""Makes a typer command of a function that returns a document.

Options that several commands take are declared once, as the parameters of a reader function. A
parameter annotated with `Shared(reader)` stands for all of them, and receives what the reader
returns. The docstring is the help; its lines that start with `dicecalc` are the examples.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import typer
from typer.core import TyperCommand

from dicecalc.cli import console
from dicecalc.cli.arguments import tidied
from dicecalc.cli.output import Output, read_output, read_title
from dicecalc.core import work
from dicecalc.core.errors import DiceError, Garbled, Impossible
from dicecalc.core.files import read_path, spare
from dicecalc.core.rulebook import Settings, saved_path
from dicecalc.document.model import Document
from dicecalc.render import PICTURES, no_picture

F = TypeVar("F")

SETTINGS: dict[str, Any] = {
    "help_option_names": ["--help", "-h"],
    "token_normalize_func": str.lower,
}
# Where a rule reader leaves, for each saved rule in force, a sentence on how to undo it.
SAVED_RULES = "dicecalc.saved"
PRESET = "dicecalc.preset"  # and the name of the game, as the command has it
_DRAWN: set[object] = set()


class Shared(NamedTuple):
    reader: Callable[..., object]


@dataclass
class Asked:
    """A command that answers a question in a claim hands its document back, and shows nothing."""

    house: Mapping[str, Settings]  # by game, in place of --rules
    check_options: Callable[[str, dict[str, object]], None]
    answer: Document | None = None


def drawn(function: F) -> F:
    """Marks a command whose answer always has a picture. The rest have one only of their rolls."""
    _DRAWN.add(function)
    return function


def epilog(examples: Sequence[str]) -> str:
    return "\n".join(["\b", "For example:", *(f"dicecalc {example}" for example in examples)])


class Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(name for name, _ in self.help_rows(ctx)["Arguments"]), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Typer's plain help has no panels, and shows Python's types, such as list[str]."""
        for title, rows in self.help_rows(ctx).items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=20)

    def help_rows(self, ctx: Any) -> dict[str, list[tuple[str, str]]]:
        """Under each heading, each parameter's name and its help."""
        rows: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "House rules": []}
        for param in self.get_params(ctx):
            panel = getattr(param, "rich_help_panel", None)
            shown = 1 if panel else None  # a house rule's other names are left to the manual
            names = [*param.opts[:shown], *param.secondary_opts[:shown]]
            flags = [name for name in names if name.startswith("-")]
            name = f"{', '.join(flags)} {param.metavar or ''}".strip()
            heading = "Options" if flags else "Arguments"
            rows[panel or heading].append((name, getattr(param, "help", "")))
        return rows

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:  # which is set during tab completion
            args = tidied(args, self.params)
        return super().parse_args(ctx, args)


def build(name: str, function: Callable[..., Document]) -> Command:
    """The command, with the function's own options and those that every command takes."""
    options = _options(function)
    titles_a_chart = "title" not in options and _may_be_drawn(function)
    if titles_a_chart:
        options |= _options(read_title)
    options |= _options(read_output)

    def call(ctx: typer.Context, **given: object) -> int:
        given["ctx"] = ctx
        if isinstance(ctx.obj, Asked):
            ctx.obj.check_options(name, given)
            ctx.obj.answer = _call(function, given)
            return 0
        with _helpful_refusals(ctx):
            output = _call(read_output, given)
            _check_files(output, given)
            _check_picture(output, function, given)
            title = _chart_title(output, function, given) if titles_a_chart else None
            # A game waits for its player, which is no slow work.
            with nullcontext() if "against" in options else console.progress_line():
                document = _answer(function, given, title)
                rendered = output.render(document)
        output.deliver(rendered)
        if document.complaint:
            raise DiceError(document.complaint)
        return 0 if document.holds else 1

    ctx = inspect.Parameter("ctx", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    parameters = (options | {"ctx": ctx}).values()
    call.__signature__ = inspect.Signature(list(parameters))  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in parameters}

    help, *examples = (inspect.getdoc(function) or "").split("\ndicecalc ")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    register = app.command(
        name, cls=Command, help=help.strip(), epilog=epilog(examples), context_settings=SETTINGS
    )
    register(call)
    command = typer.main.get_command(app)
    assert isinstance(command, Command)
    return command


def _answer(
    function: Callable[..., Document], given: Mapping[str, object], title: str | None
) -> Document:
    """The function's document, with the title for its chart and any notes left by its work."""
    notes: list[str] = []
    work.notes.set(notes)
    document: Document = _call(function, given)
    if title and (chart := document.chart):
        document.chart = lambda: chart()._replace(title=title)
    if notes:
        document.blocks += notes
        document.data |= {"notes": notes}
    return document


@contextmanager
def _helpful_refusals(ctx: typer.Context) -> Iterator[None]:
    """Adds to a refusal some questions that can be read, or how to undo a saved rule behind it."""
    try:
        yield
    except Garbled as error:
        if PRESET not in ctx.meta:
            raise
        from dicecalc.cli.questions import commonest  # loads both games

        raise DiceError(f"{error}\n{commonest(ctx.meta[PRESET])}") from None
    except DiceError as error:
        saved = ctx.meta.get(SAVED_RULES, {})
        undoing = " ".join(saved[key] for key in error.rules if key in saved)
        raise DiceError(f"{error}\n{undoing}".strip()) from None


def _chart_title(
    output: Output, function: Callable[..., Any], given: Mapping[str, object]
) -> str | None:
    title: str | None = _call(read_title, given)
    if title and output.format not in PICTURES:
        rolls = "" if _has_picture(function, given) else " --simulate 1e5"
        raise Impossible(f"--title is for a chart. Add{rolls} -o chart.png.")
    return title


def _check_files(output: Output, given: Mapping[str, object]) -> None:
    """Refuses to write over a file that the same command reads or writes."""

    def named(*options: str) -> list[Path]:
        return [read_path(str(given[name])) for name in options if given.get(name)]

    read = named("rules", "file", "name")
    # `rules NAME -o` is how a first file of saved rules is made, and does not read that file.
    if not given.get("name"):
        read.append(saved_path())
    if output.path:
        spare(output.path, read + named("load", "save"), "-o")
    for path in named("save"):
        spare(path, read, "--save")


def _may_be_drawn(function: Callable[..., Any]) -> bool:
    takes = inspect.signature(function).parameters
    return function in _DRAWN or "rolls" in takes or "proof" in takes


def _has_picture(function: Callable[..., Any], given: Mapping[str, object]) -> bool:
    return function in _DRAWN or (_may_be_drawn(function) and bool(given["simulate"]))


def _check_picture(output: Output, function: Callable[..., Any], given: Mapping[str, Any]) -> None:
    if output.format not in PICTURES:
        return
    if not _has_picture(function, given):
        raise no_picture(output.format)
    if given.get("explain"):
        raise Impossible("A chart has no room for the working. Leave --explain out.")


def _shared(parameter: inspect.Parameter) -> Callable[..., object] | None:
    """The reader that this parameter stands for, if there is one."""
    notes = getattr(parameter.annotation, "__metadata__", ())
    return next((note.reader for note in notes if isinstance(note, Shared)), None)


def _options(function: Callable[..., object]) -> dict[str, inspect.Parameter]:
    """The function's parameters, with each shared one replaced by its reader's."""
    options: dict[str, inspect.Parameter] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if reader := _shared(parameter):
            options |= _options(reader)
        else:
            options[name] = parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
    return options


def _call(function: Callable[..., Any], given: Mapping[str, object]) -> Any:
    """Calls the function with the options that it takes, after calling each of its readers."""
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        reader = _shared(parameter)
        arguments[name] = _call(reader, given) if reader else given[name]
    return function(**arguments)
