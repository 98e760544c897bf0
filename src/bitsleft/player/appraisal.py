"""One guess, set beside the best guess of its position."""

from dataclasses import dataclass

import numpy as np

from bitsleft.game.position import Position
from bitsleft.player.advice import only
from bitsleft.player.sure_wins import GivenUp
from bitsleft.strategies.base import TIE_DECIMALS, Ranking, Strategy, Suggestion
from bitsleft.work import Work


@dataclass(frozen=True)
class Appraisal:
    """A played word and the best word. They are the same where nothing better is known."""

    played: Suggestion
    best: Suggestion
    best_expected: float
    """The lesser of the two words' expected guesses, so that no loss is negative.

    The played word's can be the lesser, when it buys a shorter game with a greater risk.
    """
    best_proven: bool
    safe_guess: str | None
    """A word that was sure to win, where it is proven that the played one was not."""

    @property
    def loss(self) -> float:
        """The expected guesses that the played word gave away."""
        return rounded(self.played.expected - self.best_expected)


def value_of(position: Position, word: str, strategy: Strategy, work: Work) -> Suggestion:
    """Return what a legal word leads to, if the strategy plays on from it."""
    return strategy.rank(position, 1, work, only(position, word)).suggestions[0]


def appraise(
    position: Position, played: Suggestion, ranking: Ranking, sure_win: GivenUp | None
) -> Appraisal:
    """Return a valued word beside the first of the position's ranking."""
    word, best = played.word, ranking.suggestions[0]
    safe = sure_win.safe_guess(best.word) if sure_win else None
    if word == best.word:
        return Appraisal(best, best, best.expected, ranking.proven, safe)
    if _interchangeable(position, word, best.word):
        # A search that was cut short could value them apart, though they are the same move.
        played = Suggestion(word, best.bits, best.chance, best.expected, best.risk, best.proven)
    longer = rounded(played.expected - best.expected) > 0
    riskier = (played.risk or 0) > (best.risk or 0) * (1 + 10**-TIE_DECIMALS)
    return Appraisal(
        played,
        best if longer or riskier else played,
        min(played.expected, best.expected),
        ranking.proven,
        safe,
    )


def rounded(guesses: float) -> float:
    """Return a difference without its last bits, so that equal guesses get equal marks."""
    return round(guesses, TIE_DECIMALS + 3) + 0.0


def _interchangeable(position: Position, word: str, other: str) -> bool:
    """Return whether two words lead to the same buckets, with the same guesses allowed in them."""
    if position.game.mode != "normal":
        return False
    # A word that may win has a bucket that costs nothing, and no other word has that one.
    if position.chances_of(position.game.lists.indices([word, other])).any():
        return False
    ours, theirs = (
        position.unranked_patterns(word).astype(np.int64),
        position.unranked_patterns(other),
    )
    pairs = ours << 16 | theirs
    return len(np.unique(pairs)) == len(np.unique(ours)) == len(np.unique(theirs))
