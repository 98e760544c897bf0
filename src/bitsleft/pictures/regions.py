"""The connected parts of a mask. SciPy has this, and is too large for the site."""

from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Indices, Mask


class Regions(NamedTuple):
    """Each array has an entry for every region. A box ends before its `right` and `bottom`."""

    left: Indices
    top: Indices
    right: Indices
    bottom: Indices
    area: Indices
    runs: tuple[Indices, Indices]
    """The region and the length of each run of the mask along its rows, in their order."""

    def numbers(self, mask: Mask) -> Indices:
        """Return each pixel's region, or -1, given the mask that they came from."""
        numbers = np.full(mask.shape, -1)
        numbers[mask] = np.repeat(*self.runs)
        return numbers


def regions(mask: Mask) -> Regions:
    """Return the regions whose pixels are joined by their sides."""
    # A blank column keeps the runs of one row from those of the next.
    stride = mask.shape[1] + 1
    line = np.zeros(len(mask) * stride + 1, bool)
    line[1:].reshape(-1, stride)[:, :-1] = mask
    changes = np.flatnonzero(line[1:] != line[:-1])
    starts, ends = changes[::2], changes[1::2]
    first_above = np.searchsorted(ends, starts - stride, "right")
    touching = np.searchsorted(starts, ends - stride) - first_above
    below = np.repeat(np.arange(len(starts)), touching)
    above = np.arange(len(below)) + (first_above + touching - np.cumsum(touching))[below]
    region = components(len(starts), above, below)
    order = np.argsort(region, kind="stable")
    firsts = np.flatnonzero(np.diff(region[order], prepend=-1))
    (row, left), length = np.divmod(starts[order], stride), (ends - starts)[order]
    return Regions(
        left=np.minimum.reduceat(left, firsts),
        top=row[firsts],
        right=np.maximum.reduceat(left + length, firsts),
        bottom=np.maximum.reduceat(row, firsts) + 1,
        area=np.add.reduceat(length, firsts),
        runs=(region, ends - starts),
    )


def components(count: int, one: Indices, other: Indices) -> Indices:
    """Number the connected parts of a graph, given the two ends of each edge."""
    root = np.arange(count)
    while len(one):
        root[np.maximum(one, other)] = np.minimum(one, other)
        while ((higher := root[root]) != root).any():
            root = higher
        apart = root[one] != root[other]
        one, other = root[one[apart]], root[other[apart]]
    numbers: Indices = np.cumsum(root == np.arange(count))[root] - 1
    return numbers
