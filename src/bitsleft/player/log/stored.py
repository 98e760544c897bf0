"""The file that holds the log. It has the words alone, since marks can always be made again."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from bitsleft.errors import InputError
from bitsleft.files.envelope import Format
from bitsleft.files.storage import data_folder, locked, save
from bitsleft.player.log.games import LoggedGame, checked_game
from bitsleft.results import plain

Games: TypeAlias = dict[datetime.date, LoggedGame]

FORMAT = Format("bitsleft log", 1, "log", maker="log add")


def log_path() -> Path:
    """Return where the log is stored."""
    return data_folder() / "log.json"


def stored_games() -> Games:
    """Return the games by day, oldest first. It needs no lock, since the file is replaced whole."""
    body = FORMAT.stored(log_path())
    return {} if body is None else games_in(body, str(log_path()))


def games_in(body: dict[str, Any], name: str) -> Games:
    """Return the games in the members of a stored file, or raise `FileError`."""
    if not isinstance(entries := body.get("games"), list):
        raise FORMAT.damaged(name, "its games are missing")
    games: Games = {}
    for number, entry in enumerate(entries, 1):
        try:
            game = _game(entry)
        except ValueError as error:
            raise FORMAT.damaged(name, f"game {number}: {str(error).rstrip('.')}") from error
        if games.setdefault(game.date, game) is not game:
            raise FORMAT.damaged(name, f"it has two games on {game.date}")
    return dict(sorted(games.items()))


def _game(entry: Any) -> LoggedGame:
    match entry:
        case {"date": str(day), "guesses": [*words], "answer": str(answer), "mode": str(mode)}:
            if len(entry) == 4 and all(isinstance(word, str) for word in words):
                return checked_game(datetime.date.fromisoformat(day), words, answer, mode)
    raise InputError("it must have a date, guesses, an answer and a mode, and nothing else")


@contextmanager
def changing_games() -> Iterator[Games]:
    """Give the games to change, and store them unless an error is raised. Other processes wait."""
    with locked(log_path(), FORMAT.noun):
        games = dict(before := stored_games())
        yield games
        if games != before:
            save(log_path(), FORMAT.text({"games": plain([games[day] for day in sorted(games)])}))
