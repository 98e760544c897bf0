"""A file as rows of cells, whatever its delimiter."""

import csv
import re
from typing import NamedTuple

from bitsleft.files.text_files import TextFile

_HEAD_LINES = 1000
_WORD_SPACE_NUMBER = re.compile(r"[^\s,;]+ +[-+\d.,eE]+")


class Row(NamedTuple):
    """The cells of one line, without quotes or padding."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Return a cell, which is empty past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""

    def __str__(self) -> str:
        return repr(" ".join(self.cells).strip()[:60])


def delimiter_of(file: TextFile) -> str:
    """Return what parts the cells of most lines. A comma comes late: it may be a decimal one."""
    head = TextFile(file.name, "\n".join(file.text.split("\n", _HEAD_LINES)[:_HEAD_LINES]))
    lines = [line for _, line in head.lines()]
    half = len(lines) / 2
    if sum(bool(_WORD_SPACE_NUMBER.fullmatch(line.strip())) for line in lines) > half:
        return " "
    return next((d for d in "\t;|," if sum(d in line for line in lines) >= half > 0), " ")


def read_rows(file: TextFile) -> list[Row]:
    """Return the lines as cells, split at the file's delimiter, less columns that are empty."""
    delimiter, rows = delimiter_of(file), []
    for number, line in file.lines():
        line = " ".join(line.split()) if delimiter == " " else line
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise file.error(number, f"it is not a row of cells ({error}).") from error
        cells = [unquoted(cell) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    used = {column for _, cells in rows for column, cell in enumerate(cells) if cell}
    return [Row(line, [c for n, c in enumerate(cells) if n in used]) for line, cells in rows]


def unquoted(cell: str) -> str:
    """Return a cell without the space and the quotes around it."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] in "\"'“‘„" and cell[-1] in "\"'”’“"
    return cell[1:-1].strip() if quoted else cell
