"""The messages in JSON or in a sheet. The apps differ in which field holds the sender."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from bitsleft.files.tables import Row, delimiter_of, read_rows
from bitsleft.files.text_files import MOST_BRACKETS, TextFile
from bitsleft.player.group.messages import DATE, GAME, TIME, Message, by_account, plain_name, quoted


class _Fields(NamedTuple):
    """Where a record has each thing: paths, of which the first that holds something counts."""

    account: str
    name: str
    text: str
    time: str = ""


# By a key that only its records have: Telegram, Discord, Messenger's two forms, and Slack.
_APPS = {
    "from": _Fields("from_id", "from", "text"),
    "author": _Fields(
        "author.id", "author.nickname author.name author.username", "content", "timestamp"
    ),
    "sender_name": _Fields("", "sender_name", "content", "timestamp_ms"),
    "senderName": _Fields("", "senderName", "text", "timestamp"),
    "user": _Fields("user id", "user_profile.real_name profile.real_name real_name", "text", "ts"),
}
# Slack's other subtypes are notices, bots, and the trail of an edit.
_OWN_SUBTYPES = (None, "thread_broadcast", "file_share", "me_message")
_NAME = "(?:nick|user)?name|player|author|sender|who|nom|nombre|nome|naam|navn|namn|wer|spieler"
# The surest comes first.
_HEADERS = (rf"(?i)^(?:your )?(?:{_NAME})\W*$", rf"(?i)\b(?:{_NAME})\b", r"(?i)\be-?mail|^user$")
_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_NO_NAME = re.compile(rf"(?i){DATE}|{TIME}|\b20\d\d\b|^(?:[\d.,/X]*|yes|no|true|false|{_WEEKDAY})$")


def json_messages(file: TextFile) -> list[Message]:
    """Return the messages of one chat, oldest first."""
    records = _records(file)
    app = next((key for key in _APPS if any(key in record for record in records)), None)
    if app is None:
        return []
    rows = zip(records, *(_column(records, paths) for paths in _APPS[app]), strict=True)
    in_order = sorted(rows, key=lambda row: row[-1]) if _APPS[app].time else rows
    sent = []
    for record, account, name, text, time in in_order:
        if app == "sender_name":
            # Meta writes each byte of UTF-8 as a character.
            with suppress(UnicodeError):
                name, text = name.encode("latin-1").decode(), text.encode("latin-1").decode()
        notice = record.get("type") == "service" or record.get("subtype") not in _OWN_SUBTYPES
        text = quoted(text) if notice or "forwarded_from" in record else text.replace("&gt;", ">")
        shown = name or ("Deleted account" if app == "from" else "")
        sent.append((account or plain_name(name), shown, text, time if app == "author" else None))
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
        export = [chat for chat in chats if any(map(GAME.search, _column(chat, "text")))]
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


def _column(records: list[dict[str, Any]], paths: str) -> list[str]:
    texts = [""] * len(records)
    for path in paths.split():
        values: list[Any] = records
        for key in path.split("."):
            values = [value.get(key) if isinstance(value, dict) else None for value in values]
        texts = [text or _text(value) for text, value in zip(texts, values, strict=True)]
    return texts


def _text(value: object) -> str:
    """Telegram cuts a text into a list of pieces, wherever its style changes."""
    if isinstance(value, (str, int, float)):
        return str(value)
    if isinstance(value, list):
        return "".join(_text(piece) for piece in value if not isinstance(piece, list))
    if isinstance(value, dict) and isinstance(text := value.get("text"), str):
        return quoted(text) if value.get("type") == "blockquote" else text
    return ""


def sheet_messages(file: TextFile) -> list[Message]:
    """Return a message for each row. A header is needed only where the names are in doubt."""
    rows = read_rows(file) if delimiter_of(file) != " " else []
    games = [row for row in rows if any(map(GAME.search, row.cells))]
    # A header may show a game as an example.
    if games and any(re.search(_HEADERS[0], cell) for cell in games[0].cells):
        del games[0]
    if not games:
        return []
    above, cells = _cells(rows[: rows.index(games[0])]), _cells(games)
    texts = {at for at, cell in cells if GAME.search(cell)}
    others = {at for at, _ in cells} - texts
    headed = (others & {at for at, cell in above if re.search(one, cell)} for one in _HEADERS)
    # Words under another header may be first guesses, and those after a score may end a sentence.
    unfit = {at for at, cell in cells if _NO_NAME.search(cell) or (len(others) == 1 and at > 0)}
    names = next(filter(None, headed), others - unfit - {at for at, _ in above - cells})
    if len(names) != 1 or len(texts) != 1:
        cause = "a sheet needs one column of shared games, and one of players headed 'name'."
        raise file.error(None, cause)
    (name,), (text,) = names, texts
    sent = [(plain_name(r.cell(name)), r.cell(text), " ".join(r.cells[:text])) for r in rows]
    # People type their own names into a form, and not always in the same case.
    return by_account([(who.casefold(), who, said, date) for who, said, date in sent])


def _cells(rows: list[Row]) -> set[tuple[int, str]]:
    return {(column, cell) for row in rows for column, cell in enumerate(row.cells) if cell}
