"""The values of many moves. Each is found once, however many games hold it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bitsleft.game.game import Position
from bitsleft.player.many.valuer import Valuer
from bitsleft.strategies.base import Strategy, Suggestion
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

# A question's size is the sum of the squares of the sets that it must solve. On the built-in lists
# a proof takes about this many units of the search's work for each, or a quarter of a microsecond.
_UNITS_A_SIZE = 160
# The sizes of all that a run sets out to prove: for each game, and for no fewer games than this.
_SIZE_A_GAME, _LEAST_GAMES = 26_000, 10_000
# An estimate takes this share of a proof's work. Many of them leave less for proofs, down to this.
_ESTIMATE, _LEAST_FOR_PROOFS = 0.05, 0.3
# A proof is given up after so many times its due, and a little. Many games earn it the most.
_PATIENCE, _LEAST_UNITS = (1.5, 4), 50_000_000
_SIZE_WORTH_KEEPING = 2_000
# The words of a position share a search and all that it learns, but threads need several.
_WORDS_A_SEARCH = 64
_LOTS = 200
# What the proof of so large a position's best word leaves behind slows the search of other words.
_SIZE_APART = 1_000_000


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
                valuer = Valuer(positions[job[0].key], self._strategy, part)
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
