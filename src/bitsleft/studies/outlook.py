"""What a whole game comes to after an opener, with each answer as likely as the prior has it."""

import math
from dataclasses import dataclass

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.game.game import Position
from bitsleft.results import Result
from bitsleft.strategies.base import Suggestion
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work


@dataclass(frozen=True)
class Outlook(Result):
    """The expected guesses, the chance of losing, and that of a win by the third guess."""

    mean: float
    risk: float
    within_three: float
    sure: bool | None
    """Whether no known word is lost. None if the search could not tell."""
    proven: bool
    """Whether no play after the opener does better."""


def outlook_of(start: Position, lengths: Indices, *, proven: bool) -> Outlook:
    """Return the outlook of play that takes so many guesses for each of `start.unranked`."""
    chances, limit = start.unranked.chances, start.guesses_left or math.inf
    return Outlook(
        mean=math.fsum((chances * lengths).tolist()),
        risk=math.fsum(chances[lengths > limit].tolist()),
        within_three=min(math.fsum(chances[lengths <= min(3, limit)].tolist()), 1),
        sure=not (start.must_win & (lengths > limit)).any(),
        proven=proven,
    )


def as_advised(start: Position, opener: str, work: Work) -> Outlook:
    """Return the outlook of a player who follows the advice from the second guess on."""
    start, part = start.for_advice(start.game.settings.familiar), work.part()
    limit = start.guesses_left or math.inf
    buckets = [one for one in start.split(start.check_guess(opener)) if not one.solved]
    # Largest first, so that no thread is left alone with a long job at the end.
    buckets.sort(key=lambda bucket: -bucket.remaining)

    def advise(bucket: Position) -> tuple[Suggestion, bool, float]:
        ranking = Optimal().rank(bucket, 1, part)
        row = ranking.suggestions[0]
        soon = 0.0 if limit < 2 else row.chance if limit < 3 else _within_two(bucket, row, part)
        return row, ranking.proven, soon

    found = work.map(advise, buckets, "Following the advice")
    rows, chances = [row for row, _, _ in found], [one.weight / start.weight for one in buckets]

    def mean(values: list[float]) -> float:
        return math.fsum(np.multiply(chances, values).tolist())

    sure = {row.sure for row, at in zip(rows, buckets, strict=True) if at.known.any()}
    if start.game.prior.known is None:
        sure = {not row.risk for row in rows}
    return Outlook(
        mean=1 + mean([row.expected for row in rows]),
        risk=mean([row.risk or 0 for row in rows]),
        within_three=min(1 - mean([1 - soon for _, _, soon in found]), 1),
        sure=limit == math.inf or (limit > 1 and False not in sure and (None not in sure or None)),
        proven=all(proven for _, proven, _ in found),
    )


def _within_two(position: Position, row: Suggestion, work: Work) -> float:
    """Return the chance that the advised word wins, or the one after it."""
    if row.within_two is not None:
        return row.within_two
    lists, chance = position.game.lists, row.chance
    for bucket in position.split(row.word):
        if not bucket.solved:
            guess = lists.indices([Optimal().choose(bucket, work)])
            chance += float(bucket.chances_of(guess)[0]) * bucket.weight / position.weight
    return chance
