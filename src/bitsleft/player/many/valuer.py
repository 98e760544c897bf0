"""The values of words in one position: by counting, by the exact search, or by a strategy."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from bitsleft.core import kernels
from bitsleft.game.game import Position
from bitsleft.player.appraisal import value_of
from bitsleft.proof.exact.search import Search, TotalBounds
from bitsleft.strategies.base import Strategy, Suggestion
from bitsleft.strategies.optimal import Optimal
from bitsleft.strategies.sure_wins import MOST_PAIRS
from bitsleft.work import Work

_BEAM_WIDTH = 2
_MOST_TO_COUNT = 12
# A beam finds a sure win in far less work, but to show that there is none can take for ever.
_MOST_FOR_A_BEAM = 50_000_000
_MEMORY = 250_000_000


class Valuer:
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
            bounds = _bounds(self._sure, word, budget, _MOST_FOR_A_BEAM if left else None)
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
