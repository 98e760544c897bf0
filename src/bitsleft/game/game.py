"""A game: word lists, a prior and rules."""

import copy
import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.game.colouring import colouring_of
from bitsleft.game.named_rules import Rule
from bitsleft.game.options import LISTS, PRIOR, RULES, GameOptions, asks_for_a_prior
from bitsleft.game.position import Position
from bitsleft.priors.familiar import familiar_words
from bitsleft.priors.prior import FOR_BOARDS, FOR_PLAYERS, PRIORS, Prior, daily_prior, named_prior
from bitsleft.results import Settings
from bitsleft.rules import Mode
from bitsleft.words.sources import load_lists

_Fields = ParamSpec("_Fields")


def _from_fields(
    fields: Callable[_Fields, GameOptions],
) -> Callable[
    [Callable[["Game", GameOptions], None]], Callable[Concatenate["Game", _Fields], None]
]:
    """Make a method take the options one by one, in the eyes of `help` and type checkers too."""

    def decorate(method: Callable[["Game", GameOptions], None]) -> Any:
        @wraps(GameOptions.__init__, assigned=())
        def __init__(self: "Game", /, *first: _Fields.args, **rest: _Fields.kwargs) -> None:  # noqa: N807
            method(self, fields(*first, **rest))

        return __init__

    return decorate


class Game:
    """Word lists, a prior and rules. The arguments are the command line's options.

    `guesses` and `answers` are files or words. `prior` is a name, a file, or a mapping from words
    to weights. `max_guesses=None` sets no limit. `rule` is a name, `MODULE:FUNCTION`, or a function
    from a guess and an answer to their colours.
    """

    @_from_fields(GameOptions)
    def __init__(self, options: GameOptions) -> None:
        self.lists, shape = load_lists(**options.part(LISTS)), options.part(PRIOR)
        prior, allow_unlisted = shape.pop("prior"), shape.pop("allow_unlisted")
        if prior in PRIORS:
            self.prior = named_prior(prior, self.lists, encoding=options.encoding, **shape)
        else:
            from bitsleft.priors.own_weights import own_prior

            self.lists, self.prior = own_prior(
                prior,
                self.lists,
                chosen=(options.words, options.guesses, options.answers) != (None, None, None),
                length=options.length,
                encoding=options.encoding,
                allow_unlisted=allow_unlisted,
            )
        self.colouring = colouring_of(options.rule, self.lists)
        self.options = replace(options, date=self.prior.date)
        """What makes this game again, on any day."""
        self.dated = options.date is not None
        """Whether a day was asked for, and today's is not merely assumed."""
        self.familiar: Mask | None = None
        """The words that chosen guesses keep to, if not all."""
        self._daily_unasked = False

    @classmethod
    def of(cls, options: GameOptions) -> Self:
        """Return the game that some options ask for."""
        return cls(**options.part())

    @classmethod
    def for_players(cls, words: str | None = None, **options: Any) -> Self:
        """Return a game whose prior, on the built-in `nyt` lists, defaults to the real game's."""
        game = cls.of(GameOptions.for_players(words=words, **options))
        game._daily_unasked = game.prior.name == FOR_PLAYERS and not asks_for_a_prior(options)
        return game

    def for_boards(self) -> Self:
        """Return the game for several boards, whose answers owe nothing to Wordle's past ones."""
        if not (self._daily_unasked and self.prior.name == FOR_PLAYERS):
            return self
        return self.with_prior(named_prior(FOR_BOARDS, self.lists))

    def polite(self) -> Self:
        """Return the game in which, whatever the prior, no slur or obscenity is advised."""
        if self.prior.shunned is not None or not self.lists.offensive.any():
            return self
        game = copy.copy(self)
        game.prior = replace(self.prior, shunned=self.lists.offensive)
        return game

    def with_familiar(self, familiar: bool) -> Self:
        """Return the game whose chosen guesses keep to familiar words, if it has any, or do not."""
        if familiar == (self.familiar is not None):
            return self
        game = copy.copy(self)
        game.familiar = words if familiar and (words := familiar_words(self.lists)).any() else None
        return game

    def on(self, day: datetime.date) -> Self:
        """Return the game of another day. Only the prior `daily` knows one day from another."""
        model, past = self.prior.model, self.prior.past
        if model is None or past is None or day == self.prior.date:
            return self
        return self.with_prior(daily_prior(model, day, past))

    @property
    def mode(self) -> Mode:
        """What may be guessed."""
        return self.options.mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self.options = replace(self.options, mode=mode)

    @property
    def max_guesses(self) -> int | None:
        """The limit, if there is one."""
        return self.options.max_guesses

    @max_guesses.setter
    def max_guesses(self, max_guesses: int | None) -> None:
        self.options = replace(self.options, max_guesses=max_guesses)

    def with_rules(self, mode: Mode, max_guesses: int | None) -> Self:
        """Return the same words and prior under other rules."""
        return self.with_rules_of(replace(self.options, mode=mode, max_guesses=max_guesses))

    def with_rules_of(self, options: GameOptions) -> Self:
        """Return the same words and prior under the rules of other options."""
        game = copy.copy(self)
        game.options = replace(self.options, **options.part(RULES))
        return game

    def with_colouring(self, rule: Rule | str) -> Self:
        """Return the same game under another colouring rule."""
        game = copy.copy(self)
        game.options = replace(self.options, rule=rule)
        game.colouring = colouring_of(rule, self.lists)
        return game

    def need_true_rule(self, what: str, way_out: str = "") -> None:
        """Refuse another colouring rule, for something that is built on the true one."""
        if not self.colouring.is_true:
            raise InputError(
                f"{what} is for the true colouring rule alone, not {self.colouring.name!r}. "
                f"Leave out `rule`{way_out}."
            )

    def with_prior(self, prior: Prior) -> Self:
        """Return the same words and rules under a built-in prior."""
        game = copy.copy(self)
        game.prior = prior
        kept = (
            self.options if prior.name == self.prior.name else self.options.with_prior(prior.name)
        )
        game.options = replace(kept, prior=prior.name, date=prior.date)
        game.__dict__.pop("preference", None)
        return game

    def widened(self) -> Self:
        """Return the game with the words of the user's own weights added to the usual guesses."""
        if self.prior.widened is None:
            return self
        game = copy.copy(self)
        game.lists, game.prior = self.prior.widened
        game.options = replace(self.options, allow_unlisted=True)
        game.__dict__.pop("preference", None)
        return game.with_colouring(self.options.rule)

    @property
    def start(self) -> Position:
        """The position before any guess."""
        return Position(self, (), np.flatnonzero(self.prior.weights))

    def after(self, *clues: Clue | str, allow_unlisted: bool = False) -> Position:
        """Return the position after clues, such as `"crane=bbybg"`."""
        return self.start.after(*clues, allow_unlisted=allow_unlisted)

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
            rule=self.colouring.name,
            familiar=self.familiar is not None,
        )

    def __repr__(self) -> str:
        rule = "" if self.colouring.is_true else f", {self.colouring.name} rule"
        return f"<Game: {self.lists.name} lists, {self.prior.name} prior, {self.mode} mode{rule}>"


Start: TypeAlias = Game | Position
"""A position, or a game for its position before any guess."""


def as_position(start: Start) -> Position:
    """Return the position that a caller means."""
    return start.start if isinstance(start, Game) else start
