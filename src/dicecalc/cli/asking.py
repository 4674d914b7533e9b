"""Answers a question that stands in a claim, through the very command that it names."""

from collections.abc import Sequence

import typer

from dicecalc.checks.houses import PRESETS, House
from dicecalc.checks.questions import FIGURES
from dicecalc.cli.command import SETTINGS, Asked
from dicecalc.cli.main import root
from dicecalc.core.errors import Unreadable
from dicecalc.core.rulebook import saved_path
from dicecalc.core.words import game_name, listed
from dicecalc.document.model import Document

_NOT_SAVED_RULES = "A claim does not use your saved house rules. Give them in it, or with --rules."
_NO_PART_OF_A_CLAIM = ("output", "format", "title", "explain", "simulate", "seed")


def ask(words: Sequence[str], house: House) -> Document:
    """The answer to a claim's question, which never rests on the saved rules."""
    answer = answer_to(words, Asked(house, _refuse_all_but_a_figure))
    if saved_path().exists():
        answer.assumptions.append(_NOT_SAVED_RULES)
    return answer


def answer_to(words: Sequence[str], asked: Asked) -> Document:
    """What the command would show for the words after `dicecalc`."""
    if {word.lower() for word in words} & {"help", *SETTINGS["help_option_names"]}:
        raise Unreadable("A claim cannot ask for help.")
    try:
        root().main(list(words), prog_name="dicecalc", standalone_mode=False, obj=asked)
    except typer.TyperException as error:
        raise Unreadable(error.format_message()) from None
    assert asked.answer
    return asked.answer


def _refuse_all_but_a_figure(command: str, given: dict[str, object]) -> None:
    """A claim may come from anyone's page, so it reads no file, writes none, and plays nothing."""
    if command not in FIGURES:
        known = listed(FIGURES, "or")
        raise Unreadable(f"'{command}' gives no single figure. A claim can ask {known}.")
    for option in _NO_PART_OF_A_CLAIM:
        if given.get(option):
            raise Unreadable(f"A claim has no use for --{option}. Leave it out.")
    if given.get("rules") is not None:
        given["rules"] = game_name(given["rules"])
        if given["rules"] not in PRESETS:
            raise Unreadable("In a claim, --rules takes a preset. Give a file to check itself.")
