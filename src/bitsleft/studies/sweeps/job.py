"""What a sweep computes for each opener."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.proof.exact.search import DEFAULT_MEMORY, Search
from bitsleft.strategies.base import Strategy
from bitsleft.studies.playing import play_out, playable_answers
from bitsleft.work import Work


class Value(NamedTuple):
    """An opener's total, infinite without a sure win. If not `exact`, it is a lower bound."""

    total: float
    exact: bool = True


Valuer: TypeAlias = Callable[[str, float], Value]
"""Returns the value of an opener, or any bound that shows it to be no less than a cutoff."""


@dataclass(frozen=True)
class Job:
    """A game, and the strategy that plays it after each opener. None stands for optimal play.

    Optimal play may also begin after `clues`, and price its losses.
    """

    game: Game
    strategy: Strategy | None
    memory: int = DEFAULT_MEMORY
    clues: tuple[Clue, ...] = ()
    loss_penalty: float | None = None

    def valuer(self, work: Work) -> Valuer:
        """Return a function that values openers. For optimal play it serves one call at a time."""
        if self.strategy is None:
            position = self.game.after(*self.clues)
            search = Search(position, self.loss_penalty, work=work, memory=self.memory)

            def optimal(word: str, cutoff: float) -> Value:
                bounds = search.after(word, cutoff if cutoff < math.inf else None)
                return Value(bounds.lower, bounds.proven)

            return optimal

        answers, strategy = playable_answers(self.game), self.strategy

        def simulated(word: str, _: float) -> Value:
            paths = play_out(self.game.start, answers, strategy, word, work)
            return Value(sum(map(len, paths.values())))

        return simulated
