"""A user's own player in a file, which is run."""

import runpy
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from typing import Any

from dicecalc.core.errors import Unreadable
from dicecalc.core.files import read_path
from dicecalc.core.words import quoted


def read_bot(typed: str) -> Callable[[Any], Any]:
    """The function that words such as 'bot.py:cautious' name."""
    file, _, name = typed.rpartition(":")
    if not (file.endswith(".py") and name):
        raise Unreadable(
            f"Name the file and its function, as in bot.py:cautious, not {quoted(typed)}."
        )
    path = read_path(file)
    if not path.is_file():
        raise Unreadable(f"There is no file {quoted(file)}.")
    sys.path.append(str(path.resolve().parent))  # so that it can import the modules beside it
    defined = _run(str(path), runpy.run_path, str(path))
    bot = defined.get(name)
    if not callable(bot):
        raise Unreadable(f"{file} has no function {quoted(name)}.")
    return partial(_run, str(path), bot)


def _run(file: str, code: Callable[[Any], Any], given: Any) -> Any:
    """Calls the user's code, and turns any failure into a message with its line."""
    try:
        with redirect_stdout(sys.stderr):  # the standard output is the answer's
            return code(given)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        where = f", line {lines[-1]}" if lines else ""  # a SyntaxError names its own
        raise Unreadable(f"{file}{where}: {type(error).__name__}: {error}") from None
