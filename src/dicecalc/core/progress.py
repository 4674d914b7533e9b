"""Lets slow work say how far it is, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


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
