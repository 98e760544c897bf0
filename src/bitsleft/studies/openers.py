"""First guesses, ranked."""

from collections.abc import Iterable

import numpy as np

from bitsleft.core.arrays import Floats, Indices
from bitsleft.errors import InputError, check_top
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Game, Position, variant
from bitsleft.proof.exact.search import DEFAULT_MEMORY, check_searchable
from bitsleft.proof.exact.whole_costs import check_loss_penalty
from bitsleft.strategies.base import AnyStrategy, best_first, bits_of
from bitsleft.strategies.named import as_strategy
from bitsleft.studies.advised_openers import advised_openers, is_advised
from bitsleft.studies.opener_rows import Opener, Openers
from bitsleft.studies.playing import playable_answers
from bitsleft.studies.stopping import Stoppable
from bitsleft.studies.sweeps.job import Job
from bitsleft.studies.sweeps.journal_game import as_journalled
from bitsleft.studies.sweeps.sweep import outdated_totals
from bitsleft.studies.swept_openers import journalled_openers, swept_openers
from bitsleft.studies.two_step import two_step_bits
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

MEASURES = ("bits", "two-step", "simulated", "optimal")
DEFAULT_SHORTLIST = 50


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
    advised = by == "optimal" and is_advised(game, loss_penalty)
    if journal is not None and (old := outdated_totals(job, journal, work, advised)) is not None:
        return journalled_openers(start, by, lists.spell(guesses), top, old, journal)
    if advised:
        if (journal, scheduler) != (None, None):
            raise InputError(
                "`journal` and `scheduler` are for exact totals, which under the prior daily need "
                "a price for a loss. Add `loss_penalty=100`."
            )
        return advised_openers(start, guesses, top, named is not None, stoppable)
    if by == "simulated" and only is None and max(shortlist, top) < len(guesses):
        best = openers(game, "two-step", top=max(shortlist, top), familiar=familiar, work=work)
        guesses = lists.indices(opener.word for opener in best.openers)
    return swept_openers(job, guesses, top, journal, scheduler, stoppable)


def _by_bits(
    start: Position, by: str, guesses: Indices, values: Floats, top: int, work: Work
) -> Openers:
    order = best_first(start, guesses, -values, top)
    words, bits = start.game.lists.spell(guesses[order]), bits_of(start, guesses[order], work)
    rows = map(Opener, words, values[order].tolist(), [None] * len(words), bits.tolist())
    return Openers(by, tuple(rows), start.game.settings)
