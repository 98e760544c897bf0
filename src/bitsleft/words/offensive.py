"""English slurs and obscenities, which stay legal but are not put before people unasked."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bitsleft.rules import shown_language

NEVER_PROBES = ("gipsy", "gypsy", "mammy", "pygmy", "sissy", "welch")
"""Slurs on the real game's answer list. Advice names one only while it can be the answer."""


@cache
def offensive_words(language: str | None) -> frozenset[str]:
    """Return the words to keep out of sight. In another language they may be innocent."""
    path = Path(__file__).parent / "lists" / "offensive.txt"
    return frozenset(path.read_text("ascii").split() if language in (None, "en") else ())


def decent(words: Iterable[str]) -> list[str]:
    """Return the words that may be shown, in the language that is being shown."""
    offensive = offensive_words(shown_language())
    return [word for word in words if word not in offensive]
