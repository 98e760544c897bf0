"""A proof over all guesses, with each one's bound kept in a journal or found on a cluster."""

import math
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing

import numpy as np

from bitsleft.errors import CancelledError, FileError
from bitsleft.files.storage import FilePath
from bitsleft.proof.exact.search import Search
from bitsleft.proof.solving.attempt import Attempt
from bitsleft.proof.solving.solution import Solution
from bitsleft.studies.sweeps.job import Job, Value
from bitsleft.studies.sweeps.journal import Journal
from bitsleft.studies.sweeps.ledger import Ledger

_SECONDS_BETWEEN_SAVES = 2


def run_long_proof(
    attempt: Attempt, memory: int, journal: FilePath | None, scheduler: str | None
) -> Solution:
    """Run an attempt at the least cost, from what the journal holds and on the cluster, if any."""
    position = attempt.position
    job = Job(position.game, None, memory, position.clues, attempt.loss_penalty)
    with ExitStack() as stack:
        opened = None if journal is None else stack.enter_context(closing(Journal(journal, job)))
        if opened and opened.outdated:
            raise FileError(
                f"The weights of the prior daily have changed since {journal} was made. "
                "Give `journal` a new name."
            )
        bounds = _Bounds(attempt.search, opened)
        # The attempt may go on to make a certificate, when the journal is closed.
        stack.callback(setattr, attempt, "watch", attempt.watch)
        attempt.watch = bounds.save_if_due
        stack.callback(bounds.save)

        def prove() -> bool:
            if scheduler is not None and not _on_cluster(attempt, job, bounds, scheduler):
                return False
            # Only its total was kept, and its strategy makes the cutoff for all the others.
            if leader := bounds.leader():
                attempt.search.after(leader, deadline=attempt.deadline)
            return attempt.least_cost(patient=scheduler is not None)

        return attempt.run(prove)


class _Bounds:
    """A search's bound for each guess, joined with those from elsewhere and kept in a journal."""

    def __init__(self, search: Search, journal: Journal | None) -> None:
        self._search, self._journal = search, journal
        self._words = search.position.game.lists.spell(search.position.legal)
        self._exact: dict[str, float] = {}
        self._unsaved: dict[str, Value] = {}
        self._due = 0.0
        stored = journal.values() if journal else {}
        for word in filter(stored.__contains__, self._words):
            self._take(word, stored[word])
        self._saved = search.known()[0]

    def values(self) -> Mapping[str, Value]:
        """Return what is known of every guess."""
        lower, upper = (bounds.tolist() for bounds in self._search.known())
        return {
            word: Value(least, least == most or word in self._exact)
            for word, least, most in zip(self._words, lower, upper, strict=True)
        }

    def record(self, word: str, value: Value) -> None:
        """Take a value that was found elsewhere."""
        self._take(word, value)
        self._unsaved[word] = value
        self.save_if_due()

    def leader(self) -> str | None:
        """Return the guess with the least of the exact totals from elsewhere, if any has one."""
        wins = [word for word, total in self._exact.items() if total < math.inf]
        return min(wins, key=self._exact.__getitem__, default=None)

    def save_if_due(self) -> None:
        """Save, but not so often that it would slow the search."""
        if time.monotonic() >= self._due:
            self.save()
            self._due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    def save(self) -> None:
        """Put in the journal whatever has been learnt since the last time."""
        if not self._journal:
            return
        lower, upper = self._search.known()
        found = {
            self._words[place]: Value(float(lower[place]), bool(lower[place] == upper[place]))
            for place in np.flatnonzero(lower > self._saved)
        }
        self._journal.record_all([*found.items(), *self._unsaved.items()])
        self._saved, self._unsaved = lower, {}

    def _take(self, word: str, value: Value) -> None:
        self._search.assume(word, value.total)
        if value.exact:
            self._exact[word] = value.total


def _on_cluster(attempt: Attempt, job: Job, bounds: _Bounds, address: str) -> bool:
    """Have the workers refute every guess but the best. Return False if time ran out first."""
    from bitsleft.studies.sweeps.cluster import value_on_cluster

    search, position = attempt.search, attempt.position
    attempt.find_a_strategy()
    if time.monotonic() >= attempt.deadline:
        return False
    words = position.game.lists.spell(position.legal[np.argsort(search.floors(), kind="stable")])
    ledger = Ledger(words, 1, position.weight, bounds, best_so_far=search.known()[1].min())
    part = attempt.work.part(1, attempt.work.report)
    timer = threading.Timer(
        min(attempt.deadline - time.monotonic(), threading.TIMEOUT_MAX), part.cancel
    )
    timer.start()
    try:
        value_on_cluster(job, ledger, address, part)
    except CancelledError:
        attempt.work.check()
        return False
    finally:
        timer.cancel()
    return True
