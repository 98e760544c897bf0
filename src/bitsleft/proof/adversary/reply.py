"""The adversary, who hides no answer and keeps as many alive as it can."""

from functools import cache

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.game.clues import Clue, pattern_text
from bitsleft.game.game import Position

TIE_RULE = (
    "The adversary keeps the largest bucket. Of equal ones it takes the fewest greens, then the "
    "fewest yellows, then the lesser colour at the first tile that differs (grey, yellow, green)."
)


def adversary_reply(position: Position, guess: str) -> Clue:
    """Return the clue that the adversary gives a legal guess. It counts words, not weights."""
    word = position.check_guess(guess)
    sizes = np.bincount(position.unranked_patterns(word))
    tied = np.flatnonzero(sizes == sizes.max())
    kept = tied[_tie_places(len(word))[tied].argmin()]
    return Clue(word, pattern_text(int(kept), len(word)))


@cache
def _tie_places(length: int) -> Indices:
    """Return each pattern's place in the order of `TIE_RULE`."""
    tiles = np.arange(3**length) // 3 ** np.arange(length)[:, np.newaxis] % 3
    order = np.lexsort((*tiles[::-1], (tiles == 1).sum(axis=0), (tiles == 2).sum(axis=0)))
    return np.argsort(order)
