"""A game and its positions, all immutable.

A game hands out positions and a position names its game, so the two stand in one module.
"""

import copy
import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeAlias

import numpy as np

from bitsleft import rules
from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices, Mask, Patterns
from bitsleft.errors import IllegalGuessError, InputError, InvalidClueError
from bitsleft.game.candidates import Candidates
from bitsleft.game.clues import Clue, parse_clues, parse_pattern, pattern_number, pattern_text
from bitsleft.game.colouring import Colouring, colouring_of
from bitsleft.game.contradictions import contradiction
from bitsleft.game.legality import allowed_after
from bitsleft.game.loading import lists_and_prior
from bitsleft.game.options import GameOptions, asks_for_a_prior
from bitsleft.game.vocabulary import Vocabulary
from bitsleft.priors.prior import Prior, daily_prior
from bitsleft.results import Displayed, Settings
from bitsleft.rules import Mode
from bitsleft.words.word_lists import WordLists
from bitsleft.work import Work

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


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Game:
    """Word lists, a prior and rules. It never changes: `with_rules` and `on` give another game.

    The arguments are the command line's options. `guesses` and `answers` are files or words.
    `prior` is a name, a file, or a mapping from words to weights. `max_guesses=None` sets no limit.
    `rule` is a name, `MODULE:FUNCTION`, or a function from a guess and an answer to their colours.
    """

    options: GameOptions
    """What makes this game again, on any day."""
    lists: WordLists
    prior: Prior
    colouring: Colouring
    vocabulary: Vocabulary
    dated: bool
    """Whether a day was asked for, and today's is not merely assumed."""
    prior_assumed: bool = False
    """Whether the prior is merely the players' default. Several boards have another."""

    @_from_fields(GameOptions)
    def __init__(self, options: GameOptions) -> None:
        lists, prior = lists_and_prior(options)
        vars(self).update(
            options=replace(options, date=prior.date),
            lists=lists,
            prior=prior,
            colouring=colouring_of(options.rule, lists),
            vocabulary=Vocabulary(lists, prior),
            dated=options.date is not None,
        )

    @classmethod
    def for_players(cls, words: str | None = None, **options: Any) -> Self:
        """Return a game whose prior, on the built-in `nyt` lists, defaults to the real game's."""
        game = cls(**GameOptions.for_players(words=words, **options).part())
        vars(game)["prior_assumed"] = not asks_for_a_prior(options)
        return game

    @property
    def mode(self) -> Mode:
        """What may be guessed."""
        return self.options.mode

    @property
    def max_guesses(self) -> int | None:
        """The limit, if there is one."""
        return self.options.max_guesses

    def with_rules(self, mode: Mode, max_guesses: int | None) -> "Game":
        """Return the same words and prior under other rules."""
        return variant(self, options=replace(self.options, mode=mode, max_guesses=max_guesses))

    def on(self, day: datetime.date) -> "Game":
        """Return the game of another day. Only the prior `daily` knows one day from another."""
        model, past = self.prior.model, self.prior.past
        if model is None or past is None or day == self.prior.date:
            return self
        return variant(self, prior=daily_prior(model, day, past))

    def admit(self, typed: str) -> str:
        """Return as tiles a word that the player's own game took. Its list may differ from ours."""
        word = self.lists.tiles(typed)
        if not self.options.allow_unlisted:
            self.lists.find(word, " If your game takes it, give `allow_unlisted=True`.")
        return word

    def need_true_rule(self, what: str, way_out: str = "") -> None:
        """Refuse another colouring rule, for something that is built on the true one."""
        if not self.colouring.is_true:
            raise InputError(
                f"{what} is for the true colouring rule alone, not {self.colouring.name!r}. "
                f"Leave out `rule`{way_out}."
            )

    @property
    def start(self) -> "Position":
        """The position before any guess."""
        return Position(self, (), np.flatnonzero(self.prior.weights))

    def after(self, *clues: Clue | str) -> "Position":
        """Return the position after clues, such as `"crane=bbybg"`."""
        return self.start.after(*clues)

    @property
    def preference(self) -> Indices:
        """The vocabulary's order for ties."""
        return self.vocabulary.preference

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
            familiar=self.vocabulary.familiar is not None,
        )

    def __repr__(self) -> str:
        rule = "" if self.colouring.is_true else f", {self.colouring.name} rule"
        return f"<Game: {self.lists.name} lists, {self.prior.name} prior, {self.mode} mode{rule}>"


