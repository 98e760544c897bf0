"""Values many openers, on local threads or on a cluster."""

import os
import random
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

import numpy as np

from bitsleft.files.storage import FilePath
from bitsleft.strategies.base import bits_of
from bitsleft.studies.sweeps.job import Details, Job
from bitsleft.studies.sweeps.ledger import Ledger
from bitsleft.work import Leader, Work


def sweep(
    job: Job,
    words: Sequence[str],
    top: int,
    journal: FilePath | None,
    scheduler: str | None,
    work: Work,
    totals: dict[str, float],
    details: Details,
) -> None:
    """Fill in the totals of the best `top` words and of all that tie with them, among others.

    What was found stays there if the work is stopped.
    """
    with ExitStack() as stack:
        opened = None
        if journal is not None:
            from bitsleft.studies.sweeps.journal import Journal

            opened = stack.enter_context(closing(Journal(journal, job, work)))
        weight = job.weight
        ledger = Ledger(_in_order(job, words, top, work), top, weight, opened)
        stack.callback(lambda: totals.update(ledger.totals))

        def report() -> None:
            if job.strategy is None:
                work.leaders = tuple(Leader(word, total / weight) for total, word in ledger.best)
            work.report("Valuing openers", ledger.done, ledger.count)

        report()
        if ledger.pending and scheduler is not None:
            from bitsleft.studies.sweeps.cluster import value_on_cluster

            value_on_cluster(job, ledger, scheduler, work)
        elif ledger.pending:
            # One search spreads each opener over the threads, which then share one table.
            at_once = (
                min(job.strategy.suited(work).threads, len(ledger.pending)) if job.strategy else 1
            )
            outer = work.part(at_once, lambda *_: report())
            value = job.valuer(outer.part(work.threads // at_once), details)

            def settle(word: str) -> None:
                ledger.record(word, value(word, ledger.cutoff))

            outer.map(settle, ledger.pending, "Valuing openers")
        report()


class OutdatedTotals(NamedTuple):
    """A journal's exact totals, and whether they count each game by its weight."""

    totals: dict[str, float]
    weighted: bool


def outdated_totals(job: Job, journal: FilePath, work: Work, closed: bool) -> OutdatedTotals | None:
    """Return the finished totals of a journal that can gain no more.

    That is one with other weights than today's, or any that exists for a job which is `closed`.
    """
    from bitsleft.studies.sweeps.journal import Journal

    if closed and not os.path.isfile(journal):  # noqa: PTH113 (long names)
        return None
    with closing(Journal(journal, job, work)) as opened:
        if not (opened.outdated or closed):
            return None
        totals = {word: value.total for word, value in opened.values().items() if value.exact}
        return OutdatedTotals(totals, opened.weighted)


def _in_order(job: Job, words: Sequence[str], top: int, work: Work) -> list[str]:
    if job.strategy is None and top < len(words):
        # Good openers first, so that the cutoff is soon tight.
        bits = bits_of(job.game.start, job.game.lists.indices(words), work)
        return [words[place] for place in np.argsort(-bits, kind="stable")]
    # Shuffled, so that the pace so far is a fair guide to the time left.
    return random.Random(0).sample(words, len(words))
