"""A prior of the user's own, from a file or a mapping."""

import math
import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import read_text
from bitsleft.priors.prior import PRIORS, Prior
from bitsleft.priors.weight_files import read_weights
from bitsleft.words.letters import as_tiles
from bitsleft.words.word_lists import WordLists


def own_prior(
    source: FilePath | Mapping[str, float],
    lists: WordLists,
    length: int | None,
    encoding: str | None,
) -> tuple[WordLists, Prior]:
    """Return the user's prior, with lists in which each of its words may be guessed."""
    notes = list(lists.notes)
    if isinstance(source, Mapping):
        name, weights = "own weights", dict(source)
    elif os.path.exists(source):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        name = Path(source).name
        weights = read_weights(read_text(source, encoding), lists.language, length, notes)
    else:
        raise InputError(
            f"{os.fspath(source)!r} is neither a file nor a prior. The priors: {', '.join(PRIORS)}."
        )
    if odd := [word for word in weights if len(as_tiles(word, lists.language)) != lists.length]:
        raise InputError(
            f"{name} weighs {odd[0]!r}, but the game's words have {lists.length} letters. "
            "Give the same words as `guesses` too."
        )
    weights = {lists.tiles(word): weight for word, weight in weights.items()}
    if unlisted := [word for word in weights if word not in lists.index]:
        notes.append(
            f"{name}: added {len(unlisted):,} of its words to the guesses, such as {unlisted[0]!r}."
        )
    if unlisted or tuple(notes) != lists.notes:
        guesses = (*lists.guesses, *unlisted)
        lists = WordLists(lists.name, guesses, lists.answers, lists.language, notes)
    return lists, _as_given(name, lists, weights)


def _as_given(name: str, lists: WordLists, weights: Mapping[str, float]) -> Prior:
    if not 0 < sum(weights.values()) < math.inf or min(weights.values()) < 0:
        raise InputError(f"{name}: the weights must be finite, zero or more, and not all zero.")
    spread = np.zeros(len(lists.guesses))
    spread[lists.indices(weights)] = list(weights.values())
    return Prior(name, spread)
