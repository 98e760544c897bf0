"""What a sweep computes for each opener."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from bitsleft.game.clues import Clue
from bitsleft.game.game import Game
from bitsleft.proof.exact.search import DEFAULT_MEMORY, Search
from bitsleft.strategies.base import Strategy
from bitsleft.studies.outlook import outlook_of
from bitsleft.studies.playing import play_out, playable_answers, weighted_total
from bitsleft.work import Work


class Value(NamedTuple):
    """An opener's total, infinite without a sure win. If not `exact`, it is a lower bound."""

    total: float
    exact: bool = True


Valuer: TypeAlias = Callable[[str, float], Value]
"""Returns the value of an opener, or any bound that shows it to be no less than a cutoff."""
Details: TypeAlias = dict[str, dict[str, Any]]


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

    @property
    def is_weighted(self) -> bool:
        """Whether a strategy's games count by an uneven prior, and not once each."""
        return self.strategy is not None and not self.game.start.equally_likely

    @property
    def weight(self) -> float:
        """Of all the games in a total."""
        by_list = self.strategy is not None and not self.is_weighted
        return len(self.game.lists.answers) if by_list else self.game.start.weight

    @property
    def has_details(self) -> bool:
        """Whether an opener has more to show than its total."""
        return self.is_weighted or self.loss_penalty is not None

    def valuer(self, work: Work, details: Details | None = None) -> Valuer:
        """Return a function that values openers. For optimal play it serves one call at a time.

        It puts in `details` what else it learns of each, as fields of an `Opener`.
        """
        if self.strategy is None:
            position = self.game.after(*self.clues)
            search = Search(position, self.loss_penalty, work=work, memory=self.memory)

            def optimal(word: str, cutoff: float) -> Value:
                bounds = search.after(word, cutoff if cutoff < math.inf else None)
                if details is not None and self.has_details and bounds.proven:
                    details[word] = vars(outlook_of(position, search.lengths(word), proven=True))
                return Value(bounds.lower, bounds.proven)

            return optimal

        start, strategy, weighted = self.game.start, self.strategy, self.is_weighted
        answers = start.unranked.numbers if weighted else playable_answers(self.game)

        def simulated(word: str, _: float) -> Value:
            paths = play_out(start, answers, strategy, word, work)
            if not weighted:
                return Value(sum(map(len, paths.values())))
            if details is not None:
                listed = [len(paths[answer]) for answer in self.game.lists.answers]
                details[word] = {"unweighted_mean": sum(listed) / len(listed)}
            return Value(weighted_total(start, paths))

        return simulated
