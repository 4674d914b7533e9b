"""Compiling with numba, whose cache saves time but must never stop a solve."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from numba import njit
from numba.core.caching import FunctionCache

F = TypeVar("F")


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """What cannot be loaded is compiled again, and what cannot be saved is not kept."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # a full disk, or damage that could not be cleared away
            super().save_overload(sig, data)


def cached_njit(**options: object) -> Callable[[F], F]:
    """numba's njit(cache=True), but for a cache that is damaged or cannot be written."""

    def compiled(function: F) -> F:
        dispatcher: Any = njit(**options)(function)
        with suppress(RuntimeError, OSError):  # numba found no folder that it may write in
            # numba has no public way to choose a function's cache.
            dispatcher._cache = _OptionalCache(function)
        return dispatcher  # type: ignore[no-any-return]

    return compiled
