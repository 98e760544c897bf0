"""Weights and prices as the whole numbers that the search counts in, and what that rounds off."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.arrays import Floats, Indices
from bitsleft.core.search import IMPOSSIBLE
from bitsleft.errors import InputError

MOST_PENALTY = 10_000
# A ratio of two weights is off by a few last bits from the ratio that was meant.
_LAST_BITS = 2.0**-50
# Past this, such an error could make any ratio look whole.
_MOST_IN_RATIO = 1 << 36


class WholeCosts:
    """The costs of one position, which has `left` guesses. No penalty demands a sure win."""

    def __init__(self, weights: Floats, loss_penalty: float | None, left: int | None) -> None:
        self.prices = _prices(loss_penalty)
        """Of a guess and of a loss."""
        self._left, self._given = left, weights
        dearest_game = self.prices[0] * (len(weights) + 3) + self.prices[1] % IMPOSSIBLE
        most = IMPOSSIBLE // 2 // dearest_game
        exact = _in_ratio(weights, most)
        self.is_rounded = exact is None
        if exact is None:
            total, steps = math.fsum(weights.tolist()), 1 << (most.bit_length() - 1)
            self.weights = np.maximum(np.rint(weights / total * steps), 1).astype(np.int64)
            self._step = total / steps
        else:
            self.weights, self._step = exact, float(weights.min() / exact.min())
        self.unit = self._step / self.prices[0]
        """The total that a cost of 1 stands for."""

    def cost_of(self, lengths: Indices) -> int:
        """Return the cost of a strategy, from the guesses that it takes for each weight."""
        lost = 0 if self._left is None else int(self.weights[lengths > self._left].sum())
        guesses = int((self.weights * lengths).sum())
        return min(self.prices[0] * guesses + self.prices[1] * lost, IMPOSSIBLE)

    def allowing_for_rounding(self, lower: float) -> float:
        """Return a lower bound for the weights as given, from one for the whole weights.

        Only a weight that was rounded up makes a strategy look dearer than it is: by its excess
        times the cost of its game, and by no greater a share than that of the excess.
        """
        if not self.is_rounded or lower == math.inf:
            return lower
        rounded = self.weights * self._step
        # The best strategy rules out a word with every guess, but perhaps for a fixed first one.
        dearest = len(rounded) + 1.0
        if self.prices[1] < IMPOSSIBLE:
            dearest += self.prices[1] / self.prices[0]
        elif self._left is not None:
            dearest = min(dearest, self._left)
        by_excess = lower - float((rounded - self._given).clip(0).sum()) * dearest
        by_share = lower * min(float((self._given / rounded).min()), 1)
        return max(by_excess, by_share) * (1 - _LAST_BITS)


def check_loss_penalty(loss_penalty: float | None) -> None:
    """Refuse a penalty that the search could not count in."""
    _prices(loss_penalty)


def _prices(loss_penalty: float | None) -> tuple[int, int]:
    """Return whole numbers in the ratio of a guess to a loss."""
    if loss_penalty is None:
        return 1, IMPOSSIBLE
    if not 0 <= loss_penalty <= MOST_PENALTY:
        raise InputError(f"`loss_penalty` is 0 to {MOST_PENALTY:,} guesses, not {loss_penalty}.")
    penalty = Fraction(loss_penalty).limit_denominator(1000)
    if not math.isclose(penalty, loss_penalty, rel_tol=1e-12):
        raise InputError(f"`loss_penalty` has at most three decimals, unlike {loss_penalty}.")
    return penalty.denominator, penalty.numerator


def _in_ratio(weights: Floats, most: int) -> NDArray[np.int64] | None:
    """Return the least whole numbers in the ratios of the weights, unless their sum passes `most`.

    So 0.1 and 0.3 are searched as 1 and 3, and a tie stays a tie at any scale.
    """
    lightest, total = float(weights.min()), float(weights.sum())
    if total <= most and (weights == np.rint(weights)).all():
        whole = weights.astype(np.int64)
        least: NDArray[np.int64] = whole // np.gcd.reduce(whole)
        return least
    multiple = 1
    while total * multiple <= lightest * min(most, _MOST_IN_RATIO):
        scaled = weights / lightest * multiple
        broken = scaled[np.abs(scaled - np.rint(scaled)) > scaled * _LAST_BITS]
        if not len(broken):
            return np.rint(scaled).astype(np.int64)
        multiple *= _denominator(float(broken.min()))
    return None


def _denominator(ratio: float) -> int:
    """Return what makes a broken ratio whole, from its continued fraction."""
    top, bottom = ratio.as_integer_ratio()
    before, now = 0, 1
    while now == 1 or abs(ratio * now - round(ratio * now)) > ratio * now * _LAST_BITS:
        top, bottom = bottom, top % bottom
        before, now = now, top // bottom * now + before
    return now
