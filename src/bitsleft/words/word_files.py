"""Reads a list of words. Whatever is left out goes into the file's notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bitsleft.errors import FileError
from bitsleft.files.headings import commonest_length, note_headings, split_headings
from bitsleft.files.json_values import is_json, json_body, json_value, members_named
from bitsleft.files.tables import Row, delimiter_of, read_rows, unquoted
from bitsleft.files.text_files import TextFile
from bitsleft.words.hunspell import stems_of
from bitsleft.words.large_files import MOST_WORDS, thinned
from bitsleft.words.letters import JAMO, LONGEST, SHORTEST, as_tiles, is_alphabetic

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
HEADINGS = WORD_HEADINGS | DOUBTFUL_HEADINGS
_SEPARATORS = re.compile(r"[\s,;|]+")
_NUMBER = re.compile(r"[-+]?[\d.]*\d([eE][-+]?\d+)?[.):%]?|\d{4}-\d\d-\d\d")
_MARKS = frozenset({"yes", "true", "false", "n/a", "#n/a"})


class Entry(NamedTuple):
    """A word as written, with its line if the file has lines."""

    line: int | None
    text: str


def read_words(file: TextFile, language: str | None, length: int | None) -> list[str]:
    """Return a file's distinct words. With a length, other words are counted in a note."""
    stems = None if is_json(file) else stems_of(file)
    file = thinned(stems or file, language, length, HEADINGS)
    if stems:
        entries = [Entry(line, text.strip()) for line, text in file.lines()]
    elif is_json(file):
        entries = [Entry(None, text) for text in _json_words(file)]
    else:
        entries = _word_column(file, length) or _listed_words(file, language, length)
    return list(dict.fromkeys(playable(file, entries, language, length).values()))


def playable(
    file: TextFile, entries: Sequence[Entry], language: str | None, length: int | None
) -> dict[int, str]:
    """Return the tiles of each entry that belongs in the game, by the entry's number."""
    if not any(entry.text for entry in entries):
        raise file.error(None, "it holds no words.")
    words = [as_tiles(entry.text, language) for entry in entries]
    wanted = length or commonest_length(words)
    letters_only = _is_of_letters(words)
    kept, left_out, hint = {}, [], _for_korean(words)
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
            way_out = f"Mend it, or give `length={wanted}` to leave out such words."
            raise file.error(entry.line, f"{entry.text[:40]!r} {cause}. {way_out}{hint}")
        left_out.append(entry.text)
    if not kept:
        raise file.error(None, f"it holds no word of {wanted} letters.{hint}")
    if not SHORTEST <= wanted <= LONGEST:
        raise file.error(
            None, f"its words have {wanted} letters, not {SHORTEST} to {LONGEST}.{hint}"
        )
    if (count := len(set(kept.values()))) > MOST_WORDS:
        raise file.error(None, f"it holds {count:,} words, and the limit is {MOST_WORDS:,}.")
    if left_out:
        file.note(
            f"left out {len(left_out):,} that are not words of {wanted} letters, "
            f"such as {left_out[0][:40]!r}."
        )
    return kept


