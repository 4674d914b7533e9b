"""Short ways to declare the commonest options. Values stay text, for the library to read."""

from typing import Any

import typer

Text = str | None
Words = list[str] | None


def option(metavar: str, help: str) -> Any:
    return typer.Option(None, metavar=metavar, help=help)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(None, metavar=metavar, help=help)
