"""Reads a list of words. Whatever is left out or guessed at goes into the notes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bitsleft.errors import FileError
from bitsleft.files.text_files import Row, TextFile, unquoted
from bitsleft.words.large_files import MOST_WORDS, thinned
from bitsleft.words.letters import as_tiles, is_alphabetic

SHORTEST, LONGEST = 3, 10

WORD_HEADINGS = frozenset({
    "word", "words", "guess", "guesses", "answer", "answers", "solution", "solutions", "wordlist",
    "palabra", "palabras", "palavra", "palavras", "mot", "mots", "wort", "wörter", "sana",
    "kelime",
})  # fmt: skip
# These head a column too, but are as likely to be the first word of a list.
DOUBTFUL_HEADINGS = frozenset({
    "count", "entry", "entries", "item", "items", "lemma", "lemmas", "list", "lista", "liste",
    "name", "names", "term", "terms", "text", "title", "token", "tokens", "value", "vocab",
    "wordle", "слово", "слова", "λέξη", "λέξεις", "מילה", "מילים",
})  # fmt: skip
_SEPARATORS = re.compile(r"[\s,;|]+")
_NUMBER = re.compile(r"[-+]?[\d.]*\d([eE][-+]?\d+)?[.):%]?")
_RULE = re.compile(r"[-=_*~:]{3,}")
MOST_TITLE_LINES = 5


class Entry(NamedTuple):
    """A word as written, with its line if the file has lines."""

    line: int | None
    text: str


def read_words(
    file: TextFile, language: str | None, length: int | None, notes: list[str]
) -> list[str]:
    """Return a file's distinct words. With a length, other words are counted in a note."""
    notes.extend(file.notes)
    file = thinned(file, language, length, notes)
    if file.is_json:
        entries = [Entry(None, text) for text in _json_words(file, file.json(), notes)]
    else:
        entries = _word_column(file, notes) or _listed_words(file, language, length, notes)
    return list(dict.fromkeys(playable(file, entries, language, length, notes).values()))


def playable(
    file: TextFile,
    entries: Sequence[Entry],
    language: str | None,
    length: int | None,
    notes: list[str],
) -> dict[int, str]:
    """Return the tiles of each entry that belongs in the game, by the entry's number."""
    if not any(entry.text for entry in entries):
        raise file.error(None, "it holds no words.")
    words = [as_tiles(entry.text, language) for entry in entries]
    wanted = length or _commonest_length(words)
    # Digits and signs are letters in a list made of them, and debris in a dictionary.
    letters_only = sum(map(is_alphabetic, words)) > len(words) / 2
    kept, left_out = {}, []
    for number, (word, entry) in enumerate(zip(words, entries, strict=True)):
        if len(word) != wanted:
            cause = (
                f"has {len(word)} letter{'s' * (len(word) != 1)}, where most words have {wanted}"
            )
        elif not word.isprintable() or " " in word or (letters_only and not is_alphabetic(word)):
            cause = "holds something other than letters"
        else:
            kept[number] = word
            continue
        if length is None:
            way_out = f"Mend it, or give --length {wanted} to leave out such words."
            raise file.error(entry.line, f"{entry.text[:40]!r} {cause}. {way_out}")
        left_out.append(entry.text)
    if not kept:
        raise file.error(None, f"it holds no word of {wanted} letters.")
    if not SHORTEST <= wanted <= LONGEST:
        raise file.error(None, f"its words have {wanted} letters, not {SHORTEST} to {LONGEST}.")
    if (count := len(set(kept.values()))) > MOST_WORDS:
        raise file.error(None, f"it holds {count:,} words, and the limit is {MOST_WORDS:,}.")
    if left_out:
        notes.append(
            f"{file.name}: left out {len(left_out):,} that are not words of {wanted} letters, "
            f"such as {left_out[0][:40]!r}."
        )
    return kept


def note_heading(file: TextFile, row: Row, notes: list[str]) -> None:
    """Say that a line was taken for a title or a header."""
    text = " ".join(row.cells).strip()[:60]
    notes.append(f"{file.name}: read line {row.line}, {text!r}, as a heading and not as words.")


def _commonest_length(words: Sequence[str]) -> int:
    # Reversed, so that a tie goes to the end of the file and not to a heading.
    return Counter(map(len, reversed(words))).most_common(1)[0][0]


