"""A keyboard has coloured boxes with letters too. Their order gives it away."""

from itertools import pairwise

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.pictures.boxes import Boxes
from bitsleft.pictures.letters import SHAPES, shape_chances
from bitsleft.pictures.pixels import Pixels
from bitsleft.pictures.regions import components
from bitsleft.pictures.tiles import tile_at

_LAYOUTS = (
    "qwertyuiop asdfghjklm zxcvbnm",
    "azertzuiop qsdfghjklm wxcvbnm yx",
    "abcdefghijklmnopqrstuvwxyz",
)
_FEWEST_KEYS, _MOST_KEYS = 6, 30


def without_keys(pixels: Pixels, boxes: Boxes) -> Boxes:
    """Return the boxes that are not in a row of keys."""
    centres, sizes = boxes
    apart = np.abs(centres[:, None] - centres) / sizes
    level = (apart[..., 1] < 0.15) & (np.abs(np.log(sizes[:, 1:] / sizes[:, 1])) < 0.25)
    # A key or two may have been missed.
    line = components(len(centres), *np.nonzero(level & (apart[..., 0] < 3.8)))
    keys = np.zeros(len(centres), bool)
    for number, count in enumerate(np.bincount(line)):
        if _FEWEST_KEYS <= count <= _MOST_KEYS:
            members = np.flatnonzero(line == number)
            keys[members] = _is_in_order(pixels, boxes, members[np.argsort(centres[members, 0])])
    return boxes.only(~keys)


def _is_in_order(pixels: Pixels, boxes: Boxes, row: Indices) -> bool:
    tiles = (tile_at(pixels, boxes.centres[n], boxes.sizes[n]) for n in row)
    glyphs = [tile.glyph for tile in tiles if tile and tile.glyph is not None]
    letters = [SHAPES[shape].lower() for shape in shape_chances(glyphs).argmax(axis=1)]
    pairs = [one + other for one, other in pairwise(letters)]
    in_order = max(sum(pair in layout for pair in pairs) for layout in _LAYOUTS)
    return in_order >= max(4, len(pairs) / 2) or in_order == 3 >= len(pairs) - 1
