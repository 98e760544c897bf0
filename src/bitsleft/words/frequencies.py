"""How often words are used, from wordfreq. Its authors ask that no table be shipped."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.errors import InputError
from bitsleft.files.cache import cached, cached_floats
from bitsleft.words import letters, wordfreq_files
from bitsleft.words.letters import JAMO, as_tiles, is_alphabetic

SOURCES = (__file__, letters.__file__, *wordfreq_files.SOURCES)
"""What a cache of anything made from frequencies depends on."""

# A letter in fewer of the language's words than this came with names and loans.
_LEAST_LETTER_SHARE = 0.002
_WORDS_THAT_SET_THE_ALPHABET = 30_000
# Languages that wordfreq keeps under another code.
_KEPT_AS = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil", JAMO: "ko"}


def frequencies(words: Sequence[str], language: str | None) -> Floats:
    """Return each word's share of running text, English by default; zero where unknown."""

    def look_up() -> Floats:
        table = _table(language or "en")
        # wordfreq folds case fully, so it spells ß as ss.
        return np.array([table.get(word) or table.get(word.casefold(), 0) for word in words], float)

    return cached_floats("frequencies", f"{language} {' '.join(words)}", SOURCES, look_up)


def frequent_words(language: str, length: int, count: int) -> list[str]:
    """Return the commonest words of a length that are spelt in the language's own alphabet."""

    if language not in known_languages():
        raise InputError(
            f"There are no word frequencies for {language!r}. "
            f"Give a list with `guesses`, or choose from: {', '.join(known_languages())}."
        )

    def choose() -> bytes:
        table = _table(language)
        # Few Catalan games have a tile for the middle dot.
        spelt = (word for word in table if is_alphabetic(word) and "·" not in word)
        words = sorted(spelt, key=lambda word: (-table[word], word))
        sample = words[:_WORDS_THAT_SET_THE_ALPHABET]
        uses = Counter(letter for word in sample for letter in set(word))
        alphabet = {letter for letter, n in uses.items() if n >= _LEAST_LETTER_SHARE * len(sample)}
        # In a language of another script, even a common Latin letter is from a foreign word.
        if sum(n for letter, n in uses.items() if letter.isascii()) < uses.total() / 4:
            alphabet = {letter for letter in alphabet if not letter.isascii()}
        fitting = [word for word in words if len(word) == length and alphabet.issuperset(word)]
        return " ".join(fitting[:count]).encode()

    return cached("words", f"{language} {length} {count}", SOURCES, choose).decode().split()


def known_languages() -> list[str]:
    """Return the codes of the languages that have frequencies."""
    return sorted([*wordfreq_files.language_files(), *_KEPT_AS])


def _table(language: str) -> dict[str, float]:
    """Return frequencies by tiles, so that spellings which differ by an accent count as one."""
    if (code := _KEPT_AS.get(language, language)) not in wordfreq_files.language_files():
        return {}
    spelt = wordfreq_files.shares_of(code)
    if language == "en":
        return spelt
    table: dict[str, float] = {}
    for word, frequency in spelt.items():
        tiles = as_tiles(word, language)
        table[tiles] = table.get(tiles, 0) + frequency
    return table
