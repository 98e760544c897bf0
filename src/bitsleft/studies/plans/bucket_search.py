"""What second guesses cost in one bucket of the opener, by the objective of the advice."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.core.search import Use
from bitsleft.errors import ProofError
from bitsleft.game.game import Position
from bitsleft.proof.exact.search import Search
from bitsleft.strategies.optimal import Optimal
from bitsleft.strategies.sure_wins import sure_wins
from bitsleft.work import Work

NEEDS_A_RARE_WORD, GIVES_UP_THE_WIN = 200, 5000
"""In guesses a game: so dear that no sheet pays one to be quicker, as the advice would not.

Each is above any cost of an earlier way, the price of its losses included, so a cost tells its way.
"""

_BEAM_WIDTH = 4
# A beam finds a sure win in far less, but to show that there is none can take for ever.
_MOST_FOR_A_BEAM = 20_000_000
# In bytes. All the buckets' searches are held at once, on a phone too.
_MEMORY, _MEMORY_A_WORD = 200_000, 3000


class Played(NamedTuple):
    """A bucket's weight times its guesses, the weight that is lost, and whether that is no word's
    which must be won.
    """

    guesses: float
    lost: float
    is_sure: bool


class _Way:
    """A way to play on, with what is charged for having to take it."""

    def __init__(
        self, position: Position, price: float, kept: Mask | None, charge: float, work: Work
    ) -> None:
        self._position, self._price, self._kept, self._work = position, price, kept, work
        self.charge = charge
        self.budget = None if kept is None else _MOST_FOR_A_BEAM
        self.may_lose = kept is None or not kept.all()

    @cached_property
    def search(self) -> Search:
        return Search(
            self._position,
            self._price if self.may_lose else None,
            work=self._work.part(),
            memory=_MEMORY + _MEMORY_A_WORD * self._position.remaining,
            guarded=self._kept if self.may_lose else None,
            others=Use.AS_LIKELIEST,
            lean=True,
        )

    @property
    def spent(self) -> int:
        return self.search.spent if "search" in vars(self) else 0


class BucketSearch:
    """Bounds on the cost of guesses in one position. `whole` is the weight of the whole game.

    A cost is the total of guesses and the price of losses. The advice would rather keep a sure win
    in familiar words, then in any words, and only then give it up, so those two add a charge.
    """

    def __init__(self, position: Position, advice: Optimal, whole: float, work: Work) -> None:
        self.position = position
        kept, price = advice.words_to_keep(position), advice.price
        self._kept, self._work = kept, work
        self._ways = [_Way(position, price, None, 0, work)]
        if position.guesses_left and kept.any():
            free = position.with_familiar(False)
            rare = [_Way(free, price, kept, NEEDS_A_RARE_WORD * whole, work)]
            self._ways = [
                _Way(position, price, kept, 0, work),
                *(rare if free is not position else []),
                _Way(position, price, None, GIVES_UP_THE_WIN * whole, work),
            ]

    @property
    def spent(self) -> int:
        """The units of work so far."""
        return sum(way.spent for way in self._ways)

    def charge_in(self, cost: float) -> float:
        """Return the part of a cost that is a charge."""
        return max(way.charge for way in self._ways if way.charge <= cost)

    def floors(self) -> Floats:
        """Return a quick lower bound for each guess in `position.legal`."""
        way, dearer = next(self._in_order())
        return np.minimum(way.search.floors(), dearer)

    def least(self, budget: int) -> tuple[float, tuple[str, ...]]:
        """Return a cost that no guess beats, and the best guesses that the budget finds."""
        for way, dearer in self._in_order():
            bounds = way.search.best(budget=budget)
            if bounds.lower < math.inf:
                return min(way.charge + bounds.lower, dearer), bounds.guesses
        raise AssertionError("play that may lose always has a cost")

    def keeper(self, guesses: Indices) -> str | None:
        """Return one of some guesses that keeps the win, by a search that asks nothing else."""
        sure = sure_wins(self.position, self._kept, self._work.part())
        return sure.first(guesses) if sure else None

    def measure(self, guesses: Indices) -> tuple[Floats, Floats]:
        """Return lower bounds, and the cost of a good strategy after each guess."""
        return self._bounds(guesses, np.full(len(guesses), np.inf), None)

    def refine(self, guesses: Indices, cutoffs: Floats, budget: int) -> tuple[Floats, Floats]:
        """Return bounds, once each is exact, or has reached its cutoff or used the budget."""
        return self._bounds(guesses, cutoffs, budget)

    def play(self, word: str, cost: float, exact: bool) -> Played:
        """Play every answer by the strategy behind a word's cost. An `exact` one must meet it."""
        position, width = self.position, None if exact else _BEAM_WIDTH
        charge = self.charge_in(cost)
        search = next(way for way in self._ways if way.charge == charge).search
        bounds = search.after(word, budget=None if exact else 0)
        lengths = search.lengths(word, beam_width=width)
        if exact:
            search.confirm(lengths, bounds)
            if not math.isclose(charge + bounds.upper, cost, rel_tol=1e-12):
                raise ProofError(f"a sheet counts {cost} for {word!r}, but it costs {bounds.upper}")
        weights, late = position.unranked.weights, lengths > (position.guesses_left or math.inf)
        guesses = math.fsum((weights * lengths).tolist())
        return Played(guesses, float(weights[late].sum()), not (late & position.must_win).any())

    def _bounds(
        self, guesses: Indices, cutoffs: Floats, budget: int | None
    ) -> tuple[Floats, Floats]:
        lower, upper = np.zeros(len(guesses)), np.full(len(guesses), np.inf)
        places, refuted = np.arange(len(guesses)), np.ones(len(guesses), bool)
        for way, dearer in self._in_order():
            if not len(places):
                break
            enough = np.where(cutoffs > dearer, np.inf, cutoffs - way.charge)[places]
            effort = (way.budget, _BEAM_WIDTH) if budget is None else (budget, None)
            least, found = way.search.each(guesses[places], enough, *effort)
            # A later way bounds a guess only if the earlier ones are proven closed to it.
            lower[places[refuted]] = np.minimum(way.charge + least, dearer)[refuted]
            upper[places] = way.charge + found
            goes_on = np.isinf(found if budget is None else least)
            places, refuted = places[goes_on], (refuted & np.isinf(least))[goes_on]
        return lower, upper

    def _in_order(self) -> Iterator[tuple[_Way, float]]:
        """Yield each way with the charge of the next."""
        charges = [way.charge for way in self._ways[1:]]
        yield from zip(self._ways, [*charges, math.inf], strict=True)
