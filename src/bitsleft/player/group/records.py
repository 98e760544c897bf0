"""The messages in JSON or in a sheet. The apps differ in which field holds the sender."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from bitsleft.files.tables import delimiter_of, read_rows
from bitsleft.files.text_files import MOST_BRACKETS, TextFile
from bitsleft.player.group.messages import DATE, TIME, Message, by_account, plain_name, quoted


class _Fields(NamedTuple):
    """Where a record has each thing: paths, of which the first that holds something counts."""

    account: str
    name: str
    text: str
    time: str = ""


# By a key that only its records have: Telegram, Discord, Messenger's two forms, and Slack.
_APPS = {
    "from": _Fields("from_id", "from", "text"),
    "author": _Fields("author.id", "author.nickname author.name", "content", "timestamp"),
    "sender_name": _Fields("", "sender_name", "content", "timestamp_ms"),
    "senderName": _Fields("", "senderName", "text", "timestamp"),
    "user": _Fields("user id", "user_profile.real_name profile.real_name real_name", "text", "ts"),
}
# Slack's other subtypes are notices, bots, and the trail of an edit.
_OWN_SUBTYPES = (None, "thread_broadcast", "file_share", "me_message")
_SCORE = re.compile(r"(?i)wordle\s.{1,40}/6|/6\**:\**\s+<?@")
_NAME = "name|player|author|sender|who|nickname"
_NAME_HEADERS = (rf"(?i)^(?:your )?(?:{_NAME})\W*$", rf"(?i)\b(?:{_NAME})\b")
_NO_NAME = re.compile(rf"(?i){DATE}|{TIME}|\b20\d\d\b|^(?:[\d.,/X]*|yes|no|true|false)$")


def json_messages(file: TextFile) -> list[Message]:
    """Return the messages of one chat, oldest first."""
    records = _records(file)
    app = next((key for key in _APPS if any(key in record for record in records)), None)
    if app is None:
        return []
    sent = []
    for record in sorted(records, key=lambda record: _field(record, _APPS[app].time)):
        account, name, text, time = (_field(record, paths) for paths in _APPS[app])
        if app == "sender_name":
            # Meta writes each byte of UTF-8 as a character.
            with suppress(UnicodeError):
                name, text = name.encode("latin-1").decode(), text.encode("latin-1").decode()
        notice = record.get("type") == "service" or record.get("subtype") not in _OWN_SUBTYPES
        text = quoted(text) if notice or "forwarded_from" in record else text.replace("&gt;", ">")
        shown = name or ("Deleted account" if app == "from" else "")
        message = Message(shown, text, time if app == "author" else None)
        sent.append((account or plain_name(name), message))
    return by_account(sent)


def _records(file: TextFile) -> list[dict[str, Any]]:
    if file.text.count("[") + file.text.count("{") > MOST_BRACKETS:
        raise file.error(None, f"it has more than {MOST_BRACKETS:,} arrays and objects, the limit.")
    try:
        # Decoding has turned any Unicode line separator in a string into a bare line end.
        export = json.loads(file.text, strict=False)
    except json.JSONDecodeError as error:
        cause = f"it is not valid JSON ({error.msg}). Export the chat again."
        raise file.error(error.lineno, cause) from error
    except (RecursionError, ValueError) as error:
        raise file.error(None, "its JSON is nested too deep, or has a huge number.") from error
    if isinstance(export, dict) and isinstance(export.get("chats"), dict):
        chats = (_listed(file, chat) for chat in _listed(file, export["chats"].get("list")))
        export = [chat for chat in chats if any(_SCORE.search(_field(m, "text")) for m in chat)]
        if len(export) != 1:
            cause = f"it is the export of a whole account, where {len(export)} chats have games."
            raise file.error(None, f"{cause} Export the one chat alone.")
    parts = export if isinstance(export, list) else [export]
    return [record for part in parts for record in _listed(file, part)]


def _listed(file: TextFile, part: object) -> list[dict[str, Any]]:
    records = part.get("messages", [part]) if isinstance(part, dict) else part
    if not isinstance(records, list) or not all(isinstance(one, dict) for one in records):
        raise file.error(None, "it is JSON, but has no list of 'messages' as a chat's has.")
    return records


def _field(record: dict[str, Any], paths: str) -> str:
    for path in paths.split():
        value: object = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value:
            return "".join(map(_piece, value)) if isinstance(value, list) else _piece(value)
    return ""


def _piece(piece: object) -> str:
    """Telegram cuts a text into pieces, wherever its style changes."""
    if isinstance(piece, dict) and isinstance(text := piece.get("text"), str):
        return quoted(text) if piece.get("type") == "blockquote" else text
    return str(piece) if isinstance(piece, str | int | float) else ""


def sheet_messages(file: TextFile) -> list[Message]:
    """Return a message for each row. A header is needed only where the names are in doubt."""
    every = read_rows(file) if delimiter_of(file) != " " else []
    rows = [row for row in every if any(map(_SCORE.search, row.cells))]
    if not rows:
        return []
    cells = [(at, cell) for row in rows for at, cell in enumerate(row.cells) if cell]
    texts = {at for at, cell in cells if _SCORE.search(cell)}
    top = every.index(rows[0])
    above = [pair for row in every[:top] for pair in enumerate(row.cells)]
    filled = Counter(at for at, _ in cells)
    headed = [{at for at, cell in above if re.search(header, cell)} for header in _NAME_HEADERS]
    # A lone cell after a score may be the rest of a sentence with a comma.
    wordy = {at for at, cell in cells if not _NO_NAME.search(cell) and (len(filled) > 2 or at == 0)}
    usable = {at for at, count in filled.items() if 2 * count >= len(rows)} - texts
    names = next((usable & columns for columns in (*headed, wordy) if usable & columns), set())
    if len(names) != 1 or len(texts) != 1:
        cause = "a sheet needs one column of shared games, and one of players headed 'name'."
        raise file.error(None, cause)
    (name,), (text,) = names, texts
    sent = [Message(r.cell(name), r.cell(text), " ".join(r.cells[:text])) for r in every[top:]]
    # People type their own names into a form, and not always in the same case.
    return by_account([(plain_name(one.sender).casefold(), one) for one in sent])
