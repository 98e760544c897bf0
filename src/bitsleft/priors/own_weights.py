"""A prior of the user's own, from a file or a mapping, and the game that it is for."""

import math
import os
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import TextFile, read_text
from bitsleft.priors.prior import PRIORS, Prior
from bitsleft.priors.scale import as_floats
from bitsleft.priors.weight_files import read_weights
from bitsleft.words.letters import LONGEST, SHORTEST, as_tiles
from bitsleft.words.sources import BUILT_IN
from bitsleft.words.word_lists import WordLists

# The built-in guesses hold 95% or more of an English frequency list by weight, and up to half of a
# French one.
_SAME_GAME, _OTHER_GAME = 2 / 3, 1 / 10
_FEW_STRAYS = 5

Weights = dict[str, float]


class _OwnWeights(NamedTuple):
    name: str
    weights: Weights
    """By their words' tiles."""
    notes: tuple[str, ...]


def own_prior(
    source: FilePath | Mapping[str, float],
    lists: WordLists,
    *,
    chosen: bool,
    length: int | None,
    encoding: str | None,
    allow_unlisted: bool,
) -> tuple[WordLists, Prior]:
    """Return the user's prior, and lists that hold all of its possible answers.

    Unless the lists were `chosen` by the user, weights for another game replace them.
    """
    own = _read(source, lists.language, length, encoding)
    name, weights, notes = own.name, own.weights, lists.notes + own.notes
    letters = len(next(iter(weights)))
    open_length = not chosen and length is None and SHORTEST <= letters <= LONGEST
    wanted = letters if open_length else lists.length
    if odd := [word for word in weights if len(word) != wanted]:
        raise InputError(
            f"{name} weighs {odd[0]!r}, but the game's words have {wanted} letters. "
            "Give the same words as `guesses` too."
        )
    if letters != lists.length:
        return _game_of(own, lists.language)
    if own.notes:
        lists = WordLists(lists.name, lists.guesses, lists.answers, lists.language, notes)
    listed = {word: weight for word, weight in weights.items() if word in lists.index}
    if len(listed) == len(weights):
        return lists, _spread(name, weights, lists)

    unlisted = [word for word in weights if word not in listed]
    some = f"{len(unlisted):,} of its words, such as {unlisted[0]!r}"
    title, guesses = f"{lists.name} and words of {name}", (*lists.guesses, *unlisted)
    notes += (f"{name}: added {some}, to the guesses.",)
    wider = WordLists(title, guesses, lists.answers, lists.language, notes)
    widened = wider, _spread(name, weights, wider)
    if allow_unlisted:
        return widened
    share = max(len(listed) / len(weights), _total(listed) / _total(weights))
    if not chosen and share <= _OTHER_GAME:
        lists, prior = _game_of(own, lists.language)
        return lists, replace(prior, widened=widened)
    if not chosen and lists.name not in BUILT_IN:
        # A language's frequent words are no game's list, so they rule no word out.
        return widened
    lacking = f"{name}: the list of guesses lacks {some}"
    if not any(listed.values()):
        raise InputError(
            f"{lacking}, and so every possible answer. To add them, give `allow_unlisted=True`."
        )
    if not chosen and share < _SAME_GAME and len(unlisted) > min(len(listed), _FEW_STRAYS):
        raise InputError(
            f"{lacking}, so it may be for another game. If so, give that game's words, or this "
            f"file's, as `guesses`. If not, give `words='{lists.name}'` to leave them out, or "
            "`allow_unlisted=True` to add them."
        )
    note = f"{name}: left out {some}, which the list of guesses lacks. --allow-unlisted adds them."
    return lists, replace(_spread(name, listed, lists), notes=(note,), widened=widened)


def _read(
    source: FilePath | Mapping[str, float],
    language: str | None,
    length: int | None,
    encoding: str | None,
) -> _OwnWeights:
    if isinstance(source, Mapping):
        file = TextFile(name := "own weights", "")
        weights = _of_mapping(file, source, language)
    elif os.path.exists(source):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        name, file = Path(source).name, read_text(source, encoding)
        weights = read_weights(file, language, length)
    else:
        raise InputError(
            f"{os.fspath(source)!r} is neither a file nor a prior. The priors: {', '.join(PRIORS)}."
        )
    if not any(weights.values()):
        raise _unusable(name)
    return _OwnWeights(name, weights, tuple(file.notes))


def _of_mapping(file: TextFile, weights: Mapping[str, float], language: str | None) -> Weights:
    if not all(0 <= weight < math.inf for weight in weights.values()):
        raise _unusable(file.name)
    words = [as_tiles(word.strip(), language) for word in weights]
    if odd := [word for word in words if not word.isprintable()]:
        raise InputError(f"{file.name}: {odd[0]!r} holds something other than letters.")
    exact = [Decimal(one if isinstance(one, int) else repr(float(one))) for one in weights.values()]
    return dict(zip(words, as_floats(file, exact), strict=True))


def _game_of(own: _OwnWeights, language: str | None) -> tuple[WordLists, Prior]:
    name, weights, notes = own
    answers = [word for word, weight in weights.items() if weight]
    note = f"{name} is for another game, so its words are the only guesses. --guesses allows more."
    lists = WordLists(f"words of {name}", weights, answers, language, [*notes, note])
    return lists, _spread(name, weights, lists)


def _spread(name: str, weights: Weights, lists: WordLists) -> Prior:
    spread = np.zeros(len(lists.guesses))
    spread[lists.indices(weights)] = list(weights.values())
    return Prior(name, spread)


def _total(weights: Weights) -> float:
    return math.fsum(weights.values())


def _unusable(name: str) -> InputError:
    return InputError(f"{name}: the weights must be finite, zero or more, and not all zero.")
