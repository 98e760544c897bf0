"""Adding games to the log, taking them out, and copying them to a file."""

import csv
import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bitsleft.errors import ConflictError, InputError, OpenResultError, check_range
from bitsleft.files.csv_text import csv_text
from bitsleft.files.result_files import ResultFile
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import TextFile, read_text
from bitsleft.history.puzzles import puzzle_date
from bitsleft.history.stored import stored_answers
from bitsleft.player.days import day_given
from bitsleft.player.log.columns import COLUMNS
from bitsleft.player.log.games import LIMIT, LoggedGame, merged, new_game
from bitsleft.player.log.log_files import read_log
from bitsleft.player.log.stored import Games, changing_games, log_path, stored_games
from bitsleft.player.played import Played
from bitsleft.results import Result, Tabular
from bitsleft.rules import Mode, in_capitals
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
    completed: int = 0
    """The games that were there already, and gained their words, answer or mode."""


def stored_log() -> Log:
    """Return the log."""
    return Log(tuple(stored_games().values()), str(log_path()))


def log_game(
    words: Sequence[str] = (),
    answer: str | None = None,
    *,
    date: datetime.date | None = None,
    puzzle: int | None = None,
    mode: Mode = "normal",
    won: bool | None = None,
    score: int | None = None,
    replace: bool = False,
) -> LogChange:
    """Keep a finished game, from its words or its `score`. Six words need `won`, unless the answer
    is given or stored.

    With no `date` or `puzzle`, its day is the recent one that had this answer, or else today.
    """
    check_range("score", score, 1, LIMIT)
    told = Played(tuple(as_words(words)), answer, day_given(date, puzzle), mode, won)
    try:
        game, notes = new_game(told, score, stored_answers(), stored_games())
    except OpenResultError as error:
        raise OpenResultError(error.last, "Say which, with `won=True` or `won=False`.") from None
    return _add({game.date: game}, replace, notes, game)


def log_games(games: Iterable[tuple[LoggedGame, Iterable[str]]], replace: bool) -> LogChange:
    """Keep games that each come with their notes, all or none."""
    new: Games = {}
    notes: list[str] = []
    for game, remarks in games:
        if not (both := merged(new.get(game.date, game), game)):
            two = " and ".join(
                in_capitals(one.guesses) or "a score" for one in (new[game.date], game)
            )
            raise InputError(f"Two games are given for {game.date}: {two}. Leave out one.")
        new[game.date] = both
        notes += remarks
    return _add(new, replace, notes, both if len(new) == 1 else None)


def log_scores(
    scores: Iterable[tuple[int, int, Mode]], replace: bool, notes: Iterable[str]
) -> LogChange:
    """Keep games that are each a puzzle's number, a score with 7 for a loss, and a mode."""
    games = (
        new_game(Played(day=puzzle_date(puzzle), mode=mode), score, {}, {})
        for puzzle, score, mode in scores
    )
    return _add({game.date: game for game, _ in games}, replace, notes)


def import_log(file: FilePath, *, replace: bool = False, encoding: str | None = None) -> LogChange:
    """Keep a file's games, all or none. Only `replace` changes a day that has another game."""
    return import_games(read_text(file, encoding), replace)


def import_games(file: TextFile, replace: bool) -> LogChange:
    """As `import_log`, for a file that has been read."""
    games = read_log(file, stored_answers(), stored_games())
    return _add(games, replace, file.notes)


def export_log(file: FilePath, *, replace: bool = False) -> LogChange:
    """Write the games as CSV. Only `replace` overwrites a file that holds what the log lacks."""
    games = stored_games()
    export = as_csv(games)
    ResultFile(
        "an export whose games are all in the log",
        lambda old: replace or _holds_all_of(export, read_text(old).text),
        "Import it first, give another name, or overwrite it with `replace=True`.",
    ).save(file, export)
    return LogChange(0, 0, len(games), str(file), exported=True)


def _holds_all_of(export: str, old: str) -> bool:
    """Return whether each cell of a file stands in an export too, in the row of the same day."""
    rows = {row[0]: row for row in csv.reader(export.splitlines())}
    return all(
        cell in (None, "", kept)
        for row in filter(None, csv.reader(old.splitlines()))
        for cell, kept in zip_longest(row, rows.get(row[0], ()))
    )


def as_csv(games: Games) -> str:
    """Return the text of an export."""
    return csv_text(
        [COLUMNS]
        + [
            (str(g.date), " ".join(g.guesses), g.answer, g.mode, g.written_score)
            for g in games.values()
        ]
    )


def remove_from_log(date: datetime.date | None = None, *, puzzle: int | None = None) -> Log:
    """Take one day's game out, and return what is left."""
    if (day := day_given(date, puzzle)) is None:
        raise InputError("Say which game to remove, with `date` or `puzzle`.")
    with changing_games() as games:
        if day not in games:
            raise InputError(f"The log has no game on {day}.")
        removed = games.pop(day)
    return Log(tuple(games.values()), str(log_path()), removed)


def _add(
    new: Games, replace: bool, notes: Iterable[str], one: LoggedGame | None = None
) -> LogChange:
    with changing_games() as games:
        both = {day: merged(games[day], new[day]) for day in sorted(new.keys() & games.keys())}
        differing = [day for day, game in both.items() if game is None]
        if differing and not replace:
            old = games[differing[0]]
            others = f", as do {len(differing) - 1:,} more of these days" * (len(differing) > 1)
            words = in_capitals(old.guesses) or f"{old.written_score}/{LIMIT}"
            raise ConflictError(
                f"{old.date} has another game in the log{others}: {words}, in {old.mode} mode. "
                "Nothing was stored. Check the day, or give `replace=True` to overwrite it."
            )
        completed = sum(game not in (None, games[day]) for day, game in both.items())
        games.update({day: both.get(day) or game for day, game in new.items()})
    shown = list(dict.fromkeys(notes))
    if more := len(shown[_MOST_NOTES:]):
        shown[_MOST_NOTES:] = [f"There are {more:,} more notes like these."]
    return LogChange(
        added=len(new) - len(both),
        replaced=len(differing),
        games=len(games),
        path=str(log_path()),
        notes=tuple(shown),
        game=one and games[one.date],
        completed=completed,
    )
