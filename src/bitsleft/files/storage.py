"""Where the user's data is kept, and how a file is written without ever leaving half of it."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from bitsleft.errors import FileError

FilePath: TypeAlias = str | os.PathLike[str]

_DRAFT = ".bitsleft-"
# No file takes this long to write.
_STALE_SECONDS = 600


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
    remove_drafts(target, _STALE_SECONDS)
    draft = target.parent / f"{_DRAFT}{os.urandom(8).hex()}"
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


def remove_drafts(beside: FilePath, older_than: float | None = None) -> None:
    """Delete what killed processes left of their writing in a file's folder."""
    with suppress(OSError):
        for draft in Path(os.path.realpath(beside)).parent.glob(_DRAFT + "[0-9a-f]" * 16):
            if older_than is None or draft.stat().st_mtime < time.time() - older_than:
                draft.unlink()
