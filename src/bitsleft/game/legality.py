"""The guesses that a clue leaves legal: the fast twin of `rules.objection`."""

import numpy as np

from bitsleft import rules
from bitsleft.core.arrays import Mask
from bitsleft.game.candidates import Candidates
from bitsleft.game.clues import Clue, pattern_number
from bitsleft.game.colouring import Colouring
from bitsleft.words.word_lists import WordLists


def allowed_after(
    clue: Clue, words: Candidates, mode: rules.Mode, lists: WordLists, colouring: Colouring
) -> Mask:
    """Return which of some words may follow a clue, in hard or ultra mode."""

    def fitting() -> Mask:
        fits: Mask = colouring.patterns(clue.guess, words) == pattern_number(clue.pattern)
        return fits

    if mode == "ultra":
        return fitting()
    codes, played = words.codes, lists.encode(clue.guess)
    allowed = np.ones(len(codes), bool)
    for place, colour in enumerate(clue.pattern):
        if colour == rules.GREEN:
            allowed &= codes[:, place] == played[0, place]
    for letter, copies in rules.known_copies(clue.guess, clue.pattern).items():
        number = lists.alphabet.index(letter)
        allowed &= sum((column == number).view(np.uint8) for column in codes.T) >= copies
    return allowed if colouring.is_true else allowed | fitting()
