"""Openers ranked by their totals over every answer."""

import math
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.errors import FileError
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Position
from bitsleft.strategies.base import best_first, bits_of
from bitsleft.studies.advised_openers import estimated_opener
from bitsleft.studies.opener_rows import Opener, Openers
from bitsleft.studies.stopping import Stoppable
from bitsleft.studies.sweeps.job import Details, Job
from bitsleft.studies.sweeps.sweep import OutdatedTotals, sweep

# A journal keeps totals alone, so the rest of a row from there takes its search again.
_MOST_SEARCHED_AGAIN = 20
_OUTDATED = (
    "This journal was made with other weights for the answers, or for another objective. These are "
    "its finished rows, and none was added. Give a new journal to start again."
)


def swept_openers(
    job: Job,
    guesses: Indices,
    top: int,
    journal: FilePath | None,
    scheduler: str | None,
    work: Stoppable,
) -> Openers:
    """Return the best openers by a job's totals."""
    start, words = job.game.start, job.game.lists.spell(guesses)
    by = "optimal" if job.strategy is None else "simulated"
    totals, details = dict[str, float](), Details()
    with work.until_stopped() if by == "optimal" else nullcontext():
        sweep(job, words, top, journal, scheduler, work, totals, details)
    if not totals:
        return estimated_opener(start, guesses, job.loss_penalty, work)
    by_weights = job.is_weighted or by == "optimal"
    whole = (
        not (by_weights and (start.unranked.weights % 1).any()) and not (job.loss_penalty or 0) % 1
    )
    rows = _in_order(start, totals, job.weight, top, whole)
    if job.has_details:
        lacking = [row.word for row in rows[:_MOST_SEARCHED_AGAIN] if row.word not in details]
        if lacking and not work.stopped:
            with work.until_stopped():
                sweep(job, lacking, len(lacking), None, None, work, {}, details)
        # A priced total over the weight is no mean of guesses.
        unknown = {} if job.loss_penalty is None else {"mean": None}
        rows = [replace(row, **details.get(row.word, unknown)) for row in rows]
    return Openers(by, tuple(rows), start.game.settings, None, job.loss_penalty, work.stopped)


def journalled_openers(
    start: Position,
    by: str,
    words: Iterable[str],
    top: int,
    old: OutdatedTotals,
    journal: FilePath,
) -> Openers:
    """Return the finished rows of a journal that can gain no more."""
    totals = {word: old.totals[word] for word in words if word in old.totals}
    if not totals:
        raise FileError(
            f"{journal} has none of these openers, and can gain none: it was made with other "
            "weights for the answers, or for another objective. Give `journal` a new name."
        )
    weight = start.weight if old.weighted else len(start.game.lists.answers)
    rows = _in_order(start, totals, weight, top, whole=not old.weighted)
    if not old.weighted:
        rows = [replace(row, mean=None, unweighted_mean=row.mean) for row in rows]
    return Openers(by, tuple(rows), start.game.settings.noting(_OUTDATED))


def _in_order(
    start: Position, totals: Mapping[str, float], weight: float, top: int, whole: bool
) -> list[Opener]:
    """Return the best rows, from totals over games that weigh so much in all."""
    guesses, values = start.game.lists.indices(totals), np.array([*totals.values()], float)
    order = best_first(start, guesses, values / weight, top)

    def row(word: str, value: float, bits: float) -> Opener:
        if value == math.inf:
            return Opener(word, None, None, bits)
        exact = round(value) if whole and value < 2**53 else value
        return Opener(word, exact, value / weight, bits)

    columns = values[order].tolist(), bits_of(start, guesses[order]).tolist()
    return [*map(row, start.game.lists.spell(guesses[order]), *columns)]
