"""Which characters are the same tile. The rules belong to the language."""

import re
import unicodedata
from functools import cache

from bitsleft.errors import InputError
from bitsleft.rules import DOTLESS_I

SHORTEST, LONGEST = 3, 10
JAMO = "ko-jamo"
"""Korean with a tile for each letter, where `ko` has one for each syllable."""

# Languages whose games ignore accents, each with the accented letters that are its own.
_FOLDS_ACCENTS_BUT = {"es": "ñ", "fr": "", "pt": "", "it": "", "el": "", "he": ""}
_SAME_LETTERS: dict[str, dict[int, str]] = {
    "el": {ord("ς"): "σ"},
    "he": dict(zip(map(ord, "ךםןףץ"), "כמנפצ", strict=True)),
    "fr": {ord("œ"): "oe", ord("æ"): "ae"},
    "ca": {ord("ŀ"): "l·", **dict.fromkeys(map(ord, "•‧∙⋅・"), "·")},
}


def language_code(text: str) -> str:
    """Return the language of a code such as `es` or `pt-BR`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", text.strip().lower())):
        raise InputError(f"{text!r} is not a language code. Give one such as en, es or de.")
    return JAMO if match[0].replace("_", "-") == JAMO else match[1]


def as_tiles(text: str, language: str | None = None) -> str:
    """Return a word with one lower-case character for each tile."""
    if language in DOTLESS_I:
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if text.isascii():
        return text.lower()
    # Not `casefold`, which makes two tiles of ß; and `lower` would make two of İ.
    text = unicodedata.normalize("NFC", text).replace("İ", "i").lower().replace("i\u0307", "i")
    if language == JAMO:
        return "".join(map(_as_jamo, text))
    if language in _FOLDS_ACCENTS_BUT:
        kept = _FOLDS_ACCENTS_BUT[language]
        text = "".join(letter if letter in kept else without_accent(letter) for letter in text)
    return unicodedata.normalize("NFC", text.translate(_SAME_LETTERS.get(language or "", {})))


def is_alphabetic(word: str) -> bool:
    """Return whether a word is all letters, counting vowel marks and the dot of Catalan's l·l."""
    return word.isalpha() or all(
        unicodedata.category(tile)[0] in "LM" for tile in word.replace("l·l", "l")
    )


@cache
def without_accent(letter: str) -> str:
    """Return a letter less any marks on it."""
    parts = unicodedata.normalize("NFD", letter)
    return "".join(part for part in parts if not unicodedata.combining(part))


@cache
def _as_jamo(letter: str) -> str:
    """Return a syllable's letters as a keyboard has them: the same at its start and at its end."""
    if not unicodedata.name(letter, "").startswith("HANGUL SYLLABLE"):
        return letter
    names = (unicodedata.name(part).split()[-1] for part in unicodedata.normalize("NFD", letter))
    return "".join(unicodedata.lookup(f"HANGUL LETTER {name}") for name in names)
