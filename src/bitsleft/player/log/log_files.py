"""Reads games as people keep them: in a table, or as notes with a game on each line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bitsleft.errors import InputError
from bitsleft.files.json_values import is_json, json_value
from bitsleft.files.tables import Row, read_rows
from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import MONTH, as_date, read_dates, with_plain_dates
from bitsleft.history.history_files import without_number_signs
from bitsleft.history.puzzles import FIRST_DAY, puzzle_date
from bitsleft.history.stored import PastAnswers
from bitsleft.player.log.games import LIMIT, LOST, LoggedGame, new_game
from bitsleft.player.log.stored import FORMAT, Games, games_in
from bitsleft.words.sources import built_in

COLUMNS = ("date", "guesses", "answer", "mode")
MOST_LINES = 100_000

_HEADINGS = {
    "day": re.compile("date|day|puzzle|number|no|wordle|game"),
    "guesses": re.compile(r"(guess(es)?|words?|played|try|row)[ _]?[1-6]?"),
    "answer": re.compile("answer|solution"),
    "mode": re.compile("mode|hard([ _]?mode)?"),
}
_HARD, _NORMAL = ("*", "1", "true", "y", "yes"), ("", "0", "easy", "false", "n", "no", "regular")
_DAY = re.compile(
    r"""\W*(?:(?:wordle|puzzle|day|no)\W*)?
    (\d{1,4}-\d\d?-\d{1,4}|\d[,. ]\d{3}|\d+(?:\.0+)?)(?![\d/]|-\d)""",
    re.VERBOSE | re.ASCII,
)
_SCORE = re.compile(rf"(?<![\w/])([1-{LIMIT}x])/{LIMIT}(\*?)|\b(?:lost|x)\b")
_ANSWER = re.compile(r"\b(?:answer|solution)\W+(?:was\W+)?(\w+)")
_MODE = re.compile(r"\b(hard|normal|easy)(?:\W*mode)?\b")
_REMARK = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")
_NO_YEAR = rf"\W*{MONTH.lower()}(?!\w)"
_EXAMPLE = "Each line needs a day and its words, as in: 2026-03-31 crane moist swamp"


class _Entry(NamedTuple):
    """A game as it is written. `day` is a date or a puzzle's number, and `score` may be 7."""

    line: int
    day: str
    words: list[str]
    answer: str | None
    mode: str
    score: int | None = None


def read_log(file: TextFile, past: PastAnswers, notes: list[str]) -> Games:
    """Return a file's games by day. Whatever is guessed at or left out goes into the notes."""
    notes.extend(file.notes)
    if file.text.lstrip().startswith("{") and is_json(file):
        return games_in(FORMAT.body(json_value(file), file.name), file.name)
    if file.text.count("\n") > MOST_LINES:
        raise file.error(None, f"it has more than {MOST_LINES:,} lines, the limit for a log.")
    file = replace(file, text=with_plain_dates(without_number_signs(file.text)).lower())
    skipped: list[int] = []
    entries = _table(file, skipped) or list(_notes(file, skipped, notes))
    if not entries:
        raise file.error(None, f"it holds no games. {_EXAMPLE}")
    if skipped:
        notes.append(
            f"{file.name}: left out {len(skipped):,} of its lines, which hold no game, such as "
            f"line {skipped[0]}."
        )
    written = [(entry.line, date) for entry in entries if (date := as_date(entry.day))]
    dates = dict(zip((line for line, _ in written), read_dates(file, written), strict=True))
    if len(dates) < len(entries):
        notes.append(f"{file.name}: read its numbers as those of puzzles, where 0 is {FIRST_DAY}.")
    games: Games = {}
    for entry in entries:
        try:
            day = dates.get(entry.line) or puzzle_date(_number(entry.day))
            game = new_game(day, entry.words, entry.answer, entry.mode, past, notes)
            _check_score(game, entry.score)
        except InputError as error:
            raise file.error(entry.line, str(error)) from error
        if games.setdefault(day, game) != game:
            raise file.error(entry.line, f"{day} has two different games. Keep one.")
    return games


