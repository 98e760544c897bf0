"""Word lists that were chosen as files on the page, kept under the files' names."""

import json
import re
from contextlib import suppress
from pathlib import Path

from bitsleft.errors import FileError, InputError
from bitsleft.files.storage import LISTS, data_folder, locked, save
from bitsleft.parameters import NAME

# A name reaches the file system, so it holds nothing that could lead out of the folder.
_UNSAFE = re.compile(r"[^\w .()-]|^[. ]|[. ]$")
_MOST_NAME_BYTES = 200
_MOST_NAME_LETTERS = NAME.schema["maxLength"]


def names() -> tuple[str, ...]:
    """Return the names of the lists that are kept."""
    return tuple(sorted(path.name for path in _folder().glob("[!.]*")))


def path_of(name: str) -> Path:
    """Return the file of a list that is kept."""
    if name not in names():
        raise InputError(f"There is no list {name!r} on this device. Choose its file again.")
    return _folder() / name


def keep(file_name: str, words: list[str]) -> str:
    """Store words, and return their name: the file's, with a number if other words have that."""
    with locked(_folder() / ".names", "list"):
        kept = {name.casefold(): name for name in names()}
        # One more than there are lists, and one for a device of Windows, such as nul.
        choices = [_name(file_name, number) for number in range(1, len(kept) + 3)]
        for name in choices:
            if (same := kept.get(name.casefold())) and _holds(_folder() / same, words):
                return same
        # A file system may take more names for one than case alone explains.
        name = next(
            name
            for name in choices
            if name.casefold() not in kept and not (_folder() / name).exists()
        )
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


def _name(file_name: str, number: int) -> str:
    """Return a name that a file system and a request both take. A long one keeps its end."""
    if number > 1:
        file_name = re.sub(r"(\.\w{1,9})?\Z", rf" ({number})\1", file_name, count=1)
    end = file_name[-_MOST_NAME_LETTERS:].encode(errors="replace")[-_MOST_NAME_BYTES:]
    return _UNSAFE.sub("_", end.decode(errors="ignore")) or "_"


def _holds(path: Path, words: list[str]) -> bool:
    try:
        return sorted(json.loads(path.read_bytes())) == sorted(words)
    except (OSError, ValueError, TypeError):
        return False


def _folder() -> Path:
    return data_folder() / LISTS
