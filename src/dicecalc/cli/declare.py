"""Short ways to declare the commonest options. Values stay text, for the library to read."""

from collections.abc import Iterable
from typing import Any

import typer

Text = str | None
Words = list[str] | None


def option(metavar: str, help: str, *flags: str, offers: Iterable[str] = ()) -> Any:
    """An option that takes a value. Tab completion suggests those in `offers`."""
    return typer.Option(None, *flags, metavar=metavar, help=help, autocompletion=_offering(offers))


def argument(metavar: str, help: str, offers: Iterable[str] = ()) -> Any:
    return typer.Argument(None, metavar=metavar, help=help, autocompletion=_offering(offers))


def needed(metavar: str, help: str) -> Any:
    """For `Annotated`: an argument that cannot be left out."""
    return typer.Argument(metavar=metavar, help=help)


def _offering(values: Iterable[str]) -> Any:
    return (lambda: list(values)) if values else None
