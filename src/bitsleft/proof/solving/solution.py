"""The best strategy found, and how much of that is proven."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from bitsleft.game.clues import Clue
from bitsleft.proof.exact.families import Family
from bitsleft.proof.trees.tree import Tree
from bitsleft.results import NOT_IN_JSON, Settings, Tabular, game_row
from bitsleft.version import VERSION

Objective: TypeAlias = Literal["mean", "worst"]
OBJECTIVES = get_args(Objective)
Stopped: TypeAlias = Literal["time", "interrupt"]


@dataclass(frozen=True)
class Fallback:
    """The best complete strategy of a search that was stopped before it had a sure win."""

    guess: str
    total: float
    """With play going on past the limit."""
    mean: float
    worst: int
    lost: tuple[str, ...]
    """The answers that it finds too late, the likeliest first."""
    risk: float
    """Their chance."""
    tree: Tree = field(metadata=NOT_IN_JSON, repr=False)


@dataclass(frozen=True)
class Solution(Tabular):
    """The best strategy found. Guesses count from the position given, the next one included."""

    solvable: bool | None
    """Whether a sure win exists. None if the search was stopped, or did not ask."""
    guess: str | None
    total: float | None
    """The sum over the possible answers of weight times guesses."""
    mean: float | None
    worst: int | None
    total_lower_bound: float | None
    """No sure win has a smaller total. None if there is no sure win."""
    worst_lower_bound: int | None
    """No sure win has a smaller worst case. Given for the objective `worst` alone."""
    proven: bool
    """Whether no strategy does better by the objective, or it is sure that none wins.

    Where the search rounded the weights, `total_lower_bound` says how much that might hide.
    """
    objective: Objective
    stopped: Stopped | None
    family: Family | None
    """Words that force a loss by themselves, if there is no sure win and some do."""
    histogram: Mapping[int, int]
    """How many answers take each number of guesses, whatever they weigh."""
    first: str | None
    remaining: int
    clues: tuple[Clue, ...]
    settings: Settings
    weight: float = field(metadata=NOT_IN_JSON, repr=False)
    """Of all the possible answers: a total over this is a mean."""
    tree: Tree | None = field(metadata=NOT_IN_JSON, repr=False)
    weighted: bool = False
    """Whether the answers differ in weight, so that `mean` is not that of `histogram`."""
    loss_penalty: float | None = None
    """The price of a lost game, in guesses. None if only sure wins count."""
    cost: float | None = None
    """`total`, plus `loss_penalty` times the weight of `lost`."""
    cost_lower_bound: float | None = None
    """No strategy has a smaller cost."""
    lost: tuple[str, ...] = ()
    """The answers that the strategy finds too late, which only a `loss_penalty` allows."""
    risk: float | None = None
    """Their chance."""
    fallback: Fallback | None = None
    opening: tuple[str, ...] = ()
    """The guesses that were fixed, of which `first` is the first."""
    certificate_claims: int | None = None
    certificate_bytes: int | None = None
    """The size of the certificate, if one was written."""
    version: str = VERSION
    """Of the bitsleft that found it."""

    def _records(self) -> Iterable[object]:
        tree = self.tree or (self.fallback.tree if self.fallback else None)
        limit = self.settings.max_guesses
        left = None if limit is None else max(limit - len(self.clues), 0)
        paths = sorted(tree.games() if tree else (), key=lambda path: path[-1])
        return ({"answer": path[-1], **game_row(path, left)} for path in paths)
