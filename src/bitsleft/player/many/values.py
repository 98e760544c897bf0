"""The values of many moves. Each is found once, however many games hold it."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bitsleft.core import kernels
from bitsleft.game.game import Position
from bitsleft.player.appraisal import value_of
from bitsleft.proof.exact.search import Search, TotalBounds
from bitsleft.strategies.base import Strategy, Suggestion
from bitsleft.strategies.optimal import Optimal
from bitsleft.strategies.sure_wins import MOST_PAIRS
from bitsleft.work import Work

# A question's size is the sum of the squares of the sets that it must solve. On the built-in lists
# a proof takes about this many units of the search's work for each, or a quarter of a microsecond.
_UNITS_A_SIZE = 160
# The sizes of all that a run sets out to prove: for each game, and for no fewer games than this.
_SIZE_A_GAME, _LEAST_GAMES = 26_000, 10_000
# An estimate takes this share of a proof's work. Many of them leave less for proofs, down to this.
_ESTIMATE, _LEAST_FOR_PROOFS = 0.05, 0.3
# A proof is given up after so many times its due, and a little. Many games earn it the most.
_PATIENCE, _LEAST_UNITS = (1.5, 6), 50_000_000
_BEAM_WIDTH = 2
_MOST_TO_COUNT = 12
_SIZE_WORTH_KEEPING = 2_000
# The words of a position share a search and all that it learns, but threads need several.
_WORDS_A_SEARCH = 64
_LOTS = 200
# What the proof of so large a position's best word leaves behind slows the search of other words.
_SIZE_APART = 1_000_000
_MEMORY = 250_000_000


class Question(NamedTuple):
    """The value of a word in the positions that have this key. No word means the best."""

    key: bytes
    word: str | None


class Values:
    """Answers questions about one game, and keeps the proofs that took long for the next time."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._kept: dict[Question, Suggestion] = {}

    def key(self, position: Position) -> bytes:
        """Return what two positions share only if every word is worth the same in both."""
        digest = hashlib.blake2b(position.unranked.numbers.tobytes(), digest_size=16)
        if position.game.mode != "normal":
            digest.update(b"/" + np.packbits(np.bincount(position.legal)).tobytes())
        clues = position.clues if self._strategy.runs_own_code else ()
        digest.update(f"/{position.guesses_left}/{position.game.prior.date}/{clues}".encode())
        return digest.digest()

    def of(
        self, asked: Counter[Question], positions: dict[bytes, Position], games: int, work: Work
    ) -> dict[Question, Suggestion]:
        """Return the row of each question. Only its word, `expected`, `risk` and `proven` count."""
        rows = {question: self._kept[question] for question in asked if question in self._kept}
        sizes = {q: _size(positions[q.key], q.word) for q in asked if q not in rows}
        effort = self._strategy.effort if isinstance(self._strategy, Optimal) else 1
        budgets = _budgets(sizes, asked, games, effort)
        part = work.part()

        def answer(lot: list[list[Question]]) -> dict[Question, Suggestion]:
            found: dict[Question, Suggestion] = {}
            for job in lot:
                valuer = _Valuer(positions[job[0].key], self._strategy, part)
                found |= {one: valuer.row(one.word, budgets.get(one)) for one in job}
            return found

        jobs = sorted(_jobs(sizes, budgets), key=lambda job: -sum(map(sizes.__getitem__, job)))
        lots = [jobs[first::_LOTS] for first in range(min(len(jobs), _LOTS))]
        for found in self._strategy.suited(work).map(answer, lots, "Reviewing"):
            rows |= found
        long = (question for question, size in sizes.items() if size >= _SIZE_WORTH_KEEPING)
        self._kept |= {question: rows[question] for question in long if rows[question].proven}
        return rows


def _size(position: Position, word: str | None) -> int:
    if word is None or position.remaining <= 2:
        return position.remaining**2
    squares = int((np.bincount(position.unranked_patterns(word)) ** 2).sum())
    # After a clue many guesses are alike, and the search drops them once for all the words.
    return squares // 2 if position.clues else squares


def _budgets(
    sizes: dict[Question, int], asked: Counter[Question], games: int, effort: float
) -> dict[Question, int]:
    """Return the work for each proof to try: those that settle the most moves for their size."""
    allowance = effort * _SIZE_A_GAME * max(games, _LEAST_GAMES)
    left = max(allowance - _ESTIMATE * sum(sizes.values()), _LEAST_FOR_PROOFS * allowance)
    budgets = {}
    for question in sorted(sizes, key=lambda one: sizes[one] / asked[one]):
        if (size := sizes[question]) <= left:
            left -= size
            share = allowance * asked[question] / games
            least, most = (effort * times * size for times in _PATIENCE)
            budgets[question] = int(_UNITS_A_SIZE * min(max(share, least), most) + _LEAST_UNITS)
    return budgets


