"""The values found so far, in an SQLite file that survives a crash at any moment."""

import json
import math
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bitsleft.errors import FileError
from bitsleft.files.result_files import check_database
from bitsleft.files.storage import FilePath
from bitsleft.game.fingerprint import daily_has_changed
from bitsleft.studies.sweeps.job import Job, Value
from bitsleft.studies.sweeps.journal_settings import differences, migrated, settings_of
from bitsleft.work import Work

_APPLICATION_ID, _VERSION = int.from_bytes(b"bitL"), 2
_BUSY_SECONDS = 30
_DAMAGE = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
    """CREATE TABLE openers (
        word TEXT PRIMARY KEY,
        total REAL CHECK (typeof(total) IN ('real', 'null')), -- NULL: no sure win
        exact INTEGER NOT NULL -- 0: the total is only a lower bound
    ) WITHOUT ROWID""",
)
_OPENERS = "SELECT word, total, exact FROM openers"
_SETTINGS = "SELECT name, json FROM settings"


class Journal:
    """An open journal of one job, made if need be. It serves one thread at a time."""

    def __init__(self, path: FilePath, job: Job, work: Work | None = None) -> None:
        check_database(path)
        settings = settings_of(job, work or Work())
        self._path = path
        self.outdated = False
        """Whether its values are for weights that can no longer be made, so none may join them."""
        self.weighted = True
        """Whether its totals weigh the answers by the prior."""
        with self._explained():
            # SQLite would take a file of one byte for an empty one, and overwrite it.
            if os.path.isfile(path) and Path(path).stat().st_size == 1:  # noqa: PTH113 (long names)
                raise sqlite3.DatabaseError("file is not a database")
            # An absolute path, since SQLite keeps nothing under the names "" and ":memory:".
            self._database = sqlite3.connect(
                Path(path).absolute(),
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                self._adopt(settings)
            except BaseException:
                self.close()
                raise

    def values(self) -> dict[str, Value]:
        """Return what is recorded."""
        with self._explained(), self._database:
            self._database.execute("BEGIN")
            self._check()
            return {row[0]: _as_value(row) for row in self._database.execute(_OPENERS)}

    def record(self, word: str, value: Value) -> None:
        """Put a value on the disk, in a transaction of its own."""
        self.record_all([(word, value)])

    def record_all(self, values: Iterable[tuple[str, Value]]) -> None:
        """Put values on the disk, all in one transaction."""
        run, change = self._database.execute, 0
        with self._explained(), self._database:
            run("BEGIN IMMEDIATE")
            for word, (total, exact) in values:
                before = run(f"{_OPENERS} WHERE word = ?", (word,)).fetchall()
                # An opener may be valued twice, by two runs at once: the stronger claim stays.
                if before:
                    old = _as_value(before[0])
                    if old.exact or not (exact or total > old.total):
                        continue
                # Just as SQLite will give it back. It keeps no sign on a zero.
                row = (word, float(total) + 0.0 if total < math.inf else None, int(exact))
                run("REPLACE INTO openers VALUES (?, ?, ?)", row)
                change += _checksum([row]) - _checksum(before)
            if change:
                run("UPDATE checksum SET value = value + ?", (change,))

    def close(self) -> None:
        """Let go of the file."""
        self._database.close()

    def _adopt(self, settings: Mapping[str, Any]) -> None:
        """Set up an empty file, or refuse one that was made for anything else."""
        run = self._database.execute
        run("BEGIN IMMEDIATE")
        (owner,), (found,) = (
            run("PRAGMA application_id").fetchone(),
            run("PRAGMA user_version").fetchone(),
        )
        if not owner and not run("SELECT * FROM sqlite_master").fetchall():
            for statement in _SCHEMA:
                run(statement)
            self._seal(settings)
        elif owner != _APPLICATION_ID:
            raise FileError(
                f"{self._path} is a database but no journal, or a damaged one. "
                "Give `journal` a new name."
            )
        elif found not in (1, _VERSION):
            raise FileError(
                f"{self._path} is a journal of version {found}, or a damaged one: this bitsleft "
                f"keeps version {_VERSION}. Upgrade bitsleft, or give `journal` a new name."
            )
        else:
            if run("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its tables are broken")
            self._check()
            stored = self._matching(settings)
            # An outdated one is only read, and so stays as it is.
            if found == 1 and not self.outdated:
                self._seal(stored)
        run("COMMIT")

    def _matching(self, wanted: Mapping[str, Any]) -> Mapping[str, Any]:
        """Return the file's settings in today's form, or refuse them."""
        try:
            stored = {name: json.loads(text) for name, text in self._database.execute(_SETTINGS)}
            stored = migrated(stored, wanted)
            self.weighted = stored.get("weighted", True)
            if daily_has_changed(stored, wanted):
                self.outdated = True
                stored |= {name: wanted.get(name) for name in ("prior_digest", "bitsleft")}
            self.outdated |= wanted.get("weighted", False) and not self.weighted
            others = list(differences(stored, wanted))
        except (KeyError, TypeError, ValueError) as error:
            raise sqlite3.DatabaseError("its settings cannot be read") from error
        if others:
            raise FileError(
                f"{self._path} was made with {'; '.join(others)}. "
                "Give the options that made it, or give `journal` a new name."
            )
        return stored

    def _seal(self, settings: Mapping[str, Any]) -> None:
        """Give a new file, or one of version 1, its settings and its checksum."""
        run = self._database.execute
        for name, value in settings.items():
            run("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))
        run("CREATE TABLE checksum (value INTEGER NOT NULL)")
        run("INSERT INTO checksum VALUES (?)", (self._actual_checksum(),))
        run(f"PRAGMA user_version = {_VERSION}")

    def _check(self) -> None:
        """Refuse a file in which a row has changed, come or gone. SQLite notices none of that."""
        run = self._database.execute
        if run("PRAGMA user_version").fetchone() == (1,):
            return
        if run("SELECT value FROM checksum").fetchall() != [(self._actual_checksum(),)]:
            raise sqlite3.DatabaseError("its checksum does not match")

    def _actual_checksum(self) -> int:
        return sum(_checksum(self._database.execute(rows)) for rows in (_SETTINGS, _OPENERS))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        # SQLite's messages may quote the damaged bytes.
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            # A byte of the header can forbid writing too.
            bad_header = code == sqlite3.SQLITE_READONLY and os.access(self._path, os.W_OK)
            if code in _DAMAGE or bad_header:
                raise FileError(
                    f"{self._path} is no journal, or a damaged one: {str(error)[:60]!a}. "
                    "Give `journal` a new name."
                ) from error
            mend = {
                sqlite3.SQLITE_BUSY: "Close the program that holds it",
                sqlite3.SQLITE_FULL: "Free some space",
                sqlite3.SQLITE_IOERR: "See whether the disk is full",
            }.get(code, "Make it writable")
            raise FileError(
                f"Cannot write the journal {self._path}: {error}. What it holds is safe. "
                f"{mend}, and run the same command again."
            ) from error


def _checksum(rows: Iterable[Sequence[object]]) -> int:
    """A sum, so that a change of one row can be added in without reading the others."""
    return sum(zlib.crc32(json.dumps(row, default=repr).encode()) for row in rows)


def _as_value(row: Sequence[Any]) -> Value:
    _, total, exact = row
    return Value(math.inf if total is None else total, bool(exact))
