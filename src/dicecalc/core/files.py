"""Reading text however it was saved, and writing files whole or not at all."""

import codecs
import os
import stat
from collections.abc import Callable, Iterable
from pathlib import Path

from dicecalc.core import limits
from dicecalc.core.errors import DiceError, Impossible, Unreadable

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
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(0, "It is read-only")
        if not _is_device(path):  # only trying tells whether a folder takes new files
            draft = _draft_for(path.resolve())
            draft.touch(exist_ok=False)
            draft.unlink()
    except (OSError, RuntimeError, ValueError) as error:
        raise DiceError(f"Can't write {path}: {_cause(error)}. Choose another place.") from None


def make_folder(folder: Path, *, parents: bool = False) -> None:
    try:
        folder.mkdir(exist_ok=True, parents=parents)
    except OSError as error:
        raise DiceError(
            f"Can't make the folder {folder}: {_cause(error)}. Choose another place."
        ) from None


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def spare(path: Path, in_use: Iterable[Path], writer: str) -> None:
    """No output may replace a file that the same command reads or writes."""
    if any(is_same_file(path, other) for other in in_use) and not _is_device(path):
        raise Impossible(f"{writer} would write over {path}, which is in use. Choose another name.")


def spare_users_work(path: Path, is_ours: Callable[[str], object]) -> None:
    """Refuses to replace a file unless it is empty, or its text shows that dicecalc wrote it."""
    if path.is_file() and path.stat().st_size:
        with path.open(encoding="utf-8", errors="replace") as file:
            if not is_ours(file.read(limits.FILE_BYTES.most)):
                raise Impossible(
                    f"{path} holds something that dicecalc cannot make again. "
                    "Choose another place, or add --force to replace it."
                )


def write_whole(path: Path, data: bytes) -> None:
    """Writes beside the file, then swaps, so that a failure leaves the old file as it was."""
    check_writable(path)
    try:
        if _is_device(path):
            path.write_bytes(data)
        else:
            _swap_in(path.resolve(), data)
    except OSError as error:
        raise DiceError(f"Can't write {path}: {_cause(error)}. Choose another place.") from None


def _is_device(path: Path) -> bool:
    """Such as a pipe or /dev/null, which holds nothing to lose and cannot be swapped."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _draft_for(target: Path) -> Path:
    return target.with_name(f".dicecalc-{os.urandom(6).hex()}.tmp")


def _swap_in(target: Path, data: bytes) -> None:
    draft = _draft_for(target)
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