def _jobs(sizes: dict[Question, int], proofs: dict[Question, int]) -> Iterator[list[Question]]:
    """Yield the questions that share a search. Threads play no part, so change no estimate."""
    by_position = defaultdict[bytes, list[Question]](list)
    for question, size in sizes.items():
        if question.word is None and size >= _SIZE_APART:
            yield [question]
        else:
            by_position[question.key].append(question)
    for own in by_position.values():
        # Words of the same letters share their largest bucket, in which all of those are grey.
        own.sort(key=lambda one: (one not in proofs, sorted(set(one.word or ""))))
        for first in range(0, len(own), _WORDS_A_SEARCH):
            yield own[first : first + _WORDS_A_SEARCH]


class _Valuer:
    """Values words in one position, as the strategy does.

    Among equally likely words, `Optimal` takes the least total of a sure win, or else the least
    cost. The search gives those directly, without the work that goes into a table of advice.
    """

    def __init__(self, position: Position, strategy: Strategy, work: Work) -> None:
        self._position, self._strategy, self._work = position, strategy, work

    def row(self, word: str | None, budget: int | None) -> Suggestion:
        """Return the value of a word, or of the best. With no budget for a proof, estimate it."""
        position, strategy = self._position, self._strategy
        if self._is_plain and position.remaining <= _MOST_TO_COUNT:
            if word is not None and (row := _counted(position, word)):
                return row
            if word is None and (best := _best_by_counting(position)):
                return replace(best[0], word=self._named([row.word for row in best]))
        if self._is_plain and position.pairs <= MOST_PAIRS:
            return self._searched(word, budget)
        if word is not None:
            return value_of(position, word, strategy, self._work)
        ranking = strategy.rank(position, 1, self._work)
        return replace(ranking.suggestions[0], proven=ranking.proven)

    @cached_property
    def _is_plain(self) -> bool:
        position, strategy = self._position, self._strategy
        if not isinstance(strategy, Optimal) or position.remaining == 1:
            return isinstance(strategy, Optimal)
        all_kept = position.equally_likely and bool(strategy.words_to_keep(position).all())
        return all_kept and position.game.vocabulary.familiar is None

    def _searched(self, word: str | None, budget: int | None) -> Suggestion:
        position, left = self._position, self._position.guesses_left
        settled = True
        if left is None or left > 1:
            bounds = _bounds(self._sure, word, budget, _LEAST_UNITS if left else None)
            if bounds.guesses:
                mean = bounds.upper / position.weight
                return Suggestion(
                    word or self._named(bounds.guesses), 0, 0, mean, 0.0, bounds.proven
                )
            settled = bounds.proven
        bounds = _bounds(self._priced, word, budget if settled else None, None)
        played = word or self._priced.preferred(bounds.guesses)
        lengths = self._priced.lengths(played, beam_width=None if bounds.proven else _BEAM_WIDTH)
        if bounds.proven:
            self._priced.confirm(lengths, bounds)
        mean, risk = float(lengths.mean()), float((lengths > (left or 0)).mean())
        named = word or self._named(bounds.guesses)
        return Suggestion(named, 0, 0, mean, risk, settled and bounds.proven)

    @cached_property
    def _sure(self) -> Search:
        return Search(self._position, work=self._work, memory=_MEMORY)

    @cached_property
    def _priced(self) -> Search:
        assert isinstance(self._strategy, Optimal)
        return Search(self._position, self._strategy.price, work=self._work, memory=_MEMORY)

    def _named(self, tied: Sequence[str]) -> str:
        """Return the first of equally good words, or none if all are offensive."""
        game = self._position.game
        word = min(tied, key=lambda one: game.preference[game.lists.index[one]])
        return "" if game.lists.offensive[game.lists.index[word]] else word


def _bounds(
    search: Search, word: str | None, budget: int | None, for_a_beam: int | None
) -> TotalBounds:
    """Return a proof if the budget gives one, and else what a beam search finds."""
    if budget is not None and (bounds := search.bounds(word, budget=budget)).proven:
        return bounds
    return search.bounds(word, budget=for_a_beam, beam_width=_BEAM_WIDTH)


def _counted(position: Position, word: str) -> Suggestion | None:
    """Return a word's value if it leaves at most two answers, which are best tried in turn."""
    sizes = Counter(position.unranked_patterns(word).tolist())
    if max(sizes.values()) > 2:
        return None
    count, first = position.remaining, int(3 ** len(word) - 1 in sizes)
    games = {1: first, 2: len(sizes) - first, 3: count - len(sizes)}
    left = math.inf if position.guesses_left is None else position.guesses_left
    total = sum(length * number for length, number in games.items())
    lost = sum(number for length, number in games.items() if length > left)
    return Suggestion(word, 0, 0, total / count, lost / count, proven=True)


def _best_by_counting(position: Position) -> list[Suggestion]:
    """Return the best words, if they are possible answers that no other word could beat.

    Of n answers, one that tells the rest apart totals 2n − 1, with no game past two guesses.
    Failing that, no word totals under 2n. One that leaves a single pair does, in three at most.
    """
    codes, left = position.unranked.codes, position.guesses_left
    buckets = [len(set(column)) for column in kernels.patterns(codes, codes).T.tolist()]
    pairs_allowed = left is None or left >= 3
    if max(buckets) < position.remaining - pairs_allowed:
        return []
    words = zip(position.unranked.words, buckets, strict=True)
    return [row for word, n in words if n == max(buckets) and (row := _counted(position, word))]
