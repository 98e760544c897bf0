"""What every result has in common: JSON, and display in a notebook."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date
from functools import singledispatch
from typing import Any, Self

NOT_IN_JSON = {"json": False}
"""Metadata for a field that is for Python alone."""


@singledispatch
def as_html(value: object) -> str | None:
    """Return a value as HTML, or None for text. `api.py` registers the layer that knows how."""
    return None


class Displayed:
    """What a notebook can show."""

    def _repr_html_(self) -> str | None:
        return as_html(self)


class Result(Displayed):
    """The base of the frozen dataclasses that the library returns."""

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--json` prints."""
        return dict(plain(self))


class Tabular(Result):
    """A result that is a table."""

    def rows(self) -> list[dict[str, Any]]:
        """Return the table as flat dictionaries, as `pandas.DataFrame` takes them.

        Several words or patterns in one cell are joined by spaces.
        """
        return [
            {name: " ".join(v) if isinstance(v, list) else v for name, v in plain(record).items()}
            for record in self._records()
        ]

    def _records(self) -> Iterable[Any]:
        """Return a dataclass or a mapping for each row."""
        raise NotImplementedError


@dataclass(frozen=True)
class Settings:
    """The lists, prior and rules behind a result, with what the user should know about them."""

    words: str
    guesses: int
    answers: int
    length: int
    language: str | None
    prior: str
    date: date | None
    mode: str
    max_guesses: int | None
    notes: tuple[str, ...]
    rule: str = "wordle"
    """The colouring rule."""
    familiar: bool = False
    """Whether guesses kept to familiar words."""

    def noting(self, *notes: str) -> Self:
        """Return the settings with more notes."""
        return replace(self, notes=(*self.notes, *notes))


def game_row(path: tuple[str, ...], limit: int | None) -> dict[str, Any]:
    """Return the cells that every table of games has."""
    return {"guesses": len(path), "lost": limit is not None and len(path) > limit, "path": path}


def percent(chance: float | None) -> str:
    """Return a chance, never rounded to impossible or to certain. None is a blank."""
    if chance is None:
        return ""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance > 0.9995 else f"{chance:.1%}"


def language_of(value: object) -> str | None:
    """Return the language of anything that has settings."""
    settings = getattr(value, "settings", None)
    return settings.language if isinstance(settings, Settings) else None


def json_fields(result: Any) -> list[str]:
    """Return the names of a dataclass's fields that its JSON has."""
    return [field.name for field in fields(result) if field.metadata.get("json", True)]


def plain(value: Any) -> Any:
    """Return a value as the dictionaries, lists, strings and numbers of JSON."""
    if is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in json_fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    return value
