"""A file's JSON value, which may stand in a script."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bitsleft.files.scripts import data_of, is_script, literal_at
from bitsleft.files.text_files import TextFile

# Around JSON, these are all that people add: whole lines of comment, and the fences of Markdown.
_NOT_JSON = re.compile(r"^[^\S\n]*(#|//|```).*", re.MULTILINE)
_JSON_START = re.compile(r"(?:\s*+(?:#|//|```).*+)*+\s*+[\[{]")
_HEAD = 5000


def is_json(file: TextFile) -> bool:
    """Return whether a file begins as a JSON array or object does, or is a script."""
    return bool(_JSON_START.match(file.text)) or is_script(_NOT_JSON.sub("", file.text[:_HEAD]))


def json_value(file: TextFile) -> Any:
    """Return a file's value. Of a script, that is its one list, and a note may say which."""
    bare = replace(file, text=_NOT_JSON.sub("", file.text))
    if is_json(file) and not _JSON_START.match(file.text):
        return data_of(bare)
    found = literal_at(bare, len(bare.text) - len(bare.text.lstrip()))
    if not found.fault and bare.text[found.end :].strip(" \t\n;"):
        found = found._replace(fault="it is not valid JSON (Extra data).")
    return found.checked(bare)


def json_body(file: TextFile, value: Any) -> Any:
    """Return the one array or object that a wrapper such as {"words": [...]} holds."""
    members = value.items() if isinstance(value, dict) else ()
    inner = [key for key, item in members if isinstance(item, list | dict)]
    if len(inner) > 1:
        names = ", ".join(map(repr, inner[:4]))
        raise file.error(None, f"it holds several lists ({names}). Give each a file of its own.")
    if inner and len(value) > 1:
        file.note(f"read only {inner[0]!r}.")
    return value[inner[0]] if inner else value


def members_named(record: dict[str, Any], names: Collection[str]) -> list[Any]:
    """Return an object's values under some names, in any case, less marks such as `true`."""
    return [v for key, v in record.items() if key.lower() in names and not isinstance(v, bool)]
