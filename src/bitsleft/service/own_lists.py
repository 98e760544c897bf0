"""Word lists that were chosen as files on the page, kept under the files' names."""

import json
import re
from contextlib import suppress
from pathlib import Path

from bitsleft.errors import FileError, InputError
from bitsleft.files.storage import data_folder, save

# A name reaches the file system, so it holds nothing that could lead out of the folder.
_UNSAFE = re.compile(r"[^\w .()-]|^[. ]|[. ]$")
_MOST_NAME_BYTES = 200


def names() -> tuple[str, ...]:
    """Return the names of the lists that are kept."""
    return tuple(sorted(path.name for path in _folder().glob("[!.]*")))


def path_of(name: str) -> Path:
    """Return the file of a list that is kept."""
    if name not in names():
        raise InputError(f"There is no list {name!r} on this device. Choose its file again.")
    return _folder() / name


def keep(file_name: str, words: list[str]) -> str:
    """Store words in place of any list of the same name, and return that name."""
    name = _UNSAFE.sub("_", file_name).encode()[-_MOST_NAME_BYTES:].decode(errors="ignore") or "_"
    with suppress(OSError):
        _folder().mkdir(parents=True)
    # In JSON no word can be taken for a heading.
    save(_folder() / name, json.dumps(words, ensure_ascii=False))
    return name


def remove(name: str) -> None:
    """Delete a list that is kept."""
    try:
        path_of(name).unlink()
    except OSError as error:
        raise FileError(f"Cannot remove the list {name!r}: {error.strerror}.") from error


def _folder() -> Path:
    return data_folder() / "lists"
