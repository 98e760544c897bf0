"""Possible answers as arrays."""

from functools import cached_property

from bitsleft.core.arrays import Codes, Floats, Indices
from bitsleft.priors.prior import Prior
from bitsleft.words.word_lists import WordLists


class Candidates:
    """Some words of a game. Every array here is in the order of `numbers`."""

    def __init__(self, lists: WordLists, prior: Prior, numbers: Indices) -> None:
        self._lists, self._prior = lists, prior
        self.numbers = numbers
        """Their places in the list of guesses."""

    @property
    def words(self) -> tuple[str, ...]:
        """Their spellings."""
        return self._lists.spell(self.numbers)

    @cached_property
    def codes(self) -> Codes:
        """Their letters."""
        return self._lists.codes.take(self.numbers, axis=0)

    @cached_property
    def weights(self) -> Floats:
        """Their weights, as the prior has them."""
        return self._prior.weights[self.numbers]

    @cached_property
    def chances(self) -> Floats:
        """Their chances of being the answer."""
        return self.weights / float(self.weights.sum())
