"""Compiling the solvers' inner loops with numba. They may allocate nothing."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Compiled code that cannot be read or kept is compiled again, which only costs time."""

    def load_overload(self, *key: object) -> Any:
        try:
            return super().load_overload(*key)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *compiled: object) -> None:
        with suppress(Exception):
            super().save_overload(*compiled)


def compiled(function: F) -> F:
    made: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # nowhere to keep the compiled code
        made._cache = _ForgivingCache(function)
    return cast(F, made)


def inlined(function: F) -> F:
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))
