"""What one cell of a grid shows: its colour, its glyph, and whether something lies over it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.arrays import Floats, Mask
from bitsleft.pictures.colours import SAME_COLOUR
from bitsleft.pictures.letters import Ink
from bitsleft.pictures.pixels import Pixels
from bitsleft.pictures.regions import regions

_MOST_SAMPLES = 96
_FAINTEST_INK = 18
_BRIGHTNESS = np.array([0.3, 0.59, 0.11], np.float32)


@dataclass(frozen=True, eq=False)
class Tile:
    """Heights and offsets are shares of the cell's height."""

    samples: NDArray[np.float32]
    """The colours of as much of it as is in the picture."""
    fill: Floats
    in_view: float
    glyph: Ink | None = None
    evenness: float = 1
    """How much of the ring around the glyph has the fill."""
    height: float = 0
    offset: float = 0
    """Of the glyph's middle, down from the cell's."""
    contrast: float = 0
    intruded: bool = False
    """Whether something reaches from its edge to where a letter would be."""

    def share_of(self, colour: Floats) -> float:
        """Return how much of what is in view has a colour."""
        return float((np.abs(self.samples - colour).max(axis=2) < SAME_COLOUR).mean())


def tile_at(pixels: Pixels, centre: Floats, size: Floats) -> Tile | None:
    """Return the tile of a cell, or None if it is out of the picture."""
    reach = size / 2 - np.maximum(size * 0.02, 1)
    low = np.maximum(np.rint(centre - reach), 0).astype(int)
    high = np.minimum(np.rint(centre + reach), pixels.shape[1::-1]).astype(int)
    if (high - low < np.maximum(size * 0.08, 3)).any():
        return None
    step = 1 + int(size.max()) // _MOST_SAMPLES
    samples = pixels[low[1] : high[1] : step, low[0] : high[0] : step].astype(np.float32)
    in_view = min(float(((high - low) / (2 * reach)).prod()), 1)
    rim, middle = _zones(*samples.shape[:2])
    fill = np.sort(samples[rim], axis=0)[rim.sum() // 2]
    change = samples - fill
    # JPEG smears colour far more than brightness.
    red, green, blue = np.abs(change).transpose(2, 0, 1)
    ink = np.maximum(np.abs(change @ _BRIGHTNESS), 0.3 * np.maximum(np.maximum(red, green), blue))
    contrast = float(np.sort(ink[middle])[-1 - middle.sum() // 300])
    if contrast < _FAINTEST_INK:
        return Tile(samples, fill, in_view)
    ink = np.minimum(ink / contrast, 1)
    letter, foreign = _letter_and_rest(ink > 0.45, in_view > 0.9)
    intruded = bool(foreign[middle].mean() > 0.02)
    if not letter.any():
        return Tile(samples, fill, in_view, contrast=contrast, intruded=intruded)
    rows, columns = np.flatnonzero(letter.any(axis=1)), np.flatnonzero(letter.any(axis=0))
    top, bottom = rows[0], rows[-1] + 1
    glyph = np.where(foreign, 0, ink)[top:bottom, columns[0] : columns[-1] + 1]
    offset = (low[1] + step * (top + bottom) / 2 - centre[1]) / size[1]
    evenness, height = float(((ink < 0.3) | letter)[rim].mean()), step * (bottom - top) / size[1]
    return Tile(samples, fill, in_view, glyph, evenness, height, offset, contrast, intruded)


def _letter_and_rest(inked: Mask, is_whole: bool) -> tuple[Mask, Mask]:
    """Part the letter from what touches the edge, and from marks beside it such as a score."""
    parts, width = regions(inked), inked.shape[1]
    numbers = parts.numbers(inked)
    edge = np.concatenate([numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]])
    contact = np.bincount(edge[edge >= 0], minlength=len(parts.area))
    central = (parts.right > 0.3 * width) & (parts.left < 0.7 * width)
    # A wide letter or a tail may graze the edge.
    may_graze = is_whole and not (central & (contact == 0)).any()
    inside = contact <= 0.3 * width * (may_graze & central)
    own = inside & central
    own &= parts.area > 0.02 * parts.area[own].max(initial=0)
    return inked & own[numbers], inked & ~inside[numbers]


@cache
def _zones(height: int, width: int) -> tuple[Mask, Mask]:
    """Return a ring that is clear of the letter even on a round tile, and the letter's place."""
    down, across = (np.abs((np.arange(side) + 0.5) / side - 0.5) for side in (height, width))
    radius = np.hypot(down[:, None], across)
    return (radius > 0.33) & (radius < 0.48), (down[:, None] < 0.27) & (across < 0.24)
