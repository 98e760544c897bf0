"""A grid, looked at cell by cell: which cells have letters, and which are empty."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.pictures.colours import SAME_COLOUR, palette_of, same_colour, tint_of
from bitsleft.pictures.grids import Cell, Grid
from bitsleft.pictures.letters import SHAPES, shape_chances
from bitsleft.pictures.pixels import Pixels
from bitsleft.pictures.tiles import Tile, tile_at

_OUT_OF_VIEW = Tile(np.zeros((1, 1, 3), np.float32), np.zeros(3), 0)
ACROSS, DOWN = (0.5, 0), (0, 0.5)
"""From the middle of a cell to the gap before the next."""
GLOSS = 60
"""The shine on an emoji square, or a pattern on the page, has less contrast than this."""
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
        self.page = palette_of(self.colour_at(cell, ACROSS) for cell in grid.found)[0]
        """The colour that shows between the tiles."""
        inked = self._inked(grid.found)
        letters = [self.tile(cell) for cell in inked if self.shapes[cell][-1] < 0.5]
        marks = [cell for cell in inked if self.shapes[cell][-1] >= 0.5]
        self.letters = len(letters)
        self.other_marks = sum(self.tile(cell).contrast > GLOSS for cell in marks)
        self._height = median([tile.height for tile in letters] or [1])
        self.least_contrast = min([tile.contrast for tile in letters] or [0])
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

    def has_one_shape(self) -> bool:
        """Return whether the glyphs are too alike to be the letters of words."""
        return len({int(self.shapes[cell].argmax()) for cell in self._inked(self.found)}) <= 2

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

    def has_gap(self, cell: Cell, towards: tuple[float, float]) -> bool:
        """Return whether the page shows beside a cell."""
        return same_colour(self.colour_at(cell, towards), self.page)

    def stands_out(self, cell: Cell) -> bool:
        """Return whether a cell has another colour than the page."""
        tile = self.tile(cell)
        return tile.in_view > 0 and not same_colour(tile.fill, self.page)

    def colour_at(self, cell: Cell, steps: tuple[float, float]) -> Floats:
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
