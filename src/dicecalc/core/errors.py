"""The errors that a user can mend. Each message names the cause and the fix."""

from collections.abc import Iterable


class DiceError(ValueError):
    """Input that cannot be read, cannot happen at a table, or is past a limit."""

    def __init__(self, message: str, *, rules: Iterable[str] = ()) -> None:
        super().__init__(message)
        # The house rules that caused it, so that a caller can say where they were set.
        self.rules = tuple(rules)


class Unreadable(DiceError):
    """The words mean nothing, or more than one thing."""


class Garbled(Unreadable):
    """The words are no bid, call or phrase, so they may be a question in a sentence."""


class Impossible(DiceError):
    """The words are clear, but no such table or move exists."""


class TooLarge(DiceError):
    """Past one of the stated limits."""


class OnlyRollable(TooLarge):
    """Too large to count, though a simulation can still estimate it."""


_LIBRARY_FIXES = {
    "numba": "To solve afresh, run this in your clone of dicecalc: pip install '.[solve]'",
    "typst": "It is not made for Windows on ARM: there, write the sheet as .html and print it.",
}


def missing_library(error: ImportError) -> str:
    """The message for a library that would not load, with its fix."""
    usual_fix = "Install dicecalc again, in a new virtual environment."
    fix = _LIBRARY_FIXES.get(error.name or "", usual_fix)
    return f"A library would not load: {error}.\n{fix}"
