"""The guesses that a search of fixed budget begins with."""

from collections.abc import Sequence

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices
from bitsleft.game.game import Position
from bitsleft.strategies.base import Suggestion, best_first
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.work import Work

_SPARE_WORDS = 40
# Fitted roughly, by least squares on searched costs. It orders the search and decides nothing.
_WORTH_OF_A_QUICK_WIN = 8


def favourites(
    position: Position, top: int, work: Work, among: Indices | None = None
) -> Sequence[Suggestion]:
    """Return the heuristic's best guesses: `top` of them, and some to spare."""
    return ExpectedScore().rank(position, top + _SPARE_WORDS, work, among).suggestions


def most_promising_first(position: Position, pool: Sequence[Suggestion]) -> list[str]:
    """Order guesses by how often the guess after them wins, which tells more than their bits do."""
    words, lists = [row.word for row in pool], position.game.lists
    guesses = lists.indices(words)
    patterns = kernels.patterns(lists.codes[guesses], position.unranked.codes)
    scores = np.array([row.expected for row in pool])
    for number, column in enumerate(patterns.T):
        likeliest = np.zeros(int(column.max()) + 1)
        np.maximum.at(likeliest, column, position.unranked.chances)
        scores[number] -= _WORTH_OF_A_QUICK_WIN * likeliest.sum()
    return [words[place] for place in best_first(position, guesses, scores, len(words))]
