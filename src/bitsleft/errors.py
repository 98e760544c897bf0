"""What bitsleft raises. Each message names the cause and, where there is one, the way out.

A message names an argument as Python spells it, between backticks: `top`, `prior='uniform'`. The
command line and the page put their own spelling in its place, with `respelt`.
"""

import re
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

# A user's own text is always quoted, or part of a path, so it never stands free like this.
_ARGUMENT = re.compile(r"(?<![^\s(])`([a-z_]+)(?:='?([^`'\s]+)'?)?`(?![^\s.,:;)])")


class BitsleftError(Exception):
    """The base of every error that bitsleft raises on purpose."""


class InputError(BitsleftError, ValueError):
    """An argument, option or file cannot be used."""


class InvalidClueError(InputError):
    """A word or its colours are malformed."""


class UnknownWordError(InputError):
    """A well-formed word is not on the list of guesses."""


class IllegalGuessError(InputError):
    """A listed word may not be played here: the mode forbids it, or the game is over."""


class OpenResultError(InputError):
    """A game's words fill the board, and nothing says whether the `last` of them won."""

    def __init__(self, last: str, choice: str) -> None:
        super().__init__(last, choice)
        self.last = last
        self.doubt = f"These words fill the board, so {last!r} may have won or lost."

    def __str__(self) -> str:
        return f"{self.doubt} {self.args[1]}"


class FileError(InputError):
    """A file cannot be read, understood or written."""


class ConflictError(FileError):
    """A day is stored already, with something else. Nothing was changed."""


class DownloadError(BitsleftError):
    """A past answer could not be fetched. What arrived before it is stored."""


class ClusterError(BitsleftError):
    """A Dask scheduler or one of its workers cannot do the work."""


class MissingExtraError(BitsleftError, ImportError):
    """A feature needs a package that is not installed."""


class ProofError(BitsleftError):
    """The search failed its own check. That is a fault in bitsleft, and nothing is claimed."""

    def __str__(self) -> str:
        return (
            f"The search failed its own check: {self.args[0]}. This is a fault in bitsleft, so no "
            "result is given. Please report it, with what you ran."
        )


class CancelledError(BitsleftError):
    """`Work.cancel` ended the work."""


def respelt(message: str, spell: Callable[[str, str | None], str]) -> str:
    """Return a message with each argument as `spell` gives it, from its name and typed value."""

    def typed(match: re.Match[str]) -> str:
        return spell(match[1], {"True": None, "None": "none"}.get(match[2], match[2]))

    return _ARGUMENT.sub(typed, message)


def shortage(error: BaseException) -> str | None:
    """Return a message if an error means that the machine ran out of memory or of threads."""
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Give a clue or shorter lists, or free some."
    # Python's own words, which the core repeats.
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        return "This machine cannot start another thread. Ask for fewer with `threads`."
    return None


def check_top(top: int) -> None:
    """Refuse a number of rows that shows nothing."""
    if not hasattr(top, "__index__") or top < 1:
        raise InputError(f"`top` must be 1 or more, not {top}.")


def check_seconds(seconds: float | None) -> None:
    """Refuse a time limit that is negative or not a number."""
    if seconds is not None and not seconds >= 0:
        raise InputError(f"`seconds` is a number of seconds, zero or more, not {seconds}.")


def check_range(name: str, value: int | None, least: int, most: int) -> None:
    """Refuse a number that was given and is out of range."""
    if value is not None and not least <= value <= most:
        raise InputError(f"`{name}` is {least:,} to {most:,}, not {value}.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a package of one of the extras, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]}, which is not installed. "
            f'In a copy of bitsleft\'s source, run: pip install ".[{extra}]"'
        ) from error
