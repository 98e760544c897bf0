"""A first pass over a large file of words, so that the careful readers see few lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bitsleft.files.text_files import COMMENT, TextFile
from bitsleft.words.letters import as_tiles

MOST_WORDS = 200_000

_CHARACTERS_IN_A_BLOCK = 1 << 20
_ROOM_FOR_HEADINGS = 1000
_BESIDE_A_WORD = "0123456789.,;\t "


def thinned(file: TextFile, language: str | None, length: int | None, notes: list[str]) -> TextFile:
    """Return a file with blanks for repeated lines and plain words of other lengths.

    The first block, where the headings are, stays whole. Far too many words are refused at once.
    """
    if len(file.text) <= _CHARACTERS_IN_A_BLOCK:
        return file
    _refuse_too_many(file, language, length)
    if file.is_json:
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

    blocks = _blocks(file.text, "\n")
    text = "".join([next(blocks), *("\n".join(map(kept, block.split("\n"))) for block in blocks)])
    if left_out:
        notes.append(f"{file.name}: skipped {left_out:,} lines whose word is of another length.")
    return replace(file, text=text)


def _refuse_too_many(file: TextFile, language: str | None, length: int | None) -> None:
    seen: set[str] = set()
    for block in _blocks(file.text, ""):
        block = COMMENT.sub("", block) if "#" in block else block
        for mark in ',;|"[]{}':
            block = block.replace(mark, " ")
        cells = set(block.split())
        # Beside words, numbers are counts. Without any, they are the words.
        words = [cell for cell in cells if cell.isalpha()]
        tiles = (as_tiles(w, language) for w in (words if len(words) > len(cells) / 10 else cells))
        seen.update(word for word in tiles if length in (None, len(word)))
        of_one_length = max(Counter(map(len, seen)).values(), default=0)
        if of_one_length > MOST_WORDS + _ROOM_FOR_HEADINGS or len(seen) > 3 * MOST_WORDS:
            way_out = "Shorten it" + ("." if length else ", or choose one length with `length`.")
            raise file.error(None, f"it holds more than {MOST_WORDS:,} words, the limit. {way_out}")


def _blocks(text: str, boundary: str) -> Iterator[str]:
    """Yield the text in pieces, each cut before a boundary. An empty one cuts anywhere."""
    start = 0
    while (end := text.find(boundary, start + _CHARACTERS_IN_A_BLOCK)) >= 0:
        yield text[start:end]
        start = end
    yield text[start:]
