"""What a certificate's whole weights say of the real ones, in exact fractions.

This is written apart from the search's own rounding, so that a fault there cannot vouch for itself.
"""

from collections.abc import Mapping
from fractions import Fraction

# A ratio that was meant to be whole, such as 0.3 to 0.1, is off in its last bits.
_LAST_BITS = Fraction(1, 2**48)
# Only weights in steps this fine may have been rounded. Coarser ones are other weights.
_FEWEST_STEPS = 2**24


class Scale:
    """Whole weights, stretched so that the heaviest word's is its real weight."""

    def __init__(self, whole: Mapping[str, int], real: Mapping[str, float]) -> None:
        heaviest = max(whole, key=whole.__getitem__)
        self.step = Fraction(real[heaviest]) / whole[heaviest]
        self._whole = whole
        self._real = {word: Fraction(weight) for word, weight in real.items()}
        self._excess = {word: whole[word] * self.step - self._real[word] for word in whole}
        self._inexact = [
            word for word in whole if abs(self._excess[word]) > self._real[word] * _LAST_BITS
        ]
        self.is_rounded = bool(self._inexact)

    def misfit(self) -> str | None:
        """Return a word whose weight is further from the real one than rounding would put it."""
        # Up to a step for the word itself, and half a step for the heaviest.
        most = 2 * self.step if sum(self._whole.values()) >= _FEWEST_STEPS else 0
        return next((word for word in self._inexact if abs(self._excess[word]) > most), None)

    def lower_bound(self, whole_bound: Fraction, dearest_game: Fraction) -> Fraction:
        """Return a bound for the real weights, if no game of their best strategy costs more.

        Under the whole weights that strategy costs the bound or more. It owes to the rounding at
        most each word's excess times the dearest game, and at most the greatest excess's share.
        """
        bound = whole_bound * self.step
        by_excess = bound - sum(one for one in self._excess.values() if one > 0) * dearest_game
        by_share = whole_bound * min(self._real[word] / self._whole[word] for word in self._whole)
        return max(by_excess, by_share)
