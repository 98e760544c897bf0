"""Advice that keeps to words that people know, and what that costs."""

from dataclasses import dataclass, replace

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.errors import IllegalGuessError, check_top
from bitsleft.game.game import Start, as_position
from bitsleft.game.position import Position
from bitsleft.player.advice import Advice, suggest
from bitsleft.player.appraisal import rounded
from bitsleft.results import Result
from bitsleft.strategies.base import Strategy, Suggestion
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.work import Work

# Once in a million words of running text.
_LEAST_FREQUENCY = 1e-6


@dataclass(frozen=True)
class FamiliarAdvice(Result):
    """The best familiar guesses. `cost` is for this guess: later ones may be any word."""

    advice: Advice
    best: Suggestion
    """The best of all guesses."""
    cost: float
    """The expected guesses that the best familiar word gives away."""


def suggest_familiar(
    position: Start,
    strategy: Strategy | str = FOR_ADVICE,
    *,
    top: int = 10,
    work: Work | None = None,
) -> FamiliarAdvice:
    """Return the `top` best familiar guesses of an unsolved position."""
    position, strategy, work = as_position(position), as_strategy(strategy), work or Work()
    check_top(top)
    if position.solved:
        raise IllegalGuessError("The game is won: no guess follows.")
    free = suggest(position, strategy, top=1, work=work)
    kept = strategy.rank(position, top, work, familiar_guesses(position)).suggestions
    best = free.suggestions[0]
    advice = replace(free, suggestions=kept)
    if kept[0].word != best.word:
        advice = replace(advice, proven=False, gap=None)
    return FamiliarAdvice(advice, best, max(rounded(kept[0].expected - best.expected), 0.0))


def familiar_guesses(position: Position) -> Indices:
    """Return the guesses that are in common use, and the likeliest answer even if it is not."""
    guesses, lists = position.suggestible, position.game.lists
    familiar = lists.frequencies[guesses] >= _LEAST_FREQUENCY
    # Somebody chose the answers for being known, unless they are simply all the guesses.
    if len(lists.answers) < len(lists.guesses):
        familiar |= np.isin(guesses, lists.answer_indices)
    # Without it, a game whose answer is a rare word could never be finished.
    likeliest = np.lexsort((position.game.preference[guesses], -position.chances_of(guesses)))[0]
    familiar[likeliest] = True
    return guesses[familiar]
