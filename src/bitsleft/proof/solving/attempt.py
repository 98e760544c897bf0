"""One attempt at a proof, which has a strategy and a true bound whenever it is stopped."""

import math
import time
import weakref
from typing import Literal, TypeAlias

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.core.search import IMPOSSIBLE
from bitsleft.errors import ProofError
from bitsleft.game.game import Position
from bitsleft.proof.exact.families import Family, by_breaking_families, losing_family
from bitsleft.proof.exact.search import Search, TotalBounds
from bitsleft.proof.solving.findings import Findings, solution_of
from bitsleft.proof.solving.goal import Goal
from bitsleft.proof.solving.in_hand import InHand, Scored
from bitsleft.proof.solving.solution import Solution, Stopped
from bitsleft.proof.trees.tree import Tree
from bitsleft.work import Leader, Work

# What a stopped search may still spend on completing a strategy: a fraction of a second.
_LAST_BUDGET = 100_000_000
# With more pairs than this, single steps outlast that budget, so the clock ends it too.
_MOST_PAIRS_UNTIMED, LAST_SECONDS = 50_000_000, 0.2
# A beam finds most sure wins well within the first, and the hunt for a rare one gets the second.
# Ruling one out takes all the threads.
_BUDGET_FOR_A_BEAM, _BUDGET_FOR_A_HUNT = 300_000_000, 1_700_000_000
# So dear that a fallback takes any number of guesses over a loss.
_PENALTY_OF_A_FALLBACK = 100
# Rounds take a fifth more work in all, so without a time limit a proof first has this long alone.
_SECONDS_WITHOUT_ROUNDS = 30
# In guesses a game: the most that a round sets out to gain, and the gap that is worth no round.
_LONGEST_STEP, _LEAST_GAP = 0.35, 0.02
_MOST_OF_THE_GAP, _LEAST_SECONDS_OF_A_ROUND = 0.7, 5


Manner: TypeAlias = Literal["patient", "ready", "rough"]
"""Go straight for the proof, be ready from the start to be stopped, or only find a strategy."""