def _is_of_letters(words: list[str]) -> bool:
    """Digits and signs are letters in a list made of them, and debris in a dictionary."""
    if sum(map(is_alphabetic, words)) > len(words) / 2:
        return True
    # Entries of many lengths that are mostly letters are words with tags, such as `dog_NOUN`.
    sample = words[:: len(words) // 1000 + 1]
    text = "".join(sample)
    return len(set(map(len, sample))) > 2 and sum(map(str.isalpha, text)) > len(text) / 2


def _for_korean(words: list[str]) -> str:
    syllabic = "가" <= words[-1][:1] <= "힣"
    return f" To count the letters in Korean syllables, give `language='{JAMO}'`." * syllabic


def word_columns(names: list[str], rows: list[Row]) -> list[int]:
    """Return the columns that are named as the words, less any that only mark or count them."""
    named = [column for column, name in enumerate(names) if name in WORD_HEADINGS]
    return [n for n in named if any(may_be_word(row.cell(n)) for row in rows)] or named


def may_be_word(cell: str) -> bool:
    """Return whether a cell is more than a number, or a mark such as Y or FALSE."""
    return len(cell) >= SHORTEST and cell.lower() not in _MARKS and not _NUMBER.fullmatch(cell)


def _word_column(file: TextFile, length: int | None) -> list[Entry]:
    """Return the column of a table that its header names as the words, if there is one."""
    try:
        rows = [] if delimiter_of(file) == " " else read_rows(file)
    except FileError:
        return []
    headings, names, rows = split_headings(rows, WORD_HEADINGS)
    columns = word_columns(names, rows)
    if not columns or len(names) not in (len(row.cells) for row in rows):
        _refuse_remarks(file, rows[:1000], length)
        return []
    column, *others = columns
    if others:
        raise file.error(headings[-1].line, "it heads several lists. Give each a file of its own.")
    note_headings(file, headings)
    file.note(f"read only the column {names[column]!r}.")
    if empty := next((row for row in rows if not row.cell(column)), None):
        raise file.error(empty.line, f"it has no word in the column {names[column]!r}.")
    return [Entry(row.line, row.cell(column)) for row in _without_total(file, rows)]


def _without_total(file: TextFile, rows: list[Row]) -> list[Row]:
    """Below a table of words in lower case, `Total` is no word."""
    if len(rows) < 3 or rows[-1].cell(0) != "Total" or not rows[-2].cell(0).islower():
        return rows
    file.note("read 'Total' as the sum, and not as a word.")
    return rows[:-1]


def _refuse_remarks(file: TextFile, rows: list[Row], length: int | None) -> None:
    """A remark, such as FALSE or a meaning, may pass for a word. Few in its column are words."""
    if len(rows) < 2 or len({len(row.cells) for row in rows}) > 1:
        return
    columns = [" ".join(cells).split() for cells in zip(*(r.cells for r in rows), strict=True)]
    wanted = length or commonest_length([word for one in columns for word in one if word.isalpha()])
    shares = [
        sum(len(word) == wanted and may_be_word(word) for word in one) / len(one)
        for one in columns
        if any(len(word) == wanted and word.isalpha() for word in one)
    ]
    if len(shares) > 1 and min(shares) <= 1 / 2:
        way_out = "Name the right one 'word' in a header row, or give each word a line."
        raise file.error(rows[0].line, f"several columns could be the words. {way_out}")


def _listed_words(file: TextFile, language: str | None, length: int | None) -> list[Entry]:
    rows = [Row(number, cells) for number, line in file.lines() if (cells := _cells(line))]
    headings, names, rows = split_headings(rows, HEADINGS, length)
    # Below a header row, or beside a number, even WORDS is a word.
    doubtful = rows and len(rows[0].cells) == 1 and not HEADINGS.intersection(names)
    rows = _without_numbers(file, rows)
    note_headings(file, headings)
    if sum(len(row.cells) == 1 for row in rows) > len(rows) / 2:
        rows = [_as_phrase(row, language) for row in rows]
        top, *rest = (row.cells for row in rows)
        if len(top) > 1 and length in (None, len(top[0])) and max(map(len, rest)) == 1:
            way_out = "Begin a title with #, or give each word a line."
            raise file.error(rows[0].line, f"{rows[0]} may be a title or words. {way_out}")
    entries = [Entry(line, cell) for line, cells in rows for cell in cells]
    if not entries or (first := entries[0].text.lower()) not in HEADINGS:
        return entries
    if doubtful and len(rows) > 1 and _heads([entry.text for entry in entries[:50]]):
        note_headings(file, rows[:1])
        return entries[1:]
    if length in (None, len(first)):
        line = rows[0].line
        file.note(f"read {first!r} on line {line} as a word, not a heading.")
    return entries


def _cells(line: str) -> list[str]:
    if line.isalpha():
        return [line]
    return [cell for part in _SEPARATORS.split(line) if (cell := unquoted(part).strip('"'))]


def _heads(start: list[str]) -> bool:
    """Return whether a first line such as WORDS, which is a word too, is likelier a heading."""
    first, *rest = (as_tiles(text) for text in start)
    if len(first) != commonest_length(rest) or (start[0].istitle() and not start[1].istitle()):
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


def _without_numbers(file: TextFile, rows: list[Row]) -> list[Row]:
    """Drop the counts or row numbers beside words. A list of numbers alone stays as it is."""
    if all(len(row.cells) == 1 for row in rows):
        return rows
    bare = [Row(line, [c for c in cells if not _NUMBER.fullmatch(c)]) for line, cells in rows]
    numbered = sum(0 < len(new.cells) < len(old.cells) for new, old in zip(bare, rows, strict=True))
    if numbered < len(rows) / 2:
        return rows
    file.note("read the words, and not the numbers beside them.")
    rows = [new if new.cells else old for new, old in zip(bare, rows, strict=True)]
    return _without_total(file, rows)


def _json_words(file: TextFile) -> Iterator[str]:
    value = json_body(file, json_value(file))
    items = _keys_or_values(file, value) if isinstance(value, dict) else value
    for number, item in enumerate(items, 1):
        parts = members_named(item, WORD_HEADINGS) if isinstance(item, dict) else item
        if isinstance(parts, list):
            # FALSE is a word too, and is longer than any mark beside it.
            texts = sorted((part for part in parts if isinstance(part, str)), key=len)
            words = {t.lower(): t for t in texts if may_be_word(t)}.values() or texts[-1:] or parts
            item = next(iter(words)) if len(words) == 1 else None
        if type(item) not in (str, int):
            raise file.error(None, f"item {number} is not one word.")
        yield str(item).strip()


def _keys_or_values(file: TextFile, members: dict[str, Any]) -> list[str]:
    """Return the words of an object, which may have days with words, or words with meanings."""
    keys, texts = [*members], [*members.values()]
    if not all(isinstance(text, str) for text in texts):
        return keys
    if len(keys) == 1 and keys[0].lower() in WORD_HEADINGS:
        return list(filter(None, _SEPARATORS.split(texts[0])))
    worded = all(map(is_alphabetic, texts))
    if worded and not any(map(is_alphabetic, keys)):
        file.note("read the object's values as words, and not its keys.")
        return texts
    if worded and len(set(map(len, texts))) == 1 and len(set(texts)) == len(texts) > 1:
        raise file.error(None, "its keys or its values could be the words. Give an array.")
    file.note("read the object's keys as words.")
    return keys
