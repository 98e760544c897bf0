"""A strategy played to the end, for many answers at once."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from bitsleft.core.arrays import Indices, Mask
from bitsleft.errors import InputError
from bitsleft.game.game import Game, Position
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.greedy import Greedy
from bitsleft.studies.endings import MOST_ANSWERS, endings
from bitsleft.words.word_lists import as_words, different_words
from bitsleft.work import Work

MOST_OPENING = 20


def playable_answers(game: Game) -> Indices:
    """Return the answer list, unless the prior rules out one of its words."""
    answers = game.lists.answer_indices
    if left_out := game.lists.spell(answers[game.prior.weights[answers] == 0]):
        raise InputError(
            f"The prior leaves out {len(left_out):,} of the answers, such as {left_out[0]!r}, so "
            "they could never be found. Give them weights, or give its words as `answers`."
        )
    return answers


def weighted_total(start: Position, paths: Mapping[str, Sequence[str]]) -> float:
    """Return the sum of weight times guesses, from the game of every possible answer."""
    lengths = [len(paths[word]) for word in start.unranked.words]
    return math.fsum((start.unranked.weights * lengths).tolist())


def checked_opening(position: Position, first: str | None, opening: Iterable[str]) -> list[str]:
    """Return the words that are played first whatever the colours: `first` or the `opening`."""
    words = as_words(opening)
    if first is not None and words:
        raise InputError("`first` does not go with `opening`, whose first word it would be.")
    if words[1:] and position.game.mode != "normal":
        raise InputError(
            f"In {position.game.mode} mode the colours limit the next word, so `opening` can fix "
            "only one. Use normal mode."
        )
    words = [position.check_guess(word) for word in (words if first is None else [first])]
    different_words(words)
    if len(words) > (most := min(position.guesses_left or MOST_OPENING, MOST_OPENING)):
        raise InputError(f"`opening` has {len(words)} words, and here it may have at most {most}.")
    return words


def play_out(
    position: Position,
    answers: Indices,
    strategy: Strategy,
    first: str | None,
    work: Work,
    then: Sequence[str] = (),
) -> dict[str, tuple[str, ...]]:
    """Return the guesses that a strategy plays from a position, for each of some candidates.

    `then` are the fixed guesses that follow `first`. Games with the same clues share their guesses,
    so each position is decided once.
    """
    wanted: Mask = np.zeros(len(position.game.lists.guesses), bool)
    wanted[answers] = True
    work, index = strategy.suited(work), position.game.lists.index
    part = work.part()
    greedy = strategy if isinstance(strategy, Greedy) and not strategy.runs_own_code else None

    def reached(before: Position, guess: str) -> list[Position]:
        return [bucket for bucket in before.split(guess) if wanted[bucket.unranked.numbers].any()]

    def finish(start: Position) -> list[tuple[str, ...]]:
        paths, pending = [], [start]
        while pending:
            here = pending.pop()
            played = tuple(clue.guess for clue in here.clues[len(position.clues) :])
            if here.solved:
                paths.append(played)
                continue
            part.check()
            is_small = here.remaining <= MOST_ANSWERS and len(played) > len(then)
            if greedy and is_small and wanted[here.unranked.numbers].all():
                paths += [played + rest for rest in endings(here, greedy, part)]
                continue
            guess = next(iter(then[len(played) - 1 :]), None) or strategy.choose(here, part)
            if here.remaining == 1 and index[guess] == here.unranked.numbers[0]:
                paths.append((*played, guess))
            else:
                pending += reached(here, guess)
        return paths

    opener = strategy.choose(position, work) if first is None else position.check_guess(first)
    # Largest first, so that no thread is left alone with a long job at the end.
    buckets = sorted(reached(position, opener), key=lambda bucket: -bucket.remaining)
    paths = [path for paths in work.map(finish, buckets, "Playing games") for path in paths]
    return dict(sorted((path[-1], path) for path in paths))
