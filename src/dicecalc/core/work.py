"""The cores to work on, and a meter for work whose size cannot be told in advance.

The meter counts steps, so it is the same on every machine. A step is about a microsecond.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dicecalc.core import limits

_spent: ContextVar[list[int] | None] = ContextVar("spent", default=None)
_MOST_CORES = 8


def cores() -> int:
    """Those that this process may use, where the system tells."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MOST_CORES)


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
