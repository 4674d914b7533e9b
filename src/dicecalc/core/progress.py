"""Lets work say how far it is, and what it came across, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def note(sentence: str) -> None:
    if (kept := notes.get()) is not None and sentence not in kept:
        kept.append(sentence)


def report(status: str) -> None:
    if tell := listener.get():
        tell(status)


@contextmanager
def within(part: str) -> Iterator[None]:
    """Says which part of a larger job the reports are about."""
    tell = listener.get()
    token = listener.set(tell and (lambda status: tell(f"{part}: {status}")))
    try:
        yield
    finally:
        listener.reset(token)
