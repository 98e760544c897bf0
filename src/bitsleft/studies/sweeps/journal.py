"""The values found so far, in an SQLite file that survives a crash at any moment."""

import hashlib
import json
import math
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

from bitsleft import version
from bitsleft.errors import FileError
from bitsleft.files.result_files import check_database
from bitsleft.files.storage import FilePath
from bitsleft.game.fingerprint import daily_has_changed, fingerprint, recorded_options
from bitsleft.game.game import Game
from bitsleft.game.options import RULES
from bitsleft.own_code import name_of
from bitsleft.results import plain
from bitsleft.rules import WORDLE
from bitsleft.strategies.base import Strategy
from bitsleft.studies.playing import play_out, playable_answers
from bitsleft.studies.sweeps.job import Job, Value
from bitsleft.work import Work

_APPLICATION_ID, _VERSION = int.from_bytes(b"bitL"), 1
_BUSY_SECONDS = 30
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_VERSION}",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
    """CREATE TABLE openers (
        word TEXT PRIMARY KEY,
        total REAL CHECK (typeof(total) IN ('real', 'null')), -- NULL: no sure win
        exact INTEGER NOT NULL -- 0: the total is only a lower bound
    ) WITHOUT ROWID""",
)
# An opener may be valued twice, by two runs at once: the stronger claim stays.
_RECORD = """INSERT INTO openers VALUES (?, ?, ?) ON CONFLICT (word) DO UPDATE
    SET total = excluded.total, exact = excluded.exact
    WHERE NOT exact AND (excluded.exact OR excluded.total > total)"""


class Journal:
    """An open journal of one job, made if need be. It serves one thread at a time."""

    def __init__(self, path: FilePath, job: Job, work: Work | None = None) -> None:
        check_database(path)
        settings = _settings_of(job, work or Work())
        self._path = path
        self.outdated = False
        """Whether its values are for weights that can no longer be made, so none may join them."""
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
        with self._explained():
            rows = self._database.execute("SELECT word, total, exact FROM openers").fetchall()
        return {
            word: Value(math.inf if total is None else total, bool(exact))
            for word, total, exact in rows
        }

    def record(self, word: str, value: Value) -> None:
        """Put a value on the disk, in a transaction of its own."""
        self.record_all([(word, value)])

    def record_all(self, values: Iterable[tuple[str, Value]]) -> None:
        """Put values on the disk, all in one transaction."""
        rows = [
            (word, total if total < math.inf else None, exact) for word, (total, exact) in values
        ]
        with self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.executemany(_RECORD, rows)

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
            for name, value in settings.items():
                run("INSERT INTO settings VALUES (?, ?)", (name, json.dumps(value)))
        elif owner != _APPLICATION_ID:
            raise FileError(
                f"{self._path} is a database but no journal. Give `journal` a new name."
            )
        elif found != _VERSION:
            raise FileError(
                f"{self._path} is a journal of version {found}, and this bitsleft keeps version "
                f"{_VERSION}. Upgrade bitsleft, or give `journal` a new name."
            )
        else:
            try:
                stored = {name: json.loads(text) for name, text in run("SELECT * FROM settings")}
                self.outdated = daily_has_changed(stored, settings)
                if self.outdated:
                    stored |= {name: settings.get(name) for name in ("prior_digest", "bitsleft")}
                differences = list(_differences(stored, settings))
            except (KeyError, TypeError, ValueError) as error:
                raise sqlite3.DatabaseError("its settings cannot be read") from error
            if differences:
                raise FileError(
                    f"{self._path} was made with {'; '.join(differences)}. "
                    "Give the options that made it, or give `journal` a new name."
                )
        run("COMMIT")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise FileError(
                    f"{self._path} is no journal, or a damaged one ({error}). "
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


def _settings_of(job: Job, work: Work) -> dict[str, Any]:
    settings = fingerprint(job.game)
    if (strategy := job.strategy) is None:
        if not job.clues and job.loss_penalty is None:
            return settings | {"by": "optimal"}
        # A measure of its own, so that a release that knows neither of these refuses the file.
        clues = " ".join(map(str, job.clues)) or None
        return settings | {"by": "solve", "clues": clues, "loss_penalty": job.loss_penalty}
    if not job.game.colouring.is_true:
        settings["rule_digest"] = job.game.colouring.identity(job.game.start.unranked, work)
    options: Any = plain(strategy) if is_dataclass(strategy) else {}
    if options.get("ties") == "likely":
        # As in the journals of a release that had no other tie rule.
        del options["ties"]
    if strategy.runs_own_code:
        settings["play_digest"] = _play_digest(job.game, strategy, work)
    return settings | {
        "by": "simulated",
        "strategy": strategy.name,
        "strategy_options": json.loads(json.dumps(options, default=name_of)),
        "bitsleft": version.VERSION,
    }


def _play_digest(game: Game, strategy: Strategy, work: Work) -> str:
    """Return a digest of every game from one opener: a function can change, and keep its name."""
    paths = play_out(game.start, playable_answers(game), strategy, game.lists.answers[0], work)
    return hashlib.sha256(json.dumps(paths).encode()).hexdigest()


def _differences(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> Iterator[str]:
    """Yield what would make the values differ. The name of a file of words would not."""
    rules = recorded_options(wanted).part(RULES)
    stored, wanted = {**stored, **recorded_options(stored).part(RULES)}, {**wanted, **rules}

    def differs(name: str) -> bool:
        return bool(stored[name] != wanted[name])

    def contrast(label: str, form: str) -> str:
        old, new = (
            form.format_map({name: "none" if item is None else item for name, item in each.items()})
            for each in (stored, wanted)
        )
        return f"{label} {old}, not {new}" if old != new else f"{label} {old} of other content"

    if differs("lists_digest"):
        yield contrast("the lists", "{words} ({guesses:,} guesses, {answers:,} answers)")
    # Other words make other weights, which then goes without saying.
    if differs("prior_digest") and (differs("prior") or not differs("lists_digest")):
        yield contrast(
            "the prior",
            "{prior} on {date}" if stored["date"] and wanted["date"] else "{prior}",
        )
    plain_ones = [*rules, "by"]
    if {stored["by"], wanted["by"]} <= {"optimal", "solve"}:
        stored, wanted = (
            {"clues": None, "loss_penalty": None, **each} for each in (stored, wanted)
        )
        plain_ones = [*rules, "loss_penalty"]
        if differs("clues"):
            yield contrast("the clues", "{clues}")
    # An optimum is a fact, but a strategy's play depends on its code and on how it breaks ties.
    if stored["by"] == wanted["by"] == "simulated":
        plain_ones += ["strategy", "language"]
        usual = {"rule": WORDLE, "rule_digest": None, "play_digest": None}
        stored, wanted = usual | stored, usual | wanted
        if differs("rule_digest"):
            yield contrast("the rule", "{rule}")
        if differs("bitsleft"):
            yield contrast("bitsleft", "{bitsleft}")
        elif differs("strategy_options") and not differs("strategy"):
            yield contrast("the strategy's options", "{strategy_options}")
        elif differs("play_digest") and not any(map(differs, ("rule_digest", *plain_ones))):
            yield contrast("the strategy", "{strategy}")
    for name in filter(differs, plain_ones):
        yield contrast(f"`{name}`", f"{{{name}}}")
