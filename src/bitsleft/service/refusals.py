"""Every refusal is one JSON object, with the library's message."""

from dataclasses import dataclass

from bitsleft.errors import (
    BitsleftError,
    ConflictError,
    IllegalGuessError,
    OpenResultError,
    UnknownWordError,
    respelt,
)
from bitsleft.game.contradictions import BoardsCorrection, ContradictionError, Correction
from bitsleft.parameters import hyphenated
from bitsleft.results import Result


class BusyError(BitsleftError):
    """The request was sound, but there is no room or time for it."""


_KINDS = {
    ContradictionError: "contradiction",
    UnknownWordError: "unknown-word",
    IllegalGuessError: "illegal-guess",
    ConflictError: "conflict",
    OpenResultError: "open-result",
    BusyError: "busy",
}


@dataclass(frozen=True)
class Refusal(Result):
    """Why a request has no result. A contradiction comes with its ways out."""

    error: str
    kind: str
    corrections: tuple[Correction | BoardsCorrection, ...] = ()
    other_words: tuple[str, ...] = ()
    board: int | None = None
    """Which of several boards has the contradiction, from 0."""


def refusal_of(error: BitsleftError) -> Refusal:
    """Return one of the library's errors as data."""
    kind = next((name for base, name in _KINDS.items() if isinstance(error, base)), "bad-input")
    message = respelt(str(error), _as_in_an_address)
    if isinstance(error, ContradictionError):
        return Refusal(message, kind, error.corrections, error.other_words, error.board)
    return Refusal(message, kind)


def _as_in_an_address(name: str, value: str | None) -> str:
    return f"“{hyphenated(name)}”" if value is None else f"“{hyphenated(name)}={value}”"
