"""The lists that a user gives, as files or as the words themselves."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import TextFile, read_text
from bitsleft.words.letters import JAMO, SHORTEST, as_tiles
from bitsleft.words.word_files import Entry, playable, read_words

_KOREAN_WORD = re.compile("[가-힣]+")
_SAMPLE = 200_000


class Given(NamedTuple):
    """A name and the words for each kind of list given, and the language of their tiles."""

    lists: dict[str, tuple[str, list[str]]]
    language: str | None
    notes: tuple[str, ...]


def read_given(
    sources: Mapping[str, FilePath | Iterable[str] | None],
    language: str | None,
    length: int | None,
    encoding: str | None,
) -> Given:
    """Read the lists of some kinds, such as guesses and answers, all in the same tiles."""
    opened: dict[str, TextFile | list[str]] = {
        kind: read_text(source, encoding) if isinstance(source, str | os.PathLike) else [*source]
        for kind, source in sources.items()
        if source is not None
    }
    notes = []
    if language == "ko":
        texts = (
            one.text if isinstance(one, TextFile) else " ".join(one) for one in opened.values()
        )
        if _needs_jamo(" ".join(text[:_SAMPLE] for text in texts), length):
            language = JAMO
        else:
            notes.append(f"A syllable is one tile here. For letters, give the language {JAMO}.")
    lists = {}
    for kind, one in opened.items():
        if isinstance(one, TextFile):
            file = one
            lists[kind] = f"{kind} of {Path(file.name).name}", read_words(file, language, length)
        else:
            file = TextFile(f"The list of {kind}", "")
            entries = [Entry(None, str(word).strip()) for word in one]
            lists[kind] = f"own {kind}", [*playable(file, entries, language, length).values()]
        notes += file.notes
    return Given(lists, language, tuple(notes))


def _needs_jamo(text: str, length: int | None) -> bool:
    """Return whether Korean words make a game by their letters, and none by their syllables."""
    words = _KOREAN_WORD.findall(unicodedata.normalize("NFC", text))
    syllables, letters = Counter(map(len, words)), Counter(len(as_tiles(w, JAMO)) for w in words)
    if not words or length is not None:
        return length not in syllables
    ((usual, share),) = syllables.most_common(1)
    return usual < SHORTEST or max(letters.values()) > share
