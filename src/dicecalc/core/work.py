"""A meter for work whose size cannot be told in advance. It counts steps, so it is the same on
every machine. A step is about a microsecond."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dicecalc.core import limits

_spent: ContextVar[list[int] | None] = ContextVar("spent", default=None)


def spend(steps: int) -> None:
    if spent := _spent.get():
        spent[0] += steps
        limits.CLAIM_STEPS.check(spent[0])


@contextmanager
def metered() -> Iterator[None]:
    token = _spent.set(_spent.get() or [0])
    try:
        yield
    finally:
        _spent.reset(token)
