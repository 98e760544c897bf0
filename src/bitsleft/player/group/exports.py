"""The bytes of an exported chat, which may lie in a zip among its pictures."""

import re
import zipfile
import zlib
from typing import BinaryIO

from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import opened

# Telegram spends some 500 bytes on a message, so this is more than other files may have.
MOST_BYTES = 100_000_000

_ZIP = b"PK\x03\x04"
# A chat in many files: Telegram's, Messenger's, and Slack's with its list of people.
_IN_PARTS = r"messages\d*\.html|message_\d+\.json"
_SLACK = r"\d{4}-\d\d-\d\d\.json|users\.json"
# In order, since people send text files to a chat too.
_CHAT_NAMES = (r"_chat\.txt|result\.json", r".*WhatsApp.*\.txt", _IN_PARTS, _SLACK)
_OTHER_NAMES = (r".*\.(txt|json)", r".*\.(html|csv|tsv)")


def read_chat(file: FilePath) -> bytes:
    """Return the chat in a file."""
    with opened(file) as export:
        return chat_bytes(str(file), export)


def chat_bytes(name: str, export: BinaryIO) -> bytes:
    """Return the chat in an open file. Of a zip that is no workbook, nothing else is read."""
    start = export.read(len(_ZIP))
    if start == _ZIP:
        try:
            with zipfile.ZipFile(export) as archive:
                if "xl/workbook.xml" not in archive.namelist():
                    return _unpack(name, archive)
        except FileError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise FileError(f"{name} is a damaged or locked zip. Export it again.") from error
        export.seek(len(start))
    content = start + export.read(MOST_BYTES)
    _check_size(name, len(content))
    return content


def _unpack(name: str, archive: zipfile.ZipFile) -> bytes:
    for pattern in (*_CHAT_NAMES, *_OTHER_NAMES):
        wanted = re.compile(rf"(?:^|/)(?!\.)(?=[^/]*$)(?:{pattern})$", re.IGNORECASE)
        if found := [one for one in archive.infolist() if wanted.search(one.filename[-255:])]:
            break
    folders = {one.filename.rpartition("/")[0] for one in found}
    if pattern != _SLACK and len(folders if pattern == _IN_PARTS else found) != 1:
        count = "several files that may be" if found else "no file that is"
        raise FileError(f"{name} holds {count} a chat. Unpack it, and give the chat's own file.")
    # With the other methods, `zipfile` unpacks without bound whatever size was declared.
    if any(one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for one in found):
        raise FileError(f"{name} is packed in an unusual way. Unpack it, and give the chat's file.")
    _check_size(name, sum(one.file_size for one in found))
    found.sort(key=lambda one: (len(one.filename), one.filename))
    parts = [archive.open(one).read(one.file_size + 1) for one in found]
    as_list = parts[1:] and found[0].filename.endswith(".json")
    return b"[%b]" % b",".join(parts) if as_list else b"".join(parts)


def _check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        limit = f"{MOST_BYTES // 10**6} MB, the limit"
        raise FileError(f"The chat in {name} is larger than {limit}. Export a shorter span.")
