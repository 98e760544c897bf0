"""The skill and the luck of each turn of a game, in guesses.

With V the best expected guesses of a position and Q those of the word played there:

    loss = Q − V        luck = Q − 1 − V of the next position

Their difference is 1 + V(next) − V, which sums over the turns to the identity

    guesses played + guesses still expected = par + losses − luck.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bitsleft.core.arrays import Indices
from bitsleft.game.position import Position
from bitsleft.player.appraisal import Appraisal, appraise, rounded, value_of
from bitsleft.player.comments import BEST_SKILL, comment_on, skill_of
from bitsleft.player.familiar_words import familiar_guesses
from bitsleft.player.sure_wins import GivenUp, given_up
from bitsleft.strategies.base import Ranking, Strategy, Suggestion
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

_WORDS_KEPT = 20


@dataclass(frozen=True)
class Turn:
    """One guess of a reviewed game. `expected` counts guesses from here, this one included."""

    guess: str
    pattern: str
    remaining: int
    """The possible answers after the guess."""
    words: tuple[str, ...]
    """The likeliest of them, twenty at most."""
    best_guess: str
    loss: float
    luck: float
    expected: float
    best_expected: float
    risk: float | None
    best_risk: float | None
    gave_up_sure_win: bool
    """Whether it is proven that a win was sure before this guess, and is not after it."""
    proven: bool
    """Whether both `loss` and `luck` come from proven optima."""
    safe_guess: str | None = None
    """A word that would have kept the sure win that was given up."""
    skill: int = BEST_SKILL
    comment: str = ""
    habits: tuple[str, ...] = ()
    """The names of the faults that may explain its loss."""


class Marks(NamedTuple):
    """The turns of a game, and the ranking of each unsolved position on its way."""

    turns: tuple[Turn, ...]
    rankings: dict[Position, Ranking]
    still_expected: float


def mark(
    end: Position, strategy: Strategy, work: Work, *, familiar: bool, sure_wins: bool = True
) -> Marks:
    """Return the marks of the clues that led to a position.

    The look for `sure_wins` given up is slow, and changes no number.
    """
    work = strategy.suited(work)
    positions, part = [end], work.part()
    while (earlier := positions[0].previous) is not None:
        positions.insert(0, earlier)
    positions, words = [one.polite() for one in positions], [clue.guess for clue in end.clues]
    rankings: dict[int, Ranking] = {}
    played: dict[int, tuple[Suggestion, GivenUp | None]] = {}

    def among(turn: int) -> Indices | None:
        return familiar_guesses(positions[turn]) if familiar else None

    def note(turn: int, row: Suggestion) -> None:
        played[turn] = row, given_up(positions[turn], row, part) if sure_wins else None

    def rank(turn: int) -> None:
        rankings[turn] = strategy.rank(positions[turn], 1, part, among(turn))

    def value(turn: int) -> None:
        # Only a saving: the best word is marked by its ranking, whether or not that came in time.
        if turn in rankings and (best := rankings[turn].suggestions[0]).word == words[turn]:
            note(turn, best)
        else:
            note(turn, value_of(positions[turn], words[turn], strategy, part))

    def skim(searcher: Optimal, turn: int) -> None:
        rankings[turn], row = searcher.skim(positions[turn], words[turn], part, among(turn))
        note(turn, row)

    # The second turn is often most of the work, so a turn's searches go to different threads.
    jobs: list[Callable[[], None]] = []
    for turn in range(len(words)):
        if isinstance(strategy, Optimal) and strategy.can_skim(positions[turn]):
            jobs.append(partial(skim, strategy, turn))
        else:
            jobs += partial(rank, turn), partial(value, turn)
    if not end.solved:
        jobs.append(partial(rank, len(words)))
    work.map(lambda job: job(), jobs, "Reviewing")
    appraisals = [
        appraise(positions[turn], row, rankings[turn], sure_win)
        for turn, (row, sure_win) in sorted(played.items())
    ]
    last = rankings.get(len(words))
    values = [
        *(one.best_expected for one in appraisals),
        last.suggestions[0].expected if last else 0.0,
    ]
    settled = [*(one.best_proven for one in appraisals), last.proven if last else True]
    turns = tuple(
        _turn(positions[n], positions[n + 1], appraisal, values[n + 1], settled[n + 1])
        for n, appraisal in enumerate(appraisals)
    )
    return Marks(turns, {positions[n]: rankings[n] for n in sorted(rankings)}, values[-1])


def _turn(
    before: Position, after: Position, appraisal: Appraisal, next_best: float, next_proven: bool
) -> Turn:
    played, best = appraisal.played, appraisal.best
    comment, habits = comment_on(before, appraisal)
    offensive, numbers = after.game.lists.offensive, after.candidates
    shown = numbers if offensive[numbers].all() else numbers[~offensive[numbers]]
    return Turn(
        guess=played.word,
        pattern=after.clues[-1].pattern,
        remaining=after.remaining,
        words=after.game.lists.spell(shown[:_WORDS_KEPT]),
        best_guess=best.word,
        loss=appraisal.loss,
        luck=rounded(played.expected - 1 - next_best),
        expected=played.expected,
        best_expected=appraisal.best_expected,
        risk=played.risk,
        best_risk=best.risk,
        gave_up_sure_win=appraisal.safe_guess is not None,
        safe_guess=appraisal.safe_guess,
        proven=played.proven and appraisal.best_proven and next_proven,
        skill=skill_of(appraisal.loss),
        comment=comment,
        habits=habits,
    )


@dataclass(frozen=True)
class Printed:
    """Marks that add up as they are printed."""

    par: float
    losses: tuple[float, ...]
    lucks: tuple[float, ...]
    still_expected: float


def printed(turns: Sequence[Turn], still_expected: float, decimals: int) -> Printed:
    """Round the marks so that the identity still holds. Those nearest to a half give way."""
    count, scale = len(turns), 10**decimals
    terms = [turns[0].best_expected, *(t.loss for t in turns), *(-t.luck for t in turns)]
    exact = [term * scale for term in (*terms, -still_expected)]
    steps = [round(term) for term in exact]
    while short := count * scale - sum(steps):
        sign = 1 if short > 0 else -1
        steps[max(range(len(steps)), key=lambda n: sign * (exact[n] - steps[n]))] += sign
    par, *marks, rest = (step / scale for step in steps)
    return Printed(par, tuple(marks[:count]), tuple(0 - luck for luck in marks[count:]), 0 - rest)
