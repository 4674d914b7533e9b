"""The errors that a user can mend. Each message names the cause and the fix."""

from collections.abc import Iterable

# Where pyproject.toml leaves a library out, and what to do there.
_NO_WHEELS = {
    "numba": "It is not made for Python 3.14 or later on an Intel Mac, nor for 3.11 on Windows on "
    "ARM: there, install dicecalc under Python 3.13.",
    "typst": "It is not made for Windows on ARM: there, write the sheet as .html and print that.",
}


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


def broken_library(error: BaseException) -> str | None:
    """What to tell a user, if the error arose while another package was loading."""
    name, trace = error.name if isinstance(error, ImportError) else None, error.__traceback__
    while trace:
        module = trace.tb_frame.f_globals.get("__name__", "")
        if trace.tb_frame.f_code.co_name == "<module>" and not _is_ours(module):
            name = module
            break
        trace = trace.tb_next
    if name is None or _is_ours(name):
        return None
    library, cause = name.partition(".")[0], str(error).strip().partition("\n")[0]
    if isinstance(error, ModuleNotFoundError) and name in _NO_WHEELS:
        return (
            f"This needs the library {name}, which is not installed.\n"
            f"{_NO_WHEELS[name]} Elsewhere, install dicecalc again."
        )
    return (
        f"This needs the library {library}, which would not load: {cause}\n"
        "Install dicecalc again, in a new virtual environment."
    )


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("dicecalc", "__main__")
