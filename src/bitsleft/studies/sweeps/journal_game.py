"""The game that a journal was begun for."""

import json
import os
from contextlib import closing, suppress
from pathlib import Path

from bitsleft.files.storage import FilePath
from bitsleft.game.fingerprint import as_stored
from bitsleft.game.game import Game
from bitsleft.words.word_lists import WordLists


def as_journalled(game: Game, journal: FilePath | None) -> Game:
    """As `as_stored`, for a journal. Whatever is wrong with that is for `Journal` to say."""
    if journal is None or not os.path.isfile(journal):  # noqa: PTH113 (long names)
        return game
    path = Path(journal).absolute()

    def is_for(lists: WordLists) -> bool:
        import sqlite3

        with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(path)) as database:
            found = database.execute("SELECT json FROM settings WHERE name = 'lists_digest'")
            return (json.dumps(lists.digest),) in found
        return False

    return as_stored(game, is_for)
