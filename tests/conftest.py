import os
import re
import signal

import pytest
from hypothesis import settings

# As in the program: on small arrays more threads only get in the way of the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A script's `&` ignores Ctrl-C, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the cases marked slow")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        case = item.name.partition("[")[2].removesuffix("]")
        return any(re.search("|".join(mark.args), case) for mark in item.iter_markers("slow"))

    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    """No test sees the user's saved rules or terminal, or writes into the checkout."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.chdir(tmp_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("DICECALC_NO_SKIPS"):
        report.outcome = "failed"
    return report
