"""The guesses that any player knows."""

from pathlib import Path

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.files.cache import cached_floats
from bitsleft.priors import forms
from bitsleft.words.word_lists import WordLists

# In English: ADIEU is in, and BIGHT is out.
_LEAST_ZIPF = 2.7
# A name such as KELLY owes its frequency to people, and a word such as BROWN has inflections too.
_LEAST_KIN_ZIPF = 3
# With no dictionary to help: once in a million words of running text.
_LEAST_FREQUENCY = 1e-6
_UNFAMILIAR = Path(__file__).parent / "dictionary" / "unfamiliar.txt"


def familiar_words(lists: WordLists) -> Mask:
    """Return which guesses are words in everyday use. In a game of numbers none is."""
    familiar = np.zeros(len(lists.guesses), bool)
    if any(map(str.isdigit, lists.alphabet)):
        return familiar
    # Somebody chose the answers for being known, unless they are simply all the guesses.
    familiar[lists.answer_indices] = len(lists.answers) < len(lists.guesses)
    if lists.language not in (None, "en"):
        return familiar | (lists.frequencies >= _LEAST_FREQUENCY)

    def in_english() -> Floats:
        found = forms.word_forms(lists.guesses)
        a_name = found.name & ~found.plural & (found.kin_zipf < _LEAST_KIN_ZIPF)
        everyday = familiar | (found.listed & ~a_name & (found.zipf >= _LEAST_ZIPF))
        left_out = np.isin(lists.guesses, _UNFAMILIAR.read_text("ascii").split())
        return np.asarray(everyday & ~left_out & ~lists.offensive, float)

    sources = (__file__, _UNFAMILIAR, *forms.SOURCES)
    return cached_floats("familiar", lists.digest, sources, in_english) > 0
