"""A grid, looked at cell by cell: which cells have letters, and how far its tiles reach."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.pictures.colours import SAME_COLOUR, is_among, palette_of, same_colour, tint_of
from bitsleft.pictures.grids import Cell, Grid
from bitsleft.pictures.letters import SHAPES, shape_chances
from bitsleft.pictures.pixels import Pixels
from bitsleft.pictures.tiles import Tile, tile_at
from bitsleft.words.letters import LONGEST

USUAL_ROWS = 6

_OUT_OF_VIEW = Tile(np.zeros((1, 1, 3), np.float32), np.zeros(3), 0)
_ACROSS, _DOWN = (0.5, 0), (0, 0.5)
"""From the middle of a cell to the gap before the next."""
_PLAIN_CAPITALS = "ABDEFGHKMNRT"


@dataclass(frozen=True, eq=False)
class Square:
    """A tile of the board. It is `clear` if nothing hides its colour, or a letter on it."""

    tile: Tile
    colour: Floats
    clear: bool
    shapes: Floats | None = None
    """The chance of each shape, if it has a glyph."""


class Survey:
    """Each cell is looked at once, when it is first asked about."""

    def __init__(self, pixels: Pixels, grid: Grid) -> None:
        self.tile = cache(
            lambda cell: tile_at(pixels, grid.centre(cell), grid.size) or _OUT_OF_VIEW
        )
        self.shapes: dict[Cell, Floats] = {}
        self.found = grid.found
        self.columns, self.rows = grid.extent()
        self._pixels, self._grid = pixels, grid
        self.page = palette_of(self._colour_at(cell, _ACROSS) for cell in grid.found)[0]
        """The colour that shows between the tiles."""
        inked = self._inked(grid.found)
        letters = [self.tile(cell) for cell in inked if self.shapes[cell][-1] < 0.5]
        self.letters, self.other_marks = len(letters), len(inked) - len(letters)
        self._height = median([tile.height for tile in letters] or [1])
        # A pattern on the page may look like letters, but is fainter.
        self._faintest = 0.6 * min([tile.contrast for tile in letters] or [0])
        self._evenness = median([tile.evenness for tile in letters] or [1])
        self._offset = median([tile.offset for tile in letters] or [0])

    def line(self, row: int) -> list[Cell]:
        """Return the cells of a row."""
        return [(column, row) for column in self.columns]

    def has_letter(self, cell: Cell) -> bool:
        """Return whether a cell has a whole letter, of the size and in the place of the others."""
        if not self._inked([cell]):
            return False
        tile, shapes = self.tile(cell), self.shapes[cell]
        # Small letters, tails and accents reach further.
        slack = 0.2 if SHAPES[shapes.argmax()] in _PLAIN_CAPITALS else 0.45
        return bool(
            shapes[-1] < 0.5
            and not tile.intruded
            and tile.evenness > self._evenness - 0.25
            and abs(math.log(tile.height / self._height)) < slack + 0.2
            and abs(tile.offset - self._offset) < (slack + 0.1) * self._height
        )

    def square(self, cell: Cell) -> Square:
        """Return a cell of a board that has letters."""
        tile = self.tile(cell)
        return Square(tile, tile.fill, self.has_letter(cell), self.shapes.get(cell))

    def tinted(self, cell: Cell) -> Square:
        """As `square`, with the colour of its letter and its outline in place of its fill."""
        square, centre, reach = self.square(cell), self._grid.centre(cell), self._grid.pitch / 2
        (left, top), (right, bottom) = np.maximum([centre - reach, centre + reach], 0).astype(int)
        colours = self._pixels[top:bottom, left:right].reshape(-1, 3).astype(float)
        for ground in (square.tile.fill, self.page):
            colours = colours[np.abs(colours - ground).max(axis=1) >= SAME_COLOUR]
        return replace(square, colour=tint_of((colours - square.tile.fill).sum(axis=0)))

    def is_empty(self, cell: Cell) -> bool:
        """Return whether a cell is a tile with nothing on it."""
        return cell in self.found and self.is_blank(cell)

    def is_blank(self, cell: Cell) -> bool:
        """Return whether a cell has one flat colour."""
        tile = self.tile(cell)
        return tile.glyph is None and not tile.intruded

    def lacks_top(self) -> bool:
        """Return whether the board is a row or two short, with something in their place."""
        seen = [row for row in self.rows if self._tiles_in(row)]
        if not USUAL_ROWS - 2 <= len(seen) < USUAL_ROWS:
            return False
        above, last, below = map(self.line, (seen[0] - 1, seen[-1], seen[-1] + 1))
        # A crop at the foot, or a game that shows no empty rows, would explain the shortage.
        ends_here = self.is_empty(last[-1]) and self.tile(below[0]).in_view > 0.1
        is_marked = ends_here and not all(map(self.is_blank, above))
        return is_marked or self._is_covered(seen[0] - 1, seen[0])

    def hides(self, row: int) -> bool:
        """Return whether the row after those that were played cannot be seen, if there is one."""
        is_missing = 2 * self._tiles_in(row) < len(self.columns)
        goes_on = any(other > row for _, other in self.found)
        return (is_missing and goes_on) or self._is_covered(row, row - 1)

    def _tiles_in(self, row: int) -> int:
        return sum(cell in self.found or self.has_letter(cell) for cell in self.line(row))

    def _is_covered(self, row: int, next_to: int) -> bool:
        """Return whether something such as a dialog lies where a row would be."""
        margin = self._colour_at((self.columns.start - 1, next_to), (0, 0))
        strange = [
            cell
            for cell in self.line(row)
            if cell not in self.found
            and self.tile(cell).in_view > 0.5
            and self._stands_out(cell)
            and not (self._has_gap(cell, _ACROSS) or same_colour(self.tile(cell).fill, margin))
        ]
        return 2 * len(strange) > len(self.columns)

    def grow(self) -> None:
        """Take in the lines beside the grid whose tiles are cut off, covered or not filled."""
        lettered = [row for row in self.rows if any(map(self.has_letter, self.line(row)))]
        for _ in range(LONGEST):
            left, right = self.columns.start - 1, self.columns.stop
            if self._belongs([(left, row) for row in lettered], _DOWN):
                self.columns = range(left, right)
            elif self._belongs([(right, row) for row in lettered], _DOWN):
                self.columns = range(left + 1, right + 1)
        played = palette_of(self.tile(c).fill for c in self.found if self.has_letter(c))

        def is_played(cell: Cell) -> bool:
            """One such tile is enough at the top, where a lost row would go unnoticed."""
            is_tile = self._stands_out(cell) and self._has_gap(cell, _ACROSS)
            return is_tile and is_among(self.tile(cell).fill, played)

        for _ in range(USUAL_ROWS - len(self.rows)):
            top, bottom = self.rows.start - 1, self.rows.stop
            if self._belongs(self.line(top), _ACROSS) or any(map(is_played, self.line(top))):
                self.rows = range(top, bottom)
            elif self._belongs(self.line(bottom), _ACROSS):
                self.rows = range(top + 1, bottom + 1)

    def _belongs(self, line: list[Cell], towards_next: tuple[float, float]) -> bool:
        """Return whether most of a line has letters, or is filled with the page in its gaps."""
        tiles = sum(
            (self.has_letter(cell) and self.tile(cell).contrast > self._faintest)
            or (self._stands_out(cell) and self._has_gap(cell, towards_next))
            for cell in line
        )
        return tiles > 0.55 * len(line)

    def _has_gap(self, cell: Cell, towards: tuple[float, float]) -> bool:
        return same_colour(self._colour_at(cell, towards), self.page)

    def _stands_out(self, cell: Cell) -> bool:
        tile = self.tile(cell)
        return tile.in_view > 0 and not same_colour(tile.fill, self.page)

    def _colour_at(self, cell: Cell, steps: tuple[float, float]) -> Floats:
        """Return the colour some way from a cell's middle, or as near to that as is in view."""
        point = self._grid.centre(cell) + self._grid.pitch * steps
        across, down = np.clip(point, 0, np.array(self._pixels.shape[1::-1]) - 1).astype(int)
        colour: Floats = self._pixels[down, across].astype(float)
        return colour

    def _inked(self, cells: Iterable[Cell]) -> list[Cell]:
        """Return those cells that have a glyph, once its shape is known."""
        glyphs = {cell: glyph for cell in cells if (glyph := self.tile(cell).glyph) is not None}
        if new := [cell for cell in glyphs if cell not in self.shapes]:
            self.shapes.update(zip(new, shape_chances([glyphs[c] for c in new]), strict=True))
        return [*glyphs]
