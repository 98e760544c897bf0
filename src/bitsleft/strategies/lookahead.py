"""The expected score, taken one guess further."""

from dataclasses import dataclass, replace

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError
from bitsleft.game.position import Position
from bitsleft.strategies.base import Ranking, Strategy, best_first
from bitsleft.strategies.curve import STOCK_CURVE, Curve
from bitsleft.strategies.greedy import ExpectedScore, bit_bounds, measure
from bitsleft.work import Work


def most_bits(position: Position) -> float:
    """Return the most expected bits of any legal guess."""
    if position.remaining <= 2:
        return position.bits_left
    bounds = bit_bounds(position.game.lists)
    return bounds.most(position.legal, position.unranked.codes, position.unranked.chances)


@dataclass(frozen=True)
class Lookahead(Strategy):
    """Ranks the `breadth` best guesses by the least expected score in each of their buckets."""

    name = "lookahead"
    breadth: int = 25
    curve: Curve = STOCK_CURVE

    def __post_init__(self) -> None:
        if self.breadth < 1:
            raise InputError(f"`breadth` must be 1 or more, not {self.breadth}.")

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        shortlist = ExpectedScore(self.curve).rank(position, self.breadth, work, among).suggestions
        words = [suggestion.word for suggestion in shortlist]
        scores = work.map(
            lambda word: self._score(position, word, work.part()), words, "Looking ahead"
        )
        order = best_first(position, position.game.lists.indices(words), np.array(scores), top)
        return Ranking(tuple(replace(shortlist[n], expected=scores[n]) for n in order))

    def _score(self, position: Position, word: str, work: Work) -> float:
        buckets = (bucket for bucket in position.split(word) if not bucket.solved)
        total = sum(bucket.weight * self._least_score(bucket, work) for bucket in buckets)
        return 1 + total / position.weight

    def _least_score(self, bucket: Position, work: Work) -> float:
        if bucket.remaining == 1:
            return 1
        work.check()
        least = float(measure(bucket, bucket.unranked.numbers, self.curve, work).expected.min())
        # A word that cannot be the answer scores 2 at best, and among such words the most bits
        # score least. Should the most bits be a candidate's, its own score is lower still.
        if least <= 2:
            return least
        probe = self.curve.expected_score(
            np.zeros(1), bucket.bits_left, np.array([most_bits(bucket)])
        )
        return min(least, float(probe[0]))
