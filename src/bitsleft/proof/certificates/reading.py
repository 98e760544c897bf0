"""A certificate's file, which comes from a stranger and so is unpacked only within limits."""

import gzip
import re
import zlib
from pathlib import Path

from bitsleft.core.checker import MOST_BYTES, Certificate, UnreadableError, parse
from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath
from bitsleft.proof.certificates.file_kind import NAME, VERSION

MOST_FILE_BYTES = 100_000_000
# Claims pack to about a quarter of their size. A list of words may pack far better, but is short.
_SPARE_BYTES, _MOST_RATIO = 10_000_000, 20
_START = re.compile(rb"[ \n]*%b[ \n]+(\d{1,9})[ \n]" % NAME.encode())


def read_certificate(path: FilePath) -> Certificate:
    """Return what a file states, unchecked, or raise `FileError`."""
    text = _unpacked(path)
    try:
        # The checker's words and messages come back as text.
        text.decode()
        certificate = parse(text)
    except (UnreadableError, UnicodeDecodeError) as error:
        raise unreadable(path, error) from error
    if not "".join([*certificate.words, *certificate.clues]).isprintable():
        raise unreadable(path, "a letter is unprintable")
    return certificate


def unreadable(path: FilePath, cause: Exception | str) -> FileError:
    """Return the error for a certificate that breaks the format or its limits."""
    return FileError(f"The certificate {path} cannot be read: {cause}.")


def most_text(file_bytes: int) -> int:
    """Return the longest text that a file of some size may unpack to."""
    return min(_SPARE_BYTES + _MOST_RATIO * file_bytes, MOST_BYTES)


def _unpacked(path: FilePath) -> bytes:
    stranger = f"{path} is not a certificate"
    maker = "Solving with `certificate` makes one"
    try:
        if (size := Path(path).stat().st_size) > MOST_FILE_BYTES:
            raise FileError(f"{path} is above a certificate's limit of {MOST_FILE_BYTES:,} bytes.")
        with gzip.open(path) as file:
            if not (start := _START.match(file.read(100))):
                raise FileError(f"{stranger}. {maker}.")
            if int(start[1]) > VERSION:
                raise FileError(
                    f"{path} has version {int(start[1])}, and this bitsleft reads a certificate "
                    f"of version {VERSION}. Upgrade bitsleft."
                )
            # Measured first, so that a file which is refused takes no memory.
            most = most_text(size)
            if (length := file.seek(most + 1)) > most:
                raise FileError(f"{path} unpacks to more than {most:,} bytes, its limit.")
            file.seek(0)
            return file.read(length)
    except gzip.BadGzipFile as error:
        raise FileError(
            f"{stranger}, or it was unpacked or damaged. {maker}, packed with gzip."
        ) from error
    except (EOFError, zlib.error) as error:
        raise FileError(f"The certificate {path} is cut short or damaged.") from error
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from error
