import os

import pytest
from hypothesis import settings

# As in the program: on small arrays more threads only get in the way of the other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    """No test sees the user's saved rules or terminal, or writes into the checkout."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.chdir(tmp_path)
    # A sheet plays its card for a second or two, and there are many sheets here.
    monkeypatch.setattr("dicecalc.snyd.worth.EFFORT", 400)
    monkeypatch.setattr("dicecalc.meier.answers.card.ROUNDS", 12)


@pytest.fixture
def _one_endgame(monkeypatch):
    """For a test of something else on a Snyd sheet: the larger endgames are slow to walk."""
    monkeypatch.setattr("dicecalc.snyd.sheet._ENDGAMES", [(1, 1)])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("DICECALC_NO_SKIPS"):
        report.outcome = "failed"
    return report
