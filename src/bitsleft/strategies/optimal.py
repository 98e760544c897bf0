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
from bitsleft.strategies.budgeted_search import MARGIN, BudgetedSearch, is_past_proving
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
_RIVALS = 2
_THIN_SHARE, _ONE_IN = 0.006, 12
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
        _check_rule(position)
        # Of two words, the likelier is best by every objective, and the heuristic finds it too.
        if position.remaining <= 2:
            return ExpectedScore().choose(position, work)
        return super().choose(position, work)

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        _check_rule(position)
        if position.pairs > MOST_PAIRS:
            return replace(ExpectedScore().rank(position, top, work, among), by=ExpectedScore.name)
        if _prices_a_loss(position):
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

    def sure_win(
        self, position: Position, work: Work, among: Indices | None = None
    ) -> Suggestion | None:
        """Return the best guess found among those that never lose, valued by play that does not."""
        if is_past_proving(position, self.effort * _BUDGET):
            return None
        return next(iter(self._best(position, math.inf, 1, work, among).suggestions), None)

    def can_skim(self, position: Position) -> bool:
        """Return whether `skim` suits a position: `rank` would prove nothing there either."""
        too_large = is_past_proving(position, self.effort * _BUDGET)
        return too_large and position.pairs <= MOST_PAIRS and _prices_a_loss(position)

    def skim(
        self, position: Position, word: str, work: Work, among: Indices | None = None
    ) -> tuple[Ranking, Suggestion]:
        """Return the best of the few most promising guesses, and the value of a word beside it.

        Both are estimates, from the position's `_sample`.
        """
        sample = _sample(position)
        pool = ExpectedScore().rank(sample, 1 + _SPARE_WORDS, work, among).suggestions
        rivals = _most_promising_first(sample, pool)[: math.ceil(_RIVALS * self.effort)]
        search = BudgetedSearch(sample, self.loss_penalty, self.effort * _BUDGET, work)
        search.skim(dict.fromkeys([*rivals, word]))

        def row(one: str) -> Suggestion:
            guess, (expected, risk) = position.game.lists.indices([one]), search.prospect(one)
            bits, chance = bits_of(position, guess)[0], position.chances_of(guess)[0]
            # A sample that loses no game is no sure win.
            return Suggestion(one, float(bits), float(chance), expected, risk or None)

        best, played = min((word, *rivals), key=search.cost), row(word)
        return Ranking((played if best == word else row(best),)), played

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


def _check_rule(position: Position) -> None:
    way_out = f", or give `strategy='{ExpectedScore.name}'`"
    position.game.need_true_rule("The exact search of the strategy optimal", way_out)


def _sample(position: Position) -> Position:
    """Return a position in which each run of the rarest words gives its weight to one of them.

    Under `daily` two thirds of the words hold that sliver of the chance, and take most of the
    search's time. Less crowded, they are found a little sooner: a mean falls by about 0.003, much
    the same for every guess, and a risk by about half.
    """
    weights, numbers = position.game.prior.weights.copy(), position.unranked.numbers
    rising = numbers[np.argsort(weights[numbers], kind="stable")]
    count = np.searchsorted(weights[rising].cumsum(), _THIN_SHARE * position.weight)
    runs = rising[: count - count % _ONE_IN].reshape(-1, _ONE_IN)
    sums = weights[runs].sum(axis=1)
    weights[runs] = 0
    weights[runs[:, _ONE_IN // 2]] = sums
    return position.reweighted(weights)


def _prices_a_loss(position: Position) -> bool:
    """Return whether the objective is the mean with a penalty, and not a sure win."""
    weights = position.unranked.weights
    return not position.guesses_left or weights.min() != weights.max()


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
