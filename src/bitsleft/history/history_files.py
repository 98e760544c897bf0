"""Reads past answers from a file as people save it. Whatever is left out goes into its notes."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from bitsleft.files.headings import note_headings, split_headings
from bitsleft.files.json_values import is_json, json_body, json_value
from bitsleft.files.tables import Row, read_rows, unquoted
from bitsleft.files.text_files import TextFile, holds_anything
from bitsleft.history.dates import as_date, check_not_a_day_early, read_dates, with_plain_dates
from bitsleft.history.puzzles import FIRST_DAY, puzzle_date
from bitsleft.history.stored import FORMAT, PastAnswers, from_stored_form, is_answer
from bitsleft.words.word_files import WORD_HEADINGS, may_be_word, word_columns

# Where a table has several of a kind, the earlier name wins. The game's `id` is no puzzle number.
_WORD_HEADINGS = ("solution", "answer", "word", *sorted(WORD_HEADINGS - {"guess", "guesses"}))
_DATE_HEADINGS = ("print_date", "date", "day")
_PUZZLE_HEADINGS = ("days_since_launch", "puzzle", "puzzle #", "wordle", "wordle #")
_NUMBER_HEADINGS = (*_PUZZLE_HEADINGS, "number", "game", "day", "no", "num")

_NUMBER = re.compile(r"(?:wordle |day )?#?(\d{1,4}|\d[,. ]\d{3})(?:\.0)?", re.I | re.ASCII)
_ABOUT_PLAY = re.compile(r"guess|start|open|^first|^my |word ?\d|\b(play|try)|board|attempt")
_FIRST_ANSWERS = ("cigar", "rebut")
_LOOSE_SEPARATORS = re.compile(r"[\s,;|:=]+")
_ABOUT_A_DAY = re.compile(r"(?<![a-z])(date|day|used)(?![a-z])")
_NO_DAY = ("", "na", "n/a", "nan", "nat", "null", "none")
_DECORATION = " :=*()[].-–—"
_EXAMPLE = "Each line needs a day and its answer, as in 2021-06-19,cigar."


def read_history(file: TextFile) -> PastAnswers:
    """Return the answers by day. A day is a date or, in a file without dates, a puzzle's number."""
    if not is_json(file):
        names, rows = _table(file)
    elif FORMAT.is_claimed_by(value := _json(file)):
        return from_stored_form(value, file.name)
    else:
        names, rows = _json_rows(file, value)
    rows = _with_days(file, names, rows)
    if not rows:
        raise file.error(None, f"it holds no answers. {_EXAMPLE}")
    column = _answer_column(file, names, rows)
    days = _dates(file, names, rows, column) or _numbered_days(file, names, rows, column)
    answers: dict[datetime.date, str] = {}
    for row, day in zip(rows, days, strict=True):
        if not (written := row.cell(column)):
            raise file.error(row.line, f"{day} has no answer beside it.")
        if not _is_word(written):
            raise file.error(row.line, f"{written[:40]!r} is not a word of five letters, A to Z.")
        if answers.setdefault(day, word := written.lower()) != word:
            raise file.error(row.line, f"{day} has both {answers[day]!r} and {word!r}. Keep one.")
    return dict(sorted(answers.items()))


def _json(file: TextFile) -> Any:
    """Return the file's value, or the array of its objects if it has one on each line."""
    lines = [line.strip() for line in file.text.split("\n") if holds_anything(line)]
    if len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines):
        return json_value(replace(file, text="[" + ",\n".join(lines) + "]"))
    return json_value(file)


def _is_word(cell: str) -> bool:
    return is_answer(cell.lower())


def _table(file: TextFile) -> tuple[list[str], list[Row]]:
    """Return the columns' names, if a line gives them, and the entries."""
    rows = []
    for line, cells in read_rows(replace(file, text=with_plain_dates(file.text))):
        # Typed by hand, a line may have a separator of its own.
        if len(cells) == 1 and len(parts := _LOOSE_SEPARATORS.split(cells[0])) == 2:
            cells = parts
        if any(cells := [unquoted(cell.strip(_DECORATION)).lstrip("'") for cell in cells]):
            rows.append(Row(line, cells))
    headings, names, rows = split_headings(rows, (*_WORD_HEADINGS, *_DATE_HEADINGS), 5)
    # Where most words have no day, the entries do not show that there are two columns.
    if not names and (header := next(filter(_is_header, headings), None)):
        names, count = [cell.lower() for cell in header.cells], headings.index(header) + 1
        headings, rows = headings[:count], [*headings[count:], *rows]
    note_headings(file, (row for row in headings if not _is_header(row)))
    # Files that were joined repeat their header.
    return names, [r for r in rows if [c.lower() for c in r.cells] != names and not _is_header(r)]


def _is_header(row: Row) -> bool:
    """Return whether a line names the days and the answers, which is beyond doubt."""
    cells = [cell.lower() for cell in row.cells]
    named = any(cell in _WORD_HEADINGS for cell in cells) and any(map(_ABOUT_A_DAY.search, cells))
    return named and not any(cell[:1].isdigit() for cell in cells)


def _json_rows(file: TextFile, value: Any) -> tuple[list[str], list[Row]]:
    """Return JSON as a table, whose rows have no line numbers."""
    if isinstance(value, dict) and all(isinstance(item, dict) for item in value.values()):
        by_date = all(as_date(with_plain_dates(key)) for key in value)
        value = [{"date": key, **item} for key, item in value.items()] if by_date else value
    value = json_body(file, value)
    if isinstance(value, dict):
        one_record = any(key.lower() in _WORD_HEADINGS for key in value)
        value = [value] if one_record else [[key, item] for key, item in value.items()]
    records = [item for item in value if isinstance(item, dict)]
    keys = list(dict.fromkeys(key for record in records[:100] for key in record))
    rows = []
    for item in value:
        parts = [item.get(key) for key in keys] if isinstance(item, dict) else item
        parts = parts if isinstance(parts, list) else [parts]
        cells = ("" if part is None or isinstance(part, bool) else str(part) for part in parts)
        rows.append(Row(0, [with_plain_dates(cell).strip() for cell in cells]))
    return [key.lower() for key in keys], rows


