"""The real game's past answers, and the file in which they are stored."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from bitsleft.errors import ConflictError
from bitsleft.files.envelope import Format
from bitsleft.files.storage import HISTORY, data_folder, locked, save
from bitsleft.history.puzzles import FIRST_DAY

PastAnswers: TypeAlias = Mapping[datetime.date, str]

FORMAT = Format("bitsleft history", 1, "history", maker="history update")

shipped: dict[datetime.date, str] = {}
"""The answers that the site comes with. They are the game's own, and are never stored."""


@dataclass(frozen=True)
class Merge:
    """What adding some days did to the stored history."""

    added: int
    replaced: int
    answers: PastAnswers


def stored_path() -> Path:
    """Return where the history is stored."""
    return data_folder() / HISTORY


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
    """Return the answers by day: those that are stored, and over them any that are shipped."""
    return dict(sorted({**own_answers(), **shipped}.items()))


def own_answers() -> PastAnswers:
    """Return the stored file's answers. It needs no lock, since the file is replaced whole."""
    body = FORMAT.stored(stored_path())
    return {} if body is None else from_stored_form(body, str(stored_path()))


def stored_form(answers: PastAnswers) -> str:
    """Return the text of a stored file."""
    return FORMAT.text({"answers": {day.isoformat(): word for day, word in answers.items()}})


def from_stored_form(value: Any, name: str) -> PastAnswers:
    """Return the answers in a stored file's JSON, or raise `FileError`."""
    if not isinstance(days := FORMAT.body(value, name).get("answers"), dict):
        raise FORMAT.damaged(name, "its answers are missing")
    try:
        answers = {datetime.date.fromisoformat(day): word for day, word in days.items()}
    except ValueError as error:
        raise FORMAT.damaged(name, str(error)) from error
    for day, word in answers.items():
        if day < FIRST_DAY or not is_answer(word):
            raise FORMAT.damaged(name, f"{str(word)[:40]!r} cannot be the answer of {day}")
    return dict(sorted(answers.items()))


def store(new: PastAnswers, *, replace: bool = False) -> Merge:
    """Add days to the stored history, all or none. Other processes may do so at the same time."""
    with locked(stored_path(), FORMAT.noun):
        return _merge(stored_path(), new, replace)


def clashes() -> PastAnswers:
    """Return the stored answers that the shipped ones contradict."""
    return {day: word for day, word in own_answers().items() if shipped.get(day, word) != word}


def forget_clashes() -> None:
    """Take out of the stored history the days that the shipped answers contradict."""
    with locked(stored_path(), FORMAT.noun):
        if wrong := clashes():
            kept = {day: word for day, word in own_answers().items() if day not in wrong}
            save(stored_path(), stored_form(kept))


def _merge(path: Path, new: PastAnswers, replace: bool) -> Merge:
    old = own_answers()
    differing = sorted(day for day, word in new.items() if old.get(day, word) != word)
    if differing and not replace:
        day = differing[0]
        raise ConflictError(
            f"The stored history differs on {len(differing):,} of these days: {day} has "
            f"{old[day]!r} and not {new[day]!r}. Nothing was stored. "
            "Give `replace=True` to overwrite such days."
        )
    answers = dict(sorted({**old, **new}.items()))
    if answers != old:
        save(path, stored_form(answers))
    return Merge(len(new.keys() - old.keys() - shipped.keys()), len(differing), answers)
