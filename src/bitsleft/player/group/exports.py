"""The bytes of an exported chat, which may lie in a zip among its pictures."""

import re
import zipfile
import zlib
from typing import BinaryIO

from bitsleft.errors import FileError

# Telegram spends some 500 bytes on a message, so this is more than other files may have.
MOST_BYTES = 100_000_000

_ZIP = b"PK\x03\x04"
# In order, since people send text files to a chat too.
_CHAT_NAMES = (r"_chat\.txt|result\.json", r".*WhatsApp.*\.txt", r".*\.(txt|json)")


def chat_bytes(name: str, export: BinaryIO) -> bytes:
    """Return the chat in an open file. Of a zip, nothing else is read."""
    start = export.read(len(_ZIP))
    if start != _ZIP:
        content = start + export.read(MOST_BYTES)
        _check_size(name, len(content))
        return content
    try:
        with zipfile.ZipFile(export) as archive:
            member = _chat_in(name, archive)
            _check_size(name, member.file_size)
            with archive.open(member) as chat:
                return chat.read(member.file_size + 1)
    except FileError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise FileError(f"{name} is a damaged or locked zip. Export the chat again.") from error


def _chat_in(name: str, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    for pattern in _CHAT_NAMES:
        wanted = re.compile(rf"(?!\.)(?:{pattern})", re.IGNORECASE)
        found = [one for one in archive.infolist() if wanted.fullmatch(_last_part(one.filename))]
        if found:
            break
    if len(found) != 1:
        count = "several files that may be" if found else "no file that is"
        raise FileError(f"{name} holds {count} a chat. Unpack it, and give the chat's own file.")
    # With the other methods, `zipfile` unpacks without bound whatever size was declared.
    if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(f"{name} is packed in an unusual way. Unpack it, and give the chat's file.")
    return found[0]


def _last_part(path: str) -> str:
    return path.rpartition("/")[2][-255:]


def _check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise FileError(
            f"The chat in {name} is larger than {MOST_BYTES // 10**6} MB, the limit. "
            "Export a shorter span."
        )
