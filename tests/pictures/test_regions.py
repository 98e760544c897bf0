"""The labelling of regions, against a flood fill."""

import numpy as np
import pytest

from bitsleft.pictures.regions import regions


def flooded(mask):
    """Return each region as a set of pixels, in the order of their first pixels."""
    left, found = {*map(tuple, np.argwhere(mask).tolist())}, []
    while left:
        region, edge = set(), {min(left)}
        while edge:
            region |= edge
            left -= edge
            steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
            edge = {(y + dy, x + dx) for y, x in edge for dy, dx in steps} & left
        found.append(region)
    return found


@pytest.mark.parametrize("density", [0, 0.3, 0.55, 0.7, 1])
def test_regions_are_those_of_a_flood_fill(density):
    rng = np.random.default_rng(1)
    for _ in range(40):
        mask = rng.random(rng.integers(1, 25, 2)) < density
        fast, slow = regions(mask), flooded(mask)
        numbers = fast.numbers(mask)
        assert len(fast.area) == len(slow)
        for n, region in enumerate(slow):
            ys, xs = zip(*region, strict=True)
            assert {*map(tuple, np.argwhere(numbers == n).tolist())} == region
            box = min(xs), min(ys), max(xs) + 1, max(ys) + 1, len(region)
            assert tuple(column[n] for column in fast[:5]) == box