def _word_column(file: TextFile, notes: list[str]) -> list[Entry]:
    """Return the column of a table that its header names as the words, if there is one."""
    if file.delimiter == " " or len(top := _table_rows(file.head())) < 2:
        return []
    for place, (line, cells) in enumerate(top[: min(MOST_TITLE_LINES, len(top) - 1)]):
        named = [column for column, cell in enumerate(cells) if cell.lower() in WORD_HEADINGS]
        # GUESS among other words of its length is one of them.
        lengths = {len(as_tiles(cell)) for row in top[place:][:20] for cell in row.cells if cell}
        if (
            not named
            or len(cells) < 2
            or len(cells) != len(top[place + 1].cells)
            or len(lengths) < 2
        ):
            continue
        if len(named) > 1:
            raise file.error(line, "it heads several lists. Give each a file of its own.")
        rows = file.rows()
        for row in rows[: place + 1]:
            note_heading(file, row, notes)
        heading = cells[named[0]]
        notes.append(f"{file.name}: read only the column {heading!r}.")
        column = rows[place].cells.index(heading)
        for line, cells in rows[place + 1 :]:
            if not any(cells[column : column + 1]):
                raise file.error(line, f"it has no word in the column {heading!r}.")
        return [Entry(line, cells[column]) for line, cells in rows[place + 1 :]]
    return []


def _table_rows(file: TextFile) -> list[Row]:
    try:
        return file.rows()
    except FileError:
        return []


def _listed_words(
    file: TextFile, language: str | None, length: int | None, notes: list[str]
) -> list[Entry]:
    rows = [
        Row(
            number,
            [line] if line.isalpha() else list(filter(None, map(_bare, _SEPARATORS.split(line)))),
        )
        for number, line in file.lines()
    ]
    rows = _without_numbers(file, [row for row in rows if row.cells], notes)
    rows = _without_titles(file, rows, language, length, notes)
    if sum(len(row.cells) == 1 for row in rows) > len(rows) / 2:
        rows = [_as_phrase(row, language) for row in rows]
    entries = [Entry(line, cell) for line, cells in rows for cell in cells]
    if not entries or (first := entries[0].text.lower()) not in WORD_HEADINGS | DOUBTFUL_HEADINGS:
        return entries
    if len(rows) > 1 and len(rows[0].cells) == 1 and _heads([entry.text for entry in entries[:50]]):
        note_heading(file, rows[0], notes)
        return entries[1:]
    if length in (None, len(first)):
        notes.append(
            f"{file.name}: read {first!r} on line {rows[0].line} as a word, not a heading."
        )
    return entries


def _heads(start: list[str]) -> bool:
    """Return whether a first line such as WORDS, which is a word too, is likelier a heading."""
    first, *rest = (as_tiles(text) for text in start)
    if len(first) != _commonest_length(rest) or (start[0].istitle() and not start[1].istitle()):
        return True
    if first in WORD_HEADINGS:
        return not _in_order([first, *rest])
    return len(rest) >= 10 and first > rest[0] and _in_order(rest)


def _in_order(words: list[str]) -> bool:
    return all(one <= other for one, other in pairwise(words))


def _as_phrase(row: Row, language: str | None) -> Row:
    """In a file of a word a line, keep `ice cream` whole, so that it does not yield CREAM."""
    if len(row.cells) == 1 or len({len(as_tiles(cell, language)) for cell in row.cells}) == 1:
        return row
    return Row(row.line, [" ".join(row.cells)])


def _bare(cell: str) -> str:
    return cell if cell.isalpha() else unquoted(cell).strip('"')


def _without_numbers(file: TextFile, rows: list[Row], notes: list[str]) -> list[Row]:
    """Drop the counts or row numbers beside words. A list of numbers alone stays as it is."""
    if all(len(row.cells) == 1 for row in rows):
        return rows
    bare = [Row(line, [c for c in cells if not _NUMBER.fullmatch(c)]) for line, cells in rows]
    numbered = sum(0 < len(new.cells) < len(old.cells) for new, old in zip(bare, rows, strict=True))
    if numbered < len(rows) / 2:
        return rows
    notes.append(f"{file.name}: read the words, and not the numbers beside them.")
    if len(bare[0].cells) == len(rows[0].cells) == len(rows[-1].cells) > len(bare[-1].cells):
        # The same columns as the rest, with a name where they have a number.
        note_heading(file, rows[0], notes)
        bare, rows = bare[1:], rows[1:]
    return [new if new.cells else old for new, old in zip(bare, rows, strict=True)]


