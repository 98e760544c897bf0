"""A strategy played to the end, for many answers at once."""

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.strategies.base import Strategy
from bitsleft.work import Work


def playable_answers(game: Game) -> Indices:
    """Return the answer list, unless the prior rules out one of its words."""
    answers = game.lists.answer_indices
    if left_out := game.lists.spell(answers[game.prior.weights[answers] == 0]):
        raise InputError(
            f"The prior leaves out {len(left_out):,} of the answers, such as {left_out[0]!r}, so "
            "they could never be found. Give them weights, or give its words as `answers`."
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
        return [bucket for bucket in before.split(guess) if wanted[bucket.unranked.numbers].any()]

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
