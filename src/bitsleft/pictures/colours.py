"""What a board's colours may mean. Each theme and clone has its own, so several are weighed."""

import colorsys
from collections.abc import Iterable, Sequence
from itertools import combinations, product

import numpy as np

from bitsleft.core.arrays import Floats

SAME_COLOUR = 20
"""Compression moves a flat colour by less than this, in any channel."""

# How much it would surprise, in nats, if a hue stood for grey, for yellow and for green.
_SURPRISE_BY_HUE = {
    0: (2, 4, 4),  # Red.
    12: (4, 4, 1),
    18: (13, 7, 0),
    23: (13, 7, 0),  # The orange of the high-contrast theme.
    27: (7, 1, 0),
    34: (8, 0, 5),  # The orange that clones use for yellow.
    41: (10, 0, 7),
    45: (12, 0, 12),
    62: (12, 0, 9),
    75: (9, 5, 0),
    90: (12, 12, 0),
    165: (12, 12, 0),
    188: (5, 0, 3),
    212: (4, 0, 5),  # The blue of the high-contrast theme.
    260: (3, 2, 4),
    330: (3, 3, 4),
}
_SURPRISE_OF_GREY = np.array([0, 12, 12])
_MOST_SURPRISE = 9
_MOST_COLOURS = 5


def same_colour(one: Floats, other: Floats) -> bool:
    """Return whether two colours differ no more than compression would make them."""
    return bool(np.abs(one - other).max() < SAME_COLOUR)


def is_among(colour: Floats, palette: Iterable[Floats]) -> bool:
    """Return whether a colour is the same as one of some."""
    return any(same_colour(colour, other) for other in palette)


def palette_of(fills: Iterable[Floats]) -> list[Floats]:
    """Return the different colours among some, the commonest first."""
    groups: list[list[Floats]] = []
    for fill in fills:
        if not (group := next((one for one in groups if same_colour(one[0], fill)), [])):
            groups.append(group)
        group.append(fill)
    return [np.mean(group, axis=0) for group in sorted(groups, key=len, reverse=True)]


def is_vivid(colour: Floats) -> bool:
    """Return whether a colour is no grey."""
    return _hue_and_vividness(colour)[1] > 0.5


def tint_of(change: Floats) -> Floats:
    """Return the pure hue by which thin lines change their ground, or grey if they have none."""
    if (chroma := np.ptp(change)) <= 0.25 * np.abs(change).max():
        return np.full(3, 128.0)
    pure: Floats = 64 + 128 * (change - change.min()) / chroma
    return pure


def meanings(palette: Sequence[Floats]) -> list[tuple[tuple[int, ...], float]]:
    """Return the likely meanings of the commonest colours, as a pattern's digits, with odds."""
    palette = palette[:_MOST_COLOURS]
    alone = [_surprise(colour) for colour in palette]
    # Two shades may mean the same, as under a shadow, but the less alike the less likely.
    shared = {
        (one, other): min(np.abs(palette[one] - palette[other]).max() / 16, 6)
        for one, other in combinations(range(len(palette)), 2)
    }
    surprises = {
        digits: sum(costs[digit] for costs, digit in zip(alone, digits, strict=True))
        + sum(cost for (one, other), cost in shared.items() if digits[one] == digits[other])
        for digits in product(range(3), repeat=len(palette))
    }
    likeliest = sorted(surprises, key=surprises.__getitem__)[:6]
    above_least = [(one, surprises[one] - surprises[likeliest[0]]) for one in likeliest]
    return [(digits, float(np.exp(-more))) for digits, more in above_least if more < _MOST_SURPRISE]


def _surprise(colour: Floats) -> Floats:
    hue, vividness = _hue_and_vividness(colour)
    hues, columns = [*_SURPRISE_BY_HUE], zip(*_SURPRISE_BY_HUE.values(), strict=True)
    by_hue = np.array([np.interp(hue, hues, column, period=360) for column in columns])
    mixed: Floats = vividness * by_hue + (1 - vividness) * _SURPRISE_OF_GREY
    return mixed


def _hue_and_vividness(colour: Floats) -> tuple[float, float]:
    hue = 360 * colorsys.rgb_to_hsv(*colour.tolist())[0]
    # Many designs tint their greys blue.
    return hue, float(np.interp(np.ptp(colour), (35, 75) if 190 < hue < 290 else (12, 36), (0, 1)))
