"""What each square says by itself, before the words and the rule have their say."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.pictures.boards import Board
from bitsleft.pictures.colours import is_vivid, meanings, palette_of
from bitsleft.pictures.letters import CAPITALS, SHAPES, SMALL
from bitsleft.pictures.survey import Square
from bitsleft.words.letters import as_tiles, without_accent
from bitsleft.words.word_lists import WordLists

_CASES = np.array([[shape in case for shape in SHAPES] for case in (CAPITALS, SMALL)])
_NEVER, _OTHER_CASE, _FOREIGN = 1e-7, 0.001, 0.03
# An accent is small, and a speck may pass for one.
_WRONG_ACCENT = 0.003


class Spelling(NamedTuple):
    """The letters of one row."""

    chances: Floats
    """For each place, how well each letter of the lists' alphabet fits."""
    seen: str
    """The likeliest letters, be they a word or not."""
    chance_of_seen: float


class Scheme(NamedTuple):
    """One meaning of the board's colours."""

    odds: float
    patterns: list[Floats]
    """For each row, how well each pattern fits, by its number."""


def spellings(board: Board, lists: WordLists) -> list[Spelling]:
    """Return the letters of each row."""
    clear = [
        one.shapes for row in board.rows for one in row if one.shapes is not None and one.clear
    ]
    # A capital I and a small l look the same, but a board keeps to one case.
    case = _CASES[np.log(np.array(clear) @ _CASES.T + 0.01).sum(axis=0).argmax()]
    tiles = [as_tiles(shape, lists.language) for shape in SHAPES]
    letters = sorted({tile for tile in tiles if len(tile) == 1 and tile.isalpha()})
    as_letters = np.array(tiles)[:, None] == np.array(letters)
    usual = [tile.isascii() or tile in lists.alphabet for tile in tiles]
    expected = (
        np.where(case, 1, _OTHER_CASE) * np.where(usual, 1, _FOREIGN) * as_letters.any(axis=1)
    )
    as_alphabet = _likeness(letters, lists.alphabet)
    found = []
    for row in board.rows:
        chances = np.array([_shape_chances(square, expected) for square in row]) @ as_letters
        seen = "".join(letters[place] for place in chances.argmax(axis=1))
        found.append(Spelling(chances @ as_alphabet + _NEVER, seen, chances.max(axis=1).prod()))
    return found


def _shape_chances(square: Square, expected: Floats) -> Floats:
    anything: Floats = expected / expected.sum()
    if square.shapes is None:
        return anything
    chances = square.shapes * expected
    chances /= chances.sum()
    return chances if square.clear else 0.3 * chances + 0.7 * anything


def _likeness(letters: Sequence[str], alphabet: str) -> Floats:
    same = np.array([*letters])[:, None] == np.array([*alphabet])
    ours, theirs = (np.array([*map(without_accent, some)]) for some in (letters, alphabet))
    return np.where(same, 1, _WRONG_ACCENT * (ours[:, None] == theirs))


def schemes(board: Board) -> list[Scheme]:
    """Return the likely meanings of the colours."""
    palette = palette_of(one.colour for row in board.rows for one in row if _shows_its_colour(one))
    shown = [[_shown(square, palette) for square in row] for row in board.rows]
    found = []
    for digits, odds in meanings(palette):
        marks = np.zeros((len(palette), 3))
        marks[range(len(digits)), digits] = 1
        patterns = []
        for row in shown:
            tiles = [shares @ marks + (1 - (shares @ marks).sum()) / 3 + _NEVER for shares in row]
            # The first place is a pattern's lowest digit.
            patterns.append(reduce(np.multiply.outer, reversed(tiles)).ravel())
        found.append(Scheme(odds, patterns))
    return found


def _shows_its_colour(square: Square) -> bool:
    """A tile may just have a letter that cannot be read. What covers one whole is seldom vivid."""
    return square.clear or (is_vivid(square.colour) and not square.tile.intruded)


def _shown(square: Square, palette: list[Floats]) -> Floats:
    """Return the chance that a square has each colour of the palette. It may have none."""
    chances = np.zeros(len(palette))
    if square.clear:
        chances[np.abs(np.array(palette) - square.colour).max(axis=1).argmin()] = 1
    else:
        shares = np.array([square.tile.share_of(colour) for colour in palette]) ** 2
        chances[:] = 0.9 * shares / (shares.sum() + 0.003)
    return chances
