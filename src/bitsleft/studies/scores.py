"""The lengths of many games."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bitsleft.files.csv_text import csv_text
from bitsleft.files.storage import FilePath, save
from bitsleft.results import Tabular
from bitsleft.studies.means import mean_of


@dataclass(frozen=True)
class Scores(Tabular):
    """The lengths of some games, unweighted. A lost game is played to its end, and counted."""

    games: int
    total: int
    mean: float
    standard_error: float | None
    """Of the mean; None for a single game."""
    histogram: Mapping[int, int]
    lost: int

    def save_csv(self, path: FilePath) -> None:
        """Write `rows` as CSV."""
        rows = self.rows()
        save(path, csv_text([rows[0].keys(), *(row.values() for row in rows)]))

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
