"""The file that holds the log. It has no marks, since they can always be made again."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeAlias

from bitsleft.errors import InputError
from bitsleft.files.envelope import Format
from bitsleft.files.storage import LOG, data_folder, locked, save
from bitsleft.player.log.games import LoggedGame, checked_game
from bitsleft.results import plain
from bitsleft.words.letters import as_tiles

Games: TypeAlias = dict[datetime.date, LoggedGame]

FORMAT = Format("bitsleft log", 2, "log", maker="log add")


def log_path() -> Path:
    """Return where the log is stored."""
    return data_folder() / LOG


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
            game = _game(_from_version_1(entry) if body["version"] == 1 else entry)
        except ValueError as error:
            raise FORMAT.damaged(name, f"game {number}: {str(error).rstrip('.')}") from error
        if games.setdefault(game.date, game) is not game:
            raise FORMAT.damaged(name, f"it has two games on {game.date}")
    return dict(sorted(games.items()))


def _from_version_1(entry: Any) -> Any:
    """Version 1 has the words and the answer of every game, and the result follows from them."""
    match entry:
        case {"guesses": [*_, str(last)] as words, "answer": str(answer)}:
            won = as_tiles(last.strip()) == as_tiles(answer.strip())
            return {"won": won, "score": len(words), **entry}
    return entry


def _game(entry: Any) -> LoggedGame:
    match entry:
        case {
            "date": str(day),
            "guesses": [*words],
            "answer": str() | None,
            "mode": str(),
            "won": bool(),
            "score": int(),
        } if len(entry) == len(fields(LoggedGame)) and all(isinstance(w, str) for w in words):
            parsed = {"date": datetime.date.fromisoformat(day), "guesses": tuple(words)}
            return checked_game(LoggedGame(**entry | parsed))
    raise InputError(f"it must have just these: {', '.join(f.name for f in fields(LoggedGame))}")


@contextmanager
def changing_games() -> Iterator[Games]:
    """Give the games to change, and store them unless an error is raised. Other processes wait."""
    with locked(log_path(), FORMAT.noun):
        games = dict(before := stored_games())
        yield games
        if games != before:
            save(log_path(), FORMAT.text({"games": plain([games[day] for day in sorted(games)])}))
