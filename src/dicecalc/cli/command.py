"""Makes a typer command of a function that returns a document.

Options that several commands take are declared once, as the parameters of a reader function. A
parameter annotated with `Shared(reader)` stands for all of them, and receives what the reader
returns. The docstring is the help; its lines that start with `dicecalc` are the examples.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import typer
from typer.core import TyperCommand

from dicecalc.cli import console
from dicecalc.cli.output import Output, read_output, read_title
from dicecalc.core import work
from dicecalc.core.errors import DiceError, Garbled, Impossible, Unreadable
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
# Typed twice, these were most likely meant to make one list.
_LISTS = {"hand": "", "others": ",", "cups": ",", "lives": ",", "mats": ",", "history": ","}
# What may continue an option's value as a further argument: --hand 1 4 4 6, --after par 6.
_CONTINUES = {"hand": r"[0-9_⚀-⚅],?", "against": r"[A-Za-z,]+|.+\.py:.+"}
_CONTINUES |= dict.fromkeys(["others", "cups", "lives", "mats", "ranking"], r"[0-9,]+")
_CONTINUES |= dict.fromkeys(["after", "have", "peek", "saw", "history"], r".+")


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
        rows: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "House rules": []}
        for param in self.get_params(ctx):
            panel = getattr(param, "rich_help_panel", None)
            shown = 1 if panel else None  # a house rule's other names are left to the manual
            flags = [f for f in (*param.opts[:shown], *param.secondary_opts[:shown]) if f[0] == "-"]
            name = f"{', '.join(flags)} {param.metavar or ''}".strip()
            rows[panel or ("Options" if flags else "Arguments")].append(
                (name, getattr(param, "help", ""))
            )
        return rows

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if ctx.resilient_parsing else self._joined(args))

    def _joined(self, args: list[str]) -> list[str]:
        """Joins values that were typed as several arguments, and refuses two of one option."""
        options = {flag: p for p in self.params for flag in (*p.opts, *p.secondary_opts)}
        runs: list[list[str]] = [[]]  # the words before any option, then each option with its own
        for word in args:
            if _is_flag(word):
                runs.append(word.split("=", 1))
            elif word.startswith("-") and len(word) > 1:
                runs[-1].append(f" {word}")  # so that typer takes '-2^2' for no option
            else:
                runs[-1].append(word)
        needs_words = any(param.required for param in self.params) and not runs[0]
        given: dict[Any, list[str]] = {}
        for run in runs[1:]:
            if not (param := options.get(run[0].lower())):
                continue
            more = _CONTINUES.get(param.name or "")
            if more and run[2:] and not needs_words and all(re.fullmatch(more, w) for w in run[2:]):
                run[1:] = [("," if param.name == "against" else " ").join(run[1:])]
            is_switch = getattr(param, "is_flag", False)
            said = [str(run[0].lower() in param.opts)] if is_switch else run[1:2]
            given.setdefault(param, []).extend(said)
        for param, said in given.items():
            if len(said) > 1 and not param.multiple:
                _refuse_repeats(param, said)
        return [word for run in runs for word in run]


def _is_flag(word: str) -> bool:
    """A mistyped one too, for typer to refuse."""
    name = word.partition("=")[0]
    return name.startswith("--") or name in ("-o", "-h") or bool(re.fullmatch("-[a-z]{2,}", name))


def _refuse_repeats(param: Any, said: Sequence[str]) -> None:
    flag = param.opts[0]
    if param.name in _LISTS:
        whole = _LISTS[param.name].join(said)
        raise Unreadable(f"{flag} is given twice or more. Give it once, as a list: {flag} {whole}")
    if len(set(said)) > 1:
        raise Unreadable(f"{flag} is given twice, in two ways. Keep one.")


def build(name: str, function: Callable[..., Document]) -> Command:
    options = {each.name: each for each in _options(function)}
    charted = "title" not in options and _may_be_drawn(function)

    def call(ctx: typer.Context, **given: object) -> int:
        given["ctx"] = ctx
        if isinstance(ctx.obj, Asked):
            ctx.obj.check_options(name, given)
            ctx.obj.answer = _call(function, given)
            return 0
        notes: list[str] = []
        work.notes.set(notes)
        try:
            output = _call(read_output, given)
            _check_files(output, given)
            _check_picture(output, function, given)
            title = _call(read_title, given) if charted else None
            if title and output.format not in PICTURES:
                rolls = "" if function in _DRAWN or given["simulate"] else " --simulate 1e5"
                raise Impossible(f"--title is for a chart. Add{rolls} -o chart.png.")
            # A game waits for its player, which is no slow work.
            with nullcontext() if "against" in options else console.progress_line():
                document = _call(function, given)
                if title and (chart := document.chart):
                    document.chart = lambda: chart()._replace(title=title)
                document.blocks += notes
                document.data |= {"notes": notes} if notes else {}
                rendered = output.render(document)
        except Garbled as error:
            from dicecalc.cli.questions import commonest  # loads both games

            raise DiceError(
                f"{error}\n{commonest(ctx.meta[PRESET])}" if PRESET in ctx.meta else str(error)
            ) from None
        except DiceError as error:
            saved = ctx.meta.get(SAVED_RULES, {})
            undoing = " ".join(saved[key] for key in error.rules if key in saved)
            raise DiceError(f"{error}\n{undoing}".strip()) from None
        output.deliver(rendered)
        if document.complaint:
            raise DiceError(document.complaint)
        return 0 if document.holds else 1

    ctx = inspect.Parameter("ctx", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    for reader in (read_title, read_output) if charted else (read_output,):
        options |= {each.name: each for each in _options(reader)}
    parameters = (options | {"ctx": ctx}).values()
    call.__signature__ = inspect.Signature(list(parameters))  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in parameters}

    help, *examples = (inspect.getdoc(function) or "").split("\ndicecalc ")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        name, cls=Command, help=help.strip(), epilog=epilog(examples), context_settings=SETTINGS
    )(call)
    command = typer.main.get_command(app)
    assert isinstance(command, Command)
    return command


def _check_files(output: Output, given: Mapping[str, object]) -> None:
    def named(*options: str) -> list[Path]:
        return [read_path(str(given[name])) for name in options if given.get(name)]

    # `rules NAME -o` is how a first file of saved rules is made, and does not read that file.
    read = named("rules", "file", "name") + ([] if given.get("name") else [saved_path()])
    if output.path:
        spare(output.path, read + named("load", "save"), "-o")
    for path in named("save"):
        spare(path, read, "--save")


def _may_be_drawn(function: Callable[..., Any]) -> bool:
    takes = inspect.signature(function).parameters
    return function in _DRAWN or "rolls" in takes or "proof" in takes


def _check_picture(output: Output, function: Callable[..., Any], given: Mapping[str, Any]) -> None:
    if output.format not in PICTURES:
        return
    if function not in _DRAWN and not (_may_be_drawn(function) and given["simulate"]):
        raise no_picture(output.format)
    if given.get("explain"):
        raise Impossible("A chart has no room for the working. Leave --explain out.")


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
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        reader = _shared(parameter)
        arguments[name] = _call(reader, given) if reader else given[name]
    return function(**arguments)
