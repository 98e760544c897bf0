"""Strategies that look at one guess's buckets and no further."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices
from bitsleft.game.game import Position
from bitsleft.strategies.base import (
    Ranking,
    Strategy,
    Suggestion,
    Ties,
    best_first,
    bits_of,
    check_ties,
)
from bitsleft.strategies.curve import STOCK_CURVE, AnyCurve, check_curve, expected_score, is_own
from bitsleft.strategies.faults import check_headway
from bitsleft.work import Work

# With fewer pairs than this, scoring every guess is as quick as bounding them.
_PAIRS_WORTH_BOUNDING = 600_000
_FIRST_ROUND = 128
# Wider than what ties are rounded to, so that a guess which ties the last place is kept.
_MARGIN = 1e-8
# In bits. Under the stock curve, it changes a score by more than the margin.
_SHORT = 1e-6


class Measures(NamedTuple):
    """What is known of some guesses from their buckets alone."""

    guesses: Indices
    bits: Floats
    chances: Floats
    expected: Floats


def measure(position: Position, guesses: Indices, curve: AnyCurve, work: Work) -> Measures:
    """Return the bits, the chance and the fitted expected score of guesses."""
    bits, chances = bits_of(position, guesses, work), position.chances_of(guesses)
    return Measures(guesses, bits, chances, expected_score(curve, position, chances, bits))


def shortlist(
    position: Position, guesses: Indices, scores: Floats, top: int, ties: Ties
) -> Indices:
    """As `best_first`, but the last word left comes first, whatever it scores."""
    # With next to no bits left, every guess's round to zero, and the alphabet would pick the same
    # useless word for ever.
    if position.remaining == 1 or (ties == "alphabet" and position.bits_left < _MARGIN):
        scores = -position.chances_of(guesses)
    return best_first(position, guesses, scores, top, ties)


def ranked(position: Position, measures: Measures, order: Indices | slice) -> Ranking:
    """Return some measured guesses as suggestions."""
    words = position.game.lists.spell(measures.guesses[order])
    columns = (column[order].tolist() for column in measures[1:])
    return Ranking(tuple(Suggestion(*row) for row in zip(words, *columns, strict=True)))


@dataclass(frozen=True)
class Greedy(Strategy):
    """Ranks guesses by one score. `curve` gives the expected score that is shown."""

    curve: AnyCurve = STOCK_CURVE
    ties: Ties = "likely"

    def __post_init__(self) -> None:
        check_curve(self.curve)
        check_ties(self.ties)

    @property
    def runs_own_code(self) -> bool:
        return is_own(self.curve)

    @abstractmethod
    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        """Return a score for each guess. Lower is better."""

    def contenders(self, position: Position, guesses: Indices, top: int, work: Work) -> Indices:
        """Return some of the guesses, among which are the best `top` and all that tie with them."""
        return guesses

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        if self.runs_own_code:
            check_headway(f"{self.name} with your curve", position)
        guesses = position.suggestible if among is None else among
        measures = measure(
            position, self.contenders(position, guesses, top, work), self.curve, work
        )
        scores = self.scores(position, measures, work)
        return ranked(
            position, measures, shortlist(position, measures.guesses, scores, top, self.ties)
        )


class ByBits(Greedy):
    """A strategy whose score is never worse for more bits, so that a bound on bits bounds it."""

    def contenders(self, position: Position, guesses: Indices, top: int, work: Work) -> Indices:
        first_round = _FIRST_ROUND + 2 * top
        if len(guesses) * position.remaining < _PAIRS_WORTH_BOUNDING or len(guesses) <= first_round:
            return guesses
        # A user's curve need not rise with the bits left.
        if self.runs_own_code or not (bounds := position.game.colouring.bit_bounds):
            return guesses
        bits = bounds.each(guesses, position.unranked.numbers, position.unranked.chances)
        chances = position.chances_of(guesses)
        expected = expected_score(self.curve, position, chances, bits)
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


class EntropyPlusChance(ByBits):
    """The most expected bits plus the chance of a win: a stop-gap, since the units differ."""

    name = "entropy-plus-chance"

    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        return -(measures.bits + measures.chances)


class ExpectedScore(ByBits):
    """The fewest expected guesses, as the curve estimates them from the bits left."""

    name = "expected-score"

    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        return measures.expected

    def choose(self, position: Position, work: Work) -> str:
        if not 1 < position.remaining <= _FIRST_ROUND or self.runs_own_code:
            return super().choose(position, work)
        spelt = position.game.lists.guesses
        words = position.game.vocabulary.answers(position.unranked.numbers)
        if len(words) == position.remaining == 2 and self.ties == "likely":
            # Either word tells all, so its chance decides, and then the tie rule.
            (first, second), (one, other) = words.tolist(), position.unranked.chances.tolist()
            if one == other:
                one, other = position.game.preference[second], position.game.preference[first]
            return spelt[int(first if one > other else second)]
        # A word that cannot be the answer scores 2 at best, so a candidate below that needs no
        # look at the rest. In a simulation most positions are of this kind.
        expected = measure(position, words, self.curve, work).expected
        if (least := expected.min()) >= 2 and len(rivals := self._rivals(position, least, work)):
            words = np.concatenate([words, rivals])
            scores = measure(position, rivals, self.curve, work).expected
            expected = np.concatenate([expected, scores])
        return spelt[int(words[shortlist(position, words, expected, 1, self.ties)[0]])]

    def _rivals(self, position: Position, least: float, work: Work) -> Indices:
        """Return some guesses, among which are any others that beat or tie the `least` candidate.

        Of the words that cannot be the answer, more bits never score worse. So none beats what the
        most bits of any guess would score, and one that falls short of those is out, if the curve
        is steep enough for that to show.
        """
        game, guesses, answers = position.game, position.suggestible, position.unranked
        # Among familiar words, some candidates may be suggested that `least` does not cover.
        if game.vocabulary.familiar is not None or not (bounds := game.colouring.bit_bounds):
            return guesses
        most = bounds.most(guesses, answers.numbers, answers.chances)
        bits = np.array([most, most - _SHORT])
        best, short = expected_score(self.curve, position, np.zeros(2), bits)
        if least < best - _MARGIN:
            return guesses[:0]
        if short <= best + _MARGIN:
            return guesses
        near = guesses.compress(bounds.each(guesses, answers.numbers, answers.chances) >= bits[1])
        return near.compress(bits_of(position, near, work) >= bits[1])


class Minimax(Greedy):
    """The fewest words in the largest bucket."""

    name = "minimax"

    def scores(self, position: Position, measures: Measures, work: Work) -> Floats:
        pairs = position.against(measures.guesses, work)
        return kernels.largest_buckets(pairs, work).astype(np.float64)
