"""Which letter some ink is, by a small neural network. letters.md says how it was made."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitsleft.core.arrays import Floats

Ink: TypeAlias = NDArray[np.float32]
"""A glyph cut to its box: 0 where the tile shows, and 1 where the letter does."""

CAPITALS = ascii_uppercase + "ÁÀÂÄÃÅĂĄÆÇĆČĎĐÉÈÊËĘĚĞÍÎÏİŁÑŃŇÓÔÖÕØŐŘŚŠŞßŤȚÚÙÛÜŮŰÝŹŻŽÞ"
SMALL = ascii_lowercase + "áäåçéíñóöúü"
NO_LETTER = "?"
SHAPES = CAPITALS + SMALL + NO_LETTER
"""What the network tells apart, in the order of its outputs."""

WEIGHTS = Path(__file__).with_name("letters.bin")

_SIDE, _CELLS, _DIRECTIONS = 24, 6, 8


def shape_chances(glyphs: Sequence[Ink]) -> Floats:
    """Return the chance of each of `SHAPES`, a row for each glyph."""
    hidden, output = _layers()
    scores = _through(output, np.maximum(_through(hidden, features(glyphs)), 0)).astype(float)
    chances: Floats = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
    return chances


def features(glyphs: Sequence[Ink]) -> Ink:
    """Return how much edge runs each way in each part of a glyph, which weight hardly changes."""
    squares = np.array([_squared(glyph) for glyph in glyphs]).reshape(-1, _SIDE, _SIDE)
    down, across = (np.gradient(squares, axis=axis) for axis in (1, 2))
    turn = np.arctan2(down, across)[:, None] * np.float32(_DIRECTIONS / (2 * np.pi))
    apart = np.abs(turn - np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None])
    shares = np.maximum(1 - np.minimum(apart, np.abs(_DIRECTIONS - apart)), 0)
    pool = _resampler(_SIDE, _CELLS, _CELLS)
    edges = pool @ (shares * np.hypot(down, across)[:, None]) @ pool.T
    edges = edges.reshape(len(squares), _DIRECTIONS * _CELLS**2)
    found: Ink = np.sqrt(edges / (edges.mean(axis=1, keepdims=True) + 1e-6)) / 2
    return found


def _squared(glyph: Ink) -> Ink:
    """Scale a glyph into a square. Narrow ones widen only part of the way, so that I stays I."""
    down, across = (
        _resampler(side, _SIDE, round((_SIDE - 4) * (side / max(glyph.shape)) ** 0.6))
        for side in glyph.shape
    )
    return down @ glyph @ across.T


@cache
def _resampler(old: int, new: int, filled: int) -> Ink:
    """Return the matrix that spreads `old` samples over the middle `filled` of `new`."""
    step = old / max(filled, 1)
    centres = (np.arange(new) + 0.5 - new / 2) * step + old / 2
    reach = max(step, 1)
    weights = np.maximum(1 - np.abs(np.arange(old) + 0.5 - centres[:, None]) / reach, 0) / reach
    return weights.astype(np.float32)


def _through(layer: Ink, values: Ink) -> Ink:
    """A layer's last row is its bias."""
    passed: Ink = values @ layer[:-1] + layer[-1]
    return passed


@cache
def _layers() -> tuple[Ink, Ink]:
    """The file has each layer as bytes, followed by the scale of each of its columns."""
    file = io.BytesIO(WEIGHTS.read_bytes())
    hidden, output = (np.load(file) * np.load(file) for _ in range(2))
    return hidden, output
