"""The terminal: whatever its width and encoding, and whether or not anyone is still reading."""

import errno
import io
import os
import re
import shutil
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from dicecalc.core import work
from dicecalc.core.dice import PIPS_TO_DIGITS
from dicecalc.core.words import printable
from dicecalc.render.text import WIDTH

_NARROWEST, _WIDEST = 30, 80
_QUIET_SECONDS, _REDRAW_SECONDS = 1, 0.2


def prepare() -> None:
    # Under PYTHONUNBUFFERED nothing notices a write that a full disk cuts short. A buffer does.
    if sys.stdout and isinstance(sys.stdout.buffer, io.RawIOBase):
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.buffer), sys.stdout.encoding)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def as_typed(argument: str) -> str:
    """Under LANG=C, Python leaves UTF-8 undecoded. File names must stay so, to be found again."""
    if sys.getfilesystemencoding() == "utf-8" or re.search(r"/|\.[a-z]{2,4}$", argument):
        return argument
    return os.fsencode(argument).decode(errors="surrogateescape")


def is_terminal() -> bool:
    return bool(sys.stdout) and sys.stdout.isatty()


def width() -> int:
    return min(max(shutil.get_terminal_size((WIDTH, 0)).columns, _NARROWEST), _WIDEST)


def allows_bold() -> bool:
    dumb = os.environ.get("TERM", "dumb") == "dumb"
    return is_terminal() and not dumb and not os.environ.get("NO_COLOR")


def write(output: str | bytes) -> bool:
    """False once nobody is reading."""
    if sys.stdout is None:
        return False
    try:
        if isinstance(output, str):
            sys.stdout.write(output)
        else:
            sys.stdout.buffer.write(output)
        sys.stdout.flush()
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        return False
    return True


def write_aside(text: str) -> bool:
    try:
        if sys.stderr is not None:
            print(text, end="", file=sys.stderr, flush=True)
    except OSError as error:
        return not is_closed_pipe(error)
    return True


def ask(prompt: str, show: Callable[[str], bool]) -> str:
    """A typed line. EOFError means that nobody is typing, or that nobody is reading."""
    screen = sys.stdout if show is write else sys.stderr
    if not all(stream and stream.isatty() for stream in (sys.stdin, screen)) or not sys.stdout:
        if not (show(prompt) and sys.stdin and (line := sys.stdin.readline())):
            raise EOFError
        return line
    kept = os.dup(1)
    try:
        os.dup2(screen.fileno(), 1)  # input edits a line only on the standard output
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401
        return input(prompt)
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def is_closed_pipe(error: OSError) -> bool:
    """`| head` has read enough."""
    return error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32")


def complain(message: str) -> None:
    write_aside(printable(message).translate(PIPS_TO_DIGITS) + "\n")


def finish() -> None:
    """Drops what could not be written, which Python would otherwise report as it exits."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def progress_line() -> Iterator[None]:
    """Shows slow work's progress on one line of a terminal, and wipes it afterwards."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    start, latest, done = time.monotonic(), deque([""], maxlen=1), Event()

    def show() -> None:
        shown = 0
        with suppress(OSError):  # the terminal has gone
            while not done.wait(_REDRAW_SECONDS if shown else _QUIET_SECONDS):
                status = (latest[0] or f"Working: {time.monotonic() - start:.0f} s")[: width() - 1]
                print(f"\r{status:{shown}}", end="", file=sys.stderr, flush=True)
                shown = len(status)
            if shown:
                print(f"\r{' ' * shown}\r", end="", file=sys.stderr, flush=True)

    showing, token = Thread(target=show, daemon=True), work.listener.set(latest.append)
    showing.start()
    try:
        yield
    finally:
        done.set()
        work.listener.reset(token)
        showing.join()
