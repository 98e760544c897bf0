"""Openers that are played whatever the colours."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.core.coverage import NO_BOUND
from bitsleft.errors import InputError, check_range, check_top
from bitsleft.game.game import Game, Position, variant
from bitsleft.results import Settings, Tabular
from bitsleft.rules import pattern
from bitsleft.studies.coverage.cover import LARGEST_SET
from bitsleft.studies.coverage.fixed_search import MOST_EXACT, FixedSearch
from bitsleft.studies.coverage.timed_work import TimedWork
from bitsleft.words.word_lists import as_words, different_words
from bitsleft.work import Work

_MOST_EFFORT = 10_000
# Sums and logarithms can differ in their last bit between machines.
_PLACES = 12


@dataclass(frozen=True)
class AnswerGroup:
    """Answers that the fixed words cannot tell apart, likeliest first."""

    patterns: tuple[str, ...]
    chance: float
    words: tuple[str, ...]


@dataclass(frozen=True)
class FixedOpeners(Tabular):
    """What some words leave of the possible answers."""

    words: tuple[str, ...]
    expected_left: float
    """The expected size of the answer's group: 1 if the words tell every answer apart."""
    groups: int
    bits: float
    remaining: int
    """The possible answers before the words."""
    known: float
    """The chance that the answer is alone in its group."""
    worst: tuple[AnswerGroup, ...]
    """The groups that add most to `expected_left`."""
    searched: int
    """How many of the words, at the end, a search chose."""
    proven: bool
    """Whether an exact search showed that no other choice of those words leaves fewer."""
    settings: Settings

    def _records(self) -> Iterable[object]:
        return self.worst


def fixed(
    game: Game,
    words: Iterable[str] = (),
    *,
    size: int | None = None,
    top: int = 10,
    seed: int | None = None,
    effort: float | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> FixedOpeners:
    """Judge `words`, after adding the best others until there are `size`.

    Adding one or two is exact. More takes a local search, which `seed` and `effort` steer.
    `top` is the number of worst groups to report. `familiar` adds only words that people know.
    """
    game.need_true_rule("Judging fixed openers")
    if game.mode != "normal":
        raise InputError(f"In {game.mode} mode the colours limit the next word. Use normal mode.")
    given = different_words(map(game.admit, as_words(words)))
    check_range("size", size, 1, LARGEST_SET)
    if not given and size is None:
        raise InputError("Name the words to judge, or give `size=N` to search for them.")
    wanted = 0 if size is None else size - len(given)
    if wanted < 0:
        raise InputError(
            f"`size={size}` is less than the {len(given)} words given, which it counts."
        )
    check_top(top)
    _check_search_options(wanted, seed, effort)
    if familiar and not wanted:
        raise InputError("`familiar` does not apply here: it is for the words that `size` adds.")

    game = variant(game, familiar=familiar)
    position, lists = game.start, game.lists
    if wanted:
        unused = (
            np.ones(len(lists.guesses), bool)
            if game.vocabulary.familiar is None
            else game.vocabulary.familiar.copy()
        )
        unused[lists.indices(word for word in given if word in lists.index)] = False
        if wanted > unused.sum():
            raise InputError(
                f"`size={size}` needs more words than the {len(position.choosable)} legal guesses."
            )
        search = FixedSearch(
            position, _labels(position, given), np.flatnonzero(unused), TimedWork(work)
        )
        given += lists.spell(search.best(wanted, seed or 0, effort or 1))
    return _judge(position, given, wanted, top)


def _check_search_options(wanted: int, seed: int | None, effort: float | None) -> None:
    for name, value in (("seed", seed), ("effort", effort)):
        if value is not None and wanted <= MOST_EXACT:
            raise InputError(
                f"`{name}` does not apply here: it steers the local search, "
                f"which runs only when `size` adds more than {MOST_EXACT} words."
            )
    check_range("seed", seed, 0, NO_BOUND)
    if effort is not None and not 0 < effort <= _MOST_EFFORT:
        raise InputError(f"`effort` is above 0 and at most {_MOST_EFFORT:,}, not {effort}.")


def _labels(position: Position, words: Sequence[str]) -> Indices:
    """Return each candidate's group, numbered from zero."""
    labels = np.zeros(position.remaining, np.int64)
    for word in words:
        labels = np.unique(labels << 16 | position.unranked_patterns(word), return_inverse=True)[1]
    return labels


def _judge(position: Position, words: tuple[str, ...], searched: int, top: int) -> FixedOpeners:
    labels = _labels(position, words)
    sizes, chances = np.bincount(labels), np.bincount(labels, position.unranked.chances)
    shares = np.round(chances * (sizes - 1), _PLACES)
    shared = np.flatnonzero(sizes > 1)
    worst = shared[np.argsort(-shares[shared], kind="stable")[:top]]

    def group(label: int) -> AnswerGroup:
        members = np.flatnonzero(labels == label)
        members = members[np.argsort(-position.unranked.weights[members], kind="stable")]
        answers = position.game.lists.spell(position.unranked.numbers[members])
        patterns = tuple(pattern(word, answers[0]) for word in words)
        return AnswerGroup(patterns, float(chances[label]), answers)

    bits = math.fsum(-chance * math.log2(chance) for chance in chances.tolist() if chance)
    return FixedOpeners(
        words=words,
        expected_left=round(math.fsum(chances * sizes), _PLACES),
        groups=len(sizes),
        bits=abs(round(bits, _PLACES)),
        remaining=position.remaining,
        known=round(math.fsum(chances[sizes == 1]), _PLACES),
        worst=tuple(map(group, worst.tolist())),
        searched=searched,
        proven=0 < searched <= MOST_EXACT,
        settings=position.game.settings,
    )
