"""The proof that a sheet is the best of its size. It rests on the table's lower bounds alone."""

from contextlib import suppress

import numpy as np

from bitsleft.core.arrays import Floats, Indices
from bitsleft.studies.plans.bounding import (
    OutOfWorkError,
    Pricing,
    SheetSearch,
    best_pricing,
    priced,
)
from bitsleft.studies.plans.cost_table import CostTable
from bitsleft.studies.plans.swapping import Sheet, total_of
from bitsleft.work import Work

_WORDS_PRICED, _PRICINGS, _STEPS = 300, 4, 150
# A bound is raised by these multiples of its share of what is lacking, and then all the way.
_RAISES = (1.5, 3)


class SheetProof:
    """One attempt, within a budget. Two totals that differ do so by `step` or more."""

    def __init__(
        self, table: CostTable, sheet: Sheet, step: float, budget: float, work: Work
    ) -> None:
        self._table, self._step, self._work = table, step, work
        self._end, self._size = table.spent + budget, len(sheet)
        self.sheet = sheet
        """The best found, which may be another than was given."""
        self.least = 0.0
        """No sheet of the size costs less."""

    def run(self) -> None:
        """Raise `least`, to the sheet's own cost if the budget allows."""
        table, size = self._table, self._size
        if not self._settle(self.sheet):
            return
        if table.lower.min(axis=1).sum() > self._ceiling:
            self.least = self._total
            return
        pricing = self._pricing(table.hope, table.upper[:, self.sheet].min(axis=1))
        if not self._rule_out_most(pricing):
            self.least = priced(table.lower, size, pricing.prices).bound
            return
        pricing = self._pricing(table.lower, pricing.prices)
        self.least, left = pricing.bound, self._suspects(pricing)
        # A sheet that paid more than this for some row would lie that much above the bound.
        enough = pricing.prices + (self._total - pricing.bound) + table.margin
        table.refine(left, np.repeat(enough[:, None], len(left), axis=1), self._budget_left)
        with suppress(OutOfWorkError):
            self._try_every_sheet(left, pricing.prices)

    @property
    def _total(self) -> float:
        return total_of(self._table.upper, self.sheet)

    @property
    def _ceiling(self) -> float:
        """The most that a better sheet could cost."""
        return self._total - self._step

    @property
    def _budget_left(self) -> float:
        return self._end - self._table.spent

    def _settle(self, sheet: Sheet) -> bool:
        """Return whether a share of the budget finds what a sheet costs with perfect play."""
        table, columns = self._table, np.array(sheet)
        known = table.upper[:, columns].min(axis=1, keepdims=True)
        cutoffs = np.repeat(np.where(known < table.barred, known, np.inf), len(sheet), axis=1)
        # A little more, so that the search meets a cost and does not merely reach it.
        return table.refine(columns, cutoffs + 2 * self._step, self._budget_left / 4)

    def _pricing(self, costs: Floats, prices: Floats) -> Pricing:
        """Return good prices. Only the words with the greatest gains have a say in them."""
        size, words = self._size, np.array(self.sheet)
        most = np.full(len(costs), self._table.barred / 2)
        best = now = priced(costs, size, prices)
        for _ in range(_PRICINGS):
            self._work.check()
            words = np.union1d(words, np.argsort(-now.gains, kind="stable")[:_WORDS_PRICED])
            some = costs.take(words, axis=1)
            prices = best_pricing(some, size, best.prices, most, self._total, _STEPS).prices
            now = priced(costs, size, prices)
            best = max(best, now, key=lambda pricing: pricing.bound)
        return best

    def _least_gain(self, pricing: Pricing) -> float:
        """Return the gain without which a word is on no better sheet, even beside the best."""
        others = np.sort(pricing.gains)[::-1][: self._size - 1].sum()
        return float(pricing.prices.sum() - others - self._ceiling)

    def _suspects(self, pricing: Pricing) -> Indices:
        words = np.flatnonzero(pricing.gains >= self._least_gain(pricing))
        return words[np.argsort(-pricing.gains[words], kind="stable")]

    def _rule_out_most(self, hoped: Pricing) -> bool:
        """Search the words whose bounds allow the gain that they are thought to need."""
        table, prices, needed = self._table, hoped.prices[:, None], self._least_gain(hoped)
        for times in (*_RAISES, None):
            gains = priced(table.lower, self._size, hoped.prices).gains
            words = np.flatnonzero(gains >= needed)
            lower, cutoffs = table.lower[:, words], np.repeat(prices, len(words), axis=1)
            if times:
                # The first steps above a bound take far less work than the last.
                room = np.maximum(np.minimum(table.hope[:, words], prices) - lower, 0)
                lacking = gains[words] - needed + self._step
                share = times * lacking / np.maximum(room.sum(axis=0), table.margin)
                cutoffs = lower + room * np.minimum(share, 1)
            if not table.refine(words, cutoffs, self._budget_left):
                return False
        return True

    def _try_every_sheet(self, words: Indices, prices: Floats) -> None:
        table = self._table
        while True:
            costs, budget = table.lower.take(words, axis=1), self._budget_left
            search = SheetSearch(costs, self._ceiling, self._step, budget, self._work.check)
            try:
                search.run(self._size, prices)
            finally:
                self._end -= budget - search.budget
                found = tuple(words[list(search.found or ())].tolist())
                if found and total_of(table.upper, found) <= self._ceiling:
                    self.sheet = (*found, *found[:1] * (self._size - len(found)))
            if not found or total_of(table.lower, found) > self._ceiling:
                self.least = self._total
                return
            if not self._settle(found):
                return
