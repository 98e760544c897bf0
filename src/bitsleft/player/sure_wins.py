"""Whether a word gave up a sure win, as far as a search of fixed effort can prove it."""

import math
from dataclasses import replace

import numpy as np

from bitsleft.game.position import Position
from bitsleft.proof.families import losing_family
from bitsleft.proof.search import Search
from bitsleft.work import Work

# Units of the search's work for each question: a fraction of a second.
_BUDGET = 150_000_000
# With more pairs of a guess and a candidate, no sure win would be found in that.
_MOST_PAIRS = 100_000_000
_WORDS_TRIED = 20


def safe_guess(position: Position, played: str, favourite: str, work: Work) -> str | None:
    """Return a word that is sure to win, if it is proven that `played` is not.

    That word is the `favourite` if it will do.
    """
    left = position.guesses_left
    # So few words can be tried in turn, whatever is played first.
    if not left or position.remaining < left or position.pairs > _MOST_PAIRS:
        return None
    search = Search(_unweighted(position), work=work.part())
    if losing_family(search, left):
        return None
    # A beam of one goes on until it has a sure win, or has shown that there is none.
    if not (
        losing_family(search, left, played)
        or search.after(played, budget=_BUDGET, beam_width=1).lower == math.inf
    ):
        return None
    if not (found := search.best(budget=_BUDGET, beam_width=1).guesses):
        return None
    for word in (favourite, *_worth_naming(position, search)):
        if search.after(word, budget=_BUDGET // _WORDS_TRIED, beam_width=1).guesses:
            return word
    return found[0]


def _unweighted(position: Position) -> Position:
    """A sure win must find the rarest word too, and a search that favours none finds it sooner."""
    game = position.game
    alike = game.with_prior(replace(game.prior, weights=np.ones_like(game.prior.weights)))
    return Position(alike, position.clues, position.unranked.numbers, position.previous)


def _worth_naming(position: Position, search: Search) -> tuple[str, ...]:
    """Return the words that split best, the most familiar first."""
    game, guesses = position.game, position.suggestible
    floors = search.floors()[np.searchsorted(position.legal, guesses)]
    best = guesses[np.lexsort((game.preference[guesses], floors))[:_WORDS_TRIED]]
    return game.lists.spell(best[np.argsort(game.preference[best])])
