"""The real game's past answers, and the file in which they are stored."""

import datetime
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from bitsleft.errors import FileError
from bitsleft.files.storage import data_folder, save
from bitsleft.history.puzzles import FIRST_DAY

PastAnswers: TypeAlias = Mapping[datetime.date, str]

FORMAT, VERSION = "bitsleft history", 1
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
        return from_stored_form(json.loads(content), str(path))
    except FileError:
        raise
    except (ValueError, RecursionError) as error:
        raise FileError(
            f"The history, {path}, is damaged ({error}). It was left as it is. "
            "Mend it, or move it away and run `bitsleft history update`."
        ) from error


def from_stored_form(value: Any, name: str) -> PastAnswers:
    """Return the answers in a stored file's JSON, or raise `ValueError` with what is wrong."""
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise ValueError("it does not say that it is a bitsleft history")
    version = value.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FileError(
            f"{name} is a history of version {version}, and this bitsleft reads version "
            f"{VERSION}. Upgrade bitsleft."
        )
    if version != VERSION or not isinstance(value.get("answers"), dict):
        raise ValueError("its version or its answers are missing")
    answers = {}
    for written, word in value["answers"].items():
        day = datetime.date.fromisoformat(written)
        if day < FIRST_DAY or not is_answer(word):
            raise ValueError(f"{str(word)[:40]!r} cannot be the answer of {day}")
        answers[day] = word
    return dict(sorted(answers.items()))


def store(new: PastAnswers, *, replace: bool = False) -> Merge:
    """Add days to the stored history, all or none. Other processes may do so at the same time."""
    import filelock

    path = stored_path()
    lock = filelock.FileLock(f"{os.path.realpath(path)}.lock", timeout=_LOCK_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with lock:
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
            "Give --replace to overwrite such days."
        )
    answers = dict(sorted({**old, **new}.items()))
    if answers != old:
        days = {day.isoformat(): word for day, word in answers.items()}
        stored = {"format": FORMAT, "version": VERSION, "answers": days}
        save(path, json.dumps(stored, indent=1) + "\n")
    return Merge(len(answers) - len(old), len(differing), answers)
