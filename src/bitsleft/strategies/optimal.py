"""Advice from the exact search, under a fixed effort."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.proof.exact.whole_costs import MOST_PENALTY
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
from bitsleft.strategies.sure_wins import MOST_PAIRS, SureWins, sure_wins
from bitsleft.work import Work

PRICE_OF_A_LOSS = 100
"""In guesses, for a lost game whose answer is not a known word."""
# A sure win for the known words is not worth this much more risk.
_MOST_RISK_FOR_A_SURE_WIN = 0.8
# Units of the search's work: under a second in all on a recent core.
_BUDGET = 170_000_000
_MOST_EFFORT = 1e6
_SPARE_WORDS = 40
_RIVALS = 2
_THIN_SHARE, _ONE_IN = 0.006, 12
# Fitted roughly, by least squares on searched costs. It orders the search and decides nothing.
_WORTH_OF_A_QUICK_WIN = 8


@dataclass(frozen=True)
class Optimal(Strategy):
    """The best guesses that a search of fixed effort can find, proven where they can be.

    It keeps a win sure for the position's known words if it can. Within that it minimises the
    expected guesses plus 100 times the risk, with play going on past the limit. A `loss_penalty`
    takes the place of the 100, and then only words of equal weight are kept sure.
    """

    name = "optimal"
    effort: float = 1
    loss_penalty: float | None = None

    def __post_init__(self) -> None:
        if not 0 < self.effort <= _MOST_EFFORT:
            raise InputError(
                f"`effort` is above 0 and up to {_MOST_EFFORT:,.0f}, not {self.effort}."
            )
        if not 0 <= self.price <= MOST_PENALTY:
            raise InputError(f"`loss_penalty` is 0 to {MOST_PENALTY:,}, not {self.loss_penalty}.")

    @property
    def price(self) -> float:
        """What a lost game costs, in guesses."""
        return PRICE_OF_A_LOSS if self.loss_penalty is None else self.loss_penalty

    def choose(self, position: Position, work: Work) -> str:
        _check_rule(position)
        # With a guess for each of two words the likelier is best, and the heuristic finds it too.
        if position.remaining <= 2 and position.guesses_left != 1:
            return ExpectedScore().choose(position, work)
        return super().choose(position, work)

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        _check_rule(position)
        if position.pairs > MOST_PAIRS:
            return replace(ExpectedScore().rank(position, top, work, among), by=ExpectedScore.name)
        if (sure := self._sure_wins(position, work)) is None:
            return self._best(position, None, top, work, among)
        kept = self._keeping_the_win(position, sure, top, work, among)
        rows = kept.suggestions
        too_dear = bool(rows) and (rows[0].risk or 0) > _MOST_RISK_FOR_A_SURE_WIN
        if not too_dear and len(rows) == min(top, len(_allowed(position, among))):
            return kept

        # Rows that only fill the table deserve little work.
        searcher = replace(self, effort=self.effort / 5) if rows and not too_dear else self
        priced = searcher._best(position, None, top, work, among)
        others = [
            replace(row, sure=False if sure.refuted else row.risk == 0 or sure.after(row.word, 0))
            for row in priced.suggestions
        ]
        if rows and (rows[0].risk or 0) - (others[0].risk or 0) <= _MOST_RISK_FOR_A_SURE_WIN:
            listed = {row.word for row in rows}
            rest = (row for row in others if row.word not in listed)
            return replace(kept, suggestions=(*rows, *rest)[:top])
        if rows:
            # Even if its word could keep the win, the play that it is valued by does not.
            others[0] = replace(others[0], sure=False)
        if rows or sure.refuted or others[0].risk == 0:
            return replace(priced, suggestions=tuple(others), sure_win=not sure.refuted)
        # A sure win was neither found nor refuted, so it is not even known which objective holds.
        return Ranking(tuple(replace(row, proven=False) for row in others))

    def can_skim(self, position: Position) -> bool:
        """Return whether `skim` suits a position: `rank` would prove nothing there either."""
        too_large = is_past_proving(position, self.effort * _BUDGET)
        demands_a_win = position.guesses_left and position.equally_likely
        return too_large and position.pairs <= MOST_PAIRS and not demands_a_win

    def skim(self, position: Position, word: str, work: Work) -> tuple[Ranking, Suggestion]:
        """Return the best of the few most promising guesses, and the value of a word beside it.

        Both are estimates, from the position's `_sample`.
        """
        sample, budget = _sample(position), self.effort * _BUDGET
        sure = self._sure_wins(sample, work)
        promising = _most_promising_first(sample, _pool(sample, 1, work, None))

        @cache
        def search(guard: SureWins | None) -> BudgetedSearch:
            return BudgetedSearch(sample, self.price, guard, budget, work)

        def rows(words: list[str], count: int) -> Iterator[Suggestion]:
            # A word that has no sure win in hand is valued by the prices alone.
            found = search(sure).skim(words, count)
            valuer = search(sure if found else None)
            for one in found or valuer.skim(words, count):
                guess, (expected, risk) = position.game.lists.indices([one]), valuer.prospect(one)
                bits, chance = bits_of(position, guess)[0], position.chances_of(guess)[0]
                # A sample that loses no game is no sure win.
                row = Suggestion(one, float(bits), float(chance), expected, risk or None)
                yield replace(row, sure=sure.after(one)) if sure else row

        (played,), rivals = rows([word], 1), rows(promising, math.ceil(_RIVALS * self.effort))
        best = min(
            (played, *rivals),
            key=lambda row: (not row.sure, row.expected + self.price * (row.risk or 0)),
        )
        return Ranking((best,)), played

    def _sure_wins(self, position: Position, work: Work) -> SureWins | None:
        """Return the sure wins for the words that must not be lost, if there are such words."""
        words = position.known
        if self.loss_penalty is not None:
            words = np.full_like(words, position.equally_likely)
        return sure_wins(position, words, work, self.effort)

    def _keeping_the_win(
        self, position: Position, sure: SureWins, top: int, work: Work, among: Indices | None
    ) -> Ranking:
        """Return the best of the guesses that keep the win. If one was found, there is a row."""
        free, allowed = position.with_familiar(False), _allowed(position, among)
        keeper = sure.first(allowed)
        if free is position:
            return self._best(position, sure, top, work, among, keeper) if keeper else Ranking(())
        if keeper and (familiar := self._best(position, sure, top, work, among)).suggestions:
            return familiar
        if not keeper and among is None:
            top, allowed, keeper = 1, free.suggestible, sure.first(free.suggestible)
        if not keeper:
            return Ranking(())
        # The win needs an unfamiliar word somewhere. This search may play them anywhere, where the
        # advice will not, so it proves nothing of the play that follows.
        rows = self._best(free, sure, top, work, allowed, keeper).suggestions
        return Ranking(tuple(replace(row, proven=False) for row in rows), sure_win=True)

    def _best(
        self,
        position: Position,
        sure: SureWins | None,
        top: int,
        work: Work,
        among: Indices | None,
        keeper: str | None = None,
    ) -> Ranking:
        """Return the best guesses that lose no word of `sure`. The `keeper` is known to be one."""
        pool = _pool(position, top, work, among)
        search = BudgetedSearch(position, self.price, sure, self.effort * _BUDGET, work)
        search.run(_most_promising_first(position, pool), top, among)
        if keeper and not search.best_words(1):
            search.settle_for(keeper)
        prospects = {word: search.prospect(word) for word in search.best_words(top)}
        if not prospects:
            return Ranking(())

        # The search is never to do worse than the heuristic, unless that may lose a known word.
        # Mostly a bound shows that it does not.
        penalty, rival = search.loss_penalty, pool[0].word
        least = min(prospect.cost(penalty) for prospect in prospects.values())
        comparable = sure is None or sure.words.all()
        if comparable and least > search.floor() + MARGIN and not search.reaches(rival, least):
            better = prospect_below(position, rival, ExpectedScore(), penalty, least, work)
            prospects |= {rival: better} if better else {}
        return _ranking(search, prospects, top, sure=True if sure else None)


def _allowed(position: Position, among: Indices | None) -> Indices:
    return position.suggestible if among is None else among


def _pool(position: Position, top: int, work: Work, among: Indices | None) -> Sequence[Suggestion]:
    """Return the heuristic's favourites, for the search to begin with."""
    return ExpectedScore().rank(position, top + _SPARE_WORDS, work, among).suggestions


