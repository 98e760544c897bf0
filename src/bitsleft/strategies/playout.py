"""What a heuristic strategy really scores from a position, found only as far as it matters."""

import heapq
import itertools
import math
from typing import NamedTuple

from bitsleft.game.game import Position
from bitsleft.strategies.base import Strategy
from bitsleft.work import Work


class Prospect(NamedTuple):
    """The expected guesses of a complete strategy, and its chance of going past the limit."""

    expected: float
    risk: float
    within_two: float | None = None

    def cost(self, loss_penalty: float) -> float:
        """Return the expected guesses plus the penalty, which may be infinite, times the risk."""
        return self.expected + (loss_penalty * self.risk if self.risk else 0)


def prospect_below(
    position: Position,
    word: str,
    strategy: Strategy,
    loss_penalty: float,
    ceiling: float,
    work: Work,
) -> Prospect | None:
    """Return the prospect of a word and then a strategy, or None once it costs `ceiling` or more.

    A position not yet played stands in with a floor: its likeliest word is found by the next guess,
    and all the others by the one after. Playing it can only raise that. The positions with the most
    to gain go first, so the light ones, which are most, are seldom played.
    """
    left = math.inf if position.guesses_left is None else position.guesses_left
    pending: list[tuple[float, int, Position]] = []
    order = itertools.count()
    guesses = lost = 0.0

    def play(here: Position, guess: str) -> None:
        nonlocal guesses, lost
        used = len(here.clues) + 1 - len(position.clues)
        guesses += here.weight
        lost += here.weight if used == left + 1 else 0
        for bucket in here.split(guess):
            if not bucket.solved:
                rest = stand_in(bucket, +1)
                if bucket.remaining > 1:
                    heapq.heappush(pending, (-rest, next(order), bucket))

    def stand_in(bucket: Position, sign: int) -> float:
        """Add or take back a floor, and return the weight of all words but the likeliest."""
        nonlocal guesses, lost
        used = len(bucket.clues) - len(position.clues)
        weights: list[float] = bucket.unranked.weights.tolist()
        whole = math.fsum(weights)
        rest = whole - max(weights)
        guesses += sign * (whole + rest)
        lost += sign * (whole if used == left else rest if used == left - 1 else 0)
        return rest

    def so_far() -> Prospect:
        return Prospect(guesses / position.weight, max(lost, 0) / position.weight)

    play(position, word)
    while pending and so_far().cost(loss_penalty) < ceiling:
        work.check()
        bucket = heapq.heappop(pending)[2]
        stand_in(bucket, -1)
        play(bucket, strategy.choose(bucket, work))
    return so_far() if so_far().cost(loss_penalty) < ceiling else None
