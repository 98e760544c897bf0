"""Text files as people save them: any usual encoding, line ending and delimiter."""

import codecs
import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath

MOST_BYTES = 50_000_000
_HEAD_LINES = 1000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_LINE_ENDS = "\r\x85\u2028\u2029"
# Left by pasting from the web, by joining files, and by DOS.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\xad\x1a"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
# A spreadsheet's errors, such as #N/A and #DIV/0!, are cells and no comments.
COMMENT = re.compile(r'(^"?|[^\S\n])#(?!N/A|(DIV/0|NAME|NULL|NUM|REF|VALUE)[!?]).*', re.MULTILINE)
# Around JSON, these are all that people add: whole lines of comment, and the fences of Markdown.
_NOT_JSON = re.compile(r"^[^\S\n]*(#|//|```).*", re.MULTILINE)
_JSON_START = re.compile(r"(?:\s*+(?:#|//|```).*+)*+\s*+[\[{]")
_WORD_SPACE_NUMBER = re.compile(r"[^\s,;]+ +[-+\d.,eE]+")


class Row(NamedTuple):
    """The cells of one line, without quotes or padding."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class TextFile:
    """A decoded file. `notes` tell the user of any guess made on the way."""

    name: str
    text: str
    notes: tuple[str, ...] = ()

    def error(self, line: int | None, cause: str) -> FileError:
        """Return the error to raise for a fault at a line, or in the whole file."""
        return FileError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def lines(self) -> list[tuple[int, str]]:
        """Return the numbered lines that hold anything, without comments or trailing space."""
        lines = (
            (number, (COMMENT.sub("", line) if "#" in line else line).rstrip())
            for number, line in enumerate(self.text.split("\n"), 1)
            if line
        )
        return [
            (number, line)
            for number, line in lines
            if line.strip(' \t,;"') and not line.lower().startswith(("sep=", "```"))
        ]

    @property
    def delimiter(self) -> str:
        """What parts the cells of most lines. A comma comes late: it may be a decimal one."""
        lines = [line for _, line in self.head().lines()]
        half = len(lines) / 2
        if sum(bool(_WORD_SPACE_NUMBER.fullmatch(line.strip())) for line in lines) > half:
            return " "
        return next((d for d in "\t;|," if sum(d in line for line in lines) >= half > 0), " ")

    def head(self) -> "TextFile":
        """Return the first lines, which are enough to tell a layout by."""
        return TextFile(self.name, "\n".join(self.text.split("\n", _HEAD_LINES)[:_HEAD_LINES]))

    def rows(self) -> list[Row]:
        """Return the lines as cells, split at the file's delimiter, less columns that are empty."""
        delimiter, rows = self.delimiter, []
        for number, line in self.lines():
            line = " ".join(line.split()) if delimiter == " " else line
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise self.error(number, f"it is not a row of cells ({error}).") from error
            cells = [unquoted(cell) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(number, cells))
        used = {column for _, cells in rows for column, cell in enumerate(cells) if cell}
        return [
            Row(line, [cell for column, cell in enumerate(cells) if column in used])
            for line, cells in rows
        ]

    @property
    def is_json(self) -> bool:
        """Whether the file begins as a JSON array or object does."""
        return bool(_JSON_START.match(self.text))

    def json(self) -> Any:
        """Return the file's JSON value."""
        try:
            return json.loads(
                _NOT_JSON.sub("", self.text), object_pairs_hook=self._without_conflicts
            )
        except json.JSONDecodeError as error:
            raise self.error(error.lineno, f"it is not valid JSON ({error.msg}).") from error
        except FileError:
            raise
        except (RecursionError, ValueError) as error:
            raise self.error(
                None, "its JSON is nested too deep, or holds a huge number."
            ) from error

    def _without_conflicts(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if (first := members.setdefault(key, value)) is not value and first != value:
                raise self.error(None, f"{key!r} is given twice, with different values.")
        return members


def unquoted(cell: str) -> str:
    """Return a cell without the space and the quotes around it."""
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] in "\"'“‘„" and cell[-1] in "\"'”’“"
    return cell[1:-1].strip() if quoted else cell


def read_text(path: FilePath, encoding: str | None = None) -> TextFile:
    """Return a file's text with plain line ends, or raise `FileError`."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise FileError(f"Cannot read {str(path)!r}: it is not a file name.") from error
    return decode(str(path), content, encoding)


def decode(name: str, content: bytes, encoding: str | None = None) -> TextFile:
    """Return the text of a file's bytes, or raise `FileError`."""
    if len(content) > MOST_BYTES:
        raise FileError(f"{name} is larger than {MOST_BYTES // 10**6} MB, the limit for a file.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise FileError(f"{name} is a workbook or an archive. Save it as CSV or plain text.")
    notes: tuple[str, ...] = ()
    if not (encoding := encoding or _unicode_encoding(content)):
        encoding = "cp1252"
        notes = (
            f"{name} is not UTF-8, so it was read as Windows-1252. "
            "If its letters look wrong, give --encoding.",
        )
    try:
        text = content.decode(encoding)
    except LookupError as error:
        raise FileError(f"{encoding!r} is not a text encoding. Try utf-8 or cp1252.") from error
    except ValueError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"it is not {encoding} text. Name its encoding with --encoding."
        raise TextFile(name, "").error(line, cause) from error
    text = text.replace("\r\n", "\n")
    for end in _OTHER_LINE_ENDS:
        text = text.replace(end, "\n")
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    file = TextFile(name, text, notes)
    if control := _CONTROL.search(file.text):
        line = file.text.count("\n", 0, control.start()) + 1
        raise file.error(line, f"it holds the control character {control[0]!r}. Is it a text file?")
    if not file.text.strip():
        raise FileError(f"{name} is empty.")
    return file


def _unicode_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character, line ends included.
    start = content[:4096]
    if start.count(0) > start.count(b"\n") / 2:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        content.decode()
    except UnicodeDecodeError:
        # Other encodings hardly ever spell a UTF-8 letter, so where most do, the rest is damage.
        text = content.decode(errors="replace")
        accented = len(text) - len(text.encode("ascii", "ignore"))
        damaged = content.startswith(codecs.BOM_UTF8) or accented >= 2 * text.count("\ufffd")
        return "utf-8" if damaged else None
    return "utf-8"
