"""Which of the legal words are named when a guess is chosen, and which come first in a tie."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.priors.familiar import familiar_words
from bitsleft.priors.prior import Prior
from bitsleft.words.word_lists import WordLists


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words that a game's chosen guesses keep to. A player may still play any legal one."""

    lists: WordLists
    prior: Prior
    polite: bool = False
    """Whether slurs and obscenities are shunned under any prior.

    Advice is polite. Studies are not, so that their totals can be set beside published ones.
    """
    familiar: Mask | None = None
    """The familiar words, if it keeps to those."""
    alphabetical: bool = False
    """Whether ties go by the alphabet alone."""

    def keeping_to(self, familiar: bool) -> Self:
        """Return the vocabulary that keeps to familiar words, if there are any, or does not."""
        if familiar == (self.familiar is not None):
            return self
        words = familiar_words(self.lists) if familiar else None
        return replace(self, familiar=words if words is not None and words.any() else None)

    @cached_property
    def shunned(self) -> Mask | None:
        """The words that are not named while another will do."""
        if self.prior.shunned is None and self.polite and self.lists.offensive.any():
            return self.lists.offensive
        return self.prior.shunned

    @cached_property
    def preference(self) -> Indices:
        """A key for each guess, of which the lesser wins a tie between equally likely words.

        The more familiar word comes first, then the alphabet; shunned words come last. It needs
        word frequencies, which are slow to load the first time, so ask only when there is a tie.
        """
        count = len(self.lists.guesses)
        if self.alphabetical:
            return np.arange(count)
        ranks = self.lists.ranks
        return ranks if self.shunned is None else ranks + count * self.shunned

    def answers(self, candidates: Indices) -> Indices:
        """Leave out the shunned (unless all are) and unfamiliar (but the likeliest)."""
        if self.shunned is not None and not self.shunned[candidates].all():
            candidates = candidates[~self.shunned[candidates]]
        if self.familiar is None:
            return candidates
        # Without it, a game whose answer is a rare word could never be finished.
        keys = self.preference[candidates], -self.prior.weights[candidates]
        likeliest = candidates[np.lexsort(keys)[0]]
        return candidates.compress(self.familiar[candidates] | (candidates == likeliest))

    def guesses(self, legal: Indices, candidates: Indices) -> Indices:
        """Return legal guesses, less those that are shunned or unfamiliar and not in `answers`."""
        if self.familiar is not None:
            allowed = self.familiar.copy()
        elif self.shunned is not None:
            allowed = ~(self.shunned | self.lists.never_probes)
        else:
            return legal
        allowed[self.answers(candidates)] = True
        return legal[allowed[legal]]
