"""What the messages of every chat have in common."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

DATE = r"\d{1,4}[./-] ?\d{1,4}[./-] ?\d{1,4}"
TIME = r"\d\d?(?:[:.]| ?h ?)\d\d"
GAME = re.compile(r"(?i)wordle\s.{1,40}/6|results:\W+[1-6X]/6")
"""What may be a game or a summary. It only serves to tell how a file is laid out."""
QUOTE = "> "
"""Begins a line that is not its sender's own."""

_LONGEST_NAME = 200
_MENTION = re.compile(r"<@!?(\w+)>")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


class Message(NamedTuple):
    """`sender` is empty for a line of the chat's own, or where the export leaves it in doubt."""

    sender: str
    text: str
    date: str | None = None
    """As written, for the summaries of Discord's app. It is None in chats that have none."""


def plain_name(name: str) -> str:
    """Return a name without what a reader cannot see, so that one person is one player."""
    words = _DIRECTION_MARKS.sub("", name[:_LONGEST_NAME]).split()
    return unicodedata.normalize("NFC", " ".join(words))


def quoted(text: str) -> str:
    """Return text on lines of its own, each marked as somebody else's."""
    return f"\n{text}".replace("\n", f"\n{QUOTE}") + "\n"


def by_account(records: Sequence[tuple[str, str, str, str | None]]) -> list[Message]:
    """Return the messages in records of an account, a name, a text and a date.

    Each account goes by its latest name, and those with the same one are numbered.
    """
    latest = {account: name for account, name, _, _ in records if name}
    names, taken, bearers = {"": ""}, {""}, Counter[str]()
    for account in dict.fromkeys(account for account, _, text, _ in records if account and text):
        name = wanted = plain_name(latest.get(account, "")) or plain_name(account)
        while name and name in taken:
            bearers[wanted] += 1
            name = f"{wanted} ({bearers[wanted] + 1})"
        taken.add(name)
        names[account] = name

    def by_name(mention: re.Match[str]) -> str:
        return f"@{names[mention[1]]}" if mention[1] in names else mention[0]

    return [
        Message(names[account], _MENTION.sub(by_name, text) if "<@" in text else text, date)
        for account, _, text, date in records
        if text
    ]
