"""Advice from the exact search, under a fixed effort."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.proof.exact.whole_costs import MOST_PENALTY
from bitsleft.strategies.base import Ranking, Strategy, Suggestion, bits_of
from bitsleft.strategies.budgeted_search import BudgetedSearch, is_past_proving
from bitsleft.strategies.favourites import favourites, most_promising_first
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.sure_wins import MOST_PAIRS, SureWins, sure_wins
from bitsleft.work import Work

PRICE_OF_A_LOSS = 100
"""In guesses, for a lost game whose answer is not a known word."""
# A sure win for the known words is not worth this much more risk.
_MOST_RISK_FOR_A_SURE_WIN = 0.8
# Units of the search's work: under a second in all on a recent core.
_BUDGET = 170_000_000
_MOST_EFFORT = 1e6
_RIVALS = 2
_NONE = Ranking(())
_THIN_SHARE, _ONE_IN = 0.006, 12


@dataclass(frozen=True)
class Optimal(Strategy):
    """The best guesses that a search of fixed effort can find, proven where they can be.

    It keeps a win sure for the position's known words if it can. Within that it minimises the
    expected guesses plus 100 times the risk, with play going on past the limit. A `loss_penalty`
    takes the place of the 100, and then only words of equal weight are kept sure.

    Against the adversary, the best guess is the one that begins the shortest win.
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
        if position.game.options.adversary:
            from bitsleft.strategies.shortest_win import rank_by_shortest_win

            if self.loss_penalty is not None:
                raise InputError("`loss_penalty` does not apply with `adversary`.")
            return rank_by_shortest_win(position, top, work, among, self.effort)
        if position.pairs > MOST_PAIRS:
            return replace(ExpectedScore().rank(position, top, work, among), by=ExpectedScore.name)
        if (sure := self._sure_wins(position, work)) is None:
            return self._search(position, None, work).rank(top, among)
        kept = self._keeping_the_win(position, sure, top, work, among)
        rows = kept.suggestions
        too_dear = bool(rows) and (rows[0].risk or 0) > _MOST_RISK_FOR_A_SURE_WIN
        if not too_dear and len(rows) == min(top, len(_allowed(position, among))):
            return kept

        # Rows that only fill the table deserve little work.
        searcher = replace(self, effort=self.effort / 5) if rows and not too_dear else self
        priced = searcher._search(position, None, work, beside=sure).rank(top, among)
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
        sample = _sample(position)
        sure = self._sure_wins(sample, work)
        promising = most_promising_first(sample, favourites(sample, 1, work))

        @cache
        def search(guard: SureWins | None) -> BudgetedSearch:
            return self._search(sample, guard, work)

        def rows(words: list[str], count: int) -> Iterator[Suggestion]:
            # A word that has no sure win in hand is valued by the prices alone.
            found = search(sure).skim(words, count) or search(None).skim(words, count)
            for one, (expected, risk, _) in found.items():
                guess = position.game.lists.indices([one])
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

    def words_to_keep(self, position: Position) -> Mask:
        """Return which of `position.unranked` must not be lost, if that can be helped."""
        if self.loss_penalty is None:
            return position.known
        return np.full(position.remaining, position.equally_likely)

    def _sure_wins(self, position: Position, work: Work) -> SureWins | None:
        return sure_wins(position, self.words_to_keep(position), work, self.effort)

    def _keeping_the_win(
        self, position: Position, sure: SureWins, top: int, work: Work, among: Indices | None
    ) -> Ranking:
        """Return the best of the guesses that keep the win. If one was found, there is a row."""
        allowed = _allowed(position, among)
        keeper = sure.first(allowed)
        if position.game.vocabulary.familiar is None:
            return self._search(position, sure, work).rank(top, among, keeper) if keeper else _NONE
        if keeper and (familiar := self._search(position, sure, work).rank(top, among)).suggestions:
            return familiar
        free = position.with_familiar(False)
        if not keeper and among is None:
            top, allowed, keeper = 1, free.suggestible, sure.first(free.suggestible)
        if not keeper:
            return _NONE
        # The win needs an unfamiliar word somewhere. This search may play them anywhere, where the
        # advice will not, so it proves nothing of the play that follows.
        rows = self._search(free, sure, work).rank(top, allowed, keeper).suggestions
        return Ranking(tuple(replace(row, proven=False) for row in rows), sure_win=True)

    def _search(
        self, position: Position, sure: SureWins | None, work: Work, beside: SureWins | None = None
    ) -> BudgetedSearch:
        return BudgetedSearch(position, self.price, sure, self.effort * _BUDGET, work, beside)


def _allowed(position: Position, among: Indices | None) -> Indices:
    return position.suggestible if among is None else among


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
