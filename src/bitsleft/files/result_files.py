"""Whether a path that the user named may be written. Nothing is destroyed that exists only there.

Whoever writes one calls `check` before the long work, and `save` checks again.
"""

# ruff: noqa: PTH110 (Path.exists raises on a name that is too long)

import csv
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bitsleft.errors import FileError
from bitsleft.files import storage
from bitsleft.files.envelope import Format
from bitsleft.files.storage import FilePath


@dataclass(frozen=True)
class ResultFile:
    """A kind of file that can be made again."""

    noun: str
    """What may be replaced, as in "an earlier tree"."""
    may_replace: Callable[[Path], bool]
    """Asked only of a regular file that is not empty. Failing to read the file means no."""
    way_out: str = "Give another name, or delete it first."

    def check(self, path: FilePath) -> None:
        """Raise `FileError` unless the path may be written."""
        _check_place(path)
        if storage.is_stream(path) or not os.path.exists(path) or not Path(path).stat().st_size:
            return
        with suppress(OSError, ValueError, EOFError, csv.Error):
            if self.may_replace(Path(path)):
                return
        raise FileError(f"{path} is not {self.noun}, so it was left as it is. {self.way_out}")

    def save(self, path: FilePath, content: str | bytes) -> None:
        """Write the file, or raise `FileError`."""
        self.check(path)
        storage.save(path, content)


def json_file(format: Format) -> ResultFile:
    """Return the kind of file of one of our JSON formats."""

    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(rb'{\s+"format": "%b",' % format.name.encode(), file.read(100)))

    return ResultFile(f"an earlier {format.noun}", is_ours)


def check_database(path: FilePath) -> None:
    """As `ResultFile.check`, for a file that is never replaced, but read and added to."""
    _check_place(path)
    if storage.is_stream(path):
        raise FileError(f"Cannot keep a database in {path}, a pipe or a device. Name a file.")


def check_apart(
    written: Mapping[str, FilePath | None], read: Mapping[str, FilePath] | None = None
) -> None:
    """Refuse a file that one command would write and also read, or write twice.

    The keys are what a message calls each file.
    """
    taken = dict(read or {})
    for name, path in written.items():
        # What goes to a pipe or a device displaces nothing.
        if path is None or (os.path.exists(path) and not Path(path).is_file()):
            continue
        for other, other_path in taken.items():
            if _is_same(path, other_path):
                raise FileError(
                    f"{name} would overwrite the file of {other}. Give it another name."
                )
        taken[name] = path


def _check_place(path: FilePath) -> None:
    if "\0" in os.fspath(path):
        raise FileError(f"Cannot write {str(path)!r}: it is not a file name.")
    folder = Path(os.path.realpath(path)).parent
    for data in {storage.data_folder(), storage.default_data_folder()}:
        if _is_same(folder, data / storage.LISTS) or any(
            _is_same(path, stored) for stored in _stored_in(data)
        ):
            raise FileError(f"{path} is where bitsleft keeps its own data. Give another name.")
    storage.check_permitted(path)


def _stored_in(data: Path) -> Iterator[Path]:
    """Yield the paths that a data folder has taken, or will."""
    for name in (storage.LOG, storage.HISTORY):
        yield from (data / name, storage.lock_of(data / name))
    yield from (data, data / storage.LISTS)
    with suppress(OSError):
        yield from (data / storage.LISTS).iterdir()


def _is_same(one: FilePath, other: FilePath) -> bool:
    """Return whether two paths lead to one file, or will once it is made."""
    if any(exist := [os.path.exists(one), os.path.exists(other)]):
        return all(exist) and Path(one).samefile(other)
    one, other = Path(os.path.realpath(one)), Path(os.path.realpath(other))
    if one == other or one == one.parent:
        return one == other
    # Until the file is made, there is no asking whether its file system minds case.
    return one.name.casefold() == other.name.casefold() and _is_same(one.parent, other.parent)
