"""What every JSON file that bitsleft stores begins with: its format and that format's version."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bitsleft.errors import FileError


@dataclass(frozen=True)
class Format:
    """A kind of stored file. `noun` is what messages call one, and `maker` its command."""

    name: str
    version: int
    noun: str
    maker: str

    def text(self, body: Mapping[str, Any], indent: int = 1) -> str:
        """Return the content of a file."""
        stored = {"format": self.name, "version": self.version, **body}
        return json.dumps(stored, ensure_ascii=False, indent=indent) + "\n"

    def is_claimed_by(self, value: Any) -> bool:
        """Return whether a JSON value says that it is of this format."""
        return isinstance(value, dict) and value.get("format") == self.name

    def body(self, value: Any, file_name: str) -> dict[str, Any]:
        """Return the members of a file's JSON value, or raise `FileError` if we cannot read it."""
        if not self.is_claimed_by(value):
            raise FileError(
                f'{file_name} is not a {self.noun}, or is damaged: it lacks "format": '
                f'"{self.name}". `bitsleft {self.maker}` makes one.'
            )
        if (version := value.get("version")) != self.version:
            newer = isinstance(version, int) and version > self.version
            raise FileError(
                f"{file_name} has version {repr(version)[:20]}, and this bitsleft reads a "
                f"{self.noun} of version {self.version}. "
                + ("Upgrade bitsleft." if newer else "The file is damaged.")
            )
        return dict(value)
