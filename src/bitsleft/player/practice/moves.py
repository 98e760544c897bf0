"""One move, marked in a moment."""

from dataclasses import dataclass

from bitsleft.game.game import Position
from bitsleft.game.state import check_guesses_left
from bitsleft.player.appraisal import Appraisal, appraise
from bitsleft.player.comments import comment_on
from bitsleft.player.skill import BEST_SKILL, skill_of
from bitsleft.results import Result, Settings
from bitsleft.strategies.base import Ranking
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

# Finding the best word is most of a review's work. To set two words side by side takes little.
AT_A_GLANCE = Optimal(effort=0.02)
_GOOD_SKILL = 95


@dataclass(frozen=True)
class MarkedMove(Result):
    """A word beside the best one. `verdict` is `best`, `good` or `poor`."""

    guess: str
    verdict: str
    loss: float
    """The guesses that it gives away."""
    comment: str
    habits: tuple[str, ...]
    best_guess: str
    reason: str
    """Why `best_guess` is good."""
    settings: Settings


def best_word(position: Position, work: Work) -> str:
    """Return the word that `suggest` puts first, in a position that has its vocabulary."""
    return Optimal().rank(position, 1, work).suggestions[0].word


def mark_move(
    position: Position,
    guess: str,
    best: str | None = None,
    *,
    familiar: bool = False,
    work: Work | None = None,
) -> MarkedMove:
    """Mark one guess. Given the `best` word, as `suggest` has it, that takes only a moment."""
    position, work = position.for_advice(familiar), work or Work()
    check_guesses_left(position)
    guess = position.check_guess(guess)
    best = best_word(position, work) if best is None else position.check_guess(best)
    # Each is valued alone and alike, so that neither has had more search than the other.
    rows = {
        word: AT_A_GLANCE.rank(position, 1, work, position.game.lists.indices([word]))
        for word in {guess, best}
    }
    appraisal = appraise(position, rows[guess].suggestions[0], Ranking(rows[best].suggestions))
    skill, better = skill_of(appraisal, 0, AT_A_GLANCE.price), appraisal.best
    # As of a good word, whose comment names any habit, and need not account for the better word.
    comment, habits = comment_on(position, appraisal, max(skill, _GOOD_SKILL))
    praised = Appraisal(better, better, better.expected, best_proven=False)
    return MarkedMove(
        guess=guess,
        verdict="best" if skill == BEST_SKILL else "good" if skill >= _GOOD_SKILL else "poor",
        loss=appraisal.loss,
        comment=comment,
        habits=habits,
        best_guess=better.word,
        reason=comment_on(position, praised, BEST_SKILL)[0],
        settings=position.game.settings,
    )
