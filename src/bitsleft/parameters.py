"""Options that are declared once, as the fields of a dataclass.

The command line makes flags of them, and the service makes the parameters of its requests.
"""

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple


class Kind(NamedTuple):
    """How a value is typed. `parse` raises `ValueError` with what is wrong."""

    parse: Callable[[str], Any]
    metavar: str
    schema: Mapping[str, Any] = {"type": "string"}
    """As OpenAPI says it."""
    choices: Sequence[str] = ()
    file: bool = False
    """Whether text that is none of the `choices` names a file."""

    def names_file(self, value: object) -> bool:
        """Return whether a value is a file, or data in a file's place, and so is the user's own."""
        return self.file and value is not None and value not in self.choices


def _kind(convert: Callable[[str], Any], wanted: str, metavar: str, **schema: Any) -> Kind:
    def parse(text: str) -> Any:
        try:
            return convert(text)
        except (ValueError, LookupError):
            raise ValueError(f"{text[:40]!r} is not {wanted}.") from None

    return Kind(parse, metavar, schema)


def _whole(text: str) -> int:
    return int(re.sub(r"\.0+$", "", text))


def choice(names: Sequence[str]) -> Kind:
    """Return the kind that is one of some names."""
    wanted, by_name = f"one of: {', '.join(names)}", {name: name for name in names}
    kind = _kind(by_name.__getitem__, wanted, f"[{'|'.join(names)}]", type="string", enum=[*names])
    return kind._replace(choices=names)


_TRUTHS = dict.fromkeys(("", "1", "true", "t", "yes", "y", "on"), True)
_TRUTHS |= dict.fromkeys(("0", "false", "f", "no", "n", "off"), False)

TEXT = Kind(str, "TEXT")
NAME = Kind(str, "NAME", {"type": "string", "maxLength": 60})
FILE = Kind(str, "FILE", file=True)
WHOLE = _kind(_whole, "a whole number", "INTEGER", type="integer")
NUMBER = _kind(float, "a number", "FLOAT", type="number")
FLAG = _kind(lambda text: _TRUTHS[text.lower()], "true or false", "", type="boolean")
DATE = _kind(
    datetime.date.fromisoformat,
    "a date such as 2025-01-31",
    "YYYY-MM-DD",
    type="string",
    format="date",
)
WHOLE_OR_ALL = _kind(
    lambda text: "all" if text.lower() == "all" else int(text),
    "a whole number or all",
    "N|all",
    anyOf=[{"type": "integer"}, {"const": "all"}],
)
WHOLE_OR_NONE = _kind(
    lambda text: None if text.lower() == "none" else int(text),
    "a whole number or none",
    "N|none",
    anyOf=[{"type": "integer"}, {"const": "none"}],
)


@dataclass(frozen=True)
class Parameter:
    """What is declared of an option."""

    kind: Kind
    help: str
    default: Any
    part: str = ""
    """Its family, for commands that take only some families."""
    many: bool = False
    """Whether it may be given again and again, for a tuple."""
    for_files: bool = False
    """Whether it only says how files are read."""


def parameter(kind: Kind, help: str, default: Any = None, **more: Any) -> Any:
    """Declare a field of a dataclass. `more` are fields of `Parameter`."""
    # The user's own weights are a mapping, which has no hash. Equality still tells them apart.
    metadata = {Parameter: Parameter(kind, help, default, **more)}
    return field(default=default, hash=not kind.file, metadata=metadata)


def declared(options: type[Any], *parts: str) -> dict[str, Parameter]:
    """Return the parameters of a dataclass by name: all of them, or those of some parts."""
    every = {f.name: f.metadata[Parameter] for f in fields(options) if Parameter in f.metadata}
    return {name: one for name, one in every.items() if not parts or one.part in parts}


def hyphenated(name: str) -> str:
    """Return a name as a flag or an address spells it."""
    return name.replace("_", "-")
