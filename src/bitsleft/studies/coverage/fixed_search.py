"""The fixed guesses that leave the fewest answers: exactly for one or two, else by local search."""

import math

import numpy as np
from numpy.typing import NDArray

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices, Patterns
from bitsleft.core.coverage import MOST_LETTERS, NO_BOUND, Choice, PatternTable
from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.studies.coverage.pool import letter_masks
from bitsleft.studies.coverage.timed_work import TimedWork, pieces

MOST_EXACT = 2
MOST_TABLE_BYTES = 1 << 30

_WALKS = 8
_WORK_A_WORD = 10_000
_PAIRS_IN_A_BLOCK = 1 << 21


class FixedSearch:
    """Chooses among `guesses`, for answers that are already grouped by their `labels`."""

    def __init__(
        self, position: Position, labels: Indices, guesses: Indices, timed: TimedWork
    ) -> None:
        self._lists, self._timed = position.game.lists, timed
        order = np.argsort(labels, kind="stable")
        self._answers = position.unranked.codes[order]
        self._labels = labels[order].astype(np.uint32)
        self._weights = _whole_weights(position, order)
        self._guesses = guesses
        self._blocks = pieces(len(guesses), 64 * (1 + _PAIRS_IN_A_BLOCK // (64 * len(order))))

    def best(self, size: int, seed: int, effort: float) -> Indices:
        """Return `size` guesses, the best on its own first."""
        if size == 1:
            return self._ranked()[:1]
        self._check_table_fits()
        ranked = self._ranked()
        table = self._table(ranked)
        if size <= MOST_EXACT:
            choice = self._best_pair(table, ranked)
        else:
            choice = self._best_walk(table, ranked, size, seed, math.ceil(_WALKS * effort))
        return ranked[sorted(choice.guesses)]

    def _rows(self, guesses: Indices) -> Patterns:
        rows: Patterns = kernels.patterns(self._lists.codes[guesses], self._answers).T
        return rows

    def _ranked(self) -> Indices:
        def costs(block: range) -> list[int]:
            rows = self._rows(self._guesses[block]).copy()
            return PatternTable(rows, self._labels, self._weights).costs()

        blocks = self._timed.work.map(costs, self._blocks, "Scoring guesses")
        return self._guesses[np.argsort(np.concatenate(blocks), kind="stable")]

    def _check_table_fits(self) -> None:
        guesses, answers = len(self._guesses), len(self._answers)
        if guesses * answers * self._rows(self._guesses[:1]).itemsize > MOST_TABLE_BYTES:
            raise InputError(
                f"A search over {guesses:,} guesses and {answers:,} possible answers needs more "
                "than the limit of 1 GiB. Give shorter lists, or add one word at a time: "
                "name the words so far, with a `size` of one more."
            )

    def _table(self, ranked: Indices) -> PatternTable:
        rows = np.empty_like(
            self._rows(ranked[:1]), shape=(len(ranked), len(self._answers)), order="C"
        )

        def fill(block: range) -> None:
            rows[block.start : block.stop] = self._rows(ranked[block])

        self._timed.work.map(fill, self._blocks, "Colouring guesses")
        return PatternTable(rows, self._labels, self._weights)

    def _best_pair(self, table: PatternTable, ranked: Indices) -> Choice:
        best = _Best()
        bits = kernels.BitBounds(np.concatenate([self._lists.codes[ranked], self._answers]))
        parts = pieces(len(table.rows), 16)
        self._timed.run(
            lambda later, stop: table.best_pair(bits, later, best.choice.cost, stop),
            parts,
            best.offer,
            "Trying every pair",
            lambda taken: (taken / len(parts)) ** 2,
        )
        return best.choice

    def _best_walk(
        self, table: PatternTable, ranked: Indices, size: int, seed: int, walks: int
    ) -> Choice:
        best = _Best()
        places = np.arange(len(self._lists.alphabet)) % MOST_LETTERS
        masks = letter_masks(self._lists.codes[ranked], places)
        work = _WORK_A_WORD * sum(table.rows.shape)
        self._timed.run(
            lambda number, stop: table.walk(masks, size, seed, number, work, stop),
            range(walks),
            best.offer,
            "Searching",
            lambda taken: taken / walks,
        )
        return best.choice


class _Best:
    """The first of the cheapest choices."""

    choice = Choice(NO_BOUND, [])

    def offer(self, _: object, choice: Choice) -> bool:
        """Return whether every answer is now told apart, which nothing can beat."""
        if choice.cost < self.choice.cost:
            self.choice = choice
        return self.choice.cost == 0


def _whole_weights(position: Position, order: Indices) -> NDArray[np.uint64] | None:
    """Return the chances as whole numbers, as fine as the core can add up; None if all equal."""
    if position.unranked.weights.min() == position.unranked.weights.max():
        return None
    scaled = np.rint(position.unranked.chances[order] * (2**55 // position.remaining))
    return np.maximum(scaled, 1).astype(np.uint64)
