"""The lengths of many games."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bitsleft.studies.csv_results import CsvResult
from bitsleft.studies.means import mean_of


@dataclass(frozen=True)
class Scores(CsvResult):
    """The lengths of some games, unweighted. A lost game is played to its end, and counted."""

    games: int
    total: int
    mean: float
    standard_error: float | None
    """Of the mean; None for a single game."""
    histogram: Mapping[int, int]
    lost: int

    _CSV_NOUN = "an earlier table of such games"
    _CSV_HEADERS = (
        "answer,guesses,lost,path",
        "answers,guesses,lost,path",
        "date,answer,guesses,lost,path,chance",
    )

    def _records(self) -> Iterable[object]:
        return ({"guesses": guesses, "games": games} for guesses, games in self.histogram.items())


def tally(lengths: Sequence[int], max_guesses: int | None) -> dict[str, Any]:
    """Return the fields of `Scores`, for games of these lengths."""
    return {
        "games": len(lengths),
        "total": sum(lengths),
        **vars(mean_of(lengths)),
        "histogram": dict(sorted(Counter(lengths).items())),
        "lost": sum(length > (max_guesses or math.inf) for length in lengths),
    }
