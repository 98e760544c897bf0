"""A first pass over a large file of words, so that the careful readers see few lines."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import replace

from bitsleft.files.json_values import is_json
from bitsleft.files.text_files import COMMENT, TextFile
from bitsleft.words.letters import as_tiles

MOST_WORDS = 200_000

_CHARACTERS_IN_A_BLOCK = 1 << 19
_TITLE_LINES, _TITLE_CHARACTERS = 6, 200
_LINE_END, _BETWEEN_WORDS = re.compile("\n"), re.compile(r"[\s,;|]")
_BESIDE_A_WORD = "0123456789.,;\t "


def thinned(file: TextFile, language: str | None, length: int | None, names: Set[str]) -> TextFile:
    """Return a file with blanks for repeated lines and plain words of other lengths.

    The first block, where the headings are, stays whole. Too many words are refused at once;
    the `names` that columns may have do not count.
    """
    if len(file.text) <= _CHARACTERS_IN_A_BLOCK:
        return file
    _refuse_too_many(file, language, length, names | _title_words(file))
    if is_json(file):
        return file
    seen: set[str] = set()
    left_out = 0

    def kept(line: str) -> str:
        nonlocal left_out
        if line in seen:
            return ""
        word = line.rstrip(_BESIDE_A_WORD)
        if length and word.isalpha() and len(as_tiles(word, language)) != length:
            left_out += 1
            return ""
        seen.add(line)
        return line

    blocks = _blocks(file.text, _LINE_END)
    text = "".join([next(blocks), *("\n".join(map(kept, block.split("\n"))) for block in blocks)])
    if left_out:
        file.note(f"skipped {left_out:,} lines whose word is of another length.")
    return replace(file, text=text)


def _refuse_too_many(
    file: TextFile, language: str | None, length: int | None, doubtful: Set[str]
) -> None:
    seen: set[str] = set()
    lengths: Counter[int] = Counter()
    for block in _blocks(file.text, _BETWEEN_WORDS):
        block = COMMENT.sub("", block) if "#" in block else block
        for mark in ',;|"[]{}:':
            block = block.replace(mark, " ")
        cells = set(block.split())
        # Beside words, numbers are counts. Without any, they are the words.
        words = [cell for cell in cells if cell.isalpha()]
        tiles = as_tiles(
            " ".join(words if len(words) > len(cells) / 10 else cells), language
        ).split()
        new = {word for word in tiles if length in (None, len(word))} - seen - doubtful
        seen |= new
        lengths.update(map(len, new))
        if max(lengths.values(), default=0) > MOST_WORDS or len(seen) > 3 * MOST_WORDS:
            way_out = "Shorten it" + ("." if length else ", or choose one length with `length`.")
            raise file.error(None, f"it holds more than {MOST_WORDS:,} words, the limit. {way_out}")


def _title_words(file: TextFile) -> set[str]:
    """Return the words of the first lines that hold several, and so may be titles."""
    lines = file.text[: _TITLE_LINES * _TITLE_CHARACTERS].lower().split("\n")[:_TITLE_LINES]
    titles = (re.findall(r"[^\W\d]+", line) for line in lines if len(line) < _TITLE_CHARACTERS)
    return {word for words in titles if len(words) > 1 for word in words}


def _blocks(text: str, boundary: re.Pattern[str]) -> Iterator[str]:
    """Yield the text in pieces, each cut before a boundary."""
    start = 0
    while found := boundary.search(text, start + _CHARACTERS_IN_A_BLOCK):
        yield text[start : found.start()]
        start = found.start()
    yield text[start:]
