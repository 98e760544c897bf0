"""Text files as people save them: any usual encoding and line ending, with comments."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath

MOST_BYTES = 50_000_000
# Each of these takes some fifty bytes once it is parsed, however short it is in the file.
MOST_CELLS, MOST_BRACKETS = 10_000_000, 2_000_000

_USUAL = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Digits and signs say nothing of an encoding, and make chardet take unmarked UTF-16 for Chinese.
_SIGNS_AS_LETTERS = bytes.maketrans(bytes(range(0x21, 0x41)) + b"|\x1a", b"x" * 34)
_NO_MARKS = bytes(set(range(256)) - set(b",;|\t\n [{"))
_LINE_ENDS = ("\r\n", *"\r\x85\u2028\u2029")
# Left by pasting from the web, by joining files, and by DOS.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060\xad\x1a"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
# A spreadsheet's errors, such as #N/A and #DIV/0!, are cells and no comments.
COMMENT = re.compile(r'(^"?|[^\S\n])#(?!N/A|(DIV/0|NAME|NULL|NUM|REF|VALUE)[!?]).*', re.MULTILINE)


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
        lines = (COMMENT.sub("", line) if "#" in line else line for line in self.text.split("\n"))
        return [
            (number, line)
            for number, line in enumerate(map(str.rstrip, lines), 1)
            if line.strip(' \t,;"') and not line.lower().startswith(("sep=", "```"))
        ]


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
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise FileError(f"{name} is a workbook or an archive. Save it as CSV or plain text.")
    file = decode_any(name, content, encoding)
    if control := _CONTROL.search(file.text):
        line = file.text.count("\n", 0, control.start()) + 1
        raise file.error(line, f"it holds the control character {control[0]!r}. Is it a text file?")
    return file


def decode_any(name: str, content: bytes, encoding: str | None = None) -> TextFile:
    """As `decode`, for text of any size that may hold control characters."""
    notes = []
    if not encoding:
        from chardet import detect

        sample = content.translate(_SIGNS_AS_LETTERS)
        found = detect(sample, max_bytes=MOST_BYTES, compat_names=False, include_encodings=_USUAL)
        if (encoding := found["encoding"] or "utf-8") == "cp1252":
            guess = f"{name} is not UTF-8, so it was read as Windows-1252."
            notes.append(f"{guess} If its letters look wrong, give --encoding.")
    try:
        text = content.decode(encoding)
    except LookupError as error:
        raise FileError(f"{encoding!r} is not a text encoding. Try utf-8 or cp1252.") from error
    except ValueError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"it is not {encoding} text. Name its encoding with `encoding`."
        raise TextFile(name, "").error(line, cause) from error
    for mark in (*_LINE_ENDS, *_INVISIBLE):
        text = text.replace(mark, "\n" if mark in _LINE_ENDS else "")
    if not text.strip():
        raise FileError(f"{name} is empty.")
    return TextFile(name, text, tuple(notes))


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