def _without_titles(
    file: TextFile, rows: list[Row], language: str | None, length: int | None, notes: list[str]
) -> list[Row]:
    """Drop the first lines, while they do not look like the body of the list."""
    if len(rows) < 2:
        return rows
    body = rows[len(rows) // 2 :][:1000]
    words = [as_tiles(cell, language) for row in body for cell in row.cells[:1000]]
    usual_length = _commonest_length(words)
    one_a_line = sum(len(row.cells) == 1 for row in body) > len(body) * 0.9
    # In a dictionary of all lengths, a word's length says nothing.
    one_length = length is None or all(len(word) == usual_length for word in words)

    def is_title(row: Row, following: Row) -> bool:
        cells = [as_tiles(cell, language) for cell in row.cells]
        if all(map(is_alphabetic, cells)) and not any(map(is_alphabetic, words)):
            return True
        if all(map(_RULE.fullmatch, cells)) and all(map(is_alphabetic, words)):
            return True
        odd = [cell for cell in cells if len(cell) != usual_length]
        named = any(cell in WORD_HEADINGS for cell in cells)
        if len(cells) > 1:
            if one_a_line:
                return bool(odd) or named
            return one_length and (len(odd) >= len(cells) / 2 or (named and bool(odd)))
        if cells[0].endswith(":") and not words[0].endswith(":"):
            return True
        # A word one letter off is likelier a slip, and is reported as one, unless it stands apart.
        apart = following.line > row.line + 1 and body[-1].line - body[0].line < len(body)
        return one_length and bool(odd) and (abs(len(odd[0]) - usual_length) > 1 or apart)

    count = 0
    while count < min(MOST_TITLE_LINES, len(rows) - 1) and is_title(*rows[count : count + 2]):
        note_heading(file, rows[count], notes)
        count += 1
    if one_a_line and len(rows[count].cells) > 1:
        line, cells = rows[count]
        notes.append(
            f"{file.name}: read line {line}, {' '.join(cells)[:60]!r}, as words, not a title."
        )
    return rows[count:]


def json_body(file: TextFile, value: Any, notes: list[str]) -> Any:
    """Return the one array or object that a wrapper such as {"words": [...]} holds."""
    if not isinstance(value, dict):
        return value
    inner = [key for key, item in value.items() if isinstance(item, list | dict)]
    if len(inner) > 1:
        names = ", ".join(map(repr, inner[:4]))
        raise file.error(None, f"it holds several lists ({names}). Give each a file of its own.")
    if inner and len(value) > 1:
        notes.append(f"{file.name}: read only {inner[0]!r}.")
    return value[inner[0]] if inner else value


def _json_words(file: TextFile, value: Any, notes: list[str]) -> list[str]:
    value = json_body(file, value, notes)
    if isinstance(value, dict) and all(isinstance(item, str) for item in value.values()):
        value = _keys_or_values(file, value, notes)
    words = []
    for number, item in enumerate(value, 1):
        if isinstance(item, dict):
            item = next((item[key] for key in item if key.lower() in WORD_HEADINGS), None)
        elif isinstance(item, list) and sum(isinstance(part, str) for part in item) == 1:
            item = next(part for part in item if isinstance(part, str))
        if isinstance(item, bool) or not isinstance(item, str | int):
            raise file.error(None, f"item {number} is not a word.")
        words.append(str(item).strip())
    return words


def _keys_or_values(file: TextFile, members: dict[str, str], notes: list[str]) -> list[str]:
    """Return the words of an object of strings, such as days with words or words with meanings."""
    if len(members) == 1 and next(iter(members)).lower() in WORD_HEADINGS:
        return list(filter(None, _SEPARATORS.split(" ".join(members.values()))))
    values = not any(map(is_alphabetic, members)) and all(map(is_alphabetic, members.values()))
    taken, left = ("values", "keys") if values else ("keys", "values")
    notes.append(f"{file.name}: read the object's {taken} as words, and not its {left}.")
    return list(members.values() if values else members)
