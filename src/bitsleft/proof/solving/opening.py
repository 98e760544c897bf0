"""The best strategy that begins with several words, played whatever the colours.

The words before the last leave no choice, so each position that they lead to is a proof of its own,
with the last word as its first guess. Costs add up over those parts, and so do their bounds.

A long opening has thousands of parts, and even a search that stops at once is too dear for them
all. So a complete strategy is sketched first, and searches replace its parts while there is time.
"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress

from bitsleft.game.game import Position
from bitsleft.proof.exact.whole_costs import check_loss_penalty
from bitsleft.proof.solving.attempt import LAST_SECONDS, Attempt, Manner
from bitsleft.proof.solving.findings import Findings, solution_of
from bitsleft.proof.solving.goal import Goal
from bitsleft.proof.solving.in_hand import InHand
from bitsleft.proof.solving.opening_sketch import Part, Sketch
from bitsleft.proof.solving.solution import Solution, Stopped
from bitsleft.work import Work

# With no more answers than this, a proof is about as quick as a beam search.
_MOST_IN_A_SMALL_PART = 60


class _NoSureWinError(Exception):
    """A part has no sure win, and so nor has the whole."""

    def __init__(self, solution: Solution) -> None:
        self.family = solution.family


def solve_opening(position: Position, goal: Goal, deadline: float, work: Work) -> Solution:
    """Return the best strategy after the goal's opening, or the best so far if it is stopped."""
    # These are for a search to refuse, but there may be none.
    position.game.need_true_rule("The exact search")
    check_loss_penalty(goal.loss_penalty)
    in_hand, opening = InHand(position, goal.objective, goal.loss_penalty), goal.opening
    began = time.monotonic()
    sketch = Sketch(in_hand, opening)
    # Replaying the strategy at the end takes about as long as sketching it.
    deadline -= time.monotonic() - began
    try:
        stopped = _search(sketch, goal, deadline, work)
    except _NoSureWinError as lost:
        return solution_of(in_hand, Findings(math.inf, 0, True, lost.family, None), opening)

    scored, parts = in_hand.offer(sketch.tree), sketch.parts
    least_worst = max([sketch.settled_worst, *(part.least_worst for part in parts)])
    if proven := all(part.doubt is not None for part in parts):
        # By the gaps, so that no rounding in a long sum parts a proven cost from its bound.
        least_cost = in_hand.cost(scored) - math.fsum(part.doubt or 0 for part in parts)
    else:
        bounds = math.fsum([sketch.settled_cost, *(part.least_cost for part in parts)])
        least_cost = min(bounds, in_hand.cost(scored)) if in_hand.best else bounds
    if in_hand.objective == "worst":
        proven = bool(in_hand.best) and scored.worst == least_worst
    return solution_of(in_hand, Findings(least_cost, least_worst, proven, None, stopped), opening)


def _search(sketch: Sketch, goal: Goal, deadline: float, work: Work) -> Stopped | None:
    """Prove every part, or say what stopped that."""
    largest_first = sorted(sketch.parts, key=lambda part: -part.size)
    large = [part for part in largest_first if part.size > _MOST_IN_A_SMALL_PART]
    small, quiet = largest_first[len(large) :], work.part(work.threads)

    def search(part: Part, manner: Manner, until: float) -> Stopped | None:
        attempt = Attempt(sketch.position_of(part), goal, until, quiet)
        if part.searched:
            attempt.start_from(part.siblings[part.pattern])
        solution = attempt.run(manner)
        if solution.solvable is False:
            raise _NoSureWinError(solution)
        sketch.take(part, solution)
        if solution.stopped == "interrupt":
            raise KeyboardInterrupt
        return solution.stopped

    def improve(parts: Sequence[Part], until: float) -> None:
        for part in parts:
            if not part.searched and time.monotonic() < until:
                search(part, "rough", until)

    def prove() -> Stopped | None:
        # One large part could take all the time, so each has a good strategy before any is proven.
        if deadline < math.inf:
            improve(large, deadline)
        for done, part in enumerate([*small, *reversed(large)]):
            work.report("Solving after the opening", done, len(largest_first))
            # A large part has its strategy already, and a small one is soon proven.
            if time.monotonic() >= deadline or search(part, "patient", deadline):
                return "time"
        return None

    try:
        stopped = prove()
    except KeyboardInterrupt:
        stopped = "interrupt"
    if stopped:
        with suppress(KeyboardInterrupt):
            improve(largest_first, time.monotonic() + LAST_SECONDS)
    return stopped
