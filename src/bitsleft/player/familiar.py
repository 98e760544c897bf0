"""Advice that keeps to words that people know, and what that costs."""

from collections.abc import Iterable
from dataclasses import dataclass

from bitsleft.errors import IllegalGuessError
from bitsleft.game.game import Start
from bitsleft.player.advice import Advice, suggest
from bitsleft.player.appraisal import rounded
from bitsleft.results import Tabular
from bitsleft.strategies.base import AnyStrategy, Suggestion
from bitsleft.work import Work


@dataclass(frozen=True)
class FamiliarAdvice(Tabular):
    """The best familiar guesses. `cost` is for this guess: later ones may be any word."""

    advice: Advice
    best: Suggestion
    """The best of all guesses."""
    cost: float
    """The expected guesses that the best familiar word gives away."""

    def _records(self) -> Iterable[object]:
        return self.advice.suggestions


def suggest_familiar(
    position: Start,
    strategy: AnyStrategy | None = None,
    *,
    top: int = 10,
    work: Work | None = None,
) -> FamiliarAdvice:
    """Return the `top` best familiar guesses of an unsolved position."""
    advice = suggest(position, strategy, top=top, familiar=True, work=work)
    if advice.best is None:
        raise IllegalGuessError("The game is won: no guess follows.")
    cost = rounded(advice.suggestions[0].expected - advice.best.expected)
    return FamiliarAdvice(advice, advice.best, max(cost, 0.0))
