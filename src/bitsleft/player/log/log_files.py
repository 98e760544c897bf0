"""Reads games as people keep them: in a table, in JSON, or as notes with a game on each line."""

import datetime
import re
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from bitsleft.errors import InputError, OpenResultError
from bitsleft.files.json_values import is_json, json_value
from bitsleft.files.tables import NUMBER_AFTER_HASH, read_rows
from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import as_date, check_not_a_day_early, read_dates, with_plain_dates
from bitsleft.history.puzzles import FIRST_DAY, puzzle_date, puzzle_number
from bitsleft.history.stored import PastAnswers
from bitsleft.player.log.diaries import diary_entries
from bitsleft.player.log.entries import EXAMPLE, Entry, number_of
from bitsleft.player.log.games import merged, new_game
from bitsleft.player.log.records import record_rows
from bitsleft.player.log.stored import FORMAT, Games, games_in
from bitsleft.player.log.tables import table_entries
from bitsleft.player.played import Played
from bitsleft.rules import Mode

MOST_LINES = 100_000

_NUMBER_SIGN = re.compile(f"#(?={NUMBER_AFTER_HASH})")
# These puzzles came before the game was public, so such a number is likelier a row's or a day's.
_LEAST_SURE_PUZZLE = 32
_CHOICE = "Add its score, 6 or X, or its answer."


def read_log(file: TextFile, past: PastAnswers, logged: Games) -> Games:
    """Return a file's games by day. Its notes say what was left out."""
    skipped: list[int] = []
    # Notes may begin with a bracket too.
    if is_json(file) and "{" in file.text:
        if FORMAT.is_claimed_by(value := json_value(file)):
            return games_in(FORMAT.body(value, file.name), file.name)
        entries = table_entries(file, record_rows(file, value), skipped)
    elif file.text.count("\n") > MOST_LINES:
        raise file.error(None, f"it has more than {MOST_LINES:,} lines, the limit for a log.")
    else:
        plain = replace(file, text=with_plain_dates(_NUMBER_SIGN.sub("", file.text)).lower())
        entries = table_entries(plain, read_rows(plain), skipped)
        entries = entries or list(diary_entries(plain, skipped))
    _check_entries(file, entries)
    if skipped:
        file.note(
            f"left out {len(skipped):,} of its entries, which hold no finished game"
            + (f", such as line {min(skipped)}." if min(skipped) else ".")
        )
    games: Games = {}
    for entry, day in zip(entries, _days(file, entries, past), strict=True):
        told = Played(tuple(entry.words), entry.answer, day, cast(Mode, entry.mode), entry.won)
        try:
            game, said = new_game(told, entry.score, past, ChainMap(games, logged))
        except InputError as error:
            cause = f"{error.doubt} {_CHOICE}" if isinstance(error, OpenResultError) else str(error)
            raise file.error(entry.line, cause if entry.line else f"{day}: {cause}") from error
        if not (whole := merged(games[day], game) if day in games else game):
            raise file.error(entry.line, f"{day} has two different games. Keep one.")
        games[day] = whole
        file.notes.extend(said)
    return games


def _check_entries(file: TextFile, entries: list[Entry]) -> None:
    if not entries:
        raise file.error(None, f"it holds no games. {EXAMPLE}")
    if entries[1:] and all(len(e.words) == 1 and not (e.score or e.answer) for e in entries):
        cause = "each day has one word. Add the scores, or the other guesses."
        raise file.error(None, f"{cause} Past answers are for `bitsleft history import`.")
    days = [entry.day for entry in entries]
    if all(map(as_date, days)):
        check_not_a_day_early(file, None, days)


def _days(file: TextFile, entries: list[Entry], past: PastAnswers) -> Iterator[datetime.date]:
    dates = iter(read_dates(file, [(e.line, date) for e in entries if (date := as_date(e.day))]))
    # Beside dates, such numbers count the player's own games.
    own_count = any(e.puzzle and number_of(e.puzzle) < _LEAST_SURE_PUZZLE for e in entries)
    for entry in entries:
        if as_date(entry.day):
            day = next(dates)
            # A date may be a day late, as that of a game which was finished at midnight.
            numbered = entry.puzzle and not (own_count or as_date(entry.puzzle))
            if numbered and abs(number_of(entry.puzzle) - puzzle_number(day)) > 1:
                cause = f"{day} had puzzle {puzzle_number(day):,}, not {entry.puzzle}."
                raise file.error(entry.line, f"{cause} Mend one, or keep only one column.")
            yield day
            continue
        try:
            day = puzzle_date(number := number_of(entry.day))
        except InputError as error:
            raise file.error(entry.line, str(error)) from error
        if not entry.puzzle and past.get(day) not in entry.words:
            if number < _LEAST_SURE_PUZZLE:
                cause = f"{number} may count the rows, or be the puzzle of {day}."
                raise file.error(entry.line, f"{cause} Give a date, or write 'Wordle {number}'.")
            file.note(f"read its numbers as puzzles', where 0 is {FIRST_DAY}.")
        yield day
