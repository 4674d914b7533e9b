"""What long work needs: cores, a meter, and a way to report without knowing who listens.

The meter counts steps, so it is the same on every machine. A step is about a microsecond.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dicecalc.core import limits

listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)
_spent: ContextVar[list[int] | None] = ContextVar("spent", default=None)
_MOST_CORES = 8


def cores() -> int:
    """Those that this process may use, where the system tells."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MOST_CORES)


def spend(steps: int) -> None:
    """Adds to the meter, if one is running, and refuses to go past the limit."""
    if spent := _spent.get():
        spent[0] += steps
        limits.CLAIM_STEPS.check(spent[0])


@contextmanager
def metered() -> Iterator[None]:
    """Runs a meter, or goes on with the one that is running."""
    token = _spent.set(_spent.get() or [0])
    try:
        yield
    finally:
        _spent.reset(token)


def note(sentence: str) -> None:
    """Keeps a remark to be shown once, beside the answer."""
    kept = notes.get()
    if kept is not None and sentence not in kept:
        kept.append(sentence)


def report(status: str) -> None:
    """Says how far the work has come, if anyone listens."""
    if tell := listener.get():
        tell(status)


@contextmanager
def within(part: str) -> Iterator[None]:
    """Says which part of a larger job the reports are about."""
    tell = listener.get()
    if not tell:
        yield
        return
    token = listener.set(lambda status: tell(f"{part}: {status}"))
    try:
        yield
    finally:
        listener.reset(token)
