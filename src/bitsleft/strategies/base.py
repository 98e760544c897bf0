"""What a strategy is, and the tie rule that they all share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices
from bitsleft.game.position import Position
from bitsleft.work import Work

# Scores that agree to this many decimals are ties, so that no last bit decides an order.
TIE_DECIMALS = 9


@dataclass(frozen=True)
class Suggestion:
    """A guess with its expected bits, its chance of being the answer, and what it leads to.

    `expected` counts guesses from here, this one included. `risk` is the chance of losing, or
    None where the strategy does not know it.
    """

    word: str
    bits: float
    chance: float
    expected: float
    risk: float | None = None
    proven: bool = False
    """Whether `expected` and `risk` are those of the best possible play after this guess."""


@dataclass(frozen=True)
class Ranking:
    """Guesses, best first. `proven` says that no legal guess can beat the first."""

    suggestions: tuple[Suggestion, ...]
    proven: bool = False
    mean_lower_bound: float | None = None
    gap: float | None = None
    """How far the first guess can at most be from optimal, by the strategy's own objective."""
    by: str | None = None
    """The strategy that stood in, if the position is too large for the one that was asked."""


class Strategy(ABC):
    """A way to choose guesses. The same position always gets the same answer."""

    name: ClassVar[str]

    @abstractmethod
    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        """Return the best `top` guesses of an unsolved position, from `among` if it is given."""

    def choose(self, position: Position, work: Work) -> str:
        """Return the guess to play."""
        if position.remaining == 1:
            return position.game.lists.guesses[int(position.unranked.numbers[0])]
        return self.rank(position, 1, work).suggestions[0].word


def bits_of(position: Position, guesses: Indices, work: Work | None = None) -> Floats:
    """Return the expected bits of guesses."""
    codes = position.game.lists.codes.take(guesses, axis=0)
    return kernels.expected_bits(codes, position.unranked.codes, position.unranked.chances, work)


def best_first(position: Position, guesses: Indices, scores: Floats, top: int) -> Indices:
    """Return where the `top` lowest scores stand, in order.

    A tie goes to the likelier answer, then the more familiar word, then the alphabet.
    """
    scores = scores.round(TIE_DECIMALS)
    last = min(top, len(scores)) - 1
    cut = scores.min() if last == 0 else np.partition(scores, last)[last]
    places = np.flatnonzero(scores <= cut)
    tied = guesses[places]
    keys: list[Floats | Indices] = [-position.chances_of(tied), scores[places]]
    # Familiarity is slow to load, and is needed only between equal scores.
    if len(places) > top or len(np.unique(scores[places])) < len(places):
        keys.insert(0, position.game.preference[tied])
    return places[np.lexsort(keys)[:top]]
