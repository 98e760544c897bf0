"""Answers for the program to hide from a player."""

import random
from collections.abc import Sequence

import numpy as np

from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.player.review import possible_answer


def choose_secret_answers(
    game: Game, count: int = 1, *, seed: int | None = None, given: Sequence[str] = ()
) -> tuple[str, ...]:
    """Return an answer for each board: those given, or different words drawn from the prior."""
    if given:
        if len(given) != count:
            raise InputError(
                f"`answer` takes one word a board, joined by commas: {count}, not {len(given)}."
            )
        return tuple(possible_answer(game, word) for word in given)
    weights = game.prior.weights.copy()
    if game.prior.shunned is not None:
        weights[game.prior.shunned] = 0
    if (possible := np.count_nonzero(weights)) < count:
        raise InputError(f"{count} boards need as many answers, but there are {possible}.")
    chooser, answers = random.Random(seed), []
    for _ in range(count):
        numbers = np.flatnonzero(weights)
        (number,) = chooser.choices(numbers.tolist(), weights[numbers].tolist())
        answers.append(game.lists.guesses[number])
        weights[number] = 0
    return tuple(answers)
