"""The lengths of many games."""

import math
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bitsleft.results import Result


@dataclass(frozen=True)
class Scores(Result):
    """The lengths of some games, unweighted. A lost game is played to its end, and counted."""

    games: int
    total: int
    mean: float
    standard_error: float | None
    """Of the mean; None for a single game."""
    histogram: Mapping[int, int]
    lost: int


def tally(lengths: Sequence[int], max_guesses: int | None) -> dict[str, Any]:
    """Return the fields of `Scores`, for games of these lengths."""
    count = len(lengths)
    return {
        "games": count,
        "total": sum(lengths),
        "mean": sum(lengths) / count,
        "standard_error": statistics.stdev(lengths) / math.sqrt(count) if count > 1 else None,
        "histogram": dict(sorted(Counter(lengths).items())),
        "lost": sum(length > (max_guesses or math.inf) for length in lengths),
    }
