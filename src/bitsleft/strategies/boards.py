"""Guesses for several boards. Both strategies are heuristics."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices
from bitsleft.errors import InputError
from bitsleft.game.game import Game, Position
from bitsleft.own_code import name_of
from bitsleft.strategies.base import TIE_DECIMALS, AnyStrategy, Strategy, Suggestion
from bitsleft.strategies.curve import STOCK_CURVE
from bitsleft.strategies.greedy import Greedy
from bitsleft.strategies.wasted_guesses import DRAWS, waste_by_play, waste_by_sizes
from bitsleft.work import Work

BOARD_STRATEGIES = ("expected-score", "entropy")
FOR_BOARDS = "expected-score"

# Each estimate is dearer than the one before, and is spent on that one's favourites.
_WASTE_PER_BIT = 0.3
_JUDGED_BY_SIZES = 64
_JUDGED_BY_PLAY = 16
# With more candidates than this, a sample of draws says less than the sizes do.
_MOST_WORDS_TO_PLAY = 4000
_LOSS_PENALTY = 3
# A block takes some tens of milliseconds, and the work can be stopped between two.
_PAIRS_IN_A_BLOCK = 1 << 20
_BITS_REMEMBERED = 1 << 23


def boards_strategy(strategy: AnyStrategy | None) -> str:
    """Return the name of a strategy for several boards, and refuse one that is for one board."""
    strategy = FOR_BOARDS if strategy is None else strategy
    name = strategy.name if isinstance(strategy, Strategy) else name_of(strategy)
    # A user's function may have any name.
    if name not in BOARD_STRATEGIES or not isinstance(strategy, str | Greedy):
        raise InputError(
            f"The strategy {name} does not apply to several boards. "
            f"Choose from: {', '.join(BOARD_STRATEGIES)}."
        )
    for option, usual in (("curve", STOCK_CURVE), ("ties", "likely")):
        if getattr(strategy, option, usual) != usual:
            raise InputError(f"`{option}` does not apply to several boards.")
    return name


class BoardsPlayer:
    """Ranks guesses for the unsolved boards of one game.

    `entropy` takes the most bits, summed over the boards. `expected-score` takes the fewest
    estimated guesses to finish them all, with a charge for the risk of passing the limit. But it
    first plays any word that is sure to solve a board. That much is optimal: the word must be
    played some time, and its colours on the other boards are worth most when they come early.
    """

    def __init__(self, game: Game, strategy: AnyStrategy | None, work: Work) -> None:
        self.name = boards_strategy(strategy)
        self._game, self._by_bits, self._work = game, self.name == "entropy", work
        # After the opener, thousands of boards share a few hundred sets of candidates.
        self._bits_of = lru_cache(_BITS_REMEMBERED // len(game.lists.guesses))(self._all_bits)

    def choose(self, boards: Sequence[Position]) -> str:
        """Return the guess to play: the first of `rank`."""
        self._work.check()
        sure = _sure_words(boards)
        if len(sure) == len(boards) or (len(sure) and not self._by_bits):
            guesses = self._best(sure, np.zeros(len(sure)), solving_chances(boards), 1)
        elif self._by_bits:
            bits, guesses = self._summed_bits(boards), _suggestible(boards)
            guesses = self._best(guesses, -bits[guesses], solving_chances(boards), 1)
        else:
            return self.rank(boards, 1)[0].word
        return self._game.lists.spell(guesses)[0]

    def rank(
        self, boards: Sequence[Position], top: int, among: Indices | None = None
    ) -> tuple[Suggestion, ...]:
        """Return the best `top` guesses, from `among` if it is given."""
        bits, chances = self._summed_bits(boards), solving_chances(boards)
        guesses = _suggestible(boards) if among is None else among
        sure = np.zeros(len(bits), bool)
        sure[_sure_words(boards)] = True

        def shortlist(scores: Floats, count: int) -> Indices:
            if boards[0].guesses_left == len(boards):
                # With no guess to spare, a word that solves no board loses for certain.
                scores = np.where(chances[guesses] > 0, scores, np.inf)
            return self._best(guesses, np.where(sure[guesses], -np.inf, scores), chances, count)

        if self._by_bits:
            guesses = self._best(guesses, -bits[guesses], chances, top)
        else:
            rough = -chances - _WASTE_PER_BIT / len(boards) * bits
            guesses = shortlist(rough[guesses], max(top, _JUDGED_BY_SIZES))
        waste, words = np.zeros(len(bits)), sum(at.remaining for at in boards)
        waste[guesses] = self._in_blocks(waste_by_sizes, boards, guesses, words)
        unsolved = np.full(len(bits), float(len(boards)))
        for at in boards:
            unsolved[at.unranked.numbers] -= at.unranked.chances

        def scores() -> Floats:
            risks = _risks(boards, chances[guesses], waste[guesses])
            total: Floats = unsolved[guesses] + waste[guesses] + _LOSS_PENALTY * risks
            return total

        if len(boards) > 1 and words <= _MOST_WORDS_TO_PLAY:
            if not self._by_bits:
                guesses = shortlist(scores(), max(top, _JUDGED_BY_PLAY))
            waste[guesses] = self._in_blocks(waste_by_play, boards, guesses, words * DRAWS)
        if not self._by_bits:
            guesses = shortlist(scores(), top)
        columns = (column[guesses].tolist() for column in (bits, chances, 1 + unsolved + waste))
        spelt = self._game.lists.spell(guesses)
        return tuple(Suggestion(*row) for row in zip(spelt, *columns, strict=True))

    def _summed_bits(self, boards: Sequence[Position]) -> Floats:
        each = (
            self._bits_of(at.unranked.numbers.astype(np.intp).tobytes())
            for at in boards
            if at.remaining > 1
        )
        return sum(each, np.zeros(len(self._game.lists.guesses)))

    def _all_bits(self, key: bytes) -> Floats:
        candidates, codes = np.frombuffer(key, np.intp), self._game.lists.codes
        weights = self._game.prior.weights[candidates]
        pairs = kernels.Coloured(codes, codes[candidates])
        return kernels.expected_bits(pairs, weights / weights.sum(), self._work)

    def _in_blocks(
        self,
        estimate: Callable[[Sequence[Position], Indices], Floats],
        boards: Sequence[Position],
        guesses: Indices,
        pairs_a_guess: int,
    ) -> Floats:
        step = max(_PAIRS_IN_A_BLOCK // pairs_a_guess, 1)
        blocks = [guesses[first : first + step] for first in range(0, len(guesses), step)]
        return np.concatenate(self._work.map(lambda b: estimate(boards, b), blocks, "Playing on"))

    def _best(self, guesses: Indices, scores: Floats, chances: Floats, top: int) -> Indices:
        """Return the guesses of the `top` lowest scores, under the usual tie rule."""
        scores = scores.round(TIE_DECIMALS)
        last = min(top, len(scores)) - 1
        kept = scores <= np.partition(scores, last)[last]
        guesses, scores = guesses[kept], scores[kept]
        keys = (self._game.preference[guesses], -chances[guesses].round(TIE_DECIMALS), scores)
        best: Indices = guesses[np.lexsort(keys)[:top]]
        return best


def solving_chances(boards: Sequence[Position]) -> Floats:
    """Return each word's chance of solving some board."""
    chances = np.zeros(len(boards[0].game.lists.guesses))
    for at in boards:
        chances[at.unranked.numbers] += (1 - chances[at.unranked.numbers]) * at.unranked.chances
    return chances


def _risks(boards: Sequence[Position], chances: Floats, waste: Floats) -> Floats:
    """Return a rough chance of losing after each guess, as if later waste were geometric."""
    left = boards[0].guesses_left
    if left is None or (spare := left - len(boards)) < 0:
        return np.zeros(len(chances))
    another = waste / (1 + waste)
    risks: Floats = another**spare * (1 - chances + chances * another)
    return risks


def _sure_words(boards: Sequence[Position]) -> Indices:
    return np.array([at.unranked.numbers[0] for at in boards if at.remaining == 1], np.int64)


def _suggestible(boards: Sequence[Position]) -> Indices:
    allowed = np.zeros(len(boards[0].game.lists.guesses), bool)
    for at in boards:
        allowed[at.suggestible] = True
    return np.flatnonzero(allowed)
