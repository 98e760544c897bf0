"""The flat regions of a picture that are shaped like tiles."""

from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.pictures.pixels import Pixels
from bitsleft.pictures.regions import regions

# From one pixel to the next. The greatest sees through noise, and the least finds faint edges.
_EDGE_STEPS = (22, 9, 4)
_SMALLEST_SIDE = 10
_MOST_BOXES = 700


class Boxes(NamedTuple):
    """A row for each box. Points and sizes are across, and then down."""

    centres: Floats
    sizes: Floats

    def only(self, kept: Mask) -> "Boxes":
        """Return some of them."""
        return Boxes(self.centres[kept], self.sizes[kept])


def boxes_in(pixels: Pixels) -> Boxes:
    """Return the largest boxes, each once."""
    steps = _steps(pixels)
    found = []
    for step in _EDGE_STEPS:
        flat = regions(steps < step)
        width, height = flat.right - flat.left + 1, flat.bottom - flat.top + 1
        short, long = np.minimum(width, height), np.maximum(width, height)
        fits = (short >= _SMALLEST_SIDE) & (long < 2.2 * short) & (flat.area > 0.35 * short * long)
        found.append(np.column_stack([flat.left, flat.top, width, height])[fits])
    every = np.concatenate(found).astype(float)
    every = every[np.argsort(-every[:, 2] * every[:, 3], kind="stable")[:_MOST_BOXES]]
    centres, sizes = every[:, :2] + every[:, 2:] / 2, every[:, 2:]
    same = alike(sizes[:, None], sizes) & _both(np.abs(centres[:, None] - centres) < sizes / 4)
    return Boxes(centres, sizes).only(np.tril(same, -1).sum(axis=1) == 0)


def alike(sizes: Floats, others: Floats) -> Mask:
    """Return whether boxes are of one size, give or take an outline."""
    return _both(np.abs(sizes - others) <= 0.1 * (sizes + others))


def _both(ways: Mask) -> Mask:
    return ways[..., 0] & ways[..., 1]


def _steps(pixels: Pixels) -> Pixels:
    """Return how far each pixel is from the next one across or down, in any channel."""
    steps = np.zeros((pixels.shape[0] - 1, pixels.shape[1] - 1), np.uint8)
    for channel in np.ascontiguousarray(pixels.transpose(2, 0, 1)):
        here = channel[:-1, :-1]
        for beside in (channel[:-1, 1:], channel[1:, :-1]):
            np.maximum(steps, np.maximum(here, beside) - np.minimum(here, beside), out=steps)
    return steps
