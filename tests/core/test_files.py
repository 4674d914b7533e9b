import os
from pathlib import Path

import pytest

from dicecalc import DiceError
from dicecalc.core.files import write_whole


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(28, "No space left on device"), DiceError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(fault, raised, monkeypatch):
    def fail(_):
        raise fault

    path = Path("odds.txt")
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_whole(path, b"new")
    assert [(each, each.read_text()) for each in Path().iterdir()] == [(path, "old")]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_write_keeps_the_link_and_the_mode():
    real, link = Path("real.txt"), Path("link.txt")
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
