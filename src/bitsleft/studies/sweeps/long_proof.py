"""A proof over all guesses, with each one's bound kept in a journal or found on a cluster."""

import math
import threading
import time
from collections.abc import Mapping
from contextlib import closing, nullcontext

import numpy as np

from bitsleft.errors import CancelledError, FileError
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Position
from bitsleft.proof.exact.search import Search
from bitsleft.proof.solving.attempt import Attempt, Manner
from bitsleft.proof.solving.goal import Goal
from bitsleft.proof.solving.solution import Solution
from bitsleft.studies.sweeps.job import Job, Value
from bitsleft.studies.sweeps.journal import Journal
from bitsleft.studies.sweeps.ledger import Ledger
from bitsleft.work import Work

_SECONDS_BETWEEN_SAVES, _SECONDS_TO_THE_FIRST_PAUSE = 2, 5.0


class LongProof(Attempt):
    """An attempt at the least cost, from what a journal holds and on a cluster, if any."""

    def __init__(
        self,
        position: Position,
        goal: Goal,
        deadline: float,
        work: Work,
        journal: FilePath | None,
        scheduler: str | None,
    ) -> None:
        self._job = Job(position.game, None, goal.memory, position.clues, goal.loss_penalty)
        self._journal, self._scheduler = journal, scheduler
        self._shared: _Bounds | None = None
        """Only during `run`: the search may go on to a certificate when the journal is closed."""
        super().__init__(position, goal, deadline, work)

    def run(self, manner: Manner) -> Solution:
        path = self._journal
        with nullcontext() if path is None else closing(Journal(path, self._job)) as journal:
            if journal and journal.outdated:
                raise FileError(
                    f"The weights of the prior daily have changed since {path} was made. "
                    "Give `journal` a new name."
                )
            self._shared = shared = _Bounds(self.search, journal)
            try:
                return super().run(manner)
            finally:
                self._shared = None
                shared.save()

    def report(self, label: str, done: float, total: float | None) -> None:
        if self._shared:
            self._shared.save_if_due()
        super().report(label, done, total)

    def least_cost(self, patient: bool) -> bool:
        assert self._shared, "it is a step of `run`"
        if self._scheduler is not None and not self._on_cluster(self._shared, self._scheduler):
            return False
        # Only its total was kept, and its strategy makes the cutoff for all the others.
        if leader := self._shared.leader():
            self.search.after(leader, deadline=self.deadline)
        return super().least_cost(patient)

    def _raise_the_bound(self) -> None:
        """Settle each guess once, with ever rarer pauses to take the leader's strategy in hand.

        Rounds would begin anew in every run, and so a run that is stopped would settle no guess.
        """
        search, seconds, kept = self.search, _SECONDS_TO_THE_FIRST_PAUSE, None
        while time.monotonic() < self.deadline:
            leader = next(iter(self._bounds().guesses), None)
            if leader and leader != kept and search.after(leader, deadline=self.deadline).proven:
                self._keep(search, kept := leader, None, None)
            if search.best(deadline=self._in(seconds)).finished:
                return
            seconds *= 1.5

    def _on_cluster(self, bounds: "_Bounds", address: str) -> bool:
        """Have the workers refute every guess but the best. Return False if time ran out first."""
        from bitsleft.studies.sweeps.cluster import value_on_cluster

        search, position = self.search, self.position
        self.find_a_strategy()
        if time.monotonic() >= self.deadline:
            return False
        words = position.game.lists.spell(
            position.legal[np.argsort(search.floors(), kind="stable")]
        )
        ledger = Ledger(words, 1, position.weight, bounds, best_so_far=search.known()[1].min())
        part = self.work.part(1, self.work.report)
        timer = threading.Timer(
            min(self.deadline - time.monotonic(), threading.TIMEOUT_MAX), part.cancel
        )
        timer.start()
        try:
            value_on_cluster(self._job, ledger, address, part)
        except CancelledError:
            self.work.check()
            return False
        finally:
            timer.cancel()
        return True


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
