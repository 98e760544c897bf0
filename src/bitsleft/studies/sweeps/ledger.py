"""The state of a sweep: what is valued, what is left, and the total that an opener must beat."""

import bisect
import math
import threading
from collections.abc import Mapping, Sequence
from typing import Protocol

from bitsleft.strategies.base import TIE_DECIMALS
from bitsleft.studies.sweeps.job import Value
from bitsleft.work import MOST_LEADERS


class Store(Protocol):
    """Where values are kept, such as a journal."""

    def values(self) -> Mapping[str, Value]:
        """Return what is kept."""

    def record(self, word: str, value: Value) -> None:
        """Keep a value."""


class Ledger:
    """Gathers values from any thread, until the best `top` of some words are known.

    A total over `weight` is a mean. `best_so_far` is a total that `top` words are known to reach.
    """

    def __init__(
        self,
        words: Sequence[str],
        top: int,
        weight: float,
        journal: Store | None,
        best_so_far: float = math.inf,
    ) -> None:
        self.totals: dict[str, float] = {}
        """The exact ones."""
        self._best: list[tuple[float, str]] = []
        self._top, self._journal, self._best_so_far = top, journal, float(best_so_far)
        # Openers are ranked by their means, which tie when they round alike.
        self._margin = 2 * 10.0**-TIE_DECIMALS * weight
        self._lock = threading.Lock()
        known = journal.values() if journal else {}
        for word in words:
            if word in known:
                self._enter(word, known[word])
        self.pending = [
            word
            for word in words
            if word not in self.totals and (word not in known or known[word].total < self.cutoff)
        ]
        """The words that this run must value, in order."""
        self.count, self.done = len(words), len(words) - len(self.pending)

    @property
    def cutoff(self) -> float:
        """A total at which an opener is sure to miss the top, ties included.

        It only ever falls, so a stale reading costs time but refutes nothing wrongly, and the
        best openers come out the same in whatever order they are valued.
        """
        last = self._best[self._top - 1][0] if len(self._best) >= self._top else math.inf
        return min(last, self._best_so_far) + self._margin

    @property
    def best(self) -> list[tuple[float, str]]:
        """The first few sure wins among the exact totals so far."""
        return [row for row in self._best[: min(self._top, MOST_LEADERS)] if row[0] < math.inf]

    def record(self, word: str, value: Value) -> None:
        """Take the value of a pending word."""
        with self._lock:
            if self._journal:
                self._journal.record(word, value)
            self._enter(word, value)
            self.done += 1

    def _enter(self, word: str, value: Value) -> None:
        if value.exact:
            self.totals[word] = value.total
            bisect.insort(self._best, (value.total, word))