def _with_days(file: TextFile, names: list[str], rows: list[Row]) -> list[Row]:
    """Leave out the rows with no day, as in a list of all words that marks those used."""
    columns = [
        n for n, name in enumerate(names) if name in _NUMBER_HEADINGS or _ABOUT_A_DAY.search(name)
    ]
    kept = [row for row in rows if any(row.cell(n).lower() not in _NO_DAY for n in columns)]
    if 0 < len(kept) < len(rows):
        first = next(row for row, one in zip_longest(rows, kept) if row is not one)
        file.note(
            f"left out {len(rows) - len(kept):,} of its rows, which have no day, such as {first}."
        )
    return kept or rows


def _answer_column(file: TextFile, names: list[str], rows: list[Row]) -> int:
    """In a player's games, only a name tells the answers from the guesses, or from FALSE."""
    played = [n for n, name in enumerate(names) if _ABOUT_PLAY.search(name)]
    named = [n for n in word_columns(names, rows) if any(_is_word(row.cell(n)) for row in rows)]
    worded = [n for n in named + _columns(rows, _is_word) if n not in played]
    likely = [n for n in worded if len(rows) == 1 or any(may_be_word(row.cell(n)) for row in rows)]
    found = _chosen(file, names, rows, likely, _WORD_HEADINGS, "answers")
    if not worded and not played:
        raise file.error(rows[0].line, f"no column holds words of five letters. {_EXAMPLE}")
    # Answers hardly repeat, and openers do.
    least = 0 if {"answer", "solution"}.intersection(names) else len(set(map(str, rows))) / 4
    if found is None or len({row.cell(found) for row in rows}) < least:
        way_out = "Give games to `bitsleft log import`, or name the answers' column 'answer'."
        raise file.error(None, f"it looks like a player's games, and not like answers. {way_out}")
    return found


def _dates(file: TextFile, names: list[str], rows: list[Row], answers: int) -> list[datetime.date]:
    """Return the rows' dates, or none if the file has none."""
    column = _chosen(file, names, rows, _columns(rows, as_date), _DATE_HEADINGS, "dates")
    if column is None:
        return []
    dates = []
    for row in rows:
        if (date := as_date(row.cell(column))) is None:
            raise file.error(row.line, f"{row} has no date. {_EXAMPLE}")
        dates.append((row.line, date))
    # The first puzzle, on its own day, shows that the days are right.
    known = (str(FIRST_DAY), _FIRST_ANSWERS[0])
    settled = any((as_date(row.cell(column)), row.cell(answers).lower()) == known for row in rows)
    if not settled:
        check_not_a_day_early(file, rows[0].line, [row.cell(column) for row in rows])
    return read_dates(file, dates)


def _numbered_days(
    file: TextFile, names: list[str], rows: list[Row], answers: int
) -> list[datetime.date]:
    numbered = _columns(rows, _NUMBER.fullmatch)
    column = _chosen(file, names, rows, numbered, _NUMBER_HEADINGS, "puzzle numbers")
    # Beside a date that cannot be read, a number may be the day of the month or the year.
    name = names[column] if column is not None and column < len(names) else ""
    alone = sum(cell.lower() not in ("", *_NUMBER_HEADINGS) for cell in rows[0].cells) == 2
    if column is None or "month" in names or not (name in _NUMBER_HEADINGS or alone):
        raise file.error(rows[0].line, f"{rows[0]} has no date. {_EXAMPLE}")
    days = []
    for row in rows:
        if not (match := _NUMBER.fullmatch(row.cell(column))):
            raise file.error(row.line, f"{row} has no puzzle number.")
        number, word = int(re.sub(r"\D", "", match[1])), row.cell(answers).lower()
        # Rows, and the days of a month, are numbered from 0 or 1 too.
        doubtful = name not in _PUZZLE_HEADINGS or word in _FIRST_ANSWERS
        if number < 2 and doubtful and word != _FIRST_ANSWERS[number]:
            cause = f"puzzle {number} was {_FIRST_ANSWERS[number]!r}"
            raise file.error(row.line, f"{cause}, so its numbers may count rows. {_EXAMPLE}")
        days.append(puzzle_date(number))
    file.note(f"read its numbers as those of puzzles, where 0 is {FIRST_DAY}.")
    return days


def _columns(rows: list[Row], fits: Callable[[str], object]) -> list[int]:
    """Return the columns that mostly hold something."""
    votes = Counter(n for row in rows for n, cell in enumerate(row.cells) if fits(cell))
    return [column for column, count in votes.items() if count >= len(rows) / 2]


def _chosen(
    file: TextFile,
    names: list[str],
    rows: list[Row],
    likely: list[int],
    headings: Sequence[str],
    what: str,
) -> int | None:
    """Return the likely column that has one of the headings, or else the only one."""
    by_name = {names[column]: column for column in reversed(likely) if column < len(names)}
    if name := next(filter(by_name.__contains__, headings), None):
        return by_name[name]
    if len({tuple(row.cell(column).lower() for row in rows) for column in likely}) > 1:
        way_out = "Add a header row that names the right ones 'date' and 'word'."
        raise file.error(rows[0].line, f"several columns could be the {what}. {way_out}")
    return likely[0] if likely else None
