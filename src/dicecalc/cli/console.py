"""The terminal: its width, its prompt, and whether anyone is still reading."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Timer

import typer

from dicecalc.core import work
from dicecalc.core.dice import PIPS_TO_DIGITS
from dicecalc.core.words import printable
from dicecalc.render.text import WIDTH

_NARROWEST = 30
_WIDEST = 80
_QUIET_SECONDS = 1  # before any progress is shown


def is_terminal() -> bool:
    return bool(sys.stdout) and sys.stdout.isatty()


def width() -> int:
    return min(max(shutil.get_terminal_size((WIDTH, 0)).columns, _NARROWEST), _WIDEST)


def allows_bold() -> bool:
    dumb = os.environ.get("TERM", "dumb") == "dumb"
    return is_terminal() and not dumb and not os.environ.get("NO_COLOR")


def write(output: str | bytes, *, aside: bool = False) -> bool:
    """Writes to stdout, or aside to stderr. False once nobody is reading, as after `| head`."""
    try:
        typer.echo(output, nl=False, err=aside)
    except OSError as error:
        closed_pipe = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
        if error.errno != closed_pipe:
            raise
        return False
    return True


def complain(message: str) -> None:
    with suppress(OSError):
        write(printable(message).translate(PIPS_TO_DIGITS) + "\n", aside=True)


def ask(prompt: str, show: Callable[[str], bool]) -> str:
    """A typed line. EOFError means that nobody is typing, or that nobody is reading."""
    if sys.stdin and sys.stdin.isatty() and is_terminal():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401
        return input(prompt)
    is_shown = show(prompt)
    line = sys.stdin.readline() if is_shown and sys.stdin else ""
    if not line:
        raise EOFError
    return line


@contextmanager
def progress_line() -> Iterator[None]:
    """Shows slow work's progress on a terminal. A quick answer never waits for rich to load."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    latest = {"status": "Working"}

    def show() -> None:
        from rich.console import Console
        from rich.live import Live

        screen = Console(stderr=True, markup=False, highlight=False)
        line = Live(console=screen, transient=True, get_renderable=lambda: latest["status"])
        stack.enter_context(line)

    with ExitStack() as stack:
        token = work.listener.set(lambda status: latest.update(status=status))
        stack.callback(work.listener.reset, token)
        timer = Timer(_QUIET_SECONDS, show)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
