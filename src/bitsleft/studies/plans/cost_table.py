"""What each second guess costs after each pattern, as far as that is known.

There are millions of cells, and a good sheet needs a few thousand. So each cell has bounds and a
hopeful estimate, and is searched only when that makes it matter.
"""

from collections.abc import Callable

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.strategies.base import TIE_DECIMALS
from bitsleft.strategies.optimal import Optimal
from bitsleft.studies.plans.bucket_search import GIVES_UP_THE_WIN, BucketSearch, Played
from bitsleft.work import Work

# Each takes up to 200 bytes, with its share of the searches.
_MOST_CELLS = 6_000_000
_BARRED = 1e7
"""In guesses a game, for a word that may not follow a pattern."""
# A larger bucket is seldom split into pairs by any word.
_MOST_SPLIT_INTO_PAIRS = 30
# Hope takes a word to turn out as well as the best quarter of those that were searched.
_HOPEFUL_QUANTILE = 0.25
_BOLDER, _LEAST_CAUTION = 0.88, 0.6
_WORDS_TO_BEGIN_WITH = 3


class CostTable:
    """A row for each pattern, the likeliest first, and a column for each word, in order for ties.

    Costs count from the second guess. Work is counted and not timed, and each row has a search of
    its own, so no result depends on threads.
    """

    def __init__(self, start: Position, opener: str, advice: Optimal, work: Work) -> None:
        game, self._work = start.game, work
        self.positions = sorted(
            (one for one in start.split(opener) if not one.solved), key=lambda one: -one.weight
        )
        shape = len(self.positions), len(game.lists.guesses)
        if shape[0] * shape[1] > _MOST_CELLS:
            raise InputError(
                f"A plan takes up to {_MOST_CELLS:,} pairs of a pattern and a guess, and here are "
                f"{shape[0]:,} patterns and {shape[1]:,} guesses. Give shorter lists."
            )
        allowed = np.zeros(shape, bool)
        for row, position in zip(allowed, self.positions, strict=True):
            row[position.suggestible] = True
        # Hard mode allows the opener again after any pattern, but that is no plan.
        allowed[:, game.lists.index[opener]] = False
        words = np.flatnonzero(allowed.any(axis=0))
        self.words: Indices = words[np.argsort(game.preference[words], kind="stable")]
        self.allowed: Mask = allowed.take(self.words, axis=1)
        self.barred, self.margin = _BARRED * start.weight, 10.0**-TIE_DECIMALS * start.weight
        self.lower: Floats = np.full(self.allowed.shape, self.barred)
        self.upper, self.hope = self.lower.copy(), self.lower.copy()
        """`upper` is `barred` too until a strategy is known."""
        self.searches = [BucketSearch(one, advice, start.weight, work) for one in self.positions]
        self._given_up = GIVES_UP_THE_WIN * start.weight
        self._floors, self._caution = self.lower.copy(), 1.0

    @property
    def spent(self) -> int:
        """The units of work so far."""
        return sum(search.spent for search in self.searches)

    @property
    def unmeasured(self) -> Mask:
        """The cells that are allowed, and have no strategy yet."""
        cells: Mask = self.allowed & (self.upper == self.barred)
        return cells

    def begin(self) -> None:
        """Give every cell its floor, and search the few most promising of each row."""
        self._by_row(self._begin, np.arange(len(self.positions)))

    def raise_hopes(self) -> bool:
        """Expect more of the words that were not searched, unless hope is near their floors."""
        if self._caution < _LEAST_CAUTION:
            return False
        self._caution *= _BOLDER
        for row in range(len(self.positions)):
            self._estimate(row)
        return True

    def measure(self, cells: Mask) -> bool:
        """Find a strategy for those of some cells that lack one. Return whether any did."""
        cells = cells & self.unmeasured
        rows = np.flatnonzero(cells.any(axis=1))
        self._by_row(lambda row: self._measure(row, np.flatnonzero(cells[row])), rows)
        return bool(len(rows))

    def refine(self, columns: Indices, cutoffs: Floats, budget: float) -> bool:
        """Make cells exact, or raise them to their cutoffs. Return whether the budget sufficed."""

        def still_open() -> Mask:
            enough = np.minimum(cutoffs, self.upper[:, columns]) - self.margin / len(cutoffs)
            return self.lower[:, columns] < enough

        cells = still_open()
        shares = self._shares(cells.sum(axis=1) > 0, budget)

        def refine(row: int) -> None:
            search, places, count = self.searches[row], np.flatnonzero(cells[row]), 1
            end = search.spent + shares[row]
            while len(places) and (left := end - search.spent) > 0:
                some, places, before = places[:count], places[count:], search.spent
                bounds = search.refine(self.words[columns[some]], cutoffs[row, some], int(left))
                self._note(row, columns[some], *bounds)
                count *= 2 if search.spent - before < left / 8 else 1
            self._estimate(row)

        self._by_row(refine, np.flatnonzero(cells.any(axis=1)))
        return not still_open().any()

    def find_the_best(self, budget: float) -> None:
        """Search each row for its best word, which also bounds all its others."""
        unsettled = self.lower.min(axis=1) < self.upper.min(axis=1)
        shares = self._shares(unsettled, budget)
        column_of = dict(zip(self.words.tolist(), range(len(self.words)), strict=True))

        def find(row: int) -> None:
            search, lists = self.searches[row], self.positions[row].game.lists
            least, words = search.least(int(shares[row]))
            np.maximum(self.lower[row], np.minimum(least, self.upper[row]), out=self.lower[row])
            found = np.array([column_of.get(n, -1) for n in lists.indices(words).tolist()], int)
            found = found[(found >= 0) & self.allowed[row, found]]
            unnamed[row] = bool(words) and not len(found)
            self._measure(row, found)

        unnamed = np.zeros(len(shares), bool)
        self._by_row(find, np.flatnonzero(unsettled))
        # The search plays words that a sheet would not name. Another may well be as good.
        if unnamed.any():
            cutoffs = np.where(unnamed, self.upper.min(axis=1) + self.margin, 0)[:, None]
            self.refine(
                np.arange(len(self.words)), np.broadcast_to(cutoffs, self.upper.shape), budget
            )

    def play(self, row: int, column: int) -> Played:
        """Return the games of a cell that has a strategy."""
        cost = self.upper[row, column]
        word = self.positions[row].game.lists.guesses[self.words[column]]
        return self.searches[row].play(word, cost, exact=self.lower[row, column] == cost)

    def _shares(self, rows: Mask, budget: float) -> Floats:
        """Return what each row may spend. Most need little, so the shares add up to more."""
        sizes = np.array([one.remaining for one in self.positions]) * rows
        shares: Floats = budget * np.minimum(2 * sizes / max(sizes.sum(), 1) + 0.005, 1)
        return shares

    def _by_row(self, job: Callable[[int], None], rows: Indices) -> None:
        largest_first = sorted(rows.tolist(), key=lambda row: -self.positions[row].remaining)
        self._work.map(job, largest_first)

    def _begin(self, row: int) -> None:
        position, columns = self.positions[row], np.flatnonzero(self.allowed[row])
        words = self.words[columns]
        floors = self.searches[row].floors()[np.searchsorted(position.legal, words)]
        self._floors[row, columns] = self.lower[row, columns] = np.minimum(floors, self.barred / 2)
        # With two guesses more, a pair loses neither word, and costs just its floor. Under unequal
        # weights, though, the search rounds a floor down.
        is_small = position.remaining <= _MOST_SPLIT_INTO_PAIRS
        if is_small and position.equally_likely and (position.guesses_left or 3) >= 3:
            exact = columns[kernels.largest_buckets(position.against(words)) <= 2]
            self.upper[row, exact] = self.lower[row, exact]
        self._measure(row, columns[np.argsort(floors, kind="stable")[:_WORDS_TO_BEGIN_WITH]])
        # In hard mode, the words that look quickest may all walk into a trap.
        if self.upper[row].min() >= self._given_up and (word := self.searches[row].keeper(words)):
            self._measure(row, columns[words == position.game.lists.index[word]])

    def _measure(self, row: int, columns: Indices) -> None:
        self._note(row, columns, *self.searches[row].measure(self.words[columns]))
        self._estimate(row)

    def _note(self, row: int, columns: Indices, lower: Floats, upper: Floats) -> None:
        upper = self.upper[row, columns] = np.minimum(self.upper[row, columns], upper)
        self.lower[row, columns] = np.minimum(np.maximum(self.lower[row, columns], lower), upper)

    def _estimate(self, row: int) -> None:
        """A cost lies above its floor by about a share of what that charges for third guesses."""
        position, floors, upper = self.positions[row], self._floors[row], self.upper[row]
        charge = self.searches[row].charge_in(upper.min())
        thirds = np.maximum(floors - 2 * position.weight, 0)
        excess = upper - charge - floors
        like_the_best = (self.lower[row] < self.barred) & (excess < 5 * position.weight)
        known = like_the_best & (thirds > 0) & (excess > 0)
        shares = np.sort(excess[known] / thirds[known])
        share = shares[int(_HOPEFUL_QUANTILE * len(shares))] if len(shares) else 0
        hope = np.maximum(charge + floors + self._caution * share * thirds, self.lower[row])
        self.hope[row] = np.where(upper < self.barred, upper, np.minimum(hope, self.barred))
