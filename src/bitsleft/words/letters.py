"""Which characters are the same tile. The rules belong to the language."""

import re
import unicodedata
from functools import cache

from bitsleft.errors import InputError

SHORTEST, LONGEST = 3, 10

# Languages whose games ignore accents, each with the accented letters that are its own.
_FOLDS_ACCENTS_BUT = {"es": "ñ", "fr": "", "pt": "", "it": "", "el": "", "he": ""}
_SAME_LETTERS: dict[str, dict[int, str]] = {
    "el": {ord("ς"): "σ"},
    "he": dict(zip(map(ord, "ךםןףץ"), "כמנפצ", strict=True)),
    "fr": {ord("œ"): "oe", ord("æ"): "ae"},
}


def language_code(text: str) -> str:
    """Return the language of a code such as `es` or `pt-BR`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", text.strip().lower())):
        raise InputError(f"{text!r} is not a language code. Give one such as en, es or de.")
    return match[1]


def as_tiles(text: str, language: str | None = None) -> str:
    """Return a word with one lower-case character for each tile."""
    if language == "tr":
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if text.isascii():
        return text.lower()
    # Not `casefold`, which makes two tiles of ß; and `lower` would make two of İ.
    text = unicodedata.normalize("NFC", text).replace("İ", "i").lower().replace("i\u0307", "i")
    if language in _FOLDS_ACCENTS_BUT:
        kept = _FOLDS_ACCENTS_BUT[language]
        text = "".join(letter if letter in kept else _without_accent(letter) for letter in text)
    return unicodedata.normalize("NFC", text.translate(_SAME_LETTERS.get(language or "", {})))


def is_alphabetic(word: str) -> bool:
    """Return whether a word is all letters, counting the vowel marks of scripts that have them."""
    return word.isalpha() or all(unicodedata.category(tile)[0] in "LM" for tile in word)


@cache
def _without_accent(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return "".join(part for part in parts if not unicodedata.combining(part))
