"""Where a picture has flat boxes of one size in rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.pictures.boxes import Boxes, alike
from bitsleft.pictures.regions import components
from bitsleft.words.letters import SHORTEST

Cell: TypeAlias = tuple[int, int]
"""A column and a row. Points and sizes too are across, and then down."""

_MOST_GRIDS = 12
# A dialog may hide this many rows, and a toast a column of a board that has one row.
_WIDEST_GAPS = (1, 4)


@dataclass(frozen=True)
class Grid:
    """Evenly spaced cells, in some of which a box was `found`, at the given centre."""

    origin: Floats
    pitch: Floats
    size: Floats
    found: dict[Cell, Floats]

    def centre(self, cell: Cell) -> Floats:
        """Return the middle of any cell, found or not."""
        return self.found.get(cell, self.origin + self.pitch * cell)

    def extent(self) -> tuple[range, range]:
        """Return its columns and rows, less outer ones where only a stray box happened to lie."""
        spans = []
        for lines in np.array([*self.found]).T:
            boxes = np.bincount(lines - lines.min())
            kept = np.flatnonzero(boxes >= 0.4 * boxes.max()) + lines.min()
            spans.append(range(kept[0], kept[-1] + 1))
        return spans[0], spans[1]

    @property
    def area(self) -> float:
        """That of the boxes found, in pixels."""
        return len(self.found) * float(self.size.prod())


def grids(boxes: Boxes) -> list[Grid]:
    """Return the grids that some boxes make, the largest first."""
    return sorted(_grids(*boxes), key=lambda grid: -grid.area)


def _grids(centres: Floats, sizes: Floats) -> Iterator[Grid]:
    """Grow a grid from each cluster of neighbours, beginning with the largest."""
    one, other = np.nonzero(alike(sizes[:, None], sizes[None]))
    apart = (centres[other] - centres[one]) / sizes[one]
    # A pair is side by side if this holds across, and one above the other if it holds down.
    next_to = (apart > 0.95) & (apart < 1.9) & (np.abs(apart[:, ::-1]) < 0.12)
    linked = next_to.any(axis=1)
    one, other, next_to = one[linked], other[linked], next_to[linked]
    cluster = components(len(centres), one, other)
    free = np.ones(len(centres), bool)
    for _ in range(_MOST_GRIDS):
        pairs = free[one] & free[other]
        if not (across := pairs & next_to[:, 0]).any():
            return
        largest = np.bincount(cluster[one[across]], sizes[one[across], 0]).argmax()
        pairs &= cluster[one] == largest
        size = _median(sizes[one[pairs]])
        steps = [(centres[other] - centres[one])[pairs & next_to[:, way], way] for way in (0, 1)]
        pitch = _median(steps[0]) - size[0] + size
        if len(steps[1]):
            pitch[1] = _median(steps[1])
        links = np.bincount(np.concatenate([one[pairs], other[pairs]]))
        grid, taken = _grown(centres, sizes, free & alike(sizes, size), int(links.argmax()), pitch)
        free &= ~taken
        if len(grid.found) >= SHORTEST:
            yield grid


def _grown(
    centres: Floats, sizes: Floats, usable: Mask, seed: int, pitch: Floats
) -> tuple[Grid, Mask]:
    """Return the grid through one box, and the boxes that lie on it."""
    origin = centres[seed].copy()
    # The second round has a better pitch, and so reaches further.
    for _ in range(2):
        places = (centres - origin) / pitch
        cells = np.rint(places).astype(np.int64)
        on = usable & (np.abs(places - cells) < 0.16).all(axis=1)
        on[seed] = True
        for way, gap in enumerate(_WIDEST_GAPS):
            on &= _within_reach(cells[:, way], on, gap)
        for way in (0, 1):
            lines, at = cells[on, way], centres[on, way]
            if lines.var() > 0:
                pitch[way] = ((lines - lines.mean()) * at).mean() / lines.var()
            origin[way] = _median(at - pitch[way] * lines)
    found = {(int(c), int(r)): at for (c, r), at in zip(cells[on], centres[on], strict=True)}
    # The inside of an outlined tile is smaller than a filled one, and fits in both.
    size = np.sort(sizes[on], axis=0)[on.sum() // 4]
    return Grid(origin, pitch, size, found), on


def _within_reach(lines: Indices, on: Mask, gap: int) -> Mask:
    """Return which lines are joined to line 0, by lines that have boxes and gaps no wider."""
    used = set(lines[on].tolist())
    low = high = 0
    while near := used.intersection(range(low - gap - 1, low)):
        low = min(near)
    while near := used.intersection(range(high + 1, high + gap + 2)):
        high = max(near)
    return (lines >= low) & (lines <= high)


def _median(values: Floats) -> Floats:
    """Return a middle value and never a mean of two, since either may be a stray."""
    middle: Floats = np.sort(values, axis=0)[(len(values) - 1) // 2]
    return middle
