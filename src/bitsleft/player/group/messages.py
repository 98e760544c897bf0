"""What the messages of every chat have in common."""

import re
import unicodedata
from typing import NamedTuple

DATE = r"\d{1,4}[./-] ?\d{1,4}[./-] ?\d{1,4}"
TIME = r"\d\d?(?:[:.]| ?h ?)\d\d"
QUOTE = "> "
"""Begins a line that is not its sender's own."""

_LONGEST_NAME = 200
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


class Message(NamedTuple):
    """`sender` is empty for a line of the chat's own, or where the export does not say."""

    sender: str
    text: str
    date: str = ""
    """As written. Only Discord's are kept, since its app's summaries have no puzzle number."""


def plain_name(name: str) -> str:
    """Return a name without what a reader cannot see, so that one person is one player."""
    words = _DIRECTION_MARKS.sub("", name[:_LONGEST_NAME]).split()
    return unicodedata.normalize("NFC", " ".join(words))


def quoted(text: str) -> str:
    """Return text with every line marked as somebody else's."""
    return QUOTE + text.replace("\n", f"\n{QUOTE}")
