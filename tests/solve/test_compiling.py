"""Whatever becomes of numba's cache, compiled code runs."""

import errno
import os
import runpy
import sys
from pathlib import Path

import pytest
from numba.core import config

KERNEL = """
from dicecalc.solve.compiling import cached_njit

@cached_njit()
def double(number):
    return 2 * number
"""


@pytest.fixture(autouse=True)
def _kernel(monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", "")
    monkeypatch.syspath_prepend(Path.cwd())
    Path("doubling.py").write_text(KERNEL)


def comes_from_the_cache():
    """Loads the function afresh, as a new run would, and checks its result."""
    double = runpy.run_module("doubling")["double"]
    assert double(21) == 42
    sys.modules.pop("doubling", None)  # numba imports it on loading from the cache
    return bool(double.stats.cache_hits)


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["emptied", "cut", "zeroed"],
)
def test_a_damaged_cache_is_made_again(ending, damage):
    assert not comes_from_the_cache()
    [path] = Path().rglob(f"*.{ending}")
    path.write_bytes(damage(path.read_bytes()))
    assert [comes_from_the_cache(), comes_from_the_cache()] == [False, True]


def test_a_full_disk_only_loses_the_cache(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert [comes_from_the_cache(), comes_from_the_cache()] == [False, False]


def test_no_folder_for_the_cache_is_needed(monkeypatch):
    def read_only(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "makedirs", read_only)
    assert [comes_from_the_cache(), comes_from_the_cache()] == [False, False]
