"""Weights of any size as floats that can be summed and divided without loss."""

from collections.abc import Sequence
from decimal import Decimal

from bitsleft.errors import InputError
from bitsleft.files.text_files import TextFile

# Floats reach 10^±308, and totals and the search's steps need some of that room.
_WIDEST_EXPONENT = 280


def as_floats(file: TextFile, weights: Sequence[Decimal]) -> list[float]:
    """Return finite weights as they are or, if they are extreme, times a power of ten."""
    exponents = [weight.adjusted() for weight in weights if weight]
    least, most = min(exponents, default=0), max(exponents, default=0)
    if max(-least, most) <= _WIDEST_EXPONENT:
        return [*map(float, weights)]
    if most - least > 2 * _WIDEST_EXPONENT:
        raise InputError(
            f"{file.name}: its weights run from 1e{least} to 1e{most}, and the limit is a ratio of "
            f"1e{2 * _WIDEST_EXPONENT}. Give the lightest words a weight of zero."
        )
    shift = -(least + most) // 2
    file.note(f"multiplied the weights by 1e{shift}, which changes totals alone.")
    return [float(weight.scaleb(shift)) for weight in weights]
