"""The immutable position: a game, the clues so far, and what follows from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from bitsleft import rules
from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices, Mask, Patterns
from bitsleft.errors import IllegalGuessError, InvalidClueError
from bitsleft.game.candidates import Candidates
from bitsleft.game.clues import Clue, parse_clues, parse_pattern, pattern_number, pattern_text
from bitsleft.game.contradictions import contradiction
from bitsleft.results import Displayed
from bitsleft.work import Work

if TYPE_CHECKING:
    from bitsleft.game.game import Game


class Position(Displayed):
    """The state of a game. Make one with `Game.start`, `Game.after` or `Position.play`.

    `words`, `chances` and all else that it has for each possible answer are in one order, the
    likeliest first. Words are numbered as in `game.lists.guesses`.
    """

    def __init__(
        self,
        game: "Game",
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

    def after(self, *clues: Clue | str, allow_unlisted: bool = False) -> "Position":
        """Return the position after more clues, such as `"crane=bbybg"`."""
        position = self
        for clue in parse_clues(map(str, clues), self.game.lists.length):
            position = position.play(clue, allow_unlisted=allow_unlisted)
        return position

    def play(self, clue: Clue | str, *, allow_unlisted: bool = False) -> "Position":
        """Return the position after one more clue. Play may go on past the limit."""
        clue = Clue.parse(clue) if isinstance(clue, str) else clue
        word = self.check_guess(clue.guess, allow_unlisted=allow_unlisted, in_a_clue=True)
        clue = Clue(word, parse_pattern(clue.pattern))
        if len(clue.pattern) != len(word):
            raise InvalidClueError(
                f"{word!r} has {len(word)} letters but {len(clue.pattern)} colours."
            )
        fitting = self.unranked.numbers[
            self.unranked_patterns(word) == pattern_number(clue.pattern)
        ]
        if not len(fitting):
            raise contradiction(
                self.game.lists, self.game.prior, self.game.colouring, (*self.clues, clue)
            )
        return Position(self.game, (*self.clues, clue), fitting, self)

    def clue_for(self, guess: str, answers: Sequence[str]) -> Clue:
        """Return the clue that a guess gets when the one board hides this answer."""
        word = self.check_guess(guess)
        return Clue(word, self.game.colouring.colours(word, answers[0]))

    def check_guess(
        self, typed: str, *, allow_unlisted: bool = False, in_a_clue: bool = False
    ) -> str:
        """Return a typed word as tiles if it may be played here, or raise the reason why not."""
        lists, mode, rule = self.game.lists, self.game.mode, self.game.colouring.colours
        word = lists.tiles(typed)
        if self.solved:
            raise IllegalGuessError(
                f"The game was won with {self.clues[-1].guess!r}: no guess follows."
            )
        if not (allow_unlisted or (in_a_clue and self.game.options.allow_unlisted)):
            lists.find(
                word, " If your game takes it, give `allow_unlisted=True`." if in_a_clue else ""
            )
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
        game, numbers = (
            self.game.with_prior(replace(self.game.prior, weights=weights)),
            self.unranked.numbers,
        )
        return Position(game, self.clues, numbers[weights[numbers] > 0], self.previous)

    def polite(self) -> "Position":
        """Return the same position, for advice that names no slur or obscenity."""
        return self.under(self.game.polite())

    def with_familiar(self, familiar: bool) -> "Position":
        """Return the same position, as `Game.with_familiar` has it."""
        return self.under(self.game.with_familiar(familiar))

    def under(self, game: "Game") -> "Position":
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
        """The guesses that the mode allows. Every candidate is one."""
        if self.previous is None:
            return np.arange(len(self.game.lists.guesses))
        before = self.previous.legal
        return before if self.game.mode == "normal" else before[self._allows(before)]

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

    @cached_property
    def suggestible(self) -> Indices:
        """The legal guesses, less those that are shunned or unfamiliar, and no fit answer."""
        game = self.game
        if game.familiar is not None:
            allowed = game.familiar.copy()
        elif game.prior.shunned is not None:
            allowed = ~(game.prior.shunned | game.lists.never_probes)
        else:
            return self.legal
        allowed[self.suggestible_candidates] = True
        return self.legal[allowed[self.legal]]

    @property
    def choosable(self) -> Indices:
        """The legal guesses, or just the `suggestible` ones if the game keeps to familiar words."""
        return self.legal if self.game.familiar is None else self.suggestible

    @property
    def suggestible_candidates(self) -> Indices:
        """The candidates, less those shunned (unless all are) or unfamiliar (but the likeliest)."""
        game, numbers = self.game, self.unranked.numbers
        if (shunned := game.prior.shunned) is not None and not shunned[numbers].all():
            numbers = numbers[~shunned[numbers]]
        if game.familiar is None:
            return numbers
        # Without it, a game whose answer is a rare word could never be finished.
        likeliest = numbers[np.lexsort((game.preference[numbers], -game.prior.weights[numbers]))[0]]
        return numbers.compress(game.familiar[numbers] | (numbers == likeliest))

    def _allows(self, guesses: Indices) -> Mask:
        """Return which guesses the last clue allows: the fast twin of `rules.objection`."""
        lists, colouring, clue = self.game.lists, self.game.colouring, self.clues[-1]
        words = Candidates(lists, self.game.prior, guesses)

        def fitting() -> Mask:
            fits: Mask = colouring.patterns(clue.guess, words) == pattern_number(clue.pattern)
            return fits

        if self.game.mode == "ultra":
            return fitting()
        codes, played = words.codes, lists.encode(clue.guess)
        allowed = np.ones(len(guesses), bool)
        for place, colour in enumerate(clue.pattern):
            if colour == rules.GREEN:
                allowed &= codes[:, place] == played[0, place]
        for letter, copies in rules.known_copies(clue.guess, clue.pattern).items():
            number = lists.alphabet.index(letter)
            allowed &= sum((column == number).view(np.uint8) for column in codes.T) >= copies
        return allowed if colouring.is_true else allowed | fitting()

    def __repr__(self) -> str:
        clues = " ".join(map(str, self.clues)) or "the start"
        return f"<Position: {clues}, {self.remaining:,} left>"