def variant(
    game: Game,
    *,
    options: GameOptions | None = None,
    lists: WordLists | None = None,
    prior: Prior | None = None,
    vocabulary: Vocabulary | None = None,
    familiar: bool | None = None,
) -> Game:
    """Return a game with some parts replaced, and the others in step. It reads no file again.

    Every copy of a game is made here. A `prior` that comes without `options` is a built-in one.
    """
    vocabulary = vocabulary or game.vocabulary
    if prior and not options:
        kept = (
            game.options if prior.name == game.prior.name else game.options.with_prior(prior.name)
        )
        options = replace(kept, prior=prior.name, date=prior.date)
    options, lists, prior = options or game.options, lists or game.lists, prior or game.prior
    if lists is not game.lists or prior is not game.prior:
        vocabulary = replace(vocabulary, lists=lists, prior=prior)
    if familiar is not None:
        vocabulary = vocabulary.keeping_to(familiar)
    if options is game.options and vocabulary is game.vocabulary:
        return game
    other = copy.copy(game)
    vars(other).update(options=options, lists=lists, prior=prior, vocabulary=vocabulary)
    if lists is not game.lists or options.rule != game.options.rule:
        vars(other)["colouring"] = colouring_of(options.rule, lists)
    return other


def admitting_any_word(game: Game) -> Game:
    """Return the game that takes words which its list lacks."""
    return variant(game, options=replace(game.options, allow_unlisted=True))


def for_advice(game: Game, familiar: bool = False) -> Game:
    """Return the game in the vocabulary of advice to a person."""
    return variant(game, vocabulary=replace(game.vocabulary, polite=True), familiar=familiar)


