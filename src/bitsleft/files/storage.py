"""Where the user's data is kept, and how a file is written without ever leaving half of it."""

import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from bitsleft.errors import FileError

FilePath: TypeAlias = str | os.PathLike[str]

_DRAFT = ".bitsleft-"
# No file takes this long to write.
_STALE_SECONDS = 600
_LOCK_SECONDS = 60


def data_folder() -> Path:
    """Return the folder of the user's own data."""
    if chosen := os.environ.get("BITSLEFT_DATA"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("bitsleft", appauthor=False)


def check_writable(path: FilePath) -> None:
    """Refuse a place that cannot be written, before the long work whose result would go there."""
    target = Path(os.path.realpath(path))
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise FileError(f"Cannot write {path}: it is a folder.")
    if not os.access(target.parent, os.W_OK):
        raise FileError(f"Cannot write {path}: its folder is missing or read-only.")


def save(path: FilePath, content: str | bytes) -> None:
    """Write a file whole or not at all. Text is written as UTF-8."""
    target = Path(os.path.realpath(path))
    _remove_drafts(target, own=False)
    draft = target.parent / f"{_draft_of(target)}{os.urandom(4).hex()}"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path, noun: str) -> Iterator[None]:
    """Keep other processes from a file of the user's data while it is read and replaced."""
    # In a browser no other process sees the file, and tabs take turns at the database behind it.
    if sys.platform == "emscripten":
        yield
        return
    import filelock

    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock", timeout=_LOCK_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with lock:
            # Whoever wrote one held this lock, and so is gone.
            _remove_drafts(Path(os.path.realpath(path)), own=True)
            yield
    except filelock.Timeout as error:
        raise FileError(f"Another process holds {lock.lock_file}. Let it finish.") from error
    except OSError as error:
        raise FileError(f"Cannot write the {noun}, {path}: {error.strerror}.") from error


def _draft_of(target: Path) -> str:
    """Return how the names of a file's drafts begin. Its own name may leave no room for more."""
    return f"{_DRAFT}{zlib.crc32(os.fsencode(target.name)):08x}"


def _remove_drafts(target: Path, *, own: bool) -> None:
    """Delete what killed processes left in a file's folder: stale drafts, and perhaps its `own`."""
    with suppress(OSError):
        for draft in target.parent.glob(_DRAFT + "[0-9a-f]" * 16):
            stale = draft.stat().st_mtime < time.time() - _STALE_SECONDS
            if stale or (own and draft.name.startswith(_draft_of(target))):
                draft.unlink()
