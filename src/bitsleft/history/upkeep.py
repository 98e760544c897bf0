"""The stored history: add a file to it, bring it up to date, and sum it up."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bitsleft.errors import DownloadError, InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import TextFile, read_text
from bitsleft.history.address import default_address
from bitsleft.history.puzzles import puzzle_date, puzzle_number, today
from bitsleft.history.stored import PastAnswers, store, stored_answers, stored_path
from bitsleft.results import Result, Tabular
from bitsleft.words.sources import built_in
from bitsleft.work import Work

if TYPE_CHECKING:
    from bitsleft.history.download import Source

# So many days in a row without a puzzle mean that the address has moved.
_MOST_ABSENT_IN_A_ROW = 5


@dataclass(frozen=True)
class History(Tabular):
    """The stored answers of the days before today. Today's is never shown."""

    path: str
    days: int
    first: datetime.date | None
    last: datetime.date | None
    missing: int
    """The days before today that have no answer stored."""
    repeats: int
    outside: int
    """The different answers that are not on the built-in answer list."""
    answers: Mapping[datetime.date, str]

    def _records(self) -> Iterable[object]:
        return ({"date": day, "answer": answer} for day, answer in self.answers.items())


@dataclass(frozen=True)
class HistoryChange(Result):
    """What an import or an update did, and how many past days are now stored and missing."""

    added: int
    replaced: int
    days: int
    missing: int
    path: str
    notes: tuple[str, ...]


def stored_history() -> History:
    """Return the stored history."""
    now = today()
    answers = {day: word for day, word in stored_answers().items() if day < now}
    words = set(answers.values())
    return History(
        path=str(stored_path()),
        days=len(answers),
        first=min(answers, default=None),
        last=max(answers, default=None),
        missing=puzzle_number(now) - len(answers),
        repeats=len(answers) - len(words),
        outside=len(words.difference(built_in("nyt").answers)),
        answers=answers,
    )


def import_history(
    file: FilePath, *, replace: bool = False, encoding: str | None = None
) -> HistoryChange:
    """Store a file's answers, all or none. Only `replace` changes a day that is stored already."""
    return import_answers(read_text(file, encoding), replace)


def import_answers(file: TextFile, replace: bool) -> HistoryChange:
    """As `import_history`, for a file that has been read."""
    from bitsleft.history.history_files import read_history

    read, now = read_history(file), today()
    notes = [*file.notes]
    answers: PastAnswers = {day: word for day, word in read.items() if day <= now}
    if later := len(read) - len(answers):
        notes.append(f"Left out the days that are still to come: {later:,}.")
    guesses = built_in("nyt").index
    if odd := [day for day, word in answers.items() if word not in guesses]:
        notes.append(
            f"Not legal guesses: {len(odd):,} of the answers, such as that of {odd[0]}. "
            "To mend one, import it again and replace it."
        )
    merge = store(answers, replace=replace)
    return _change(merge.added, merge.replaced, *notes)


def update_history(
    source: "Source | None" = None,
    *,
    since: datetime.date | None = None,
    work: Work | None = None,
) -> HistoryChange:
    """Fetch the missing days before today, newest first, from the game or another source.

    Each day is stored as it arrives, so a later call goes on where this one was stopped.
    """
    from bitsleft.history import download

    source, work = source or download.Source(default_address()), work or Work()
    now = today()
    if since is not None and since >= now:
        raise InputError(f"Only days before today are fetched, and {since} is not one.")
    known = stored_answers()
    numbers = range(puzzle_number(since) if since else 0, puzzle_number(now))
    wanted = [day for day in map(puzzle_date, reversed(numbers)) if day not in known]
    # A folder that cannot be written should show before the server is troubled.
    store({})
    added, in_a_row, absent = 0, 0, []
    for done, day in enumerate(wanted):
        work.check()
        work.report("Fetching past answers", done, len(wanted))
        if day in known:
            continue
        source.wait(source.pause if done else 0, work)
        try:
            merge = store({day: source.answer(day, work)})
        except DownloadError as error:
            in_a_row += 1
            if isinstance(error, download.NoSuchDayError) and in_a_row < _MOST_ABSENT_IN_A_ROW:
                absent.append(day)
                continue
            raise DownloadError(
                f"Stopped at {day}: {error}. Days fetched and stored: {added:,}. Run "
                "`bitsleft history update` later to go on, or use `bitsleft history import FILE`."
            ) from error
        # Another process may be fetching too, and what it stores need not be asked for.
        added, in_a_row, known = added + merge.added, 0, merge.answers
    if absent:
        note = f"The server has no puzzle for {len(absent):,} of the days, such as {absent[0]}."
        return _change(added, 0, note)
    return _change(added, 0)


def _change(added: int, replaced: int, *notes: str) -> HistoryChange:
    history = stored_history()
    return HistoryChange(added, replaced, history.days, history.missing, history.path, notes)
