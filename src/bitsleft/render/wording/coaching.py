"""The words around advice that is given turn by turn."""

from collections.abc import Sequence

from bitsleft.game.state import State
from bitsleft.player.advice import Candidate
from bitsleft.player.appraisal import Appraisal
from bitsleft.player.familiar import FamiliarAdvice
from bitsleft.render.blocks import Line
from bitsleft.render.wording.advice import all_solved
from bitsleft.render.wording.phrases import (
    extra_risk,
    guess_count,
    percent,
    some_words,
    sure_win_given_up,
)
from bitsleft.rules import capitals


def words_left(candidates: Sequence[Candidate], count: int) -> Line:
    """Return the likeliest possible answers, with their chances if those differ."""
    if candidates[0].chance == candidates[-1].chance:
        return Line(some_words([one.word for one in candidates], count))
    shown = ", ".join(f"{capitals(one.word)} {percent(one.chance)}" for one in candidates[:count])
    return Line(shown + (f" and {len(candidates) - count:,} more" if candidates[count:] else ""))


def verdict(appraisal: Appraisal) -> Line:
    """Return how a word compares with the best guess."""
    played, best = appraisal.played, appraisal.best
    word, other = capitals(played.word), capitals(best.word)
    risk = f" and loses {percent(played.risk)} of games" if played.risk else ""
    value = f"{word} takes {played.expected:.3f} guesses on average{risk}."
    if played.word == best.word:
        rival = f"No word {'is' if appraisal.best_proven else 'was found'} better"
    else:
        rival = f"{other} takes {best.expected:.3f}"
        rival += f" and loses {percent(best.risk)}" if best.risk else ""
    safe = appraisal.safe_guess
    return Line(f"{value} {rival}." + (f" {sure_win_given_up(played.word, safe)}" if safe else ""))


def cost_of_familiar(familiar: FamiliarAdvice) -> Line:
    """Return what keeping to familiar words costs on this turn."""
    kept, best = familiar.advice.suggestions[0], familiar.best
    risk = extra_risk(kept.risk, best.risk)
    if not familiar.cost and not risk:
        return Line("Keeping to familiar words costs nothing here.")
    risk = risk and f", and {risk}"
    return Line(
        f"Keeping to familiar words costs {familiar.cost:.3f} guesses here{risk}: "
        f"the best of all is {capitals(best.word)}."
    )


def ending(state: State, answers: Sequence[str]) -> Line:
    """Return how a game ended that gets no review."""
    if state.solved:
        return all_solved(len(state.clues))
    how = "Lost" if state.guesses_left == 0 else "Stopped"
    hidden = f" Hidden: {some_words(answers, len(answers))}." if answers else ""
    return Line(f"{how} after {guess_count(len(state.clues))}.{hidden}", "strong")
