"""The data in a script, which is how most web games keep their words. No code is run."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from bitsleft.errors import FileError
from bitsleft.files.cache import cached, package_file
from bitsleft.files.text_files import TextFile

# The parser of JavaScript's forms takes a second for 50,000 characters.
MOST_LOOSE_CHARACTERS, _LEAST_TO_CACHE = 1_000_000, 10_000

_SCRIPT = re.compile(
    r"""\b(?:const|let|var)\ [\w$]+\ ?[=:] | \bexport\ (?:default|function)\b | \bmodule\.exports\b
    | (?:[=(]|\*/)\s*+[\[{][\[{\s]*+["']""",
    re.VERBOSE,
)
_COMMENT = r"//.*+|/\*(?s:.*?)\*/"
_STRING = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|`[^`]*+`"""
# A bracket begins data if a string, a bracket or a key comes next. Any other is code.
_TOKEN = re.compile(
    rf"""{_COMMENT}|(?P<string>{_STRING})(?P<split>\s*+(?:\.trim\(\)\s*+)?\.split\()?"""
    rf"""|(?P<data>[\[{{])(?=(?:\s|{_COMMENT})*+(?:["'\[{{]|[\w$]++\s*+:))"""
)
_WORD = re.compile(r"""(?<![^\s,;|"'`])[^\W\d_]{3,10}(?![^\s,;|"'`])""")


class Literal(NamedTuple):
    """A value and where it stands in a text, or how far it could be read and why no further."""

    start: int
    end: int
    value: Any = None
    fault: str = ""

    def checked(self, file: TextFile) -> Any:
        """Return the value, or raise `FileError`."""
        if self.fault:
            raise file.error(_line(file, self.end), self.fault)
        return self.value


def is_script(head: str) -> bool:
    """Return whether the start of a text declares something."""
    return bool(_SCRIPT.search(head))


def data_of(file: TextFile) -> Any:
    """Return a script's largest data, unless it has another list of like words, or quotes many."""
    literals = list(_literals(file))
    if not literals:
        raise file.error(None, "it is a script, but holds no array or object of plain data.")
    main = max(literals, key=lambda one: one.end - one.start)
    value, line = main.checked(file), _line(file, main.start)
    lengths = Counter(len(word) for _, word in _quoted_words(file, main.start, main.end))
    usual, count = max(lengths.items(), key=lambda pair: pair[1], default=(0, 0))
    outside = (*_quoted_words(file, 0, main.start), *_quoted_words(file, main.end, len(file.text)))
    others = [(place, word) for place, word in outside if len(word) == usual]
    lists = (one.value for one in literals if one is not main and isinstance(one.value, list))
    rival = any(items[1:] and {len(str(item)) for item in items} == {usual} for items in lists)
    if len(others) > (0 if rival else max(1, count // 200)):
        raise file.error(
            _line(file, others[-1][0]),
            f"it holds several lists: {others[-1][1]!r} is not in the one that begins on line "
            f"{line}. Give each a file of its own, as plain data.",
        )
    if others or literals[1:]:
        besides = f", and not {others[0][1]!r} elsewhere" if others else ""
        file.note(f"read only the data that begins on line {line}{besides}.")
    return value


def literal_at(file: TextFile, start: int) -> Literal:
    """Return the JSON, or JavaScript's looser form of it, that begins at a place in the text."""
    try:
        decoder = json.JSONDecoder(object_pairs_hook=partial(_members, file))
        value, end = decoder.raw_decode(file.text, start)
        return Literal(start, end, value)
    except json.JSONDecodeError as error:
        if len(file.text) > MOST_LOOSE_CHARACTERS:
            strict = "A file of this size may have no trailing comma, comment or single quote."
            return Literal(start, error.pos, None, f"it is not valid JSON ({error.msg}). {strict}")
    except FileError:
        raise
    except (RecursionError, ValueError) as error:
        raise file.error(None, "its JSON is nested too deep, or has a huge number.") from error
    # Data that ends within a few lines is quick to parse, and a game's list is parsed only once.
    short = _loose(file, start, start + _LEAST_TO_CACHE)
    if not short.fault or short.end < start + _LEAST_TO_CACHE // 2:
        return short
    sources, inputs = (__file__, package_file("json5")), f"{start} {file.text}"
    stored = cached("script", inputs, sources, lambda: json.dumps(_loose(file, start)).encode())
    return Literal(*json.loads(stored))


def _loose(file: TextFile, start: int, stop: int | None = None) -> Literal:
    import json5

    try:
        value, fault, length = json5.parse(
            file.text[start:stop], consume_trailing=False, object_pairs_hook=partial(_members, file)
        )
    except RecursionError as error:
        raise file.error(None, "its JSON is nested too deep.") from error
    cause = re.sub(r"^<string>:\d+ | at column \d+$", "", fault or "")
    fault = cause and f"it is not valid JSON, nor plain data of a script ({cause})."
    return Literal(start, start + length, value, fault)


def _literals(file: TextFile) -> Iterator[Literal]:
    place = 0
    while token := _TOKEN.search(file.text, place):
        place = token.end()
        if token["split"]:
            words = re.findall(r"[^\s,;|]+", token["string"][1:-1].replace("\\n", " "))
            yield Literal(token.start(), token.end("string"), words)
        elif token["data"]:
            yield (literal := literal_at(file, token.start()))
            place = max(place, literal.end)


def _quoted_words(file: TextFile, start: int, end: int) -> Iterator[tuple[int, str]]:
    for token in _TOKEN.finditer(file.text, start, end):
        for word in _WORD.findall(token["string"] or ""):
            yield token.start(), word


def _line(file: TextFile, place: int) -> int:
    return file.text.count("\n", 0, place) + 1


def _members(file: TextFile, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if (first := members.setdefault(key, value)) is not value and first != value:
            raise file.error(None, f"{key!r} is given twice, with different values.")
    return members
