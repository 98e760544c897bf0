"""A file as rows of cells, whatever its delimiter.

A `#` in a table is text. It begins a comment only where no cell can be meant: on a line that is no
row, and after a space in a row's last column.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bitsleft.files.text_files import SHEET_ERROR, TextFile, holds_anything

_HEAD_LINES = 1000
_WORD_SPACE_NUMBER = re.compile(r"[^\s,;]+ +[-+\d.,eE]+")
# A quote that is never closed at the end of a cell must not swallow the lines below it.
_QUOTED = re.compile(r'(?<![^\n,;|\t]) *+"(?:[^"]|"")*+"(?= *+(?![^\n,;|\t]))')
_RECORD = re.compile(rf"(?:{_QUOTED.pattern}|[^\n,;|\t]++|[,;|\t])++")
NUMBER_AFTER_HASH = r"\d{1,4}(?![-/\d]|\.\d\d?\.)"
"""A puzzle's number, and not the start of a date that was commented out."""
# Not a column named `#`, nor a number as in `Wordle #589`, nor a spreadsheet's `#N/A`.
_HASH = rf'#(?!"? ?[,;|\t]|{NUMBER_AFTER_HASH}|{SHEET_ERROR})'
_HASH_LINE, _REMARK = re.compile(rf'\s*+"?{_HASH}(?!.*\n)'), re.compile(rf"(?<=\s){_HASH}(?=.)")


class Row(NamedTuple):
    """The cells of one row, without quotes or padding, and the line on which it begins."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Return a cell, which is empty past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""

    def __str__(self) -> str:
        return repr(" ".join(self.cells).strip()[:60])


def delimiter_of(file: TextFile) -> str:
    """Return what parts the cells of most rows. A comma comes late: it may be a decimal one."""
    records = (text for _, text in _records(file) if not _HASH_LINE.match(text))
    lines = [_REMARK.split(_masked(text))[0].rstrip() for text in islice(records, _HEAD_LINES)]
    half = len(lines) / 2
    if sum(bool(_WORD_SPACE_NUMBER.fullmatch(line.strip())) for line in lines) > half:
        return " "
    return next((d for d in "\t;|," if sum(d in line for line in lines) >= half > 0), " ")


def read_rows(file: TextFile, delimiter: str | None = None) -> list[Row]:
    """Return the rows, split at the file's delimiter, less comments and columns that are empty."""
    delimiter, records = delimiter or delimiter_of(file), list(_records(file))
    if "#" in file.text:
        records = list(_without_comments(records, delimiter))
    rows = []
    for line, text in records:
        text = re.sub(r"[^\S\n]+", " ", text) if delimiter == " " else text
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise file.error(line, f"it is not a row of cells ({error}).") from error
        cells = [unquoted(cell) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    used = {column for _, cells in rows for column, cell in enumerate(cells) if cell}
    return [Row(line, [c for n, c in enumerate(cells) if n in used]) for line, cells in rows]


def unquoted(cell: str) -> str:
    """Return a cell without the space and the quotes around it."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] in "\"'“‘„" and cell[-1] in "\"'”’“"
    return cell[1:-1].strip() if quoted else cell


def _records(file: TextFile) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines, joined where a quoted cell spans them."""
    line, place = 1, 0
    for record in _RECORD.finditer(file.text):
        line, place = line + file.text.count("\n", place, record.start()), record.start()
        if holds_anything(record[0]):
            yield line, record[0]


def _masked(text: str) -> str:
    """Return a record with letters in place of its quoted cells, whose signs part nothing."""
    return _QUOTED.sub(lambda cell: "x" * len(cell[0]), text) if '"' in text else text


def _without_comments(records: list[tuple[int, str]], delimiter: str) -> Iterator[tuple[int, str]]:
    sure = [(line, _masked(text)) for line, text in records if not _HASH_LINE.match(text)]
    widths = (text.count(delimiter) + 1 for _, text in sure if not _REMARK.search(text))
    width = 0 if delimiter == " " else max(widths, default=0)
    top, first = sure[0] if sure else (0, "")
    numbered = all(re.search(r"\d", text) for _, text in sure[1:] or sure)
    starts = {_look(text, delimiter) for _, text in sure[1:] or sure}
    # Words of one length, or dates. Empty cells, or a few alike, may be free text all the same.
    uniform = len(starts) == 1 and 0 not in starts and len(sure) > 3
    for line, text in records:
        masked = _masked(text)
        if _HASH_LINE.match(text):
            rest = text.lstrip(' "')[1:]
            # A header has no number, and lacks the space that prose has after a comma.
            header = re.search(r"\d", first) and not re.search(r"[,;] |(^|[,;|\t])\W*\d", rest)
            # Unless the first column holds free text, `#crane,5` is a row that was put out of use.
            entry = rest[:1].isalnum() and not uniform and starts != {_look(rest, delimiter)}
            # Nor is a line a row if it lacks the number that all others have.
            entry &= not numbered or bool(re.search(r"\d", rest))
            full = width and masked.count(delimiter) >= max(first.count(delimiter), 1)
            if not (full and (header if line < top else entry)):
                continue
        if remark := _REMARK.search(masked):
            before = masked[: remark.start()].rstrip(" ")
            in_last = delimiter not in masked[remark.end() :] and not before.endswith(delimiter)
            if in_last or before.removesuffix(delimiter).count(delimiter) + 1 >= width:
                text = text[: remark.start()]
        yield line, text


def _look(record: str, delimiter: str) -> int | None:
    """Return the length of a record's first cell, or None for a number or a date."""
    return None if record[:1].isdigit() else record.find(delimiter)
