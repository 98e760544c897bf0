"""Which old answers come back: the editor may favour those of the oldest puzzles."""

import numpy as np

from bitsleft.core.arrays import Floats, Indices

# A habit takes some share of its repeats from the first so many puzzles, and the rest from any.
# Powers of two are exact, so no machine's last bit decides if a puzzle is among the first 200.
_OLDEST, _SHARES = (
    grid.ravel() for grid in np.meshgrid(25 * 2 ** (np.arange(25) / 4), np.arange(10) / 10)
)
# Past the reach of every habit, all puzzles are alike.
_REACH = int(_OLDEST.max()) + 2
# Assumed, as there was no repeat to fit on: a word regains its full chance over two years.
_DAYS_TO_RECOVER, _LEAST_RECOVERY = 730, 0.05


def readiness(number: int, last_used: Indices, repeated_on: Indices, taken_from: Indices) -> Floats:
    """Return how ready words are to be repeated in a puzzle, from the puzzle that last had each.

    The earlier repeats, of the puzzles `taken_from`, weigh the habits by Bayes's rule.
    """
    evidence = np.log(_lift(taken_from[:, None], repeated_on[:, None])).sum(axis=0)
    belief = np.exp(evidence - evidence.max())
    by_puzzle = (_lift(np.arange(number + 1)[:_REACH, None], number) * belief).sum(axis=1)
    recovery = np.clip((number - last_used) / _DAYS_TO_RECOVER, _LEAST_RECOVERY, 1)
    ready: Floats = by_puzzle.take(last_used, mode="clip") / belief.sum() * recovery
    return ready


def _lift(source: Indices, number: Indices | int) -> Floats:
    """Return how many times likelier each habit makes a puzzle's word than an even draw would."""
    lift: Floats = 1 - _SHARES + _SHARES * (source < _OLDEST) * np.maximum(number / _OLDEST, 1)
    return lift
