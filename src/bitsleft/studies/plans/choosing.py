"""Good sheets of each size, from a table that is searched only where a sheet hopes to gain."""

import random
from collections.abc import Sequence

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.studies.plans.cost_table import CostTable
from bitsleft.studies.plans.swapping import (
    Sheet,
    extended,
    shaken,
    shortened,
    swapped,
    swaps,
    total_of,
)

# For each size in each round: the other words that join the pool, and those that are searched.
_JOINING, _SEARCHED = 30, 6
_SHAKES = 12
# Past so many sizes a word saves too little for a swap to show.
_MOST_SWAPPED = 30


class Chooser:
    """Improves the sheets of some sizes, a round at a time. None is smaller than the `cover`."""

    def __init__(self, table: CostTable, cover: Sheet, sizes: Sequence[int]) -> None:
        self._table, self._dice = table, random.Random(0)
        self._pool = {*cover, *table.upper.argmin(axis=1).tolist()}
        self.best: dict[int, Sheet] = {}
        """Each has a strategy for every pattern."""
        sheet = cover if cover[1:] else extended(table.hope, ())
        for size in sizes:
            while len(sheet) < size:
                sheet = extended(table.hope, sheet)
            self.best[size] = sheet
            self._pool.update(sheet)
        table.measure(self._used_by(list(self.best.values())))

    def improve(self, shake: bool) -> bool:
        """Search the cells that promise a better sheet, and return whether there were any."""
        table, trials = self._table, []
        for sheet in self.best.values():
            totals, so_far = swaps(table.hope, sheet), total_of(table.upper, sheet)
            places, least = totals.argmin(axis=0), totals.min(axis=0)
            words = np.argsort(least, kind="stable")[:_JOINING].tolist()
            self._pool.update(words)
            others = [w for w in words if least[w] < so_far and w not in sheet][:_SEARCHED]
            trials += [(*sheet[: places[w]], w, *sheet[places[w] + 1 :]) for w in others]
            trials += [sheet, self._in_the_pool(table.hope, sheet, _SHAKES * shake)]
            self.offer(trials[-1])
        searched = table.measure(self._used_by(trials))
        for sheet in trials:
            self.offer(sheet)
        for sheet in list(self.best.values()):
            self.offer(self._in_the_pool(table.upper, sheet, 0))
        return searched

    def offer(self, sheet: Sheet) -> None:
        """Keep a sheet if it is the best of its size so far."""
        upper, size = self._table.upper, len(sheet)
        if total_of(upper, sheet) < total_of(upper, self.best[size]) - self._table.margin:
            self.best[size] = sheet
            self._pool.update(sheet)

    def ladder(self) -> list[Sheet]:
        """Return a sheet of each size, up to one with which no pattern has a better word."""
        table, least = self._table, min(self.best)
        pool = np.array(sorted(self._pool.union(table.upper.argmin(axis=1).tolist())))
        costs = table.upper.take(pool, axis=1)
        # Each size is come at from above and from below, beside any search of its own.
        full = tuple(np.unique(costs.argmin(axis=1)).tolist())
        from_above = {len(full): full}
        for size in range(len(full), least, -1):
            from_above[size - 1] = shortened(costs, from_above[size])
        sheets: list[Sheet] = []
        enough = total_of(costs, full) + table.margin
        while not sheets or total_of(costs, sheets[-1]) > enough:
            size = least + len(sheets)
            own = [self.best[size]] if size in self.best else []
            rivals = [tuple(np.searchsorted(pool, one).tolist()) for one in own]
            rivals += [extended(costs, one) for one in sheets[-1:]]
            rivals += [from_above[size]] if size in from_above else []
            sheet = min(rivals, key=lambda one: total_of(costs, one))
            worth_swapping = len(sheets) < _MOST_SWAPPED
            sheets.append(swapped(costs, sheet, table.margin) if worth_swapping else sheet)
        while sheets[1:]:
            if total_of(costs, fewer := shortened(costs, sheets[-1])) > enough:
                break
            sheets[-2:] = [fewer]
        return [tuple(pool[list(sheet)].tolist()) for sheet in sheets]

    def _in_the_pool(self, costs: Floats, sheet: Sheet, shakes: int) -> Sheet:
        pool = np.array(sorted(self._pool))
        start = tuple(np.searchsorted(pool, sheet).tolist())
        found = shaken(costs.take(pool, axis=1), start, self._table.margin, shakes, self._dice)
        return tuple(pool[list(found)].tolist())

    def _used_by(self, sheets: Sequence[Sheet]) -> Mask:
        """Return the cell that each sheet hopes to use for each pattern."""
        hope = self._table.hope
        cells, rows = np.zeros(hope.shape, bool), np.arange(len(hope))
        for sheet in sheets:
            cells[rows, np.array(sheet)[hope[:, sheet].argmin(axis=1)]] = True
        return cells
