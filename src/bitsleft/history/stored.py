"""The real game's past answers, and the file in which they are stored."""

import datetime
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from bitsleft.errors import FileError
from bitsleft.files.envelope import Format
from bitsleft.files.storage import data_folder, remove_drafts, save
from bitsleft.history.puzzles import FIRST_DAY

PastAnswers: TypeAlias = Mapping[datetime.date, str]

FORMAT = Format("bitsleft history", 1, "history", maker="history update")
_LOCK_SECONDS = 60


@dataclass(frozen=True)
class Merge:
    """What adding some days did to the stored history."""

    added: int
    replaced: int
    answers: PastAnswers


def stored_path() -> Path:
    """Return where the history is stored."""
    return data_folder() / "history.json"


def is_answer(word: object) -> bool:
    """Return whether a value is spelt as the real game's answers are."""
    return (
        isinstance(word, str)
        and len(word) == 5
        and word.isascii()
        and word.isalpha()
        and word.islower()
    )


def stored_answers() -> PastAnswers:
    """Return the stored answers, by day. It needs no lock, since the file is replaced whole."""
    path = stored_path()
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise FileError(f"Cannot read the history, {path}: {error.strerror}.") from error
    try:
        value = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _damaged(str(path), str(error)) from error
    return from_stored_form(value, str(path))


def from_stored_form(value: Any, name: str) -> PastAnswers:
    """Return the answers in a stored file's JSON, or raise `FileError`."""
    if not isinstance(days := FORMAT.body(value, name).get("answers"), dict):
        raise _damaged(name, "its answers are missing")
    try:
        answers = {datetime.date.fromisoformat(day): word for day, word in days.items()}
    except ValueError as error:
        raise _damaged(name, str(error)) from error
    for day, word in answers.items():
        if day < FIRST_DAY or not is_answer(word):
            raise _damaged(name, f"{str(word)[:40]!r} cannot be the answer of {day}")
    return dict(sorted(answers.items()))


def _damaged(name: str, cause: str) -> FileError:
    return FileError(
        f"The history, {name}, is damaged ({cause}). It was left as it is. "
        "Mend it, or move it away and run `bitsleft history update`."
    )


def store(new: PastAnswers, *, replace: bool = False) -> Merge:
    """Add days to the stored history, all or none. Other processes may do so at the same time."""
    import filelock

    path = stored_path()
    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock", timeout=_LOCK_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with lock:
            # Whoever wrote one held this lock, and so is gone.
            remove_drafts(path)
            return _merge(path, new, replace)
    except filelock.Timeout as error:
        raise FileError(f"Another process holds {lock.lock_file}. Let it finish.") from error
    except OSError as error:
        raise FileError(f"Cannot write the history, {path}: {error.strerror}.") from error


def _merge(path: Path, new: PastAnswers, replace: bool) -> Merge:
    old = stored_answers()
    differing = sorted(day for day, word in new.items() if old.get(day, word) != word)
    if differing and not replace:
        day = differing[0]
        raise FileError(
            f"The stored history differs on {len(differing):,} of these days: {day} has "
            f"{old[day]!r} and not {new[day]!r}. Nothing was stored. "
            "Give `replace=True` to overwrite such days."
        )
    answers = dict(sorted({**old, **new}.items()))
    if answers != old:
        days = {day.isoformat(): word for day, word in answers.items()}
        save(path, FORMAT.text({"answers": days}))
    return Merge(len(answers) - len(old), len(differing), answers)
