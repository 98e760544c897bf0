"""A game: word lists, a prior and rules."""

import copy
import datetime
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import read_text
from bitsleft.game.clues import Clue, parse_clues
from bitsleft.game.position import Position
from bitsleft.priors.prior import FOR_PLAYERS, PRIORS, Prior, given_prior, named_prior
from bitsleft.priors.weight_files import read_weights
from bitsleft.results import Settings
from bitsleft.rules import MODES, Mode
from bitsleft.words.letters import as_tiles
from bitsleft.words.sources import Words, load_lists
from bitsleft.words.word_lists import WordLists

DEFAULT_MAX_GUESSES = 6
MOST_GUESSES = 100


class Game:
    """Word lists, a prior and rules. The arguments are the command line's options.

    `guesses` and `answers` are files or words. `prior` is a name, a file, or a mapping from words
    to weights. `max_guesses=None` sets no limit.
    """

    def __init__(
        self,
        words: str | None = None,
        *,
        guesses: Words | None = None,
        answers: Words | None = None,
        language: str | None = None,
        length: int | None = None,
        prior: FilePath | Mapping[str, float] = "answers",
        mode: Mode = "normal",
        max_guesses: int | None = DEFAULT_MAX_GUESSES,
        common: int | None = None,
        width: float | None = None,
        date: datetime.date | None = None,
        history: FilePath | None = None,
        encoding: str | None = None,
    ) -> None:
        self._set_rules(mode, max_guesses)
        if prior != "frequency" and (common, width) != (None, None):
            raise InputError("--common and --width shape one prior alone. Add --prior frequency.")
        if prior != "daily" and (date, history) != (None, None):
            raise InputError("--date and --history shape one prior alone. Add --prior daily.")
        if not isinstance(date, datetime.date | None):
            raise InputError(f"date must be a datetime.date, not {date!r}.")
        lists = load_lists(words, guesses, answers, language, length, encoding)
        if isinstance(prior, str) and prior in PRIORS:
            self.lists = lists
            self.prior = named_prior(prior, lists, common, width, date, history, encoding)
        else:
            self.lists, self.prior = _with_own_weights(lists, prior, length, encoding)

    @classmethod
    def for_players(cls, words: str | None = None, **options: Any) -> Self:
        """Return a game whose prior, on the built-in `nyt` lists, defaults to the real game's."""
        own_lists = any(options.get(name) is not None for name in ("guesses", "answers"))
        other_language = words is None and options.get("language") is not None
        if words in (None, "nyt") and not (own_lists or other_language):
            options.setdefault(
                "prior", FOR_PLAYERS if options.get("length") in (None, 5) else "answers"
            )
        return cls(words, **options)

    def with_rules(self, mode: Mode, max_guesses: int | None) -> Self:
        """Return the same words and prior under other rules."""
        game = copy.copy(self)
        game._set_rules(mode, max_guesses)
        return game

    def with_prior(self, prior: Prior) -> Self:
        """Return the same words and rules under another prior."""
        game = copy.copy(self)
        game.prior = prior
        game.__dict__.pop("preference", None)
        return game

    @property
    def start(self) -> Position:
        """The position before any guess."""
        return Position(self, (), np.flatnonzero(self.prior.weights))

    def after(self, *clues: Clue | str, allow_unlisted: bool = False) -> Position:
        """Return the position after clues, such as `"crane=bbybg"`."""
        position = self.start
        for clue in parse_clues(map(str, clues), self.lists.length):
            position = position.play(clue, allow_unlisted=allow_unlisted)
        return position

    @cached_property
    def preference(self) -> Indices:
        """Each guess's place in the order that settles ties between equally likely words.

        The more familiar word comes first, then the alphabet; shunned words come last. It needs
        word frequencies, which are slow to load the first time, so ask only when there is a tie.
        """
        keys = [
            -self.lists.frequencies,
            *([] if self.prior.shunned is None else [self.prior.shunned]),
        ]
        places = np.empty(len(self.lists.guesses), np.int64)
        places[np.lexsort(keys)] = np.arange(len(places))
        return places

    @property
    def settings(self) -> Settings:
        """What a result says of the game that it is about."""
        lists, prior = self.lists, self.prior
        return Settings(
            words=lists.name,
            guesses=len(lists.guesses),
            answers=len(lists.answers),
            length=lists.length,
            language=lists.language,
            prior=prior.name,
            date=prior.date,
            mode=self.mode,
            max_guesses=self.max_guesses,
            notes=lists.notes + prior.notes,
        )

    def __repr__(self) -> str:
        return f"<Game: {self.lists.name} lists, {self.prior.name} prior, {self.mode} mode>"

    def _set_rules(self, mode: Mode, max_guesses: int | None) -> None:
        if mode not in MODES:
            raise InputError(f"There is no mode {mode!r}. Choose from: {', '.join(MODES)}.")
        if max_guesses not in (None, *range(1, MOST_GUESSES + 1)):
            raise InputError(f"--max-guesses is 1 to {MOST_GUESSES} or none, not {max_guesses!r}.")
        self.mode, self.max_guesses = mode, max_guesses


Start: TypeAlias = Game | Position
"""A position, or a game for its position before any guess."""


def as_position(start: Start) -> Position:
    """Return the position that a caller means."""
    return start.start if isinstance(start, Game) else start


def _with_own_weights(
    lists: WordLists,
    source: FilePath | Mapping[str, float],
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
            "Give the same words as --guesses too."
        )
    weights = {lists.tiles(word): weight for word, weight in weights.items()}
    if unlisted := [word for word in weights if word not in lists.index]:
        notes.append(
            f"{name}: added {len(unlisted):,} of its words to the guesses, such as {unlisted[0]!r}."
        )
    if unlisted or tuple(notes) != lists.notes:
        guesses = (*lists.guesses, *unlisted)
        lists = WordLists(lists.name, guesses, lists.answers, lists.language, notes)
    return lists, given_prior(name, lists, weights)
