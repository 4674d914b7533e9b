import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc import DiceError
from dicecalc.core.files import read_text, read_verbatim, write_whole

from terminal import answer, run

BAR = '# The loser pays €5.\n[meier]\npreset = "Mäxchen"\n'
MARKED = [f"marked utf-{kind}" for kind in ("8", "16-le", "16-be", "32-le", "32-be")]
ENCODINGS = ["utf-8", "cp1252", "utf-16-le", "utf-16-be", *MARKED]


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


def saved(text, encoding, name="file"):
    mark = "\ufeff" if encoding in MARKED else ""
    Path(name).write_bytes((mark + text).encode(encoding.removeprefix("marked ")))
    return Path(name)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_symbol_in_a_comment_does_not_garble_the_preset(encoding):
    saved(BAR, encoding, "bar.toml")
    assert answer("meier 62 --rules bar.toml")["rules"] == answer("maxchen 62")["rules"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_page_is_quoted_with_its_own_symbols(encoding):
    saved("We bet €5 that `meier.at_least(62) == 1/2`.\n", encoding, "page.md")
    assert "€5" in run("check --file page.md").out


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", *MARKED])
@given(symbols=st.lists(st.sampled_from("€£§°±×½–—…“”’•™äöüßæøåéñÆØÅ"), min_size=1, max_size=4))
def test_western_symbols_read_as_typed(encoding, symbols):
    text = f"# We pay {' or '.join(symbols)}5.\n[snyd]\n"
    path = saved(text, encoding)
    assert read_text(path) == text
    verbatim, found = read_verbatim(path)
    assert verbatim.encode(found) == path.read_bytes()


@given(st.text(st.characters(exclude_categories=["C"]), max_size=12))
def test_valid_utf8_is_never_taken_for_anything_else(comment):
    text = f"[snyd]\n# {comment}\n"
    assert read_text(saved(text, "utf-8")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "marked utf-16-le"])
def test_a_symbol_at_the_end_of_a_long_file_counts(encoding):
    text = "# Only plain letters here.\n" * 18_000 + BAR
    assert read_text(saved(text, encoding)).endswith(BAR)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_ctrl_z_ends_a_file(encoding):
    assert read_text(saved(BAR + "\x1a", encoding)) == BAR


@pytest.mark.parametrize(
    ("data", "hint"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("# €5 or €".encode()[:-1], "broken character"),
        (BAR.encode("utf-16")[:-1], "broken character"),
    ],
)
def test_what_is_not_whole_text_is_refused(data, hint):
    Path("file").write_bytes(data)
    with pytest.raises(DiceError, match=hint):
        read_text(Path("file"))
