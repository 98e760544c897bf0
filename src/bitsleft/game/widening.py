"""A game with more guesses, so that a word which its list lacks can be valued like any other."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitsleft.game.game import Game, variant
from bitsleft.words.word_lists import WordLists


def with_guesses(game: Game, words: Iterable[str]) -> Game:
    """Return the game of one day in which these words are guesses too, and never the answer."""
    old, prior = game.lists, game.prior
    if not (unlisted := [word for word in words if word not in old.index]):
        return game
    lists = WordLists(old.name, (*old.guesses, *unlisted), old.answers, old.language, old.notes)
    places = lists.indices(old.guesses)

    def spread(values: NDArray[Any]) -> NDArray[Any]:
        wider = np.zeros(len(lists.guesses), values.dtype)
        wider[places] = values
        return wider

    prior = replace(
        prior,
        weights=spread(prior.weights),
        shunned=None if prior.shunned is None else spread(prior.shunned),
        known=None if prior.known is None else spread(prior.known),
    )
    return variant(game, options=game.options, lists=lists, prior=prior)
