"""Two strategies on the same games, game by game."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bitsleft.errors import InputError
from bitsleft.proof.solving.solution import Solution
from bitsleft.results import NOT_IN_JSON, Settings, Tabular
from bitsleft.rules import in_capitals
from bitsleft.studies.means import beyond_chance, mean_of
from bitsleft.studies.scores import Scores

# The columns of a table of games that say which game a row is.
_KEYS = ("date", "answer", "answers")


@dataclass(frozen=True)
class Comparison(Tabular):
    """How many more guesses one strategy takes than another, with the games unweighted."""

    strategy: str
    other: str
    games: int
    mean: float
    other_mean: float
    difference: float
    """`mean` less `other_mean`, so below zero the first is the better."""
    standard_error: float | None
    """Of the difference, game by game, which leaves out how hard each answer is for both."""
    beyond_chance: bool
    """Whether equal strategies would differ this much on less than one list in twenty."""
    better: int
    """The games in which the first takes fewer guesses."""
    worse: int
    settings: Settings
    pairs: tuple[dict[str, Any], ...] = field(metadata=NOT_IN_JSON, repr=False)
    weighted_mean: float | None = None
    other_weighted_mean: float | None = None
    """Those of two simulations under an uneven prior."""

    def _records(self) -> Iterable[object]:
        return self.pairs


def compare(one: Scores | Solution, other: Scores | Solution) -> Comparison:
    """Compare two results of `simulate`, `backtest` or `solve` that played the same games."""
    (name, settings, ours), (other_name, other_settings, theirs) = map(_games_of, (one, other))
    if other_settings.rule != settings.rule:
        name += f" under {settings.rule}"
        other_name += f" under {other_settings.rule}"
    games, other_games = ([_which(row) for row in rows] for rows in (ours, theirs))
    if games != other_games:
        raise InputError(
            f"These are not the same games: {len(games):,} against {len(other_games):,}, or other "
            "answers. Play both on the same lists, with the same `games` and `seed`. "
            "A solution has a game for every word that the prior allows."
        )
    pairs = tuple(
        game
        | {"guesses": a["guesses"], "other_guesses": b["guesses"]}
        | {"difference": a["guesses"] - b["guesses"], "path": a["path"], "other_path": b["path"]}
        for game, a, b in zip(games, ours, theirs, strict=True)
    )
    differences = [pair["difference"] for pair in pairs]
    paired = mean_of(differences)
    return Comparison(
        strategy=name,
        other=other_name,
        games=len(pairs),
        mean=mean_of([row["guesses"] for row in ours]).mean,
        other_mean=mean_of([row["guesses"] for row in theirs]).mean,
        difference=paired.mean,
        standard_error=paired.standard_error,
        beyond_chance=beyond_chance(paired.mean, paired.standard_error, len(pairs)),
        better=sum(difference < 0 for difference in differences),
        worse=sum(difference > 0 for difference in differences),
        settings=settings,
        pairs=pairs,
        weighted_mean=getattr(one, "weighted_mean", None),
        other_weighted_mean=getattr(other, "weighted_mean", None),
    )


def _games_of(result: Any) -> tuple[str, Settings, list[dict[str, Any]]]:
    rows = result.rows() if isinstance(result, Scores | Solution) else []
    if not rows or "path" not in rows[0]:
        raise InputError(
            f"This {type(result).__name__} holds no played games. Compare the results of simulate, "
            "backtest, or a solve that found a strategy."
        )
    if isinstance(result, Solution):
        name = "optimal play" if result.proven and result.objective == "mean" else "the best found"
        fixed = in_capitals(result.opening)
        return f"{name} from {fixed}" if fixed else name, result.settings, rows
    return result.strategy, result.settings, rows


def _which(row: dict[str, Any]) -> dict[str, Any]:
    return {key: row[key] for key in _KEYS if key in row}