class Attempt:
    """A goal's proof, at the position where the last word of any opening comes next.

    Each step returns False if time ran out before its end.
    """

    def __init__(self, position: Position, goal: Goal, deadline: float, work: Work) -> None:
        objective, loss_penalty, memory = goal.objective, goal.loss_penalty, goal.memory
        self.position, self.first = position, goal.opening[-1] if goal.opening else None
        self.objective, self.loss_penalty = objective, loss_penalty
        self.deadline, self.work = deadline, work
        # The rest is for one other search at a time, which borrows the patterns.
        self._spare_memory = memory // (3 if objective == "worst" else 16)
        # Weakly, or the search's work would lead back here, and that circle would keep the search's
        # tables until the garbage collector came, which does not know how large they are.
        this = weakref.proxy(self)
        self._watched = work.part(work.threads, lambda *progress: this.report(*progress))
        self.search = Search(
            position, loss_penalty, work=self._watched, memory=memory - self._spare_memory
        )
        self._in_hand = InHand(position, objective, loss_penalty)
        self._family: Family | None = None
        self._to_hunt: Indices | None = None
        self._solved_leader: str | None = None
        self._least_worst = 1 if position.remaining == 1 else 2
        self._began = time.monotonic()

    def run(self, manner: Manner) -> Solution:
        """Search, and return what is known however that ends."""
        stopped: Stopped | None = None
        try:
            left = self.position.guesses_left
            if left is not None and self.loss_penalty is None:
                self._family = losing_family(self.search, left, self.first, self.deadline)
            if not (self._family or self._prove(manner)):
                stopped = "time"
        except KeyboardInterrupt:
            stopped = "interrupt"
        if stopped:
            timed = self.position.pairs > _MOST_PAIRS_UNTIMED
            self.deadline = time.monotonic() + LAST_SECONDS if timed else math.inf
            self._beam(self.search, 1, _LAST_BUDGET)
            if not (self._in_hand.best or self._in_hand.losing):
                self._in_hand.offer(self.search.sketch(self.first))
        return self._solution(stopped)

    def start_from(self, tree: Tree) -> None:
        """Have in hand a strategy that an earlier attempt found."""
        self._in_hand.offer(tree)

    def least_cost(self, patient: bool) -> bool:
        """Prove the least cost. Unless `patient`, be ready from the start to be stopped."""
        if patient and self._finish(time.monotonic() + _SECONDS_WITHOUT_ROUNDS):
            return True
        self.find_a_strategy()
        budget = _BUDGET_FOR_A_HUNT
        # Either could take for ever, so the hunt for a win and the proof of none take turns.
        while not self._in_hand.best and time.monotonic() < self.deadline:
            if self._finish(self._in(time.monotonic() - self._began)):
                return True
            self._hunt(self.search, budget := 4 * budget)
        # The bound of one guess is a sum, which rises by itself.
        if self.first is None:
            self._raise_the_bound()
        return self._finish()

    def _prove(self, manner: Manner) -> bool:
        if manner == "rough":
            self.find_a_strategy()
            return False
        if self.objective == "worst":
            return self._least_worst_case()
        return self.least_cost(patient=manner == "patient")

    def _least_worst_case(self) -> bool:
        """Ask for a win in one guess fewer than the best so far, until there is none."""
        if not (self._any_win(self.search) or self._finish()):
            return False
        while (best := self._in_hand.best) and (left := best.worst - 1) >= self._least_worst:
            search = self._beside(None, left)
            if not (
                losing_family(search, left, self.first, self.deadline)
                or self._any_win(search)
                or self._exact(search, self.deadline)
            ):
                return False
            if self._in_hand.best is best:
                self._least_worst = left + 1
        return True

    def find_a_strategy(self) -> None:
        """Have a good strategy in hand, since a proof may find none for a long while."""
        if self._any_win(self.search) and self._to_hunt is None:
            self._beam(self.search, 4, _BUDGET_FOR_A_BEAM)

    def _finish(self, until: float = math.inf) -> bool:
        """Search to the end, and keep the proven strategy."""
        return self._exact(self.search, min(until, self.deadline))

    def _raise_the_bound(self) -> None:
        """Refute every guess against ever higher cutoffs.

        The bound is the least of the guesses' own, so a plain proof leaves it flat until the last
        guess is reached. A round that takes longer than all before it gives way to a lower one.
        """
        step = _LONGEST_STEP * self.position.weight
        while (bounds := self._bounds()).guesses and time.monotonic() < self.deadline:
            gap = bounds.upper - bounds.lower
            if gap < _LEAST_GAP * self.position.weight:
                return
            seconds = max(time.monotonic() - self._began, _LEAST_SECONDS_OF_A_ROUND)
            step = min(step, _MOST_OF_THE_GAP * gap)
            soon = time.monotonic() + seconds / 4
            if not self.search.best(bounds.lower + step, deadline=self._in(seconds)).finished:
                step /= 2
            elif time.monotonic() < soon:
                step = min(1.5 * step, _LONGEST_STEP * self.position.weight)
            self._improve(bounds.guesses[0], self._in(seconds / 6))

    def _improve(self, leader: str, until: float) -> None:
        """Spend a while on a better strategy."""
        if self._to_hunt is not None:
            # The guess that had the first sure win is seldom a good one.
            self._hunt(self.search, None, until)
        elif leader != self._solved_leader and self.search.after(leader, deadline=until).proven:
            self._keep(self.search, leader, None, None)
            self._solved_leader = leader

    def _any_win(self, search: Search) -> bool:
        """Return whether a little work finds a strategy, or shows that there is none."""
        if self._beam(search, 1, _BUDGET_FOR_A_BEAM // 5):
            return True
        if time.monotonic() >= self.deadline:
            return False
        if self.loss_penalty is None and not self._in_hand.best:
            self._beam(self._beside(_PENALTY_OF_A_FALLBACK), 1, _BUDGET_FOR_A_BEAM)
        return self._beam(search, 1, _BUDGET_FOR_A_BEAM) or self._hunt(search, _BUDGET_FOR_A_HUNT)

    def _hunt(self, search: Search, budget: int | None, until: float = math.inf) -> bool:
        """Look for a strategy after some guess that has none yet."""
        if self.first is not None or self.loss_penalty is not None:
            return self._beam(search, 1, budget)
        if self._to_hunt is None:
            self._to_hunt = by_breaking_families(self.position, self.deadline)
        has_one = self.position.legal[search.known()[1] < math.inf]
        guesses = self._to_hunt[~np.isin(self._to_hunt, has_one)]
        winner = search.first_win(guesses, budget, deadline=min(until, self.deadline))
        return winner is not None and self._keep(search, winner, 1, None)

    def _exact(self, search: Search, deadline: float) -> bool:
        bounds = search.bounds(self.first, deadline=deadline)
        if not (bounds.finished and bounds.guesses):
            return bounds.finished
        # Writing out a proven strategy is brief, so it may run a little over.
        tree = search.tree(search.preferred(bounds.guesses), deadline=self.deadline + LAST_SECONDS)
        if tree:
            self._in_hand.best = self._take(search, tree)
            search.confirm(self._in_hand.best.lengths, bounds)
        return tree is not None

    def _beam(self, search: Search, width: int, budget: int | None) -> bool:
        """Look for a better strategy by a beam search. Return whether that settled anything."""
        bounds = search.bounds(self.first, None, budget, beam_width=width, deadline=self.deadline)
        if not bounds.guesses:
            return bounds.finished
        return self._keep(search, bounds.guesses[0], width, budget)

    def _keep(self, search: Search, guess: str, width: int | None, budget: int | None) -> bool:
        tree = search.tree(guess, budget, beam_width=width, deadline=self.deadline)
        if tree:
            self._take(search, tree)
            self._show_leader()
        return tree is not None

    def _take(self, search: Search, tree: Tree) -> Scored:
        scored = self._in_hand.offer(tree)
        loses = search.costs.cost_of(scored.lengths) == IMPOSSIBLE
        if loses or self.first not in (None, tree.guess):
            raise ProofError("its strategy is no sure win from the guess that was asked for")
        return scored

    def _beside(self, loss_penalty: float | None, left: int | None = None) -> Search:
        return Search(
            self.position,
            loss_penalty,
            work=self._watched,
            memory=self._spare_memory,
            guesses_left=left,
            lender=self.search,
        )

    def _in(self, seconds: float) -> float:
        return min(time.monotonic() + seconds, self.deadline)

    def _bounds(self) -> TotalBounds:
        """Return what is known, with no more search."""
        return self.search.bounds(self.first, deadline=-math.inf)

    def _show_leader(self) -> None:
        upper, legal = self.search.known()[1], self.position.legal
        if upper.min() < math.inf:
            word = self.position.game.lists.guesses[legal[upper.argmin()]]
            self.work.leaders = (Leader(word, float(upper.min()) / self.position.weight),)

    def report(self, label: str, done: float, total: float | None) -> None:
        """Pass on the progress of the search, many times a second."""
        self._show_leader()
        self.work.report(label, done, total)

    def _least_known(self) -> tuple[float, bool]:
        """Return a cost that no strategy beats, and whether the best one found meets it."""
        if self._family:
            return math.inf, True
        search, best, bounds = self.search, self._in_hand.best, self._bounds()
        lower = search.costs.allowing_for_rounding(bounds.lower)
        if not best:
            return lower, lower == math.inf
        met = search.meets(best.lengths, bounds)
        return self._in_hand.cost(best) if met and not search.costs.is_rounded else lower, met

    def _solution(self, stopped: Stopped | None) -> Solution:
        (lower, proven), best = self._least_known(), self._in_hand.best
        if best and self.objective == "worst":
            proven = best.worst == self._least_worst
        known = Findings(lower, self._least_worst, proven, self._family, stopped)
        return solution_of(self._in_hand, known, () if self.first is None else (self.first,))