def _check_rule(position: Position) -> None:
    way_out = f", or give `strategy='{ExpectedScore.name}'`"
    position.game.need_true_rule("The exact search of the strategy optimal", way_out)


def _sample(position: Position) -> Position:
    """Return a position in which each run of the rarest words gives its weight to one of them.

    Under `daily` two thirds of the words hold that sliver of the chance, and take most of the
    search's time. Less crowded, they are found a little sooner: a mean falls by about 0.003, much
    the same for every guess, and a risk by about half. Known words all stay.
    """
    weights = position.game.prior.weights.copy()
    numbers = position.unranked.numbers[~position.known]
    rising = numbers[np.argsort(weights[numbers], kind="stable")]
    count = np.searchsorted(weights[rising].cumsum(), _THIN_SHARE * position.weight)
    runs = rising[: count - count % _ONE_IN].reshape(-1, _ONE_IN)
    sums = weights[runs].sum(axis=1)
    weights[runs] = 0
    weights[runs[:, _ONE_IN // 2]] = sums
    return position.reweighted(weights)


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


def _ranking(
    search: BudgetedSearch, prospects: dict[str, Prospect], top: int, sure: bool | None
) -> Ranking:
    position, words = search.position, list(prospects)
    guesses = position.game.lists.indices(words)
    costs = np.array([prospect.cost(search.loss_penalty) for prospect in prospects.values()])
    bits, chances = bits_of(position, guesses), position.chances_of(guesses)
    order = best_first(position, guesses, costs, top)
    rows = tuple(
        Suggestion(
            words[n],
            float(bits[n]),
            float(chances[n]),
            *prospects[words[n]],
            proven=bool(costs[n] <= search.floor(words[n]) + MARGIN),
            sure=sure,
        )
        for n in order
    )
    gap = float(costs[order[0]]) - search.floor()
    gap = gap if gap > MARGIN else 0.0
    # No strategy that risks as little has a lower mean than this.
    return Ranking(rows, not gap, rows[0].expected - gap - search.rounding(), gap, sure_win=sure)
