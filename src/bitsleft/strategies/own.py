"""A user's own strategies: a function that names a word, or one that scores every guess."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices
from bitsleft.errors import InputError
from bitsleft.game.game import Position
from bitsleft.own_code import load_function, name_of, no_such_function
from bitsleft.strategies.base import Ranking, Strategy, Ties, check_ties
from bitsleft.strategies.curve import STOCK_CURVE
from bitsleft.strategies.faults import blaming, check_headway, fault
from bitsleft.strategies.greedy import ExpectedScore, measure, ranked, shortlist
from bitsleft.work import Work

# 32 MB of chances, which holds the built-in lists whole.
_CHANCES_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Bot(Strategy):
    """A function from a position to a word. It is asked for every guess, the last one too."""

    function: Callable[[Position], str]
    given_as: str | None = None
    runs_own_code = True

    @property
    def name(self) -> str:
        return self.given_as or name_of(self.function)

    def choose(self, position: Position, work: Work) -> str:
        who = f"the strategy {self.name}"
        check_headway(who, position)
        with blaming(who, position):
            word: object = self.function(position)
        if not isinstance(word, str):
            raise fault(who, position, f"returned {word!r:.60}. It must return a word, as text.")
        try:
            guess = position.check_guess(str(word))
        except InputError as error:
            raise type(error)(
                *fault(who, position, f"played an illegal word. {error}").args
            ) from None
        game = position.game
        if game.vocabulary.familiar is None or game.lists.index[guess] in position.suggestible:
            return guess
        # The function cannot be asked for a second choice, so `expected-score` makes that.
        return ExpectedScore().choose(position, work)

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        guess = position.game.lists.indices([self.choose(position, work)])
        allowed = guess if among is None or guess[0] in among else among
        return ExpectedScore().rank(position, top, work, allowed)


@dataclass(frozen=True)
class Heuristic(Strategy):
    """Plays the guess to which `function(buckets, chance)` gives the highest score.

    `buckets` has a row for each guess: the chances of its buckets in no order, padded with zeros.
    `chance` is each guess's chance of being the answer. The function returns a score for each row,
    from that row alone. The last word left is played without asking.
    """

    function: Callable[[Floats, Floats], Any]
    _: KW_ONLY
    ties: Ties = "likely"
    given_as: str | None = None
    """What output calls it, in place of the function's name."""
    runs_own_code = True

    def __post_init__(self) -> None:
        check_ties(self.ties)
        if not callable(self.function):
            raise InputError(f"A Heuristic takes a function, not {self.function!r:.60}.")

    @property
    def name(self) -> str:
        return self.given_as or name_of(self.function)

    def rank(
        self, position: Position, top: int, work: Work, among: Indices | None = None
    ) -> Ranking:
        check_headway(f"the heuristic {self.name}", position)
        guesses = position.suggestible if among is None else among
        step = max(_CHANCES_AT_ONCE // min(position.remaining, 3**position.game.lists.length), 1)
        blocks = np.split(guesses, range(step, len(guesses), step))
        scores = np.concatenate([self._scores(position, block, work) for block in blocks])
        best = guesses[shortlist(position, guesses, -scores, top, self.ties)]
        return ranked(position, measure(position, best, STOCK_CURVE, work), slice(None))

    def _scores(self, position: Position, guesses: Indices, work: Work) -> Floats:
        work.check()
        who, pairs = f"the heuristic {self.name}", position.against(guesses, work)
        buckets = kernels.bucket_chances(pairs, position.unranked.chances, work)
        with blaming(who, position):
            found = self.function(buckets, position.chances_of(guesses).copy())
        try:
            numbers: Floats = np.asarray(found, np.float64)
        except (TypeError, ValueError):
            raise fault(who, position, f"returned {found!r:.60}. It must return numbers.") from None
        if numbers.shape != guesses.shape:
            what = f"an array of shape {numbers.shape}" if numbers.shape else f"{found!r:.60}"
            raise fault(
                who,
                position,
                f"returned {what}. It must return a score for each of the {len(guesses):,} rows, "
                "as a sum with axis=1 does.",
            )
        if np.isnan(numbers).any():
            word = position.game.lists.guesses[guesses[np.isnan(numbers).argmax()]]
            raise fault(
                who,
                position,
                f"scored {word!r} as NaN. The rows are padded with zeros, and 0 × log(0) is NaN.",
            )
        return numbers


def load_strategy(text: str) -> Strategy:
    """Return the function or the strategy that `MODULE:FUNCTION` or `FILE.py:FUNCTION` names."""
    found = load_function(text)
    if isinstance(found, Heuristic):
        return replace(found, given_as=found.given_as or text)
    if isinstance(found, Strategy):
        return found
    if not callable(found):
        raise no_such_function(text)
    return Bot(found, text)
