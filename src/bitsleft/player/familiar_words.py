"""The guesses that people know."""

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.game.position import Position

# Once in a million words of running text.
_LEAST_FREQUENCY = 1e-6


def familiar_guesses(position: Position) -> Indices:
    """Return the guesses that are in common use, and the likeliest answer even if it is not."""
    guesses, lists = position.suggestible, position.game.lists
    familiar = lists.frequencies[guesses] >= _LEAST_FREQUENCY
    # Somebody chose the answers for being known, unless they are simply all the guesses.
    if len(lists.answers) < len(lists.guesses):
        familiar |= np.isin(guesses, lists.answer_indices)
    # Without it, a game whose answer is a rare word could never be finished.
    likeliest = np.lexsort((position.game.preference[guesses], -position.chances_of(guesses)))[0]
    familiar[likeliest] = True
    return guesses[familiar]
