"""The colouring rule in play, over a game's words."""

import hashlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

import numpy as np

from bitsleft import rules
from bitsleft.core import kernels
from bitsleft.core.arrays import Indices, Patterns
from bitsleft.errors import InputError
from bitsleft.game.candidates import Candidates
from bitsleft.game.clues import pattern_text
from bitsleft.game.named_rules import BUILT_IN_RULES, CheckedRule, Rule, rule_function
from bitsleft.own_code import name_of
from bitsleft.words.word_lists import WordLists
from bitsleft.work import Work

MOST_TABULATED = 32_000
"""The guesses of a game with a user's rule. Its table may take up to 2 GB."""


class Colouring(ABC):
    """A rule's patterns, one at a time or as the kernels take them."""

    name: str
    colours: Callable[[str, str], str]
    """From a guess and an answer to their pattern."""

    @abstractmethod
    def patterns(self, word: str, answers: Candidates) -> Patterns:
        """Return the pattern number of a word, listed or not, against each answer."""

    @abstractmethod
    def pairs(self, guesses: Indices, answers: Candidates, work: Work | None) -> kernels.Pairs:
        """Return some guesses against some answers, ready to be scored."""

    @abstractmethod
    def identity(self, answers: Candidates, work: Work) -> str:
        """Return text that another rule shares only if it colours every guess as this one does."""

    @property
    def bit_bounds(self) -> kernels.BitBounds | None:
        """Quick bounds on the guesses' bits, if their argument is known to hold for this rule."""
        return None

    @property
    def is_true(self) -> bool:
        """Whether it is the game's real rule. A user's function is never taken on trust."""
        return self.colours is rules.pattern


def colouring_of(rule: Rule | str, lists: WordLists) -> Colouring:
    """Return the colouring of a built-in rule's name, a function, or `MODULE:FUNCTION`."""
    if isinstance(rule, str) and rule in BUILT_IN_RULES:
        return _Native(rule, lists)
    return _Tabulated(name_of(rule), rule_function(rule), lists)


class _Native(Colouring):
    """A rule that the core computes faster than a table could be read."""

    def __init__(self, name: str, lists: WordLists) -> None:
        self.name, self.colours, self._lists = name, BUILT_IN_RULES[name], lists
        self._tagged = not self.is_true

    def patterns(self, word: str, answers: Candidates) -> Patterns:
        guess = self._lists.encode(word)
        row: Patterns = kernels.patterns(guess, answers.codes, tagged=self._tagged)[:, 0]
        return row

    def pairs(self, guesses: Indices, answers: Candidates, work: Work | None) -> kernels.Pairs:
        codes = self._lists.codes.take(guesses, axis=0)
        return kernels.Coloured(codes, answers.codes, self._tagged)

    def identity(self, answers: Candidates, work: Work) -> str:
        return self.name

    @property
    def bit_bounds(self) -> kernels.BitBounds:
        return _bit_bounds(self._lists, self._tagged)


@lru_cache(maxsize=4)
def _bit_bounds(lists: WordLists, tagged: bool) -> kernels.BitBounds:
    return kernels.BitBounds(lists.codes, tagged)


class _Tabulated(Colouring):
    """A user's function. It is asked about a pair of listed words once, when that is first needed.

    So advice after a clue costs a few rows of the table, and not all of it.
    """

    def __init__(self, name: str, function: Rule, lists: WordLists) -> None:
        count = len(lists.guesses)
        if count > MOST_TABULATED:
            raise InputError(
                f"A `rule` of your own takes up to {MOST_TABULATED:,} guesses, and here are "
                f"{count:,}. Give a shorter list."
            )
        # Stored files and output know the built-in rules by their names.
        self.name = f"{name} (your own)" if name in BUILT_IN_RULES else name
        self._rule, self._lists = CheckedRule(function, lists.length), lists
        self._words = np.array(lists.guesses, object)
        self._table = cast(Patterns, np.zeros((count, count), kernels.pattern_type(lists.length)))
        self._whole_rows = np.zeros(count, bool)
        # The function may not be safe on two threads.
        self._asking = threading.Lock()
        self.colours = self._colours

    def __reduce__(self) -> tuple[Any, ...]:
        return _Tabulated, (self.name, self._rule.function, self._lists)

    def patterns(self, word: str, answers: Candidates) -> Patterns:
        if (guess := self._lists.index.get(word)) is None:
            with self._asking:
                return self._ask(np.full(len(answers.numbers), word, object), answers.numbers)
        if not (cells := self._table[answers.numbers, guess]).all():
            with self._asking:
                new = answers.numbers[self._table[answers.numbers, guess] == 0]
                self._table[new, guess] = 1 + self._ask(np.full(len(new), word, object), new)
            cells = self._table[answers.numbers, guess]
        return cast(Patterns, cells - 1)

    def pairs(self, guesses: Indices, answers: Candidates, work: Work | None) -> kernels.Pairs:
        rows, work = answers.numbers[~self._whole_rows[answers.numbers]].tolist(), work or Work(1)
        for done, answer in enumerate(rows):
            work.check()
            work.report("Tabulating the rule", done, len(rows))
            with self._asking:
                row = self._table[answer]
                new = guesses[row[guesses] == 0]
                row[new] = 1 + self._ask(self._words[new], np.full(len(new), answer))
                self._whole_rows[answer] = row.all()
        return kernels.Stored(guesses, answers.numbers, self._table, self._lists.length)

    def identity(self, answers: Candidates, work: Work) -> str:
        self.pairs(np.arange(len(self._words)), answers, work)
        digest = hashlib.sha256()
        for answer in answers.numbers.tolist():
            digest.update(self._table[answer].tobytes())
        return digest.hexdigest()

    def _colours(self, guess: str, answer: str) -> str:
        index = self._lists.index
        if (
            guess in index
            and answer in index
            and (cell := self._table[index[answer], index[guess]])
        ):
            return pattern_text(int(cell) - 1, self._lists.length)
        with self._asking:
            return self._rule.colours(guess, answer)

    def _ask(self, guesses: Any, answers: Indices) -> Patterns:
        """Return the pattern of each spelt guess against the numbered answer in the same place."""
        words = self._words[answers]
        found = np.array(self._rule.numbers(guesses.tolist(), words.tolist()), self._table.dtype)
        # Otherwise a game could end on the wrong word, or never.
        for place in np.flatnonzero((found == 3**self._lists.length - 1) != (guesses == words)):
            guess, answer = guesses[place], words[place]
            win = "no win" if guess == answer else "a win"
            raise InputError(
                f"For {guess!r} against {answer!r} the rule gives {win}. A rule of play must give "
                "all green to the answer, and to no other word."
            )
        return cast(Patterns, found)
