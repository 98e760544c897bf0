"""Advice from the exact search, under a fixed effort."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError
from bitsleft.game.position import Position
from bitsleft.proof.whole_costs import MOST_PENALTY
from bitsleft.strategies.base import (
    Ranking,
    Strategy,
    Suggestion,
    best_first,
    bits_of,
)
from bitsleft.strategies.budgeted_search import MARGIN, BudgetedSearch
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.playout import Prospect, prospect_below
from bitsleft.work import Work

# Units of the search's work: under a second in all on a recent core.
_BUDGET = 170_000_000
# The search keeps a pattern for each pair of a guess and a candidate. Beyond this many, the advice
# is the heuristic's, and says so.
MOST_PAIRS = 400_000_000
_MOST_EFFORT = 1e6
_SPARE_WORDS = 40
# Fitted roughly, by least squares on searched costs. It orders the search and decides nothing.
_WORTH_OF_A_QUICK_WIN = 8


class _Result(NamedTuple):
    suggestions: list[Suggestion]
    floor: float
    """A cost that no allowed guess beats."""
    rounding: float
    """How much lower that may be for the weights as given."""


@dataclass(frozen=True)
class Optimal(Strategy):
    """The fewest expected guesses that a search of fixed effort can find, proven where it can be.

    Under equal weights it keeps a sure win if there is one, as `solve` does. Otherwise it minimises
    the expected guesses plus `loss_penalty` times the risk, with play going on past the limit.
    """

    name = "optimal"
    effort: float = 1
    loss_penalty: float = 5

    def __post_init__(self) -> None:
        if not 0 < self.effort <= _MOST_EFFORT:
            raise InputError(
                f"`effort` is above 0 and up to {_MOST_EFFORT:,.0f}, not {self.effort}."
            )
        if not 0 <= self.loss_penalty <= MOST_PENALTY:
            raise InputError(f"`loss_penalty` is 0 to {MOST_PENALTY:,}, not {self.loss_penalty}.")

    def choose(self, position: Position, work: Work) -> str:
        # Of two words, the likelier is best by every objective, and the heuristic finds it too.
        if position.remaining <= 2:
            return ExpectedScore().choose(position, work)
        return super().choose(position, work)

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        if position.pairs > MOST_PAIRS:
            return replace(ExpectedScore().rank(position, top, work, among), by=ExpectedScore.name)
        weights = position.unranked.weights
        if not position.guesses_left or weights.min() != weights.max():
            return _ranking(
                self._best(position, self.loss_penalty, top, work, among), self.loss_penalty
            )

        sure = self._best(position, math.inf, top, work, among)
        allowed = position.suggestible if among is None else among
        if len(sure.suggestions) == min(top, len(allowed)):
            return _ranking(sure, 0)
        # Rows that only fill the table deserve little work.
        searcher = replace(self, effort=self.effort / 5) if sure.suggestions else self
        risky = searcher._best(position, self.loss_penalty, top, work, among)
        if sure.suggestions:
            listed = {row.word for row in sure.suggestions}
            rest = [row for row in risky.suggestions if row.word not in listed]
            return _ranking(sure._replace(suggestions=[*sure.suggestions, *rest][:top]), 0)
        if sure.floor == math.inf or not risky.suggestions[0].risk:
            return _ranking(risky, self.loss_penalty)
        # A sure win was neither found nor refuted, so it is not even known which objective holds.
        return Ranking(tuple(replace(row, proven=False) for row in risky.suggestions))

    def _best(
        self, position: Position, penalty: float, top: int, work: Work, among: Indices | None
    ) -> _Result:
        """Return the best guesses at a price for a loss. An infinite one demands a sure win."""
        heuristic = ExpectedScore()
        pool = heuristic.rank(position, top + _SPARE_WORDS, work, among).suggestions
        search = BudgetedSearch(position, penalty, self.effort * _BUDGET, work)
        search.run(_most_promising_first(position, pool), top, among)
        prospects = {word: search.prospect(word) for word in search.best_words(top)}

        # The search is never to do worse than the heuristic. Mostly a bound shows that it does not.
        least = min((prospect.cost(penalty) for prospect in prospects.values()), default=math.inf)
        rival = pool[0].word
        if least > search.floor() + MARGIN and not search.reaches(rival, least):
            better = prospect_below(position, rival, heuristic, penalty, least, work)
            prospects |= {rival: better} if better else {}

        suggestions = _suggestions(search, prospects, top) if prospects else []
        return _Result(suggestions, search.floor(), search.rounding())


def _most_promising_first(position: Position, pool: Sequence[Suggestion]) -> list[str]:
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


def _suggestions(
    search: BudgetedSearch, prospects: dict[str, Prospect], top: int
) -> list[Suggestion]:
    position, words = search.position, list(prospects)
    guesses = position.game.lists.indices(words)
    costs = np.array([prospect.cost(search.loss_penalty) for prospect in prospects.values()])
    bits, chances = bits_of(position, guesses), position.chances_of(guesses)
    return [
        Suggestion(
            words[n],
            float(bits[n]),
            float(chances[n]),
            *prospects[words[n]],
            proven=bool(costs[n] <= search.floor(words[n]) + MARGIN),
        )
        for n in best_first(position, guesses, costs, top)
    ]


def _ranking(result: _Result, penalty: float) -> Ranking:
    first = result.suggestions[0]
    gap = first.expected + penalty * (first.risk or 0) - result.floor
    gap = gap if gap > MARGIN else 0.0
    # No strategy that risks as little has a lower mean than this.
    return Ranking(tuple(result.suggestions), not gap, first.expected - gap - result.rounding, gap)
