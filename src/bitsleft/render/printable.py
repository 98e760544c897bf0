"""Users' text stays text in a terminal. This loads at every start, so it imports nothing."""


def printable(text: str) -> str:
    """Return text with any character that could command a terminal spelt out."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
