"""The messages in Telegram's JSON export."""

import json
from collections import Counter
from typing import Any

from bitsleft.files.text_files import MOST_BRACKETS, TextFile
from bitsleft.player.group.messages import Message, plain_name, quoted

_NAMELESS = "Deleted account"


def telegram_messages(file: TextFile) -> list[Message]:
    """Return the messages of one chat."""
    records = _records(file)
    names = _names(records)
    return [Message(names.get(_account(record), ""), _said(record)) for record in records]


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
    if "chats" in export:
        raise file.error(None, "it is the export of a whole account. Export the one chat alone.")
    records = export.get("messages")
    if not isinstance(records, list) or not all(isinstance(one, dict) for one in records):
        raise file.error(None, "it is JSON, but has no list of 'messages' as Telegram's has.")
    return records


def _account(record: dict[str, Any]) -> str:
    return str(record.get("from_id") or record.get("from") or "")


def _names(records: list[dict[str, Any]]) -> dict[str, str]:
    """Return each account's latest name. Accounts that have the same one are numbered."""
    latest = {_account(record): record.get("from") for record in records}
    latest.pop("", None)
    names: dict[str, str] = {}
    bearers: Counter[str] = Counter()
    for account, given in latest.items():
        name = wanted = plain_name(str(given or "")) or _NAMELESS
        while name in names:
            bearers[wanted] += 1
            name = f"{wanted} ({bearers[wanted] + 1})"
        names[name] = account
    return {account: name for name, account in names.items()}


def _said(record: dict[str, Any]) -> str:
    pieces = record.get("text")
    text = "".join(map(_piece, pieces)) if isinstance(pieces, list) else _piece(pieces)
    return quoted(text) if "forwarded_from" in record or record.get("type") == "service" else text


def _piece(piece: object) -> str:
    if isinstance(piece, dict) and isinstance(text := piece.get("text"), str):
        return quoted(text) if piece.get("type") == "blockquote" else text
    return piece if isinstance(piece, str) else ""
