"""Strategies that look at one guess's buckets and no further."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices
from bitsleft.game.position import Position
from bitsleft.strategies.base import Ranking, Strategy, Suggestion, best_first, bits_of
from bitsleft.strategies.curve import STOCK_CURVE, Curve
from bitsleft.words.word_lists import WordLists
from bitsleft.work import Work

# With fewer pairs than this, scoring every guess is as quick as bounding them.
_PAIRS_WORTH_BOUNDING = 600_000
_FIRST_ROUND = 128
# Wider than what ties are rounded to, so that a guess which ties the last place is kept.
_MARGIN = 1e-8


@lru_cache(maxsize=4)
def bit_bounds(lists: WordLists) -> kernels.BitBounds:
    """Return the bounds on the bits of these lists' guesses."""
    return kernels.BitBounds(lists.codes)


class Measures(NamedTuple):
    """What is known of some guesses from their buckets alone."""

    guesses: Indices
    bits: Floats
    chances: Floats
    expected: Floats


def measure(position: Position, guesses: Indices, curve: Curve, work: Work) -> Measures:
    """Return the bits, the chance and the fitted expected score of guesses."""
    bits, chances = bits_of(position, guesses, work), position.chances_of(guesses)
    return Measures(guesses, bits, chances, curve.expected_score(chances, position.bits_left, bits))


@dataclass(frozen=True)
class Greedy(Strategy):
    """Ranks guesses by one score. `curve` gives the expected score that is shown."""

    curve: Curve = STOCK_CURVE

    @abstractmethod
    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        """Return a score for each guess. Lower is better."""

    def contenders(self, position: Position, guesses: Indices, top: int, work: Work) -> Indices:
        """Return some of the guesses, among which are the best `top` and all that tie with them."""
        return guesses

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        guesses = position.suggestible if among is None else among
        measures = measure(
            position, self.contenders(position, guesses, top, work), self.curve, work
        )
        guesses, bits, chances, expected = measures
        order = best_first(position, guesses, self.scores(position, measures, work), top)
        words = position.game.lists.spell(guesses[order])
        columns = (column[order].tolist() for column in (bits, chances, expected))
        return Ranking(tuple(Suggestion(*row) for row in zip(words, *columns, strict=True)))


class ByBits(Greedy):
    """A strategy whose score is never worse for more bits, so that a bound on bits bounds it."""

    def contenders(self, position: Position, guesses: Indices, top: int, work: Work) -> Indices:
        first_round = _FIRST_ROUND + 2 * top
        if len(guesses) * position.remaining < _PAIRS_WORTH_BOUNDING or len(guesses) <= first_round:
            return guesses
        bits = bit_bounds(position.game.lists).each(
            guesses, position.unranked.codes, position.unranked.chances
        )
        chances = position.chances_of(guesses)
        expected = self.curve.expected_score(chances, position.bits_left, bits)
        at_best = self.scores(position, Measures(guesses, bits, chances, expected), work)
        # The most promising guesses set a bar, and one that misses it at its best is out.
        promising = guesses[np.argpartition(at_best, first_round)[:first_round]]
        scores = self.scores(position, measure(position, promising, self.curve, work), work)
        bar: float = np.partition(scores, top - 1)[top - 1]
        return guesses[at_best <= bar + _MARGIN]


class Entropy(ByBits):
    """The most expected bits."""

    name = "entropy"

    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        return -measures.bits


class ExpectedScore(ByBits):
    """The fewest expected guesses, as the curve estimates them from the bits left."""

    name = "expected-score"

    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        return measures.expected

    def choose(self, position: Position, work: Work) -> str:
        # A word that cannot be the answer scores 2 at best, so a candidate below that needs no
        # look at the rest. In a simulation most positions are of this kind.
        if 1 < position.remaining <= _FIRST_ROUND:
            words = position.suggestible_candidates
            expected = measure(position, words, self.curve, work).expected
            if expected.min() < 2:
                return position.game.lists.spell(words[best_first(position, words, expected, 1)])[0]
        return super().choose(position, work)


class Minimax(Greedy):
    """The fewest words in the largest bucket."""

    name = "minimax"

    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        codes = position.game.lists.codes.take(measures.guesses, axis=0)
        return kernels.largest_buckets(codes, position.unranked.codes, work).astype(np.float64)
