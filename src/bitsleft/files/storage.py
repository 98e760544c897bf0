"""Where the user's data is kept, and how a file is written without ever leaving half of it."""

import os
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from bitsleft.errors import FileError

FilePath: TypeAlias = str | os.PathLike[str]

LOG, HISTORY, LISTS = "log.json", "history.json", "lists"
"""What the data folder holds."""

_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_DRAFT = ".bitsleft-"
# No file takes this long to write.
_STALE_SECONDS = 600
_LOCK_SECONDS = 60


def data_folder() -> Path:
    """Return the folder of the user's own data."""
    return Path(os.environ.get("BITSLEFT_DATA") or default_data_folder())


def default_data_folder() -> Path:
    """Return where the user's data is when `BITSLEFT_DATA` is not set."""
    import platformdirs

    return platformdirs.user_data_path("bitsleft", appauthor=False)


def is_stream(path: FilePath) -> bool:
    """Return whether a path is a pipe, a device or an open descriptor, without opening it."""
    try:
        mode = Path(path).stat().st_mode
    except OSError:
        return False
    return not stat.S_ISDIR(mode) and (not stat.S_ISREG(mode) or _descriptor(path) is not None)


def check_permitted(path: FilePath) -> None:
    """Refuse a path that the system would not let us write, or that was made read-only."""
    with _explained(path):
        try:
            mode = Path(path).stat().st_mode
        except FileNotFoundError:
            pass
        else:
            if stat.S_ISDIR(mode):
                raise FileError(f"Cannot write {path}: it is a folder.")
            if _descriptor(path) is not None:
                return
            # The mode too, since an administrator has access to anything.
            if not (mode & _ANY_WRITER and os.access(path, os.W_OK)):
                raise FileError(f"Cannot write {path}: it is read-only.")
    if not is_stream(path) and not os.access(Path(os.path.realpath(path)).parent, os.W_OK):
        raise FileError(f"Cannot write {path}: its folder is missing or read-only.")


def save(path: FilePath, content: str | bytes) -> None:
    """Write a file whole or not at all, whatever it held. Text is written as UTF-8.

    It is for bitsleft's own files. A path that the user named goes through `result_files`.
    """
    check_permitted(path)
    write = _pour if is_stream(path) else _replace
    with _explained(path):
        write(path, content.encode() if isinstance(content, str) else content)


def lock_of(path: Path) -> Path:
    """Return the file that `locked` holds."""
    return Path(f"{os.path.realpath(path)}.lock")


@contextmanager
def locked(path: Path, noun: str) -> Iterator[None]:
    """Keep other processes from a file of the user's data while it is read and replaced."""
    # In a browser no other process sees the file, and tabs take turns at the database behind it.
    if sys.platform == "emscripten":
        yield
        return
    import filelock

    lock = filelock.FileLock(lock_of(path), timeout=_LOCK_SECONDS)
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


@contextmanager
def _explained(path: FilePath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        # The reader has had enough, as `head` does, and that ends a command quietly.
        raise
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from error


def _descriptor(path: FilePath) -> int | None:
    """Return the open descriptor that an existing path such as /dev/stdout stands for."""
    link = Path(path)
    while os.path.realpath(link.parent) != os.path.realpath("/dev/fd"):
        if not link.is_symlink():
            return None
        link = link.parent / link.readlink()
    return int(link.name)


def _pour(path: FilePath, content: bytes) -> None:
    if (descriptor := _descriptor(path)) is None:
        Path(path).write_bytes(content)
        return
    # Opened again by its name, a redirected file would be emptied, and written from its start.
    sys.stdout.flush()
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(content)


def _replace(path: FilePath, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    _remove_drafts(target, own=False)
    draft = target.parent / f"{_draft_of(target)}{os.urandom(4).hex()}"
    old = target.stat() if target.exists() else None
    mode = old.st_mode & stat.S_IRWXU if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                _copy_access(old, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_access(old: os.stat_result, draft: Path) -> None:
    """Give a draft the group, owner and mode of the file that it replaces, as far as we may."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    mode = stat.S_IMODE(old.st_mode)
    if draft.stat().st_gid != old.st_gid:
        # Another group may do no more than everybody could.
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    with suppress(OSError):
        draft.chmod(mode)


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
