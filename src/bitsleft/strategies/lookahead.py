"""The expected score, taken one guess further."""

from dataclasses import dataclass, replace

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.strategies.base import Ranking, Strategy, Ties, best_first, bits_of, check_ties
from bitsleft.strategies.curve import STOCK_CURVE, AnyCurve, check_curve, expected_score, is_own
from bitsleft.strategies.greedy import ExpectedScore, measure
from bitsleft.work import Work


def most_bits(position: Position, work: Work | None = None) -> float:
    """Return the most expected bits of any legal guess."""
    if position.remaining <= 2:
        return position.bits_left
    guesses = position.choosable
    if not (bounds := position.game.colouring.bit_bounds):
        return float(bits_of(position, guesses, work).max())
    return bounds.most(guesses, position.unranked.numbers, position.unranked.chances)


@dataclass(frozen=True)
class Lookahead(Strategy):
    """Ranks the `breadth` best guesses by the least expected score in each of their buckets."""

    name = "lookahead"
    breadth: int = 25
    curve: AnyCurve = STOCK_CURVE
    ties: Ties = "likely"

    def __post_init__(self) -> None:
        if self.breadth < 1:
            raise InputError(f"`breadth` must be 1 or more, not {self.breadth}.")
        check_curve(self.curve)
        check_ties(self.ties)

    @property
    def runs_own_code(self) -> bool:
        return is_own(self.curve)

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        one_step = ExpectedScore(self.curve, self.ties)
        shortlist = one_step.rank(position, self.breadth, work, among).suggestions
        words = [suggestion.word for suggestion in shortlist]
        scores = self.suited(work).map(
            lambda word: self._score(position, word, work.part()), words, "Looking ahead"
        )
        order = best_first(
            position, position.game.lists.indices(words), np.array(scores), top, self.ties
        )
        return Ranking(tuple(replace(shortlist[n], expected=scores[n]) for n in order))

    def _score(self, position: Position, word: str, work: Work) -> float:
        buckets = (bucket for bucket in position.split(word) if not bucket.solved)
        total = sum(bucket.weight * self._least_score(bucket, work) for bucket in buckets)
        return 1 + total / position.weight

    def _least_score(self, bucket: Position, work: Work) -> float:
        if bucket.remaining == 1:
            return 1
        work.check()
        if self.runs_own_code:
            return float(measure(bucket, bucket.choosable, self.curve, work).expected.min())
        own, vocabulary = bucket.unranked.numbers, bucket.game.vocabulary
        if vocabulary.familiar is not None:
            own = vocabulary.answers(own)
        least = float(measure(bucket, own, self.curve, work).expected.min())
        # A word that cannot be the answer scores 2 at best, and among such words the most bits
        # score least. Should the most bits be a candidate's, its own score is lower still.
        if least <= 2:
            return least
        probe = expected_score(self.curve, bucket, np.zeros(1), np.array([most_bits(bucket, work)]))
        return min(least, float(probe[0]))
