"""Tells the titles and the header row of a list or table from its entries.

The lower half of a file shows what an entry looks like, and a line at the top that does not look
like one is a heading. A line that nearly does is kept, so that it is reported as a faulty entry.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import compress
from typing import NamedTuple
from unicodedata import normalize

from bitsleft.files.tables import Row
from bitsleft.files.text_files import TextFile

_MOST_HEADINGS, _SAMPLE = 6, 1000
_NUMBER = re.compile(r"[-+−(#]*[.,]?\d[\W\d_eEx]*")
_FAILED_NUMBER = re.compile(r"#.+|[-+]?inf(inity)?|nan|n/?a|null|none")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+")
_RULE = re.compile(r"[-=_*~:]{3,}")


class Table(NamedTuple):
    """The lines above the entries, the columns' names if one of those has them, and the entries."""

    headings: list[Row]
    names: list[str]
    rows: list[Row]


def split_headings(rows: list[Row], known: Collection[str], length: int | None = None) -> Table:
    """Part rows into headings and entries, given the `known` names of columns.

    `length` is that of the words wanted, in a list that may hold others too.
    """
    if len(rows) < 2:
        return Table([], [], rows)
    body, count, names = _Body(rows[len(rows) // 2 :][:_SAMPLE], known, length), 0, list[str]()
    for place, row in enumerate(rows[: min(_MOST_HEADINGS, len(rows) - 1)]):
        cells = _plain(row)
        if not body.is_heading(cells, rows[place + 1].line - row.line, names):
            if body.is_named(names) or _shape(cells) in body.shapes:
                break
        # Above a header row, even a line that might be a faulty entry is a title.
        elif count == place or (body.is_named(cells) and len(cells) >= len(body.shape)):
            count = place + 1
            names = cells if len(cells) >= len(body.shape) > 1 and not _is_rule(cells) else names
    return Table(rows[:count], names, rows[count:])


def note_headings(file: TextFile, rows: Iterable[Row]) -> None:
    """Say that lines were taken for titles or a header."""
    for row in rows:
        file.note(f"read line {row.line}, {row}, as a heading and not as words.")


def commonest_length(words: list[str]) -> int:
    """Return the usual length. A tie goes to the end of a file, and not to a heading."""
    return Counter(map(len, reversed(words))).most_common(1)[0][0] if words else 0


def _plain(row: Row) -> list[str]:
    return [normalize("NFC", cell.lower()) for cell in row.cells[:_SAMPLE]]


def _shape(cells: list[str]) -> tuple[bool, ...]:
    """Return which cells are numbers."""
    return tuple(bool(_NUMBER.fullmatch(cell)) for cell in cells)


def _texts(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell and not _NUMBER.fullmatch(cell)]


def _is_rule(cells: list[str]) -> bool:
    return all(map(_RULE.fullmatch, filter(None, cells)))


class _Body:
    """What the entries look like: which cells are numbers, and how long their words are."""

    def __init__(self, rows: list[Row], known: Collection[str], length: int | None) -> None:
        entries = [*map(_plain, rows)]
        self.shapes = Counter(map(_shape, reversed(entries)))
        self.shape = self.shapes.most_common(1)[0][0]
        self._numbered = len(self.shape) > 1 and any(self.shape)
        words = [cell for cells in entries for cell in cells if cell]
        if self._numbered:
            # Beside numbers, any text after the word is a remark on it.
            words = [text for cells in entries for text in _texts(cells)[:1]]
        self._known, self._usual = known, commonest_length(words)
        self._wanted, self._mixed = length or self._usual, len(set(map(len, words))) > 1
        # In a dictionary of all lengths, a word's length says nothing.
        self._sifted = self._mixed and length is not None
        self._dense = rows[-1].line - rows[0].line < len(rows)

    def is_named(self, cells: list[str]) -> bool:
        return any(cell in self._known for cell in cells)

    def is_heading(self, cells: list[str], lines_to_next: int, header: list[str]) -> bool:
        if _is_rule(cells) or (len(cells) == 1 and cells[0].endswith(":")):
            return True
        if self.is_named(header) and not self._may_follow(header, cells):
            return False
        if self._numbered:
            return self._heads_numbers(cells)
        return self._heads_words(cells, lines_to_next)

    def _may_follow(self, header: list[str], cells: list[str]) -> bool:
        """Below a header row come units or entries, unless it was a title like `Past answers`."""
        no_digit = self._numbered and not any(map(str.isdigit, "".join(cells)))
        if all(name in self._known for name in header):
            return no_digit and not cells[0]
        return no_digit or (cells[0].rstrip(":").isalpha() and bool(_DATE.fullmatch(cells[-1])))

    def _heads_numbers(self, cells: list[str]) -> bool:
        numbers = [c for c in cells if _NUMBER.fullmatch(c) or _FAILED_NUMBER.fullmatch(c)]
        texts = [cell for cell in cells if cell and cell not in numbers]
        shape, dated = _shape(cells), any(map(_DATE.fullmatch, numbers))
        worded = any(abs(len(text) - self._wanted) <= 1 for text in texts)
        # 1. With no number, only a word in its place may be an entry.
        if not numbers:
            misplaced = len(cells) > len(self.shape) or self.shape[len(cells) - 1]
            # In `crane,about 12` the number is faulty, and the word must not be lost.
            bare = [t for t in texts if len(cells) != len(self.shape) or not re.search(r"\d", t)]
            misplaced &= len(bare) == len(texts)
            return misplaced or self.is_named(texts) or [*map(len, bare)] != [self._wanted]
        # 2. A line of an entry's shape is one, but for `Exported 2025-01-31` and other phrases.
        if shape in self.shapes:
            return cells[0] in texts and not worded and (dated or cells[0].count(" ") > 1)
        # 3. So is a line that begins as entries do, with a column more or less.
        both = min(len(shape), len(self.shape))
        fitting = all(len(text) == self._wanted for text in _texts(cells[:both])[:1])
        if both > 1 and shape[:both] == self.shape[:both] and fitting:
            return self.is_named(texts[1:])
        # 4. What is left is a title such as `Top 100 words`, or else a faulty entry.
        in_place = any(cell in numbers for cell in compress(cells, self.shape))
        wordy = len(texts) > self.shape.count(False) + dated or self.is_named(texts)
        return (wordy or not (worded and in_place)) if texts else not dated

    def _heads_words(self, cells: list[str], lines_to_next: int) -> bool:
        if len(cells) == 1:
            # A word one letter off is likelier a slip, unless it stands apart.
            slack = 0 if lines_to_next > 1 and self._dense else 1
            far_off = abs(len(cells[0]) - self._usual) > slack and len(cells[0]) != self._wanted
            return (far_off and not self._sifted) or (self.shape[0] and cells[0].isalpha())
        odd = sum(len(cell) != self._usual for cell in cells if cell)
        if len(self.shape) == 1:
            return bool(odd) or self.is_named(cells) or any(_shape(cells)) != self.shape[0]
        named = self.is_named(cells) and (odd or self._mixed)
        return bool(named or odd >= len(cells) / 2) and not self._sifted
