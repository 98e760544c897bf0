"""Adding games to the log, taking them out, and copying them to a file."""

import datetime
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bitsleft.errors import ConflictError, FileError, InputError
from bitsleft.files.csv_text import csv_text
from bitsleft.files.storage import FilePath, save
from bitsleft.files.text_files import TextFile, opened, read_text
from bitsleft.history.stored import stored_answers, stored_path
from bitsleft.player.days import day_given
from bitsleft.player.log.games import LoggedGame, new_game
from bitsleft.player.log.log_files import read_log
from bitsleft.player.log.stored import Games, changing_games, log_path, stored_games
from bitsleft.player.log.tables import COLUMNS
from bitsleft.results import Result, Tabular
from bitsleft.rules import Mode, capitals
from bitsleft.words.word_lists import as_words

_MOST_NOTES = 8


@dataclass(frozen=True)
class Log(Tabular):
    """The stored games, oldest first, and any that was just `removed`."""

    games: tuple[LoggedGame, ...]
    path: str
    removed: LoggedGame | None = None

    def _records(self) -> Iterable[object]:
        return self.games


@dataclass(frozen=True)
class LogChange(Result):
    """How many games were added or replaced, and how many `games` the log now holds."""

    added: int
    replaced: int
    games: int
    path: str
    """The file that was written."""
    notes: tuple[str, ...] = ()
    game: LoggedGame | None = None
    """The game, where just one was given."""
    exported: bool = False


def stored_log() -> Log:
    """Return the log."""
    return Log(tuple(stored_games().values()), str(log_path()))


def log_game(
    words: Sequence[str],
    answer: str | None = None,
    *,
    date: datetime.date | None = None,
    puzzle: int | None = None,
    mode: Mode = "normal",
    replace: bool = False,
) -> LogChange:
    """Keep a finished game. Its last word is the answer, unless one is given or stored.

    With no `date` or `puzzle`, its day is the recent one that had this answer, or else today.
    """
    notes: list[str] = []
    game = new_game(day_given(date, puzzle), as_words(words), answer, mode, stored_answers(), notes)
    return _add({game.date: game}, replace, notes, game)


def import_log(file: FilePath, *, replace: bool = False, encoding: str | None = None) -> LogChange:
    """Keep a file's games, all or none. Only `replace` changes a day that has another game."""
    return import_games(read_text(file, encoding), replace)


def import_games(file: TextFile, replace: bool) -> LogChange:
    """As `import_log`, for a file that has been read."""
    notes: list[str] = []
    return _add(read_log(file, stored_answers(), notes), replace, notes)


def export_log(file: FilePath, *, replace: bool = False) -> LogChange:
    """Write the games as CSV. Only `replace` overwrites a file that has other columns."""
    if os.path.realpath(file) in map(os.path.realpath, (log_path(), stored_path())):
        raise FileError(f"{file} is where bitsleft keeps its own data. Give another name.")
    if not replace and Path(file).is_file() and Path(file).stat().st_size:
        with opened(file) as old:
            if old.readline(100).strip() != ",".join(COLUMNS).encode():
                raise FileError(f"{file} holds something else. Overwrite it with `replace=True`.")
    games = stored_games()
    save(file, as_csv(games))
    return LogChange(0, 0, len(games), str(file), exported=True)


def as_csv(games: Games) -> str:
    """Return the text of an export."""
    rows = ((str(one.date), " ".join(one.guesses), one.answer, one.mode) for one in games.values())
    return csv_text([COLUMNS, *rows])


def remove_from_log(date: datetime.date | None = None, *, puzzle: int | None = None) -> Log:
    """Take one day's game out, and return what is left."""
    if (day := day_given(date, puzzle)) is None:
        raise InputError("Say which game to remove, with `date` or `puzzle`.")
    with changing_games() as games:
        if day not in games:
            raise InputError(f"The log has no game on {day}.")
        removed = games.pop(day)
    return Log(tuple(games.values()), str(log_path()), removed)


def _add(new: Games, replace: bool, notes: list[str], one: LoggedGame | None = None) -> LogChange:
    with changing_games() as games:
        differing = sorted(day for day, game in new.items() if games.get(day, game) != game)
        if differing and not replace:
            old = games[differing[0]]
            others = f", as do {len(differing) - 1:,} more of these days" * (len(differing) > 1)
            raise ConflictError(
                f"{old.date} has another game in the log{others}: "
                f"{' '.join(map(capitals, old.guesses))}, in {old.mode} mode. Nothing was stored. "
                "Check the day, or give `replace=True` to overwrite it."
            )
        added = len(new.keys() - games.keys())
        games.update(new)
    notes = list(dict.fromkeys(notes))
    if more := len(notes[_MOST_NOTES:]):
        notes[_MOST_NOTES:] = [f"There are {more:,} more notes like these."]
    return LogChange(added, len(differing), len(games), str(log_path()), tuple(notes), one)
