"""A prior of the user's own, from a file or a mapping."""

import math
import os
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

import numpy as np

from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import read_text
from bitsleft.priors.prior import PRIORS, Prior
from bitsleft.priors.scale import as_floats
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
        name = "own weights"
        weights = _of_mapping(name, source, notes)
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
    if not any(weights.values()):
        raise _unusable(name)
    spread = np.zeros(len(lists.guesses))
    spread[lists.indices(weights)] = list(weights.values())
    return lists, Prior(name, spread, added=frozenset(unlisted))


def _of_mapping(name: str, weights: Mapping[str, float], notes: list[str]) -> dict[str, float]:
    if not all(0 <= weight < math.inf for weight in weights.values()):
        raise _unusable(name)
    exact = [Decimal(one if isinstance(one, int) else repr(float(one))) for one in weights.values()]
    return dict(zip(weights, as_floats(exact, name, notes), strict=True))


def _unusable(name: str) -> InputError:
    return InputError(f"{name}: the weights must be finite, zero or more, and not all zero.")
