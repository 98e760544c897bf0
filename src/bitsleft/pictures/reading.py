"""A game's rows, from its screenshot."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.errors import FileError, InputError
from bitsleft.files.storage import FilePath
from bitsleft.files.text_files import opened
from bitsleft.game.clues import Clue, pattern_text
from bitsleft.game.game import Game
from bitsleft.pictures.agreement import SURE, Row, likeliest_rows
from bitsleft.pictures.boards import Board, board_in
from bitsleft.pictures.evidence import schemes, spellings
from bitsleft.pictures.letters import SHAPES
from bitsleft.pictures.pixels import MOST_BYTES, decoded
from bitsleft.results import Result
from bitsleft.rules import GREY, known_copies
from bitsleft.words.sources import load_lists
from bitsleft.words.word_lists import WordLists


@dataclass(frozen=True)
class Reading(Result):
    """The rows that have been played on a board. An empty one has none."""

    clues: tuple[str, ...]
    """Such as `crane=bbybg`. Squares with no letters have `patterns` alone."""
    patterns: tuple[str, ...]
    unsure: tuple[int, ...]
    """The rows, from 1, that the player should confirm."""
    doubts: tuple[str, ...]
    """Why, in a sentence for each."""
    length: int

    @property
    def turns(self) -> tuple[Clue, ...]:
        """The clues, or the patterns with no guess."""
        return tuple(map(Clue.parse, self.clues)) or tuple(Clue("", one) for one in self.patterns)


def read_picture(picture: FilePath, game: Game | None = None) -> Reading:
    """Read the board in a PNG, JPEG or WebP file, or raise `FileError`.

    The game's words settle doubtful letters. With no game they are English, of the board's length.
    """
    board = board_in_file(picture)
    return read_board(board, game.lists if game else load_lists(length=board.length))


def board_in_file(picture: FilePath) -> Board:
    """Return the board in a file, whose length may then choose the words."""
    with opened(picture) as file:
        return board_in(str(picture), decoded(str(picture), file.read(MOST_BYTES + 1)))


def options_for(board: Board, given: Mapping[str, Any]) -> dict[str, Any]:
    """Return arguments for `Game` with the board's length, unless they choose the words."""
    is_open = given.keys().isdisjoint(("words", "guesses", "answers", "length"))
    return {**given, "length": board.length} if is_open and board.length != 5 else {**given}


def read_board(board: Board, lists: WordLists) -> Reading:
    """Return the likeliest rows of a board, and the doubts about them."""
    if lists.length != board.length:
        raise FileError(
            f"The board in {board.source} has {board.length} tiles to a row, but the words have "
            f"{lists.length} letters. Show all of the board, or choose words of its length."
        )
    if not board.rows:
        return Reading((), (), (), (), board.length)
    rows = _of_words(board, lists) if board.lettered else _of_squares(board)
    if _ends_unplayed(board, [row.clue for row in rows], lists):
        return read_board(replace(board, rows=board.rows[:-1], may_end_typed=False), lists)
    doubts = {n + 1: why for n in range(len(rows)) if (why := _doubt(board, rows, n))}
    return Reading(
        clues=tuple(str(row.clue) for row in rows if board.lettered),
        patterns=tuple(row.clue.pattern for row in rows),
        unsure=tuple(doubts),
        doubts=tuple(f"Row {number} {why}." for number, why in doubts.items()),
        length=board.length,
    )


def _ends_unplayed(board: Board, clues: list[Clue], lists: WordLists) -> bool:
    """Return whether a last row that looks all grey cannot have been played."""
    *earlier, last = clues
    if set(last.pattern) != {GREY} or not all(square.clear for square in board.rows[-1]):
        return False
    found = (known_copies(clue.guess, clue.pattern) for clue in earlier if clue.guess)
    return (
        any(clue.wins for clue in earlier)
        or any(letters.keys() & {*last.guess} for letters in found)
        or (board.may_end_typed and last.guess not in lists.index)
    )


def _of_words(board: Board, lists: WordLists) -> list[Row]:
    if not any(map(SHAPES.__contains__, lists.alphabet)):
        raise InputError("Only Latin letters are read from a picture. Type the rows instead.")
    is_whole = all(square.clear for row in board.rows for square in row)
    return likeliest_rows(spellings(board, lists), schemes(board), lists, _usual(lists, is_whole))


def _usual(lists: WordLists, roughly: bool) -> Floats:
    """Return how often each word is played. Frequencies are slow to load the first time."""
    weights = np.full(len(lists.guesses), 0.2)
    weights[lists.answer_indices] = 1
    if not roughly:
        weights /= 1 + lists.ranks / 1000
    weights /= weights.sum()
    return weights


def _of_squares(board: Board) -> list[Row]:
    possible, rows = schemes(board), []
    for n in range(len(board.rows)):
        fits = np.sum([scheme.odds * scheme.patterns[n] for scheme in possible], axis=0)
        clue = Clue("", pattern_text(int(fits.argmax()), board.length))
        rows.append(Row(clue, fits.max() / fits.sum(), False))
    return rows


def _doubt(board: Board, rows: list[Row], n: int) -> str | None:
    clear = [square.clear for square in board.rows[n]]
    if not all(clear):
        return "is partly hidden" if any(clear) else "cannot be seen, so it is only a guess"
    if n == len(rows) - 1 and board.is_turning:
        return "may not have all its colours yet"
    if any(row.clue.wins for row in rows[:n]):
        return "comes after a row that won"
    if rows[n].breaks_rule and not (board.is_turning or board.colourless):
        return "has colours that fit no answer"
    if board.colourless:
        return "shows no colour that can be read"
    if board.covered_beside:
        return "may have tiles hidden beside it"
    if n == 0 and board.covered_above:
        return "may have rows hidden above it"
    if n == len(rows) - 1 and board.covered_below and not rows[n].clue.wins:
        return "may have rows hidden below it"
    if n == len(rows) - 1 and board.may_end_typed:
        return "may be typed and not yet played"
    return "is hard to read" if rows[n].chance < SURE else None
