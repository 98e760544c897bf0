"""Marton Trencseni's Monte Carlo search for covering sets, in batches that threads can share."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from bitsleft.core.coverage import MOST_LETTERS, Sampled, Sets
from bitsleft.core.stop import Stop
from bitsleft.studies.coverage.pool import Pool
from bitsleft.studies.coverage.timed_work import TimedWork

DEFAULT_ROUNDS = 4
BATCH = 1_000_000
"""Samples that go through both stages together."""

ROOM = 10_000
"""Sets that a batch holds at each letter count. Each round would multiply them by a hundred."""

_PILOT_BATCHES = 4


@dataclass(frozen=True)
class Yield:
    """The sets found at one letter count. One that several batches find counts in each."""

    letters: int
    drawn: int
    """By stage one."""
    improved: tuple[int, ...]
    """By each round of stage two."""


@dataclass(frozen=True)
class Sampling:
    """How a Monte Carlo search ran, and its yield, most letters first."""

    seed: int
    samples: int
    """In the batches that ran to their end."""
    threshold: int
    rounds: int
    yields: tuple[Yield, ...]


def default_threshold(pool: Pool, timed: TimedWork) -> int:
    """Return three letters short of the ceiling (22 of 25), or the most that trial draws reach."""
    wanted, reached = max(pool.ceiling - 3, 1), 1

    def take(_: int, sampled: Sampled) -> bool:
        nonlocal reached
        reached = int(sampled.letters.max(initial=reached))
        return reached >= wanted

    timed.run(
        lambda batch, stop: pool.core.sample(0, batch, BATCH // 4, reached, 0, 1, stop),
        range(4 * _PILOT_BATCHES),
        take,
        "Choosing a threshold",
        lambda _: None,
    )
    return min(wanted, reached)


class Sampler:
    """Gathers the distinct sets of at least `letters`, or by default of the most that it sees."""

    def __init__(self, pool: Pool, letters: int | None, enough: int) -> None:
        self._pool, self._letters, self._enough = pool, letters, enough
        self._found: dict[bytes, int] = {}
        self.most = 0
        """The most letters of any set seen."""

    def run(
        self, seed: int, samples: int, threshold: int, rounds: int, timed: TimedWork
    ) -> Sampling:
        """Search until there are enough sets, or the samples or the time are spent."""
        yields = np.zeros((rounds + 1, MOST_LETTERS + 1), np.int64)
        drawn = 0

        def size(batch: int) -> int:
            return min(BATCH, samples - batch * BATCH)

        def search(batch: int, stop: Stop) -> Sampled:
            return self._pool.core.sample(seed, batch, size(batch), threshold, rounds, ROOM, stop)

        def take(batch: int, sampled: Sampled) -> bool:
            nonlocal drawn
            drawn += 0 if timed.timed_out else size(batch)
            for stage, letters in enumerate(np.split(sampled.letters, sampled.stage_ends[:-1])):
                yields[stage] += np.bincount(letters, minlength=MOST_LETTERS + 1)
            self._gather(sampled)
            return self._towards_enough() >= 1

        def share_done(_: int) -> float:
            return max(drawn / samples, self._towards_enough(), timed.share_of_time)

        timed.run(search, range(-(-samples // BATCH)), take, "Sampling sets", share_done)
        rows = reversed(list(enumerate(yields.T.tolist())))
        table = tuple(Yield(letters, row[0], tuple(row[1:])) for letters, row in rows if any(row))
        return Sampling(seed, drawn, threshold, rounds, table)

    @property
    def goal(self) -> int:
        """The letters that a gathered set has at least."""
        return self._letters or self.most

    @property
    def sets(self) -> Sets:
        """The sets gathered."""
        return np.frombuffer(b"".join(self._found), np.uint32).reshape(-1, self._pool.core.size)

    @property
    def by_letters(self) -> Counter[int]:
        """How many of them cover each number of letters."""
        return Counter(self._found.values())

    def _gather(self, sampled: Sampled) -> None:
        most = int(sampled.letters.max(initial=self.most))
        if most > self.most and self._letters is None:
            self._found.clear()
        self.most = most
        for letters in range(most, self.goal - 1, -1):
            for row in sampled.sets[sampled.letters == letters]:
                if len(self._found) == self._enough:
                    return
                self._found[row.tobytes()] = letters

    def _towards_enough(self) -> float:
        # With no goal given, sets below the ceiling are only the best so far.
        settled = self._letters is not None or self.most == self._pool.ceiling
        return len(self._found) / self._enough if settled else 0
