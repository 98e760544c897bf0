"""The best strategy that always wins within the limit, and how much of that is proven."""

import math
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from bitsleft.core.arrays import Indices
from bitsleft.core.search import IMPOSSIBLE
from bitsleft.errors import IllegalGuessError, InputError, ProofError, check_seconds
from bitsleft.game.clues import Clue
from bitsleft.game.game import Start, as_position
from bitsleft.game.position import Position
from bitsleft.proof.families import Family, losing_family
from bitsleft.proof.replay import game_lengths
from bitsleft.proof.search import DEFAULT_MEMORY, Search
from bitsleft.proof.tree import Tree
from bitsleft.results import NOT_IN_JSON, Result, Settings
from bitsleft.work import Leader, Work

Objective: TypeAlias = Literal["mean", "worst"]
OBJECTIVES = get_args(Objective)

# What a stopped search may still spend on completing a strategy: a fraction of a second.
_LAST_BUDGET = 150_000_000
# With more pairs than this, single steps outlast that budget, so the clock ends it too.
_MOST_PAIRS_UNTIMED, _LAST_SECONDS = 250_000_000, 0.3
# A win within a limit usually turns up within this. Ruling one out takes all the threads.
_BUDGET_FOR_A_WIN = 2_000_000_000


@dataclass(frozen=True)
class Solution(Result):
    """The best strategy found. Guesses count from the position given, the next one included."""

    solvable: bool | None
    """Whether a sure win exists. None if the search was stopped before it could tell."""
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
    stopped: Literal["time", "interrupt"] | None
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


def solve(
    position: Start,
    *,
    first: str | None = None,
    objective: Objective = "mean",
    seconds: float | None = None,
    memory: int = DEFAULT_MEMORY,
    work: Work | None = None,
) -> Solution:
    """Return the sure win with the fewest guesses: on average, or for `worst` in the worst case.

    After `seconds`, or on Ctrl-C, it returns the best complete strategy so far with a true lower
    bound, and `stopped` says why. `memory` caps the table of solved sets, in bytes.
    """
    position = as_position(position)
    if position.solved:
        raise IllegalGuessError(f"{position.clues[-1].guess!r} won the game: nothing is left.")
    if objective not in OBJECTIVES:
        raise InputError(f"There is no objective {objective!r}. Choose mean or worst.")
    check_seconds(seconds)
    deadline = None if seconds is None else time.monotonic() + seconds
    first = None if first is None else position.check_guess(first)
    return _Attempt(position, first, objective, deadline, memory, work or Work()).run()


