"""A strategy played through every answer."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.results import NOT_IN_JSON, Result, Settings
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.named import as_strategy
from bitsleft.work import Work


@dataclass(frozen=True)
class Scores(Result):
    """The lengths of some games, unweighted. A lost game is played to its end, and counted."""

    games: int
    total: int
    mean: float
    standard_error: float | None
    """Of the mean; None for a single game."""
    histogram: Mapping[int, int]
    lost: int


@dataclass(frozen=True)
class Simulation(Scores):
    """The scores of a strategy over the answer list, or a sample of it."""

    first: str
    lost_words: tuple[str, ...]
    strategy: str
    settings: Settings
    paths: Mapping[str, tuple[str, ...]] = field(metadata=NOT_IN_JSON, repr=False)
    """The guesses played for each answer."""


def tally(lengths: Sequence[int], max_guesses: int | None) -> dict[str, Any]:
    """Return the fields of `Scores`, for games of these lengths."""
    count = len(lengths)
    return {
        "games": count,
        "total": sum(lengths),
        "mean": sum(lengths) / count,
        "standard_error": statistics.stdev(lengths) / math.sqrt(count) if count > 1 else None,
        "histogram": dict(sorted(Counter(lengths).items())),
        "lost": sum(length > (max_guesses or math.inf) for length in lengths),
    }


def simulate(
    game: Game,
    strategy: Strategy | str = "expected-score",
    *,
    first: str | None = None,
    games: int | None = None,
    seed: int = 0,
    work: Work | None = None,
) -> Simulation:
    """Play every word of the answer list, whatever the prior, or a seeded sample of `games`."""
    strategy, answers = as_strategy(strategy), playable_answers(game)
    if games is not None:
        if not 1 <= games <= len(answers):
            raise InputError(f"--games must be 1 to {len(answers):,}, the number of answers.")
        answers = np.array(sorted(random.Random(seed).sample(answers.tolist(), games)))
    paths = play_out(game.start, answers, strategy, first, work or Work())
    limit = game.max_guesses or math.inf
    return Simulation(
        **tally([len(path) for path in paths.values()], game.max_guesses),
        first=next(iter(paths.values()))[0],
        lost_words=tuple(answer for answer, path in paths.items() if len(path) > limit),
        strategy=strategy.name,
        settings=game.settings,
        paths=paths,
    )


def playable_answers(game: Game) -> Indices:
    """Return the answer list, unless the prior rules out one of its words."""
    answers = game.lists.answer_indices
    if left_out := game.lists.spell(answers[game.prior.weights[answers] == 0]):
        raise InputError(
            f"The prior leaves out {len(left_out):,} of the answers, such as {left_out[0]!r}, so "
            "they could never be found. Give them weights, or give its words as --answers."
        )
    return answers


def play_out(
    position: Position, answers: Indices, strategy: Strategy, first: str | None, work: Work
) -> dict[str, tuple[str, ...]]:
    """Return the guesses that a strategy plays from a position, for each of some candidates.

    Games with the same clues share their guesses, so each position is decided once.
    """
    wanted: Mask = np.zeros(len(position.game.lists.guesses), bool)
    wanted[answers] = True
    part = work.part()

    def reached(before: Position, guess: str) -> list[Position]:
        return [bucket for bucket in before.split(guess) if wanted[bucket.candidates].any()]

    def finish(start: Position) -> list[tuple[str, ...]]:
        paths, pending = [], [start]
        while pending:
            here = pending.pop()
            if here.remaining > 1:
                part.check()
                pending += reached(here, strategy.choose(here, part))
                continue
            played = tuple(clue.guess for clue in here.clues[len(position.clues) :])
            paths.append(played if here.solved else (*played, strategy.choose(here, part)))
        return paths

    opener = strategy.choose(position, work) if first is None else position.check_guess(first)
    # Largest first, so that no thread is left alone with a long job at the end.
    buckets = sorted(reached(position, opener), key=lambda bucket: -bucket.remaining)
    paths = [path for paths in work.map(finish, buckets, "Playing games") for path in paths]
    return dict(sorted((path[-1], path) for path in paths))
