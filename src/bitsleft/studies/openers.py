"""First guesses, ranked."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bitsleft.core.arrays import Floats, Indices
from bitsleft.errors import FileError, InputError, check_top
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Game, Position, variant
from bitsleft.proof.exact.search import DEFAULT_MEMORY, check_searchable
from bitsleft.proof.exact.whole_costs import check_loss_penalty
from bitsleft.proof.solving.solution import Stopped
from bitsleft.results import Settings
from bitsleft.strategies.base import AnyStrategy, Suggestion, best_first, bits_of
from bitsleft.strategies.named import as_strategy
from bitsleft.strategies.optimal import PRICE_OF_A_LOSS, Optimal
from bitsleft.studies.advised_openers import advised_openers, standing
from bitsleft.studies.csv_results import CsvResult
from bitsleft.studies.playing import playable_answers
from bitsleft.studies.stopping import Stoppable
from bitsleft.studies.sweeps.job import Job
from bitsleft.studies.sweeps.journal_game import as_journalled
from bitsleft.studies.sweeps.sweep import outdated_totals, sweep
from bitsleft.studies.two_step import two_step_bits
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

MEASURES = ("bits", "two-step", "simulated", "optimal")
DEFAULT_SHORTLIST = 50
# A journal keeps totals alone, so the rest of a row from there takes its search again.
_MOST_SEARCHED_AGAIN = 20
_EFFORT_WHEN_STOPPED = 0.01
_PLAIN = "word,value,mean,bits"
_OUTDATED = (
    "This journal was made with other weights for the answers, or for another objective. These are "
    "its finished rows, and none was added. Give a new journal to start again."
)


@dataclass(frozen=True)
class Opener:
    """A first guess. `value` is bits or a total, and None where there is no sure win.

    A total is weighted by the prior, and holds the price of any losses. The fields after `bits` are
    None where the measure does not give them.
    """

    word: str
    value: float | None
    mean: float | None
    """Guesses a game, where `value` is a total."""
    bits: float
    unweighted_mean: float | None = None
    """Of a strategy over the answer list, where the prior is uneven."""
    risk: float | None = None
    within_three: float | None = None
    """The chance of a win by the third guess."""
    sure: bool | None = None
    """Whether it loses no known word."""
    proven: bool | None = None
    """Whether no play after it does better."""
    behind: float | None = None
    """Its `mean` less that of the best opener found. A riskier one may be quicker."""


@dataclass(frozen=True)
class Openers(CsvResult):
    """First guesses, best first."""

    by: str
    openers: tuple[Opener, ...]
    settings: Settings
    best: Opener | None = None
    """Where the advice plays them: the best opener that it finds, among the rows or not."""
    loss_penalty: float | None = None
    stopped: Stopped | None = None

    _CSV_NOUN = "an earlier ranking of openers"
    _CSV_HEADERS = (
        _PLAIN,
        f"{_PLAIN},unweighted_mean",
        f"{_PLAIN},risk,proven",
        f"{_PLAIN},risk,sure,proven",
        f"{_PLAIN},risk,within_three,sure,proven",
        f"{_PLAIN},risk,within_three,sure,proven,behind",
    )

    def _records(self) -> Iterable[object]:
        first = vars(self.openers[0])
        names = [name for name in first if first[name] is not None or name in _PLAIN.split(",")]
        return ({name: getattr(one, name) for name in names} for one in self.openers)


def openers(
    game: Game,
    by: str = "bits",
    *,
    top: int | None = 10,
    only: Iterable[str] | None = None,
    strategy: AnyStrategy = "expected-score",
    shortlist: int = DEFAULT_SHORTLIST,
    loss_penalty: float | None = None,
    seconds: float | None = None,
    journal: FilePath | None = None,
    scheduler: str | None = None,
    memory: int = DEFAULT_MEMORY,
    familiar: bool = False,
    work: Work | None = None,
) -> Openers:
    """Rank first guesses, or `only` some. `top=None` ranks them all.

    `simulated` plays the strategy through every possible answer, for the `shortlist` best by
    two-step. `optimal` gives exact totals, in up to `memory` bytes, and only refutes the openers
    that miss the top. It demands a sure win, unless a `loss_penalty` prices a loss. These two
    record each opener in a `journal` file, from which a later call resumes, and can run on the Dask
    cluster at the address `scheduler`.

    Under the prior `daily` with no penalty, `optimal` is instead the play of the advice, after the
    `top` openers that it favours. After `seconds`, `optimal` returns the rows that it has.
    `familiar` keeps to words that people know, in the openers and in the play after them.
    """
    if by not in MEASURES:
        raise InputError(f"Openers cannot be ranked by {by!r}. Choose from: {', '.join(MEASURES)}.")
    if by not in ("simulated", "optimal") and (journal, scheduler) != (None, None):
        raise InputError("`journal` and `scheduler` are for `by='simulated'` and `by='optimal'`.")
    if by != "optimal" and (loss_penalty, seconds) != (None, None):
        raise InputError("`loss_penalty` and `seconds` are for `by='optimal'`.")
    check_loss_penalty(loss_penalty)
    game, work = variant(as_journalled(game, journal), familiar=familiar), work or Work()
    stoppable, start, lists = Stoppable(work, seconds), game.start, game.lists
    named = None if only is None else np.unique([lists.find(word) for word in as_words(only)])
    guesses = start.choosable if named is None else named
    if not len(guesses):
        raise InputError("`only` names no word.")
    top = len(guesses) if top is None else top
    check_top(top)

    if by == "bits":
        return _by_bits(start, by, guesses, bits_of(start, guesses, work), top, work)
    if by == "two-step":
        found = two_step_bits(start, guesses, top, work)
        return _by_bits(start, by, np.array([*found]), np.array([*found.values()]), top, work)
    if by == "simulated":
        playable_answers(game)
    else:
        check_searchable(start)
    job = Job(game, as_strategy(strategy) if by == "simulated" else None, memory, (), loss_penalty)
    advised = by == "optimal" and loss_penalty is None and game.prior.known is not None
    if journal is not None and (old := outdated_totals(job, journal, work, advised)) is not None:
        return _of_an_old_journal(start, by, lists.spell(guesses), top, old, journal)
    if advised:
        if (journal, scheduler) != (None, None):
            raise InputError(
                "`journal` and `scheduler` are for exact totals, which under the prior daily need "
                "a price for a loss. Add `loss_penalty=100`."
            )
        return _as_advised(start, guesses, top, named is not None, stoppable)
    if by == "simulated" and only is None and max(shortlist, top) < len(guesses):
        best = openers(game, "two-step", top=max(shortlist, top), familiar=familiar, work=work)
        guesses = lists.indices(opener.word for opener in best.openers)
    return _swept(job, by, guesses, top, (journal, scheduler), stoppable)


def _by_bits(
    start: Position, by: str, guesses: Indices, values: Floats, top: int, work: Work
) -> Openers:
    order = best_first(start, guesses, -values, top)
    words, bits = start.game.lists.spell(guesses[order]), bits_of(start, guesses[order], work)
    rows = map(Opener, words, values[order].tolist(), [None] * len(words), bits.tolist())
    return Openers(by, tuple(rows), start.game.settings)


def _in_order(
    start: Position, totals: Mapping[str, float], weight: float, top: int, whole: bool
) -> list[Opener]:
    """Return the best rows, from totals over games that weigh so much in all."""
    guesses, values = start.game.lists.indices(totals), np.array([*totals.values()], float)
    order = best_first(start, guesses, values / weight, top)

    def row(word: str, value: float, bits: float) -> Opener:
        if value == math.inf:
            return Opener(word, None, None, bits)
        exact = (
            round(value) if whole and value < 2**53 and math.isclose(value, round(value)) else value
        )
        return Opener(word, exact, value / weight, bits)

    columns = values[order].tolist(), bits_of(start, guesses[order]).tolist()
    return [*map(row, start.game.lists.spell(guesses[order]), *columns)]


def _swept(
    job: Job,
    by: str,
    guesses: Indices,
    top: int,
    shared: tuple[FilePath | None, str | None],
    work: Stoppable,
) -> Openers:
    start, words = job.game.start, job.game.lists.spell(guesses)
    totals, details = dict[str, float](), dict[str, dict[str, Any]]()
    if by == "optimal":
        with work.until_stopped():
            sweep(job, words, top, *shared, work, totals, details)
    else:
        sweep(job, words, top, *shared, work, totals, details)
    if not totals:
        return _estimated(start, guesses, job.loss_penalty, work)
    whole = not (job.is_weighted or by == "optimal") or not (start.unranked.weights % 1).any()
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


def _as_advised(
    start: Position, guesses: Indices, top: int, named: bool, work: Stoppable
) -> Openers:
    lists = start.game.lists
    given = lists.spell(guesses) if named or top >= len(guesses) else ()
    outlooks, favourite = advised_openers(start, given, top, work)
    if not outlooks:
        return _estimated(start, guesses, None, work)
    bits = bits_of(start, lists.indices(outlooks)).tolist()
    rows = [
        Opener(word, _cost(start, one.mean, one.risk, PRICE_OF_A_LOSS), bits=own, **vars(one))
        for (word, one), own in zip(outlooks.items(), bits, strict=True)
    ]
    best = None
    if favourite:
        rivals = [] if favourite.word in outlooks else [_as_row(start, favourite, PRICE_OF_A_LOSS)]
        best = min(rows[:1] + rivals, key=lambda one: standing(one.mean or 0, one.risk, one.sure))
        rows = [replace(one, behind=(one.mean or 0) - (best.mean or 0)) for one in rows]
        best = replace(best, behind=0.0)
    return Openers("optimal", tuple(rows[:top]), start.game.settings, best, None, work.stopped)


def _cost(start: Position, mean: float, risk: float | None, price: float) -> float:
    return (mean + price * (risk or 0)) * start.weight


def _as_row(start: Position, found: Suggestion, price: float) -> Opener:
    value, mean = _cost(start, found.expected, found.risk, price), found.expected
    return Opener(
        found.word, value, mean, found.bits, risk=found.risk, sure=found.sure, proven=False
    )


def _estimated(
    start: Position, guesses: Indices, loss_penalty: float | None, work: Stoppable
) -> Openers:
    """Return the one row that a moment's search gives, for work that was stopped before any."""
    advice = Optimal(_EFFORT_WHEN_STOPPED, loss_penalty)
    row = _as_row(start, advice.rank(start, 1, work, guesses).suggestions[0], advice.price)
    return Openers("optimal", (row,), start.game.settings, None, loss_penalty, work.stopped)


def _of_an_old_journal(
    start: Position,
    by: str,
    words: Iterable[str],
    top: int,
    old: tuple[Mapping[str, float], bool],
    journal: FilePath,
) -> Openers:
    totals, weighted = {word: old[0][word] for word in words if word in old[0]}, old[1]
    if not totals:
        raise FileError(
            f"{journal} has none of these openers, and can gain none: it was made with other "
            "weights for the answers, or for another objective. Give `journal` a new name."
        )
    weight = start.weight if weighted else len(start.game.lists.answers)
    rows = _in_order(start, totals, weight, top, whole=not weighted)
    if not weighted:
        rows = [replace(row, mean=None, unweighted_mean=row.mean) for row in rows]
    return Openers(by, tuple(rows), start.game.settings.noting(_OUTDATED))