class _Attempt:
    """One call of `solve`. Whenever it is stopped, its fields hold what is known."""

    def __init__(
        self,
        position: Position,
        first: str | None,
        objective: Objective,
        deadline: float | None,
        memory: int,
        work: Work,
    ) -> None:
        self.position, self.first, self.objective = position, first, objective
        self.deadline, self.memory, self.work = deadline, memory, work
        self.search = Search(position, work=work, memory=memory)
        self.family: Family | None = None
        self.best: _Scored | None = None
        self.least_worst = 1 if position.remaining == 1 else 2

    def run(self) -> Solution:
        stopped: Literal["time", "interrupt"] | None = None
        try:
            if not self._finish():
                stopped = "time"
        except KeyboardInterrupt:
            stopped = "interrupt"
        if stopped:
            timed = self.position.pairs > _MOST_PAIRS_UNTIMED
            deadline = time.monotonic() + _LAST_SECONDS if timed else None
            self._beam(self.search, 1, _LAST_BUDGET, deadline)
        return self._solution(stopped)

    def _finish(self) -> bool:
        """Search to the end, and return False if time ran out first."""
        if (left := self.position.guesses_left) is not None:
            self.family = losing_family(self.search, left, self.first, self.deadline)
        if self.family:
            return True
        return self._least_total() if self.objective == "mean" else self._least_worst()

    def _least_total(self) -> bool:
        if self.deadline is not None:
            # A proof may find no strategy for a long while, so have a good one in hand.
            for beam_width in (1, 4):
                self._beam(self.search, beam_width, deadline=self.deadline)
        return self._exact(self.search)

    def _least_worst(self) -> bool:
        """Ask for a win in one guess fewer than the best so far, until there is none."""
        if not self._any_win(self.search):
            return False
        while self.best and (left := self.best.worst - 1) >= self.least_worst:
            search = Search(self.position, work=self.work, memory=self.memory, guesses_left=left)
            if not (
                losing_family(search, left, self.first, self.deadline) or self._any_win(search)
            ):
                return False
            if self.best.worst > left:
                self.least_worst = left + 1
        return True

    def _any_win(self, search: Search) -> bool:
        return self._beam(search, 1, _BUDGET_FOR_A_WIN, self.deadline) or self._exact(search)

    def _exact(self, search: Search) -> bool:
        bounds = search.bounds(self.first, deadline=self.deadline)
        if bounds.finished and bounds.guesses:
            # Writing out a proven strategy is brief, so the deadline lets it end.
            tree = search.tree(search.preferred(bounds.guesses))
            assert tree
            self.best = self._score(tree, search)
            search.confirm(self.best.lengths, bounds)
        return bounds.finished

    def _beam(
        self,
        search: Search,
        beam_width: int,
        budget: int | None = None,
        deadline: float | None = None,
    ) -> bool:
        """Look for a better strategy by a beam search. Return whether that ran to its end."""
        bounds = search.bounds(self.first, None, budget, beam_width=beam_width, deadline=deadline)
        if not bounds.guesses:
            return bounds.finished
        tree = search.tree(bounds.guesses[0], budget, beam_width=beam_width, deadline=deadline)
        if tree:
            found = [self._score(tree, search), *([self.best] if self.best else [])]
            self.best = min(found, key=lambda s: (s.worst * (self.objective == "worst"), s.total))
            mean = self.best.total / self.position.weight
            self.work.leaders = (Leader(self.best.tree.guess, mean),)
        return bounds.finished and tree is not None

    def _score(self, tree: Tree, search: Search) -> "_Scored":
        """Replay a tree, and count it with the prior's own weights and not the rounded ones."""
        lengths = game_lengths(tree, self.position)
        if self.first not in (None, tree.guess) or search.costs.cost_of(lengths) == IMPOSSIBLE:
            raise ProofError("its strategy is no sure win from the guess that was asked for")
        total = math.fsum((self.position.unranked.weights * lengths).tolist())
        return _Scored(tree, lengths, total, int(lengths.max()))

    def _least_known(self) -> tuple[float, bool]:
        """Return a total that no sure win beats, and whether the best one found meets it."""
        if self.family:
            return math.inf, True
        search, best = self.search, self.best
        bounds = search.bounds(self.first, deadline=-math.inf)
        lower = search.costs.allowing_for_rounding(bounds.lower)
        if not best:
            return lower, lower == math.inf
        met = search.meets(best.lengths, bounds)
        return best.total if met and not search.costs.is_rounded else lower, met

    def _solution(self, stopped: Literal["time", "interrupt"] | None) -> Solution:
        best, position, weights = self.best, self.position, self.position.unranked.weights
        lower, proven = self._least_known()
        if best and self.objective == "worst":
            proven = best.worst == self.least_worst
        return Solution(
            solvable=True if best else False if proven else None,
            guess=best.tree.guess if best else None,
            total=_whole(best.total) if best else None,
            mean=best.total / position.weight if best else None,
            worst=best.worst if best else None,
            total_lower_bound=_whole(lower) if lower < math.inf else None,
            worst_lower_bound=self.least_worst if best and self.objective == "worst" else None,
            proven=proven,
            objective=self.objective,
            stopped=stopped,
            family=self.family,
            histogram=dict(sorted(Counter(best.lengths.tolist()).items())) if best else {},
            first=self.first,
            remaining=position.remaining,
            clues=position.clues,
            settings=position.game.settings_for(best.tree.guesses() if best else ()),
            weight=position.weight,
            tree=best.tree if best else None,
            weighted=bool(weights.min() != weights.max()),
        )


@dataclass(frozen=True)
class _Scored:
    tree: Tree
    lengths: Indices
    total: float
    worst: int


def _whole(total: float) -> float:
    return int(total) if total.is_integer() and total < 2**53 else total