class Position(Displayed):
    """The state of a game. Make one with `Game.start`, `Game.after` or `Position.play`.

    `words`, `chances` and all else that it has for each possible answer are in one order, the
    likeliest first. Words are numbered as in `game.lists.guesses`.
    """

    def __init__(
        self,
        game: Game,
        clues: tuple[Clue, ...],
        candidates: Indices,
        previous: "Position | None" = None,
    ) -> None:
        self.game = game
        self.clues = clues
        self.unranked = Candidates(game.lists, game.prior, candidates)
        """The possible answers in the list's order, for the engine. Never empty.

        Ranking them needs word frequencies, which are slow to load the first time.
        """
        self.previous = previous
        """The position before the last clue."""

    def after(self, *clues: Clue | str) -> "Position":
        """Return the position after more clues, such as `"crane=bbybg"`."""
        position = self
        for clue in parse_clues(map(str, clues), self.game.lists.length):
            position = position.play(clue)
        return position

    def play(self, clue: Clue | str) -> "Position":
        """Return the position after one more clue. Play may go on past the limit."""
        clue = Clue.parse(clue, self.game.lists.length) if isinstance(clue, str) else clue
        word = self.check_guess(clue.guess, in_a_clue=True)
        clue = Clue(word, parse_pattern(clue.pattern))
        if len(clue.pattern) != len(word):
            raise InvalidClueError(
                f"{word!r} has {len(word)} letters but {len(clue.pattern)} colours."
            )
        fitting = self.unranked.numbers[
            self.unranked_patterns(word) == pattern_number(clue.pattern)
        ]
        if not len(fitting):
            if clue.wins and (answer := self.game.lists.rearranged(word, self.unranked.words)):
                return self.play(Clue(answer, clue.pattern))
            raise contradiction(
                self.game.lists, self.game.prior, self.game.colouring, (*self.clues, clue)
            )
        return Position(self.game, (*self.clues, clue), fitting, self)

    def clue_for(self, guess: str, answers: Sequence[str]) -> Clue:
        """Return the clue that a guess gets when the one board hides this answer."""
        word = self.check_guess(guess, in_a_clue=self.game.options.allow_unlisted)
        return Clue(word, self.game.colouring.colours(word, answers[0]))

    def check_guess(self, typed: str, *, in_a_clue: bool = False) -> str:
        """Return a typed word as tiles if it may be played here, or raise the reason why not."""
        lists, mode, rule = self.game.lists, self.game.mode, self.game.colouring.colours
        word = lists.tiles(typed)
        if self.solved:
            raise IllegalGuessError(
                f"The game was won with {self.clues[-1].guess!r}: no guess follows."
            )
        if in_a_clue:
            self.game.admit(word)
        else:
            lists.find(word)
        for clue in self.clues:
            if reason := rules.objection(mode, word, clue.guess, clue.pattern, rule):
                raise IllegalGuessError(
                    f"{rules.capitals(word)} may not be played in {mode} mode: {reason}."
                )
        return word

    def split(self, word: str) -> Iterator["Position"]:
        """Yield the position after each pattern that a word can get, the all-green one too."""
        patterns = self.unranked_patterns(word)
        order = np.argsort(patterns, kind="stable")
        patterns, candidates = patterns[order], self.unranked.numbers[order]
        ends = (np.flatnonzero(patterns[1:] != patterns[:-1]) + 1).tolist()
        for start, end in zip([0, *ends], [*ends, len(order)], strict=True):
            clue = Clue(word, pattern_text(int(patterns[start]), len(word)))
            yield Position(self.game, (*self.clues, clue), candidates[start:end], self)

    def reweighted(self, weights: Floats) -> "Position":
        """Return the position under another weight for each guess. Zero rules a word out."""
        game = variant(self.game, prior=replace(self.game.prior, weights=weights))
        numbers = self.unranked.numbers
        return Position(game, self.clues, numbers[weights[numbers] > 0], self.previous)

    def with_familiar(self, familiar: bool) -> "Position":
        """Return the same position, where chosen guesses keep to familiar words or do not."""
        return self.under(variant(self.game, familiar=familiar))

    def for_advice(self, familiar: bool = False) -> "Position":
        """Return the same position, in the vocabulary of advice to a person."""
        return self.under(for_advice(self.game, familiar))

    def under(self, game: Game) -> "Position":
        """Return the same clues in a game that has the same words and possible answers."""
        if game is self.game:
            return self
        return Position(game, self.clues, self.unranked.numbers, self.previous)

    @property
    def positions(self) -> tuple["Position", ...]:
        """The position on each board, which here is one."""
        return (self,)

    @property
    def solved(self) -> bool:
        """Whether the last clue was all green."""
        return bool(self.clues) and self.clues[-1].wins

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit: None without one, and zero once it is reached."""
        limit = self.game.max_guesses
        return None if limit is None else max(limit - len(self.clues), 0)

    @property
    def remaining(self) -> int:
        """The number of possible answers."""
        return len(self.unranked.numbers)

    @property
    def pairs(self) -> int:
        """The pairs of a legal guess and a possible answer, which measure the work of a search."""
        return self.remaining * len(self.legal)

    @cached_property
    def _ranked(self) -> Candidates:
        game, numbers = self.game, self.unranked.numbers
        order = np.lexsort((game.preference[numbers], -self.unranked.weights))
        return Candidates(game.lists, game.prior, numbers[order])

    @property
    def words(self) -> tuple[str, ...]:
        """The possible answers, likeliest first."""
        return self._ranked.words

    @property
    def candidates(self) -> Indices:
        """The numbers of `words`."""
        return self._ranked.numbers

    @property
    def weights(self) -> Floats:
        """The weights of `words`, as the prior has them."""
        return self._ranked.weights

    @property
    def chances(self) -> Floats:
        """The chance that each of `words` is the answer."""
        return self.weights / self.weight

    def patterns(self, word: str) -> Patterns:
        """Return the pattern number of a word against each of `words`."""
        return self.game.colouring.patterns(word, self._ranked)

    def unranked_patterns(self, word: str) -> Patterns:
        """The same against `unranked`."""
        return self.game.colouring.patterns(word, self.unranked)

    def against(self, guesses: Indices, work: Work | None = None) -> kernels.Pairs:
        """Return some guesses against `unranked`, for the kernels."""
        return self.game.colouring.pairs(guesses, self.unranked, work)

    @cached_property
    def weight(self) -> float:
        """The candidates' summed weight."""
        return float(self.unranked.weights.sum())

    def chances_of(self, guesses: Indices) -> Floats:
        """Return each guess's chance of being the answer."""
        if guesses is self.unranked.numbers:
            return self.unranked.chances
        chances = np.zeros(len(self.game.lists.guesses))
        chances[self.unranked.numbers] = self.unranked.chances
        return chances[guesses]

    @cached_property
    def bits_left(self) -> float:
        """The entropy of the answer."""
        chances = self.unranked.chances[self.unranked.chances > 0]
        return abs(float((chances * np.log2(chances)).sum()))

    @cached_property
    def legal(self) -> Indices:
        """The numbers of `legal_guesses`. Every candidate is one."""
        if self.previous is None:
            return np.arange(len(self.game.lists.guesses))
        game, before = self.game, self.previous.legal
        if game.mode == "normal":
            return before
        words = Candidates(game.lists, game.prior, before)
        return before[allowed_after(self.clues[-1], words, game.mode, game.lists, game.colouring)]

    @property
    def legal_guesses(self) -> tuple[str, ...]:
        """The words that the lists and the mode allow next, in alphabetical order."""
        return self.game.lists.spell(self.legal)

    @property
    def equally_likely(self) -> bool:
        """Whether the possible answers all weigh the same."""
        return bool(self.unranked.weights.min() == self.unranked.weights.max())

    @property
    def known(self) -> Mask:
        """Which of `unranked` the advice must not lose: the prior's, or all under equal weights."""
        known = self.game.prior.known
        if known is None:
            return np.full(self.remaining, self.equally_likely)
        return known[self.unranked.numbers]

    @property
    def must_win(self) -> Mask:
        """Which of `unranked` a stated sure win covers: the prior's known words, or else all."""
        return self.known | (self.game.prior.known is None)

    @cached_property
    def suggestible(self) -> Indices:
        """The legal guesses that the game's vocabulary has."""
        return self.game.vocabulary.guesses(self.legal, self.unranked.numbers)

    @property
    def choosable(self) -> Indices:
        """The legal guesses, or just the `suggestible` ones if the game keeps to familiar words."""
        return self.legal if self.game.vocabulary.familiar is None else self.suggestible

    def __repr__(self) -> str:
        clues = " ".join(map(str, self.clues)) or "the start"
        return f"<Position: {clues}, {self.remaining:,} left>"


Start: TypeAlias = Game | Position
"""A position, or a game for its position before any guess."""


def as_position(start: Start) -> Position:
    """Return the position that a caller means."""
    return start.start if isinstance(start, Game) else start
