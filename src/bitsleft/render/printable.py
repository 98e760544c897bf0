"""Users' text stays text in a terminal. This loads at every start, so it imports nothing."""

# The two joiners are part of many emoji, and of Persian and Indian names.
_HARMLESS = "\n\u200c\u200d"


def printable(text: str) -> str:
    """Return text with any character that could command a terminal spelt out."""
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)
