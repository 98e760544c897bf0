"""The curve that turns bits left into guesses still needed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.errors import InputError
from bitsleft.files.envelope import Format
from bitsleft.files.result_files import json_file
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Position
from bitsleft.own_code import name_of
from bitsleft.strategies.faults import blaming, fault

_FORMAT = Format("bitsleft-curve", 1, "curve", maker="lab fit")
CURVE_FILE = json_file(_FORMAT)


@dataclass(frozen=True)
class Curve:
    """f(H) = 1 + rise × (1 − 2^−H) + slope × H. The defaults are 3Blue1Brown's fit.

    With H bits left, the next guess misses with a chance of about 1 − 2^−H, and more bits take
    more guesses. Neither term may fall, since strategies rely on more bits never being worse.
    """

    rise: float = 1.0
    slope: float = 1.5 / 11.5

    def __post_init__(self) -> None:
        if not (0 <= self.rise < math.inf and 0 <= self.slope < math.inf):
            raise InputError("A curve's rise and slope must be finite, and zero or more.")

    def __call__(self, bits: Floats) -> Floats:
        """Return the expected guesses with so many bits left."""
        guesses: Floats = 1 + self.rise * (1 - np.exp2(-bits)) + self.slope * bits
        return guesses

    def __str__(self) -> str:
        return f"f(H) = 1 + {self.rise:.3f} (1 - 2^-H) + {self.slope:.3f} H"

    def expected_score(self, chance: Floats, bits_left: float, bits: Floats) -> Floats:
        """Return p + (1 − p)(1 + f(H0 − H)), for guesses with chance p that give H bits."""
        return 1 + (1 - chance) * self(np.maximum(bits_left - bits, 0))

    def save(self, path: FilePath) -> None:
        """Write the curve as versioned JSON."""
        CURVE_FILE.save(path, _FORMAT.text({"rise": self.rise, "slope": self.slope}, indent=2))

    @classmethod
    def load(cls, path: FilePath) -> "Curve":
        """Read a curve that `save` wrote."""
        from bitsleft.files.json_values import is_json, json_value
        from bitsleft.files.text_files import read_text

        file = read_text(path)
        stored = _FORMAT.body(json_value(file) if is_json(file) else None, file.name)
        try:
            return cls(float(stored["rise"]), float(stored["slope"]))
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise file.error(None, "its rise and slope must be numbers, zero or more.") from error


STOCK_CURVE = Curve()

AnyCurve: TypeAlias = Curve | Callable[[float], float]
"""A curve, or a user's function from one number of bits to the guesses that they take."""


def check_curve(curve: object) -> None:
    """Refuse what is no curve."""
    if not callable(curve):
        raise InputError(f"`curve` is a Curve or a function of the bits left, not {curve!r:.60}.")


def is_own(curve: AnyCurve) -> bool:
    """Return whether a curve is a user's, and so may fall, or go below 1."""
    return type(curve) is not Curve


def expected_score(curve: AnyCurve, position: Position, chance: Floats, bits: Floats) -> Floats:
    """As `Curve.expected_score`, for any curve."""
    if type(curve) is Curve:
        return curve.expected_score(chance, position.bits_left, bits)
    left = np.maximum(position.bits_left - bits, 0)
    # One number at a time suits any function, and most guesses leave the same few.
    who, (different, places) = f"the curve {name_of(curve)}", np.unique(left, return_inverse=True)
    with blaming(who, position):
        guesses = np.array([float(curve(one)) for one in different])
    if (odd := ~np.isfinite(guesses)).any():
        raise fault(who, position, f"gave {guesses[odd][0]} for {different[odd][0]:g} bits.")
    scores: Floats = 1 + (1 - chance) * guesses[places]
    return scores
