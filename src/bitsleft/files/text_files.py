"""Text files as people save them: any encoding and line ending, or a workbook."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath

MOST_BYTES = 50_000_000
# Each of these takes some fifty bytes once it is parsed, however short it is in the file.
MOST_CELLS, MOST_BRACKETS = 10_000_000, 2_000_000

_NO_MARKS = bytes(set(range(256)) - set(b",;|\t\n [{"))
_LINE_ENDS = ("\r\n", *"\r\x85\u2028\u2029")
# Left by pasting from the web, by joining files, and by DOS.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\xad\x1a"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp(hei|mif|avi)", re.S)
SHEET_ERROR = r"N/A|(?:DIV/0|NAME|NULL|NUM|REF|VALUE)[!?]"
"""What follows the `#` in a spreadsheet's errors, which are cells and no comments."""
COMMENT = re.compile(rf'(^"?|[^\S\n])#(?!{SHEET_ERROR}).*', re.MULTILINE)


@dataclass(frozen=True)
class TextFile:
    """A decoded file, and what its readers have to tell the user about it."""

    name: str
    text: str
    notes: list[str] = field(default_factory=list, compare=False)
    """A copy with other text, from `dataclasses.replace`, shares them."""

    def note(self, remark: str) -> None:
        """Say what was left out of the file, or how it was understood."""
        self.notes.append(f"{self.name}: {remark}")

    def error(self, line: int | None, cause: str) -> FileError:
        """Return the error to raise for a fault at a line, or in the whole file."""
        return FileError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def lines(self) -> list[tuple[int, str]]:
        """Return the numbered lines of a plain list, without comments or trailing space."""
        lines = (COMMENT.sub("", line) if "#" in line else line for line in self.text.split("\n"))
        return [(n, line.rstrip()) for n, line in enumerate(lines, 1) if holds_anything(line)]


def holds_anything(line: str) -> bool:
    """Return whether a line is more than an empty row, Excel's `sep=` or a fence of Markdown."""
    return bool(line.rstrip().strip(' \t,;"')) and not line.lower().startswith(("sep=", "```"))


@contextmanager
def opened(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file for its bytes. A failure to open or read it is a `FileError`."""
    try:
        with Path(path).open("rb") as file:
            yield file
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise FileError(f"Cannot read {str(path)!r}: it is not a file name.") from error


def read_text(path: FilePath, encoding: str | None = None) -> TextFile:
    """Return a file's text with plain line ends, or raise `FileError`."""
    with opened(path) as file:
        content = file.read(MOST_BYTES + 1)
    return decode(str(path), content, encoding)


def decode(name: str, content: bytes, encoding: str | None = None) -> TextFile:
    """Return the text of a file's bytes, or raise `FileError`."""
    _check_size(name, content)
    file = decode_any(name, content, encoding)
    if control := _CONTROL.search(file.text):
        line = file.text.count("\n", 0, control.start()) + 1
        raise file.error(line, f"it holds the control character {control[0]!r}. Is it a text file?")
    return file


def decode_any(name: str, content: bytes, encoding: str | None = None) -> TextFile:
    """As `decode`, for text of any size that may hold control characters."""
    if _PICTURE.match(content):
        raise FileError(
            f"{name} is a picture, and text is needed here. A board's screenshot goes in `picture`."
        )
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        from bitsleft.files.workbooks import workbook_text

        text = workbook_text(name, content, MOST_BYTES)
    else:
        text = _decoded(name, content, encoding) if content else ""
    for mark in (*_LINE_ENDS, *_INVISIBLE):
        text = text.replace(mark, "\n" if mark in _LINE_ENDS else "")
    if not text.strip():
        raise FileError(f"{name} is empty.")
    return TextFile(name, text)


def _decoded(name: str, content: bytes, encoding: str | None) -> str:
    if not encoding:
        import chardet

        if not (encoding := chardet.detect(content, max_bytes=len(content))["encoding"]):
            raise FileError(f"{name} is not a text file. If it is, name its `encoding`.")
    try:
        return content.decode(encoding)
    except LookupError as error:
        raise FileError(f"{encoding!r} is not a text encoding. Try utf-8 or cp1252.") from error
    except ValueError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"it is not {encoding} text. Name its encoding with `encoding`."
        raise TextFile(name, "").error(line, cause) from error


def _check_size(name: str, content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise FileError(f"{name} is larger than {MOST_BYTES // 10**6} MB, the limit for a file.")
    marks = content.translate(None, _NO_MARKS)
    brackets = marks.count(b"[") + marks.count(b"{")
    # Spaces part cells too, but not those in a row, which only line them up.
    padding = 2 * content.count(b"  ") if len(marks) > MOST_CELLS else 0
    for count, most, what in (
        (len(marks) - brackets - padding, MOST_CELLS, "cells"),
        (brackets, MOST_BRACKETS, "arrays and objects"),
    ):
        if count > most:
            raise FileError(f"{name} has more than {most:,} {what}, the limit for a file.")
