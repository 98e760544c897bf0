"""How much the real game's editor likes each word, whatever the day.

`scripts/fit_daily.py` fits the constants, on the answer list and on the days up to `FITTED_UNTIL`.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.files.cache import cached_floats
from bitsleft.priors import forms
from bitsleft.words.sources import built_in
from bitsleft.words.word_lists import WordLists

TASTE = {
    "zipf": 0.61,
    "usual": 1.08,
    "repeated_letter": -0.29,
    "past": -1.39,
    "zipf_over_4": 0.7,
    "kin_zipf": 0.12,
    "zipf_over_3": -0.64,
    "comparative": -0.72,
}
"""What a trait adds to the logarithm of a listed word's chance of being picked."""

LIKENESS = {
    "base": -10.46,
    "zipf": 2.23,
    "zipf_over_3": -1.19,
    "kin_zipf": 0.39,
    "listed": 1.57,
    "usual": 1.41,
    "spelt": 2.0,
    "name": -1.77,
    "plural": -8.16,
    "past": -4.36,
    "comparative": 0.51,
}
"""What a trait adds to the log odds that a word is on the answer list."""

OUTSIDE = {"likeness": 0.81, "unknown": -0.51}
"""What the logarithm of those chances, and being in no dictionary, add to that of being picked."""

# Assumed: this share of the outside answers is any word at all, such as a false plural like LORIS.
_SURPRISES = 0.02
_SPELLING_LISTS = [
    Path(__file__).parent / "dictionary" / f"scowl_{kind}.txt" for kind in ("usual", "rare")
]


class EditorTaste(NamedTuple):
    """Relative weights, an entry for each guess."""

    taste: Floats
    """Among the words that are known to be answers."""
    likeness: Floats
    """Among the others: the editor's additions look like the words on the list."""


def editor_taste(lists: WordLists) -> EditorTaste:
    """Return the weights of English guesses. It is slow only the first time on a machine."""

    def make() -> Floats:
        known = traits(lists)
        likeness = np.exp(score(outside_traits(known, LIKENESS), OUTSIDE))
        likeness[struck(lists)] = likeness.min()
        outside = np.delete(likeness, lists.answer_indices)
        likeness += _SURPRISES * (outside.mean() if len(outside) else 0)
        return np.array([np.exp(score(known, TASTE)), likeness])

    sources = (__file__, *forms.SOURCES, *_SPELLING_LISTS)
    return EditorTaste(*cached_floats("editor-taste", lists.digest, sources, make).reshape(2, -1))


def traits(lists: WordLists) -> dict[str, Floats]:
    """Return what the models know of each guess."""
    found = forms.word_forms(lists.guesses)
    # SCOWL writes names with a capital, and has words that the other dictionary lacks.
    usual, rare = (
        np.isin(lists.guesses, path.read_text("ascii").split()) for path in _SPELLING_LISTS
    )
    columns = {
        "base": np.ones(len(lists.guesses)),
        "zipf": found.zipf,
        "zipf_over_3": np.maximum(found.zipf - 3, 0),
        "zipf_over_4": np.maximum(found.zipf - 4, 0),
        "kin_zipf": np.minimum(found.kin_zipf, 3),
        "listed": found.listed,
        "usual": usual,
        "spelt": usual | rare,
        "name": found.name,
        "plural": found.plural,
        "past": found.past,
        "comparative": found.comparative,
        "repeated_letter": (np.diff(np.sort(lists.codes)) == 0).any(axis=1),
    }
    return {name: np.asarray(column, float) for name, column in columns.items()}


def outside_traits(known: Mapping[str, Floats], slopes: Mapping[str, float]) -> dict[str, Floats]:
    """Return what tells the words outside the list apart, given the slopes of likeness."""
    return {
        "likeness": np.log(logistic(score(known, slopes))),
        # Mostly names and foreign words, whose frequency flatters them.
        "unknown": (1 - known["listed"]) * (1 - known["spelt"]),
    }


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
