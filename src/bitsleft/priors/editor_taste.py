"""How much the real game's editor likes each word, whatever the day.

`scripts/fit_daily.py` fits the constants, on the answer list and on the days before 2025.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.files.cache import cached_floats
from bitsleft.priors import forms, shunned
from bitsleft.words.sources import built_in
from bitsleft.words.word_lists import WordLists

TASTE = {
    "zipf": 0.8,
    "repeated_letter": -0.34,
    "past": -1.1,
    "listed": 0.43,
    "zipf_over_4": 0.69,
    "zipf_over_3": -0.81,
    "comparative": -0.69,
}
"""What a trait adds to the logarithm of a listed word's chance of being picked."""

LIKENESS = {
    "base": -9.25,
    "zipf": 2.47,
    "zipf_over_3": -1.34,
    "kin_zipf": 0.39,
    "listed": 3.11,
    "name": -2.13,
    "plural": -8.29,
    "past": -4.5,
    "comparative": 0.6,
}
"""What a trait adds to the log odds that a word is on the answer list."""

FLATTENING = 0.8
"""The power of those chances that weighs the words outside the list."""


class EditorTaste(NamedTuple):
    """Relative weights, an entry for each guess."""

    taste: Floats
    """Among the words that are known to be answers."""
    likeness: Floats
    """Among the others: the editor's additions look like the words on the list."""
    shunned: Mask


def editor_taste(lists: WordLists) -> EditorTaste:
    """Return the weights of English guesses. It is slow only the first time on a machine."""

    def make() -> Floats:
        known = traits(lists)
        likeness = logistic(score(known, LIKENESS)) ** FLATTENING
        likeness[struck(lists)] = likeness.min()
        return np.array([np.exp(score(known, TASTE)), likeness, shunned.offensive(lists)])

    sources = (__file__, *forms.SOURCES, *shunned.SOURCES)
    taste, likeness, offensive = cached_floats("editor-taste", lists.digest, sources, make).reshape(
        3, -1
    )
    return EditorTaste(taste, likeness, offensive > 0)


def traits(lists: WordLists) -> dict[str, Floats]:
    """Return what the models know of each guess."""
    found = forms.word_forms(lists.guesses)
    columns = {
        "base": np.ones(len(lists.guesses)),
        "zipf": found.zipf,
        "zipf_over_3": np.maximum(found.zipf - 3, 0),
        "zipf_over_4": np.maximum(found.zipf - 4, 0),
        "kin_zipf": np.minimum(found.kin_zipf, 3),
        "listed": found.listed,
        "name": found.name,
        "plural": found.plural,
        "past": found.past,
        "comparative": found.comparative,
        "repeated_letter": (np.diff(np.sort(lists.codes)) == 0).any(axis=1),
    }
    return {name: np.asarray(column, float) for name, column in columns.items()}


def struck(lists: WordLists) -> Mask:
    """Return which guesses The New York Times took off the first answer list."""
    removed = set(built_in("original").answers) - set(built_in("nyt").answers)
    return np.array([word in removed for word in lists.guesses])


def score(known: Mapping[str, Floats], slopes: Mapping[str, float]) -> Floats:
    """Return each word's traits, times their slopes and summed."""
    total: Floats = np.sum([known[name] * slope for name, slope in slopes.items()], axis=0)
    return total


def logistic(log_odds: Floats) -> Floats:
    """Return chances."""
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances
