"""What to say when no possible answer fits the clues."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bitsleft.core import kernels
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue, pattern_number, pattern_text
from bitsleft.priors.prior import Prior
from bitsleft.words.word_lists import WordLists

_SHOWN = 3


@dataclass(frozen=True)
class Correction:
    """A change of one tile after which some answers fit. `turn` and `place` count from 0."""

    turn: int
    place: int
    clue: Clue
    remaining: int


class ContradictionError(InputError):
    """No possible answer fits. It holds the one-tile corrections, likeliest first."""

    corrections: tuple[Correction, ...] = ()
    other_words: tuple[str, ...] = ()
    """Legal words that fit, though the prior rules them out."""


def contradiction(lists: WordLists, prior: Prior, clues: Sequence[Clue]) -> ContradictionError:
    """Return the error for clues that leave no candidate, with the likely ways out."""
    patterns = [kernels.patterns(lists.encode(clue.guess), lists.codes)[:, 0] for clue in clues]
    fits = np.array(
        [row == pattern_number(clue.pattern) for row, clue in zip(patterns, clues, strict=True)]
    )
    weighed = []
    for turn, clue in enumerate(clues):
        fit_the_rest = np.delete(fits, turn, axis=0).all(axis=0) & (prior.weights > 0)
        seen, weights = patterns[turn][fit_the_rest], prior.weights[fit_the_rest]
        for number in np.unique(seen).tolist():
            mended = Clue(clue.guess, pattern_text(number, lists.length))
            changed = [n for n in range(lists.length) if mended.pattern[n] != clue.pattern[n]]
            # Nobody mistakes a win for a miss.
            if len(changed) == 1 and not mended.wins:
                left = weights[seen == number]
                weighed.append((left.sum(), Correction(turn, changed[0], mended, len(left))))
    corrections = tuple(fix for _, fix in sorted(weighed, key=lambda pair: -pair[0]))
    others = lists.spell(np.flatnonzero(fits.all(axis=0)))

    typed = " ".join(map(str, clues))
    if others:
        message = (
            f"No possible answer under the prior {prior.name!r} fits {typed}, but other legal "
            f"words do, such as {', '.join(others[:_SHOWN])}. See them with --prior uniform."
        )
    else:
        message = f"No word fits {typed}."
    if corrections:
        fixes = " or ".join(str(fix.clue) for fix in corrections[:_SHOWN])
        message += f" If one tile is mistyped, try {fixes}."
    elif not others:
        message += " Check the colours, and that these are your game's word lists."
    error = ContradictionError(message)
    error.corrections, error.other_words = corrections, others
    return error
