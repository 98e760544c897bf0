"""The skill and the luck of each turn of a game, in guesses.

With V the best expected guesses of a position and Q those of the word played there:

    loss = Q − V        luck = Q − 1 − V of the next position

Their difference is 1 + V(next) − V, which sums over the turns to the identity

    guesses played + guesses still expected = par + losses − luck.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypedDict

from bitsleft.game.game import Position, variant
from bitsleft.player.appraisal import Appraisal, appraise, rounded, safe_guess, value_of
from bitsleft.player.comments import comment_on
from bitsleft.player.skill import BEST_SKILL, game_skill, skill_of
from bitsleft.priors.prior import without_history
from bitsleft.strategies.base import Ranking, Strategy, Suggestion
from bitsleft.strategies.optimal import PRICE_OF_A_LOSS, Optimal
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
    memory: float = 0.0
    """The part of `loss` that only a list of past answers would have saved."""
    bits_left: float = 0.0
    """What is still unknown after the guess."""


class Numbers(TypedDict):
    """The fields of a `Turn` that follow from the values of the words alone."""

    guess: str
    best_guess: str
    loss: float
    luck: float
    expected: float
    best_expected: float
    risk: float | None
    best_risk: float | None
    proven: bool


def numbers_of(
    appraisals: Sequence[Appraisal], last: Ranking | None
) -> tuple[list[Numbers], float]:
    """Return the numbers of each turn, and the guesses still expected after them all.

    `last` ranks the position in which the game ended, unless that is solved.
    """
    values = [(one.best_expected, one.best_proven) for one in appraisals]
    values.append((last.suggestions[0].expected, last.proven) if last else (0.0, True))
    numbers = [
        Numbers(
            guess=one.played.word,
            best_guess=one.best.word,
            loss=one.loss,
            luck=rounded(one.played.expected - 1 - value_after),
            expected=one.played.expected,
            best_expected=one.best_expected,
            risk=one.played.risk,
            best_risk=one.best.risk,
            proven=one.played.proven and one.best_proven and proven_after,
        )
        for one, (value_after, proven_after) in zip(appraisals, values[1:], strict=True)
    ]
    return numbers, values[-1][0]


class Marks(NamedTuple):
    """The turns of a game, and the ranking of each unsolved position on its way."""

    turns: tuple[Turn, ...]
    rankings: dict[Position, Ranking]
    still_expected: float
    skill: int


def mark(end: Position, strategy: Strategy, work: Work, *, sure_wins: bool = True) -> Marks:
    """Return the marks of the clues that led to a position, in the vocabulary of its game.

    The look for `sure_wins` given up may be slow, and changes no number.
    """
    work, game = strategy.suited(work), end.game
    positions = [end]
    while (earlier := positions[0].previous) is not None:
        positions.insert(0, earlier)
    positions, words = [one.under(game) for one in positions], [clue.guess for clue in end.clues]
    played = dict(zip(positions, words, strict=False))
    rankings, appraisals = _appraised(played, [] if end.solved else positions[-1:], strategy, work)
    memories = _memories(appraisals, strategy, work)
    numbers, still_expected = numbers_of([*appraisals.values()], rankings.get(positions[-1]))
    price = strategy.price if isinstance(strategy, Optimal) else PRICE_OF_A_LOSS

    def turn(n: int) -> Turn:
        before, after = positions[n], positions[n + 1]
        appraisal, memory = appraisals[before], memories.get(before, 0.0)
        skill = skill_of(appraisal, memory, price)
        comment, habits = comment_on(before, appraisal, skill)
        safe = safe_guess(before, appraisal, work.part()) if sure_wins else None
        offensive, left = game.lists.offensive, after.candidates
        shown = left if offensive[left].all() else left[~offensive[left]]
        return Turn(
            **numbers[n],
            pattern=after.clues[-1].pattern,
            remaining=after.remaining,
            words=game.lists.spell(shown[:_WORDS_KEPT]),
            gave_up_sure_win=safe is not None,
            safe_guess=safe,
            skill=skill,
            comment=comment,
            habits=habits,
            memory=memory,
            bits_left=rounded(after.bits_left),
        )

    turns = tuple(work.map(turn, range(len(words))))
    skill = game_skill([one.skill for one in turns], [at.remaining > 1 for at in played])
    in_order = {at: rankings[at] for at in positions if at in rankings}
    return Marks(turns, in_order, still_expected, skill)


def _appraised(
    played: dict[Position, str], unplayed: Sequence[Position], strategy: Strategy, work: Work
) -> tuple[dict[Position, Ranking], dict[Position, Appraisal]]:
    """Return the ranking of every position, and how each word that was played stands in it."""
    rankings: dict[Position, Ranking] = {}
    rows: dict[Position, Suggestion] = {}
    part = work.part()

    def rank(at: Position) -> None:
        rankings[at] = strategy.rank(at, 1, part)

    def value(at: Position) -> None:
        # Only a saving: the best word is marked by its ranking, whether or not that came in time.
        best = rankings[at].suggestions[0] if at in rankings else None
        known = best and best.word == played[at]
        rows[at] = best if best and known else value_of(at, played[at], strategy, part)

    def skim(searcher: Optimal, at: Position) -> None:
        rankings[at], rows[at] = searcher.skim(at, played[at], part)

    # The second turn is often most of the work, so a turn's searches go to different threads.
    jobs: list[Callable[[], None]] = []
    for at in played:
        if isinstance(strategy, Optimal) and strategy.can_skim(at):
            jobs.append(partial(skim, strategy, at))
        else:
            jobs += partial(rank, at), partial(value, at)
    jobs += (partial(rank, at) for at in unplayed)
    work.map(lambda job: job(), jobs, "Reviewing")
    return rankings, {at: appraise(at, rows[at], rankings[at]) for at in played}


def _memories(
    appraisals: dict[Position, Appraisal], strategy: Strategy, work: Work
) -> dict[Position, float]:
    """Return how much less each word that cost something would have cost with no past answers."""
    costly = {at: one for at, one in appraisals.items() if one.loss}
    game = next(iter(appraisals)).game
    if not costly or (prior := without_history(game.prior, game.lists)) is None:
        return {}
    forgetful = variant(game, prior=prior)
    played = {at.under(forgetful): one.played.word for at, one in costly.items()}
    anyway = _appraised(played, [], strategy, work)[1].values()
    pairs = zip(costly.items(), anyway, strict=True)
    return {at: max(rounded(one.loss - other.loss), 0.0) for (at, one), other in pairs}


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
