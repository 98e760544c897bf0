"""First guesses, ranked."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bitsleft.errors import FileError, InputError, check_top
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Game, variant
from bitsleft.proof.exact.search import DEFAULT_MEMORY, check_searchable
from bitsleft.results import Settings
from bitsleft.strategies.base import AnyStrategy, best_first, bits_of
from bitsleft.strategies.named import as_strategy
from bitsleft.studies.csv_results import CsvResult
from bitsleft.studies.playing import playable_answers
from bitsleft.studies.sweeps.job import Job
from bitsleft.studies.sweeps.journal_game import as_journalled
from bitsleft.studies.sweeps.sweep import outdated_totals, sweep
from bitsleft.studies.two_step import two_step_bits
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

MEASURES = ("bits", "two-step", "simulated", "optimal")
DEFAULT_SHORTLIST = 50
_OUTDATED = (
    "The weights of the prior daily have changed since this journal was made. These are its "
    "finished rows, by the old weights, and none was added. Give a new journal to start again."
)


@dataclass(frozen=True)
class Opener:
    """A first guess. `value` is bits or a total, and None where there is no sure win."""

    word: str
    value: float | None
    mean: float | None
    """Guesses a game, where `value` is a total."""
    bits: float


@dataclass(frozen=True)
class Openers(CsvResult):
    """First guesses, best first."""

    by: str
    openers: tuple[Opener, ...]
    settings: Settings

    _CSV_NOUN = "an earlier ranking of openers"
    _CSV_HEADERS = ("word,value,mean,bits",)

    def _records(self) -> Iterable[object]:
        return self.openers


def openers(
    game: Game,
    by: str = "bits",
    *,
    top: int | None = 10,
    only: Iterable[str] | None = None,
    strategy: AnyStrategy = "expected-score",
    shortlist: int = DEFAULT_SHORTLIST,
    journal: FilePath | None = None,
    scheduler: str | None = None,
    memory: int = DEFAULT_MEMORY,
    familiar: bool = False,
    work: Work | None = None,
) -> Openers:
    """Rank first guesses, or `only` some. `top=None` ranks them all.

    `simulated` plays the strategy through every answer, for the `shortlist` best by two-step.
    `optimal` gives exact totals, in up to `memory` bytes, and only refutes the
    openers that miss the top. These two record each opener in a `journal` file, from which a
    later call resumes, and can run on the Dask cluster at the address `scheduler`.
    `familiar` keeps to words that people know, in the openers and in the play after them.
    """
    if by not in MEASURES:
        raise InputError(f"Openers cannot be ranked by {by!r}. Choose from: {', '.join(MEASURES)}.")
    swept = by in ("simulated", "optimal")
    if not swept and (journal, scheduler) != (None, None):
        raise InputError("`journal` and `scheduler` are for `by='simulated'` and `by='optimal'`.")
    game = variant(as_journalled(game, journal), familiar=familiar)
    work, start, lists = work or Work(), game.start, game.lists
    if by == "optimal":
        check_searchable(start)
    guesses = (
        start.choosable
        if only is None
        else np.unique([lists.find(word) for word in as_words(only)])
    )
    if not len(guesses):
        raise InputError("`only` names no word.")
    top = len(guesses) if top is None else top
    check_top(top)
    notes = []

    if by == "bits":
        values = bits_of(start, guesses, work)
    elif by == "two-step":
        found = two_step_bits(start, guesses, top, work)
        guesses, values = np.array(list(found)), np.array(list(found.values()))
    else:
        if by == "simulated":
            playable_answers(game)
        job = Job(game, as_strategy(strategy) if by == "simulated" else None, memory)
        if journal is not None and (old := outdated_totals(job, journal, work)) is not None:
            totals = {word: old[word] for word in lists.spell(guesses) if word in old}
            notes.append(_OUTDATED)
            if not totals:
                raise FileError(
                    f"{journal} has none of these openers, and can gain none: the weights of the "
                    "prior daily have changed since it was made. Give `journal` a new name."
                )
        else:
            if by == "simulated" and only is None and max(shortlist, top) < len(guesses):
                best = openers(
                    game, "two-step", top=max(shortlist, top), familiar=familiar, work=work
                ).openers
                guesses = lists.indices(opener.word for opener in best)
            totals = sweep(job, lists.spell(guesses), top, journal, scheduler, work)
        guesses, values = lists.indices(totals), np.array(list(totals.values()), float)

    games = len(lists.answers) if by == "simulated" else start.weight
    whole = by == "simulated" or not (start.unranked.weights % 1).any()

    def opener(word: str, value: float, bits: float) -> Opener:
        if not swept:
            return Opener(word, value, None, bits)
        if value == math.inf:
            return Opener(word, None, None, bits)
        return Opener(word, round(value) if whole and value < 2**53 else value, value / games, bits)

    order = best_first(start, guesses, values / games if swept else -values, top)
    columns = values[order].tolist(), bits_of(start, guesses[order], work).tolist()
    words = lists.spell(guesses[order])
    return Openers(by, tuple(map(opener, words, *columns)), game.settings.noting(*notes))
