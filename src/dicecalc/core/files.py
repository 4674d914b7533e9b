"""Reading text however it was saved, and writing files whole or not at all."""

import codecs
import os
import stat
from pathlib import Path

from dicecalc.core import limits
from dicecalc.core.errors import DiceError, Unreadable

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def read_path(text: str) -> Path:
    """With ~ for the home folder, which a shell leaves alone in --load=~/kept.json."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for an unknown user)


def _read_bytes(path: Path, limit: limits.Limit) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit.most + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"Can't read {path}: {_cause(error)}. Check the name.") from None
    limit.check(len(data))
    return data


def read_text(path: Path, limit: limits.Limit = limits.FILE_BYTES) -> str:
    """The text of a file, with plain line ends."""
    data = _read_bytes(path, limit)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Unreadable(f"{path} is not a text file. Save it as plain text.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return (encoding,)
    if data.count(0) > len(data) // 4:  # UTF-16 with no mark: the zeros show the byte order
        return ("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le",)
    return ("utf-8-sig", "cp1252", "latin-1")


def check_writable(path: Path) -> None:
    """Refuses a hopeless path before slow work is spent on it."""
    try:
        if not path.parent.is_dir():
            raise DiceError(f"There is no folder {path.parent}. Make it first, or choose another.")
        if path.is_dir():
            raise DiceError(f"{path} is a folder. Give the name of a file.")
    except OSError as error:
        raise DiceError(f"Can't write {path}: {_cause(error)}. Choose another name.") from None


def write_whole(path: Path, data: bytes) -> None:
    """Writes beside the file, then swaps, so that a failure leaves the old file as it was."""
    check_writable(path)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
            path.write_bytes(data)
        else:
            _swap_in(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise DiceError(f"Can't write {path}: {_cause(error)}. Choose another place.") from None


def _swap_in(target: Path, data: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(0, "It is read-only")
    draft = target.with_name(f".dicecalc-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
