"""What every JSON file that bitsleft stores begins with: its format and that format's version."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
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

    def stored(self, path: Path) -> dict[str, Any] | None:
        """Return the members of a file of the user's data, or None if there is no such file yet."""
        try:
            value = json.loads(path.read_bytes())
        except FileNotFoundError:
            return None
        except OSError as error:
            raise FileError(f"Cannot read the {self.noun}, {path}: {error.strerror}.") from error
        except (ValueError, RecursionError) as error:
            raise self.damaged(str(path), str(error)) from error
        return self.body(value, str(path))

    def damaged(self, file_name: str, cause: str) -> FileError:
        """Return the error for a file of the user's data that must be neither used nor replaced."""
        return FileError(
            f"The {self.noun}, {file_name}, is damaged ({cause}). It was left as it is. "
            f"Mend it, or move it away and run `bitsleft {self.maker}`."
        )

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
        if (version := value.get("version")) not in range(1, self.version + 1):
            newer = isinstance(version, int) and version > self.version
            raise FileError(
                f"{file_name} has version {repr(version)[:20]}, and this bitsleft reads a "
                f"{self.noun} up to version {self.version}. "
                + ("Upgrade bitsleft." if newer else "The file is damaged.")
            )
        return dict(value)
