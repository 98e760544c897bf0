"""Whether a word gave up a sure win, as far as a search of fixed effort can prove it."""

import math
from dataclasses import dataclass

import numpy as np

from bitsleft.game.position import Position
from bitsleft.proof.families import losing_family
from bitsleft.proof.search import Search
from bitsleft.strategies.base import Suggestion
from bitsleft.work import Work

# Units of the search's work for the hardest question: a fraction of a second.
_BUDGET = 150_000_000
# With more pairs of a guess and a candidate, no sure win would be found in that.
_MOST_PAIRS = 100_000_000
_WORDS_TRIED = 20


@dataclass(frozen=True)
class GivenUp:
    """A sure win that a word gave up: the search that found it, and a guess that begins it."""

    search: Search
    guess: str

    def safe_guess(self, favourite: str) -> str:
        """Return a word that would have kept the win: the `favourite`, if that will do."""
        for word in (favourite, *_worth_naming(self.search)):
            if self.search.after(word, budget=_BUDGET // _WORDS_TRIED, beam_width=1).guesses:
                return word
        return self.guess


def given_up(position: Position, played: Suggestion, work: Work) -> GivenUp | None:
    """Return a sure win of the position, if it is proven that there is none after a word."""
    # A strategy that cannot lose is a sure win in hand. One that can says nothing of the others.
    if played.risk == 0:
        return None
    word, left = played.word, position.guesses_left
    # So few words can be tried in turn, whatever is played first.
    if not left or position.remaining < left or position.pairs > _MOST_PAIRS:
        return None
    # A sure win must find the rarest word too, and a search that favours none finds it sooner.
    alike = position.reweighted(np.ones_like(position.game.prior.weights))
    search = Search(alike, work=work.part())
    if losing_family(search, left):
        return None
    # A beam of one goes on until it has a sure win, or has shown that there is none. The quickest
    # questions come first: most words do keep a sure win, and finding one beats refuting one.
    gambles = losing_family(search, left, word)
    if not gambles and search.after(word, budget=_BUDGET // 20, beam_width=1).guesses:
        return None
    if not (found := search.best(budget=_BUDGET // 2, beam_width=1).guesses):
        return None
    if not gambles and search.after(word, budget=_BUDGET, beam_width=1).lower < math.inf:
        return None
    return GivenUp(search, found[0])


def _worth_naming(search: Search) -> tuple[str, ...]:
    """Return the words that split best, the most familiar first."""
    position = search.position
    game, guesses = position.game, position.suggestible
    floors = search.floors()[np.searchsorted(position.legal, guesses)]
    best = guesses[np.lexsort((game.preference[guesses], floors))[:_WORDS_TRIED]]
    return game.lists.spell(best[np.argsort(game.preference[best])])
