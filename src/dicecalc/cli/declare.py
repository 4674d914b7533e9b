"""Short ways to declare the commonest options. Values stay text, for the library to read."""

from collections.abc import Iterable
from typing import Any

import typer

Text = str | None
Words = list[str] | None


def option(metavar: str, help: str, *flags: str, offers: Iterable[str] = ()) -> Any:
    """Tab completion `offers` these values."""
    complete = (lambda: list(offers)) if offers else None
    return typer.Option(None, *flags, metavar=metavar, help=help, autocompletion=complete)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(None, metavar=metavar, help=help)
