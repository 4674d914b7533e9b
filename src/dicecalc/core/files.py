"""Reading text however it was saved, and writing files whole or not at all."""

import os
import stat
import sys
from codecs import BOM_UTF16_LE
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from dicecalc.core import limits, work
from dicecalc.core.errors import DiceError, Impossible, Unreadable

# Left to choose among more, the library takes some short Western files for Chinese.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "cp1252", "latin-1"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
]
_CTRL_Z = "\x1a"  # old Windows programs end a file with it


def read_path(name: object) -> Path:
    """With ~ for the home folder, which a shell leaves alone in --load=~/kept.json."""
    text = os.fspath(name) if isinstance(name, os.PathLike) else str(name)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for an unknown user)


def users_folder(kind: Literal["config", "cache"]) -> Path:
    """The XDG variables win on every system, which is why no library does this."""
    home = read_path("~")
    is_cache = kind == "cache"
    usual = {
        "win32": Path(os.environ.get("LOCALAPPDATA" if is_cache else "APPDATA") or home),
        "darwin": home / "Library" / ("Caches" if is_cache else "Application Support"),
    }.get(sys.platform, home / f".{kind}")
    return Path(os.environ.get(f"XDG_{kind.upper()}_HOME") or usual) / "dicecalc"


def read_text(path: Path, limit: limits.Limit = limits.FILE_BYTES) -> str:
    """The text of a file, with plain line ends."""
    text = read_verbatim(path, limit)[0].removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip(_CTRL_Z)


def read_verbatim(path: Path, limit: limits.Limit = limits.FILE_BYTES) -> tuple[str, str]:
    """A file's text, and an encoding that gives back its very bytes, even if it is a bad guess."""
    import chardet  # slow to load, and most questions read no file

    try:
        with path.open("rb") as file:
            data = file.read(limit.most + 1)
    except (OSError, ValueError) as error:
        raise Unreadable(f"Can't read {path}: {_cause(error)}. Check the name.") from None
    limit.check(len(data))
    encoding = chardet.detect(
        data.rstrip(_CTRL_Z.encode()),
        include_encodings=_ENCODINGS,
        max_bytes=limit.most,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Unreadable(f"{path} is not a text file. Save it as plain text.")
    if encoding in ("utf-16", "utf-32"):  # these would write in this machine's byte order
        encoding += "-le" if data.startswith(BOM_UTF16_LE) else "-be"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise Unreadable(f"{path} has a broken character. Save it again, as UTF-8.") from None


def check_writable(path: Path) -> None:
    """Refuses a hopeless path before slow work is spent on it."""
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path's own raises for an odd name)
        raise DiceError(f"There is no folder {path.parent}. Make it first, or choose another.")
    if os.path.isdir(path):  # noqa: PTH112
        raise DiceError(f"{path} is a folder. Give the name of a file.")
    changed = path if os.access(path, os.F_OK) else path.parent
    if not os.access(changed, os.W_OK):
        raise DiceError(f"Can't write {path}: it is read-only. Choose another place.")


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


def spare_users_work(path: Path, is_ours: Callable[[bytes], bool]) -> None:
    """Refuses to replace a file unless it is empty, or shows that dicecalc wrote it."""
    if path.is_file() and path.stat().st_size and not is_ours(path.read_bytes()):
        raise Impossible(
            f"{path} is not as dicecalc would have left it, so it may hold your own work. "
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
    except (OSError, RuntimeError) as error:
        raise DiceError(f"Can't write {path}: {_cause(error)}. Choose another place.") from None


def keep_in_cache(path: Path, data: bytes) -> bool:
    """Says whether it was kept. A solve is still worth showing if it was not."""
    try:
        make_folder(path.parent, parents=True)
        write_whole(path, data)
    except DiceError:
        work.note(
            f"This could not be kept in {path.parent}, so 'advise' will not play it. "
            "Set XDG_CACHE_HOME to a folder that can be written, and solve again."
        )
        return False
    return True


def _is_device(path: Path) -> bool:
    """Such as a pipe or /dev/null, which holds nothing to lose and cannot be swapped."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _swap_in(target: Path, data: bytes) -> None:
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
