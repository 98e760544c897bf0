"""Every set that covers so many letters: met one by one, or counted when they are too many."""

from collections import Counter
from dataclasses import dataclass, field
from math import comb

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.coverage import Covers, Sets, census
from bitsleft.core.stop import Stop
from bitsleft.studies.coverage.pool import Pool
from bitsleft.studies.coverage.timed_work import TimedWork, pieces

_LOW_BITS = 16


@dataclass
class Tally:
    """The sets met so far."""

    listed: list[Sets]
    by_letters: Counter[int] = field(default_factory=Counter)
    up_to_anagrams: int = 0

    @property
    def count(self) -> int:
        """How many they are."""
        return self.by_letters.total()


def enumerate_sets(pool: Pool, letters: int, keep: int, limit: int, timed: TimedWork) -> Tally:
    """Meet sets of at least `letters` until there are `limit`, and list the first `keep`.

    The count may pass `limit`, unless that is also `keep`.
    """
    tally = Tally([np.empty((0, pool.core.size), np.uint32)])
    met = 0
    # A set's first word holds its rarest letter, which among so many is at least this rare.
    firsts = int(np.count_nonzero(pool.core.masks >> np.uint64(letters - 1)))
    if letters <= pool.core.required.bit_count():
        firsts = len(pool.words)
    # With no letter to spare a first word takes microseconds, and small jobs would cost more.
    tight = letters == pool.core.required.bit_count() + pool.core.size * pool.lists.length
    parts = pieces(firsts, max(96 if tight else 16, firsts // 256))

    def find(part: range, stop: Stop) -> Covers:
        return pool.core.find(letters, part, max(keep - met, 0), max(limit - met, 0), stop)

    def take(_: range, found: Covers) -> bool:
        nonlocal met
        # A job that began before the earlier ones were in may have gone too far.
        sets = found.sets[: max(keep - met, 0)]
        counts = np.bincount(pool.covered(sets)) if keep == limit else found.by_letters
        tally.listed.append(sets)
        tally.by_letters.update({n: count for n, count in enumerate(counts.tolist()) if count})
        tally.up_to_anagrams += found.up_to_anagrams
        met = tally.count
        return met >= limit

    label = f"Finding sets of {letters} letters"
    timed.run(find, parts, take, label, lambda taken: taken / len(parts))
    return tally


def count_sets(pool: Pool, timed: TimedWork) -> dict[int, int] | None:
    """Return how many sets cover each number of letters, or None if time ran out.

    Letters that spell f words hold comb(f, size) sets. Summed over all choices of t letters, that
    counts a set of exactly j letters comb(alphabet − j, t − j) times, which can be undone from the
    smallest j up. The work doubles with each letter, but does not grow with the number of sets.
    """
    held = pool.core.required.bit_count()
    masks, alphabet = pool.core.masks >> np.uint64(held), pool.alphabet - held
    low_bits = min(alphabet, _LOW_BITS)
    highs = 1 << (alphabet - low_bits)
    step = max(64, highs >> 12)
    parts = pieces(highs, step)
    spelling = np.zeros((alphabet + 1, len(masks) + 1), np.uint64)

    def take(_: range, part: NDArray[np.uint64]) -> bool:
        np.add(spelling, part, out=spelling)
        return False

    timed.run(
        lambda part, stop: census(masks, alphabet, low_bits, part, stop),
        parts,
        take,
        "Counting sets",
        lambda taken: taken / len(parts),
    )
    if timed.timed_out:
        return None
    exactly: list[int] = []
    for t, row in enumerate(spelling):
        within = sum(int(row[f]) * comb(f, pool.core.size) for f in np.flatnonzero(row).tolist())
        exactly.append(within - sum(n * comb(alphabet - j, t - j) for j, n in enumerate(exactly)))
    return {held + j: count for j, count in enumerate(exactly) if count}
