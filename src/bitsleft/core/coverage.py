"""The core's searches for sets of words. Each call is one job, for one thread."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.arrays import Patterns
from bitsleft.core.kernels import BitBounds
from bitsleft.core.native import native
from bitsleft.core.stop import Stop

MOST_LETTERS = 64
NO_BOUND = 2**64 - 1

LetterMasks: TypeAlias = NDArray[np.uint64]
"""Words as sets of letters, a bit each."""

Sets: TypeAlias = NDArray[np.uint32]
"""Sets of words by number, a row each."""


class Covers(NamedTuple):
    """Sets that were met: some of them, how many cover each letter count, and how many differ."""

    sets: Sets
    by_letters: NDArray[np.uint64]
    up_to_anagrams: int


class Sampled(NamedTuple):
    """Distinct sets in the order found, their letter counts, and where each stage's sets end."""

    sets: Sets
    letters: NDArray[np.uint8]
    stage_ends: list[int]


@dataclass(frozen=True, eq=False)
class MaskPool:
    """`size` words to choose, beside the letters of `required`.

    The masks descend, and rarer letters have higher bits.
    """

    masks: LetterMasks
    required: int
    size: int
    vowels: int
    """Letters of which nearly every word has one. A wrong choice only costs time."""

    def find(self, letters: int, firsts: range, keep: int, limit: int, stop: Stop) -> Covers:
        """Count the sets that begin with one of `firsts`, up to `limit`, and list `keep`."""
        sets, by_letters, up_to_anagrams = native.find_covers(
            *self._arguments, letters, firsts.start, firsts.stop, keep, limit, self.vowels, stop
        )
        return Covers(self._sets(sets), np.frombuffer(by_letters, np.uint64), up_to_anagrams)

    def sample(
        self,
        seed: int,
        batch: int,
        samples: int,
        threshold: int,
        rounds: int,
        room: int,
        stop: Stop,
    ) -> Sampled:
        """Run both stages of the Monte Carlo search, holding `room` sets at each letter count."""
        sets, letters, ends = native.sample_covers(
            *self._arguments, seed, batch, samples, threshold, rounds, room, stop
        )
        return Sampled(self._sets(sets), np.frombuffer(letters, np.uint8), ends)

    @property
    def _arguments(self) -> tuple[LetterMasks, int, int]:
        return self.masks, self.required, self.size

    def _sets(self, data: bytes) -> Sets:
        return np.frombuffer(data, np.uint32).reshape(-1, self.size)


def census(
    masks: LetterMasks, alphabet: int, low_bits: int, highs: range, stop: Stop
) -> NDArray[np.uint64]:
    """Return at [t, f] how many sets of t letters spell f words, of those with these high bits."""
    out = np.zeros((alphabet + 1, len(masks) + 1), np.uint64)
    native.take_census(masks, low_bits, highs.start, highs.stop, out, stop)
    return out


class Choice(NamedTuple):
    """Rows of a table, and the sum over the groups that they leave of weight × (answers − 1)."""

    cost: int
    guesses: list[int]


@dataclass(frozen=True, eq=False)
class PatternTable:
    """Patterns, a row a guess, of answers that stand in groups: a run of equal labels is one."""

    rows: Patterns
    labels: NDArray[np.uint32]
    weights: NDArray[np.uint64] | None
    """None when they are equal. Their sum times their number fits 56 bits."""

    def costs(self) -> list[int]:
        """Return what each guess leaves on its own."""
        return list(native.fixed_costs(self.rows, self.labels, self.weights))

    def best_pair(self, bits: BitBounds, later: range, bound: int, stop: Stop) -> Choice:
        """Return the best pair whose later guess is in a range; `NO_BOUND` if above `bound`.

        The words of `bits` are the table's guesses, and then its answers.
        """
        table = self.rows, self.labels, self.weights, bits.native
        return Choice(*native.fixed_pair(*table, later.start, later.stop, bound, stop))

    def walk(
        self, masks: LetterMasks, size: int, seed: int, number: int, work: int, stop: Stop
    ) -> Choice:
        """Return the best set on one walk of the local search."""
        table = self.rows, self.labels, self.weights
        return Choice(*native.fixed_walk(*table, masks, size, seed, number, work, stop))
