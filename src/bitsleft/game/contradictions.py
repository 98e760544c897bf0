"""What to say when no possible answer fits the clues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bitsleft.core.arrays import Mask, Patterns
from bitsleft.errors import InputError
from bitsleft.game.candidates import Candidates
from bitsleft.game.clues import BoardsClue, Clue, pattern_number, pattern_text
from bitsleft.game.colouring import Colouring
from bitsleft.priors.prior import Prior
from bitsleft.words.offensive import decent
from bitsleft.words.word_lists import WordLists

_SHOWN = 3


@dataclass(frozen=True)
class Correction:
    """A change of one tile after which some answers fit. `turn` and `place` count from 0."""

    turn: int
    place: int
    clue: Clue
    remaining: int


@dataclass(frozen=True)
class BoardsCorrection:
    """The same on one of several boards, which counts from 0."""

    board: int
    turn: int
    place: int
    clue: BoardsClue
    remaining: int


class ContradictionError(InputError):
    """No possible answer fits. It holds the one-tile corrections, likeliest first."""

    corrections: tuple[Correction | BoardsCorrection, ...] = ()
    board: int | None = None
    """Which of several boards, from 0."""
    other_words: tuple[str, ...] = ()
    """Legal words that fit, though the prior rules them out."""


def contradiction(
    lists: WordLists, prior: Prior, colouring: Colouring, clues: Sequence[Clue]
) -> ContradictionError:
    """Return the error for clues that leave no candidate, with the likely ways out."""
    corrections = [fix for _, fix in corrections_of(lists, prior, colouring, clues)]
    fits = _against_every_word(lists, prior, colouring, clues)[1]
    return _error(prior, clues, corrections, lists.spell(np.flatnonzero(fits.all(axis=0))), None)


def corrections_of(
    lists: WordLists, prior: Prior, colouring: Colouring, clues: Sequence[Clue]
) -> list[tuple[float, Correction]]:
    """Return the changes of one tile that leave answers, heaviest first, with their weights."""
    patterns, fits = _against_every_word(lists, prior, colouring, clues)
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
    return sorted(weighed, key=lambda pair: -pair[0])


def _against_every_word(
    lists: WordLists, prior: Prior, colouring: Colouring, clues: Sequence[Clue]
) -> tuple[list[Patterns], Mask]:
    """Return the patterns of each clue's guess, and a row for each clue of the words that fit."""
    every_word = Candidates(lists, prior, np.arange(len(lists.guesses)))
    patterns = [colouring.patterns(clue.guess, every_word) for clue in clues]
    fits = [row == pattern_number(clue.pattern) for row, clue in zip(patterns, clues, strict=True)]
    return patterns, np.array(fits)


def on_one_board(
    error: ContradictionError, prior: Prior, clues: Sequence[BoardsClue], board: int
) -> ContradictionError:
    """Return one board's error with corrections for all the boards, ready to be typed."""

    def on_all_boards(fix: Correction) -> BoardsCorrection:
        patterns = list(clues[fix.turn].patterns)
        patterns[board] = fix.clue.pattern
        clue = replace(clues[fix.turn], patterns=tuple(patterns))
        return BoardsCorrection(board, fix.turn, fix.place, clue, fix.remaining)

    fixes = [on_all_boards(fix) for fix in error.corrections if isinstance(fix, Correction)]
    own = [Clue(clue.guess, clue.patterns[board]) for clue in clues]
    return _error(prior, own, fixes, error.other_words, board)


def _error(
    prior: Prior,
    clues: Sequence[Clue],
    corrections: Sequence[Correction | BoardsCorrection],
    others: tuple[str, ...],
    board: int | None,
) -> ContradictionError:
    typed, no = " ".join(map(str, clues)), "No" if board is None else f"Board {board + 1}: no"
    if others:
        named = ", ".join((decent(others) or others)[:_SHOWN])
        message = (
            f"{no} possible answer under the prior {prior.name!r} fits {typed}, but other legal "
            f"words do, such as {named}. See them with `prior='uniform'`."
        )
    else:
        message = f"{no} word fits {typed}."
    if corrections:
        fixes = " or ".join(str(fix.clue) for fix in corrections[:_SHOWN])
        message += f" If one tile is mistyped, try {fixes}."
    elif not others and board is None:
        message += " Check the colours, and that these are your game's word lists."
    elif not others:
        message += " Check the colours, and the order of the boards."
    error = ContradictionError(message)
    error.corrections, error.other_words, error.board = tuple(corrections), others, board
    return error
