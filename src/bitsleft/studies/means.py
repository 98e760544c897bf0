"""The mean of a sample, and whether it differs from zero by more than chance."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# With fewer values their spread says too little, and a run of equal ones would pass for certainty.
FEWEST = 10
_NORMAL_95 = 1.96


@dataclass(frozen=True)
class Mean:
    """`standard_error` is None for a single value."""

    mean: float
    standard_error: float | None


def mean_of(values: Sequence[float]) -> Mean:
    """Return the mean of one value or more."""
    error = statistics.stdev(values) / math.sqrt(len(values)) if values[1:] else None
    return Mean(statistics.fmean(values), error)


def beyond_chance(estimate: float, standard_error: float | None, count: int) -> bool:
    """Return whether chance would put an estimate from so many values this far from zero, in
    either direction, less than one time in twenty.
    """
    if standard_error is None or count < FEWEST:
        return False
    # Student's t, to within 0.01 from ten values on.
    return abs(estimate) > (_NORMAL_95 + 2.4 / (count - 2)) * standard_error
