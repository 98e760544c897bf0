"""Branch and bound over sheets, on a table of costs.

Give each row any price. A word's *gain* is the sum of what it costs below the rows' prices. A row's
best word costs at least the price less the gains there of all the sheet's words. So no sheet of N
words costs less than the prices less the N greatest gains: the Lagrangian bound.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Indices
from bitsleft.studies.plans.swapping import Sheet

_STEPS_AT_A_BRANCH = 12
# What a step costs beside its cells, in the search's units of work.
_STEP = 8000


class Pricing(NamedTuple):
    """Prices for the rows, the gain of each word at them, and the bound that they give."""

    prices: Floats
    gains: Floats
    bound: float


def priced(costs: Floats, size: int, prices: Floats) -> Pricing:
    """Return what some prices show of the sheets of a size."""
    gains = np.maximum(prices[:, None] - costs, 0).sum(axis=0)
    return Pricing(prices, gains, float(prices.sum() - np.sort(gains)[-size:].sum()))


def best_pricing(
    costs: Floats, size: int, prices: Floats, most: Floats, aim: float, steps: int
) -> Pricing:
    """Move some prices, each up to its `most`, toward a bound above the `aim`.

    A row that no leading word serves is too cheap, and one that several serve too dear.
    """
    best = now = priced(costs, size, np.minimum(prices, most))
    pace, way = 1.0, np.zeros(len(prices))
    for _ in range(steps):
        if best.bound > aim:
            break
        leaders = np.argsort(-now.gains, kind="stable")[:size]
        slope = 1.0 - (costs[:, leaders] < now.prices[:, None]).sum(axis=1)
        slope[(now.prices >= most) & (slope > 0)] = 0
        way = slope + way / 2
        if not (length := float((way * way).sum())):
            break
        stride = pace * (aim - now.bound) * 1.05 / length
        now = priced(costs, size, np.minimum(now.prices + stride * way, most))
        if now.bound > best.bound:
            best = now
        else:
            pace *= 1 - 3 / (steps + 10)
    return best


class OutOfWorkError(Exception):
    """The budget ran out."""


class SheetSearch:
    """Finds the cheapest sheet that costs at most a `ceiling`, or shows that there is none.

    Two totals that differ do so by `step` or more.
    """

    def __init__(
        self, costs: Floats, ceiling: float, step: float, budget: float, check: Callable[[], None]
    ) -> None:
        self._costs, self._ceiling, self._step, self._check = costs, ceiling, step, check
        self.budget = budget
        self.found: Sheet | None = None

    def run(self, size: int, prices: Floats) -> None:
        """Search to the end, or raise `OutOfWorkError`."""
        self._branch((), np.arange(self._costs.shape[1]), size, prices)

    def _branch(self, chosen: Sheet, others: Indices, more: int, prices: Floats) -> None:
        so_far = self._costs[:, chosen].min(axis=1, initial=np.inf)
        self._offer(chosen, float(so_far.sum()))
        if not len(others):
            return
        costs = self._costs.take(others, axis=1)
        self._spend(costs.size, 1 if more == 1 else _STEPS_AT_A_BRANCH)
        if more == 1:
            totals = np.minimum(costs, so_far[:, None]).sum(axis=0)
            self._offer((*chosen, int(others[totals.argmin()])), float(totals.min()))
            return
        # A price above what a row costs already would bound nothing.
        prices, gains, _ = best_pricing(
            costs, more, prices, so_far, self._ceiling, _STEPS_AT_A_BRANCH
        )
        order = np.argsort(-gains, kind="stable")
        others, gains, whole = others[order], gains[order], float(prices.sum())
        # Each branch takes one word, and bars those before it, which their own branches have had.
        for place, word in enumerate(others.tolist()):
            if whole - gains[place : place + more].sum() > self._ceiling:
                return
            needed = whole - gains[place : place + more - 1].sum() - self._ceiling
            later = others[place + 1 :][gains[place + 1 :] >= needed]
            self._branch((*chosen, word), later, more - 1, prices)

    def _offer(self, sheet: Sheet, total: float) -> None:
        if total <= self._ceiling:
            self.found, self._ceiling = sheet, total - self._step

    def _spend(self, cells: int, steps: int) -> None:
        self._check()
        self.budget -= steps * (_STEP + cells / 2)
        if self.budget < 0:
            raise OutOfWorkError