def _number(text: str) -> int:
    return int(re.sub(r"\.0{1,2}$|\D", "", text)[:12])


def _check_score(game: LoggedGame, score: int | None) -> None:
    if score == LOST != game.score:
        raise InputError("The game is marked as lost. Add its answer, as in: answer swamp")
    if score not in (None, game.score):
        raise InputError(f"The score is {score}/{LIMIT}, which these words do not give.")


def _table(file: TextFile, skipped: list[int]) -> list[_Entry]:
    """Return the rows of a table, or none if the file is no table."""
    rows = read_rows(file)
    header = next((row for row in rows if _is_header(row)), None)
    if header is None and not (rows and all(map(_is_our_row, rows))):
        return []
    names, entries = header.cells if header else list(COLUMNS), []
    for row in rows:
        if _is_header(row):
            continue
        cells = {kind: _cells(row, names, kind) for kind in _HEADINGS}
        words = _WORD.findall(" ".join(cells["guesses"]))
        if (header and row.line < header.line) or not (words or cells["answer"]):
            skipped.append(row.line)
            continue
        if len(row.cells) > len(names):
            cause = "it has more cells than the header. Part a game's guesses by spaces."
            raise file.error(row.line, cause)
        days = [found[1] for cell in cells["day"] if (found := _DAY.fullmatch(cell))]
        if not days:
            raise file.error(row.line, f"{row} has no date and no puzzle number.")
        day, mode = next(filter(as_date, days), days[0]), "".join(cells["mode"])
        mode = "hard" if mode in _HARD else "normal" if mode in _NORMAL else mode.split()[0]
        entries.append(_Entry(row.line, day, words, next(iter(cells["answer"]), None), mode))
    return entries


def _cells(row: Row, names: list[str], kind: str) -> list[str]:
    named = zip(names, row.cells, strict=False)
    return [cell for name, cell in named if cell and _HEADINGS[kind].fullmatch(name)]


def _is_header(row: Row) -> bool:
    named = (_cells(row, row.cells, kind) for kind in ("day", "guesses"))
    return all(named) and not any(cell[:1].isdigit() for cell in row.cells)


def _is_our_row(row: Row) -> bool:
    """Return whether a row has our own columns, which its mode shows beyond doubt."""
    modes = ("normal", "hard", *["ultra"] * (" " in row.cell(1) or row.cell(1) == row.cell(2)))
    return len(row.cells) == len(COLUMNS) and row.cell(3) in modes and " " not in row.cell(0)


def _notes(file: TextFile, skipped: list[int], notes: list[str]) -> Iterator[_Entry]:
    legal = built_in("nyt").index
    for line, text in file.lines():
        day = _DAY.match(text)
        rest = text[day.end() :] if day else text
        if day and as_date(day[1]) is None and _number(day[1]) <= 31 and re.match(_NO_YEAR, rest):
            raise file.error(line, "its date has no year. Write it as YYYY-MM-DD.")
        # A line may have both a date and a number.
        if day and (second := _DAY.match(rest)):
            day, rest = second if as_date(second[1]) else day, rest[second.end() :]
        score, answer, mode = (part.search(rest) for part in (_SCORE, _ANSWER, _MODE))
        for part in (_SCORE, _ANSWER, _MODE):
            rest = part.sub(" ", rest)
        words = _WORD.findall(_REMARK.sub(" ", rest))
        playable = sum(word in legal for word in words)
        if day is None and playable > 1 and playable > len(words) / 2:
            raise file.error(line, f"it has no date and no puzzle number. {_EXAMPLE}")
        if day is None or not words:
            skipped.append(line)
            continue
        if _WORD.search(" ".join(_REMARK.findall(rest))):
            notes.append(f"{file.name}: left out what stands in brackets.")
        # An answer may follow the guesses: the last of them again, or a seventh word.
        last = words.pop() if len(words) == LOST or words[-2:] == words[-1:] * 2 else None
        hard = (mode and mode[1] == "hard") or (score and score[2])
        count = score and (int(score[1]) if score[1] not in (None, "x") else LOST)
        said = answer[1] if answer else last
        yield _Entry(line, day[1], words, said, "hard" if hard else "normal", count)
