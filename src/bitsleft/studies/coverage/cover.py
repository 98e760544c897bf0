"""Sets of words, none with a repeated letter, that cover the alphabet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from bitsleft.core.coverage import NO_BOUND, Sets
from bitsleft.errors import InputError, check_range
from bitsleft.game.game import Game
from bitsleft.results import NOT_IN_JSON, Settings, Tabular
from bitsleft.studies.coverage.exact import count_sets, enumerate_sets
from bitsleft.studies.coverage.monte_carlo import (
    DEFAULT_ROUNDS,
    Sampler,
    Sampling,
    default_threshold,
)
from bitsleft.studies.coverage.pool import Pool, word_pool
from bitsleft.studies.coverage.timed_work import TimedWork
from bitsleft.words.word_lists import as_words
from bitsleft.work import Work

Method: TypeAlias = Literal["exact", "monte-carlo"]
METHODS: tuple[Method, ...] = get_args(Method)

LARGEST_SET = 64
MOST_WORDS_HELD = 10_000_000
DEFAULT_SAMPLES = 30_000_000
SAMPLES_FOR_SETS = 500_000_000

_ENDLESS = 10**18
# So many sets take about as long to meet as a census of 26 letters does to count any number.
_WORTH_MEETING = 1 << 19


@dataclass(frozen=True)
class Coverage(Tabular):
    """The sets that cover at least `at_least` letters."""

    method: Method
    size: int
    at_least: int
    letters: int
    """The most that any set was seen to cover, also when that is less than `at_least`."""
    count: int
    by_letters: Mapping[int, int]
    """How many of the sets cover each number of letters."""
    up_to_anagrams: int | None
    """The count if anagrams are one word. None unless the exact search met every set."""
    proven: bool
    """Whether no other set covers `at_least` letters, and none covers more than `letters`."""
    sampling: Sampling | None
    settings: Settings
    sets: tuple[tuple[str, ...], ...] | None = field(metadata=NOT_IN_JSON, repr=False)
    """Most letters first, then alphabetical. None if they were only counted."""

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--json` prints."""
        # The general conversion would take seconds over a million words.
        listed = {} if self.sets is None else {"sets": list(map(list, self.sets))}
        return super().to_dict() | listed

    def _records(self) -> Iterable[object]:
        if self.sets is None:
            return ({"letters": letters, "sets": n} for letters, n in self.by_letters.items())
        return ({"letters": len(set("".join(words))), "words": words} for words in self.sets)


class _Found(NamedTuple):
    at_least: int
    letters: int
    by_letters: Mapping[int, int]
    sets: Sets
    proven: bool = False
    up_to_anagrams: int | None = None
    sampling: Sampling | None = None


def cover(
    game: Game,
    size: int = 5,
    *,
    letters: int | None = None,
    method: Method = "exact",
    require: Iterable[str] = (),
    forbid: Iterable[str] = (),
    count: bool = False,
    top: int | None = None,
    sets: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    samples: int | None = None,
    threshold: int | None = None,
    rounds: int | None = None,
    work: Work | None = None,
) -> Coverage:
    """Find the sets of `size` guesses that cover at least `letters`, by default the most possible.

    `count` lists none of them and `top` only so many. `sets` and `seconds` end the search early.
    `seed`, `samples`, `threshold` and `rounds` are for the Monte Carlo method alone.
    """
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
    for_sampling = {"seed": seed, "samples": samples, "threshold": threshold, "rounds": rounds}
    for name, value in for_sampling.items():
        if method == "exact" and value is not None:
            raise InputError(
                f"`{name}` does not apply to the exact method. Add `method='monte-carlo'`."
            )
    if count and top is not None:
        raise InputError("`top` does not apply with `count=True`, which lists no sets.")
    check_range("size", size, 1, LARGEST_SET)
    most_held = MOST_WORDS_HELD // size
    check_range("top", top, 1, most_held)
    check_range("sets", sets, 1, most_held)
    check_range("seed", seed, 0, NO_BOUND)
    check_range("samples", samples, 1, _ENDLESS)
    check_range("rounds", rounds, 0, 100)
    timed = TimedWork(work, seconds)
    pool = word_pool(game.lists, size, as_words(require), as_words(forbid))
    pool.check_within_reach("letters", letters)
    pool.check_within_reach("threshold", threshold)

    if method == "monte-carlo":
        budget = _ENDLESS if seconds else SAMPLES_FOR_SETS if sets else DEFAULT_SAMPLES
        threshold = threshold or min(default_threshold(pool, timed), letters or pool.ceiling)
        rounds = DEFAULT_ROUNDS if rounds is None else rounds
        sampler = Sampler(pool, letters, sets or most_held)
        sampling = sampler.run(seed or 0, samples or budget, threshold, rounds, timed)
        goal = sampler.goal or pool.ceiling
        found = _Found(goal, sampler.most, sampler.by_letters, sampler.sets, sampling=sampling)
    elif sets:
        found = _exactly(pool, letters, sets, sets, timed)
    elif count or top:
        keep = max(top, min(_WORTH_MEETING, most_held)) if top else 0
        found = _count_exactly(pool, letters, keep, timed)
    else:
        found = _exactly(pool, letters, most_held, most_held + 1, timed)
        if sum(found.by_letters.values()) > most_held:
            raise InputError(
                f"More than {most_held:,} sets cover {found.at_least} letters: too many to list. "
                "Give `count=True` to count them, or `top=N` or `sets=N` to see some."
            )
    return Coverage(
        method=method,
        size=size,
        at_least=found.at_least,
        letters=found.letters,
        count=sum(found.by_letters.values()),
        by_letters=dict(sorted(found.by_letters.items(), reverse=True)),
        up_to_anagrams=found.up_to_anagrams,
        proven=found.proven,
        sampling=found.sampling,
        settings=game.settings,
        sets=None if count else pool.spell(found.sets, top),
    )


def _exactly(pool: Pool, letters: int | None, keep: int, limit: int, timed: TimedWork) -> _Found:
    """Meet up to `limit` sets. Going down, the first letter count with any is the most."""
    goal = letters or pool.ceiling
    tally = enumerate_sets(pool, goal, keep, limit, timed)
    reached, best = goal, tally
    while not best.count and not timed.timed_out:
        reached -= 1
        best = enumerate_sets(pool, reached, *((0, 1) if letters else (keep, limit)), timed)
    if letters is None:
        goal, tally = reached, best
    proven = tally.count < limit and not timed.timed_out
    most, sets = max(best.by_letters, default=0), np.vstack(tally.listed)
    return _Found(
        goal, most, tally.by_letters, sets, proven, tally.up_to_anagrams if proven else None
    )


def _count_exactly(pool: Pool, letters: int | None, keep: int, timed: TimedWork) -> _Found:
    """Meet sets until a census would have been quicker, and then take one."""
    limit = max(keep, _WORTH_MEETING << max(pool.alphabet - 26, 0))
    found = _exactly(pool, letters, keep, limit, timed)
    if found.proven or timed.timed_out or (counts := count_sets(pool, timed)) is None:
        return found
    by_letters = {covered: n for covered, n in counts.items() if covered >= found.at_least}
    return found._replace(letters=max(counts), by_letters=by_letters, proven=True)
