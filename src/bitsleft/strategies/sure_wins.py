"""Which guesses keep a win sure for some of the possible answers.

Weights play no part in that, and a search that favours no word settles it far sooner than one
that also counts guesses.
"""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.game.game import Position
from bitsleft.proof.exact.families import losing_family
from bitsleft.proof.exact.search import DEFAULT_MEMORY, Search
from bitsleft.work import Work

# Units of the search's work for one question at the first turn: a fraction of a second.
_BUDGET = 150_000_000
# A win that was found must be found again at the next turn, in one of its buckets. So each clue
# doubles the budget, and no lower effort cuts it.
_MOST_DOUBLINGS = 3
# Most questions are settled by this much, and a look at the families costs about the same.
_FIRST_LOOK = 5_000_000
_TRIED_WITHOUT_SEARCH = 8
# In bytes, for a search of some of the words. That of them all runs beside it, on a phone too.
_MEMORY_BESIDE = 16_000_000

MOST_PAIRS = 400_000_000
"""Of a guess and a candidate, for advice: the search keeps a pattern for each."""


class SureWins:
    """The sure wins of a position with a limit, were the answer one of some `words` of `unranked`.

    None of them counts on a word that the advice would not name.
    """

    def __init__(
        self, position: Position, words: Mask, left: int, work: Work, effort: float
    ) -> None:
        self.words, self._work = words, work
        self._position, self._left = position.with_familiar(False), left
        doublings = min(len(position.clues), _MOST_DOUBLINGS)
        self._budget = int(_BUDGET * max(effort, 1)) << doublings
        self._settled: dict[str, bool] = {}
        self.spent = 0
        """The units of work that `after` has taken."""
        self.refuted = False
        """Whether the last call of `first` proved that none of its guesses keeps the win."""

    def after(self, word: str, budget: int | None = None) -> bool | None:
        """Return whether a guess keeps the win, or None if the budget does not settle that."""
        if word not in self._settled and self._leaves_few(word):
            self._settled[word] = True
        if word not in self._settled:
            before = self._search.spent
            self._settle(word, self._budget if budget is None else budget)
            self.spent += self._search.spent - before
        return self._settled.get(word)

    def first(self, guesses: Indices, favourites: Iterable[str] = ()) -> str | None:
        """Return one of some guesses that keeps the win: a favourite, if one does."""
        position, look = self._position, min(_FIRST_LOOK, self._budget)
        self.refuted = False
        if len(guesses) == 1:
            (word,) = position.game.lists.spell(guesses)
            self.refuted = (keeps := self.after(word)) is False
            return word if keeps else None
        if found := next((word for word in favourites if self.after(word, look)), None):
            return found
        own = position.unranked.numbers[self.words]
        tries = position.game.lists.spell(own[np.isin(own, guesses)][:_TRIED_WITHOUT_SEARCH])
        if found := next(filter(self._leaves_few, tries), None):
            return found
        search, places = self._search, np.searchsorted(position.legal, guesses)
        order = guesses[np.lexsort((position.game.preference[guesses], search.floors()[places]))]
        found = search.first_win(order, look)
        if not found and search.known()[0][places].min() < math.inf:
            if losing_family(search, self._left):
                self.refuted = True
                return None
            found = search.first_win(order, self._budget)
        self.refuted = search.known()[0][places].min() == math.inf
        return found

    def lender(self, position: Position) -> Search | None:
        """Return its search if that has the same words in the same order as a position's would."""
        same = self.words.all() and position.equally_likely
        return self._search if same and position.game.vocabulary.familiar is None else None

    def _leaves_few(self, word: str) -> bool:
        """Return whether the words of each bucket can be tried in turn, as every mode allows."""
        patterns = self._position.unranked_patterns(word)[self.words]
        sizes = np.bincount(patterns)[: 3 ** len(word) - 1]
        return bool((sizes < self._left).all())

    def _settle(self, word: str, budget: int) -> None:
        # Most words do keep the win, and a family refutes most of the others. A beam of one goes on
        # until it has a sure win, or has shown that there is none.
        search, look = self._search, min(_FIRST_LOOK, budget)
        bounds = search.after(word, budget=look, beam_width=1)
        if not bounds.finished and budget > look:
            if losing_family(search, self._left, word):
                self._settled[word] = False
                return
            bounds = search.after(word, budget=budget, beam_width=1)
        if bounds.guesses or bounds.lower == math.inf:
            self._settled[word] = bool(bounds.guesses)

    @cached_property
    def _search(self) -> Search:
        position = self._position
        alike = np.zeros(len(position.game.lists.guesses))
        alike[position.unranked.numbers[self.words]] = 1
        free = alike > 0
        free[position.suggestible] = True
        memory = DEFAULT_MEMORY if self.words.all() else _MEMORY_BESIDE
        return Search(position.reweighted(alike), work=self._work.part(), memory=memory, free=free)


def sure_wins(position: Position, words: Mask, work: Work, effort: float = 1) -> SureWins | None:
    """Return the sure wins for some words, unless none can be lost or they are too many."""
    left, pairs = position.guesses_left, int(words.sum()) * len(position.legal)
    return (
        SureWins(position, words, left, work, effort) if left and 0 < pairs <= MOST_PAIRS else None
    )
