"""The best strategy that begins with several words, played whatever the colours.

The words before the last leave no choice, so each position that they lead to is a proof of its own,
with the last word as its first guess. Costs add up over those positions, and so do their bounds.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from bitsleft.game.clues import Clue
from bitsleft.game.position import Position
from bitsleft.proof.findings import Findings, solution_of
from bitsleft.proof.in_hand import InHand
from bitsleft.proof.solution import Solution, Stopped
from bitsleft.proof.tree import Tree
from bitsleft.work import Work

_Parts = dict[tuple[Clue, ...], Solution]


def solve_opening(
    in_hand: InHand,
    opening: tuple[str, ...],
    solve_part: Callable[[Position, bool], Solution],
    work: Work,
) -> Solution:
    """Join the solutions of the parts. `solve_part` is told whether it must stop at once."""
    position, lead = in_hand.position, opening[:-1]
    # Smallest first, so that a time limit cuts short as few as it can.
    ends = sorted(_ends(position, lead), key=lambda end: end.remaining)
    pending, parts = [end for end in ends if not end.solved], _Parts()
    stopped: Stopped | None = None
    while len(parts) < len(pending):
        end = pending[len(parts)]
        try:
            work.report("Solving after the opening", len(parts), len(pending))
            part = parts[end.clues] = solve_part(end, stopped is not None)
        except KeyboardInterrupt:
            if stopped == "interrupt":
                raise
            stopped = "interrupt"
            continue
        if part.solvable is False:
            return solution_of(in_hand, Findings(math.inf, 0, True, part.family, None), opening)
        stopped = stopped if stopped == "interrupt" else part.stopped or stopped

    scored = in_hand.offer(_joined(position, lead, parts))
    turns = {end: len(end.clues) - len(position.clues) for end in ends}
    if in_hand.best:
        # By the gaps, so that no rounding in a long sum parts a proven cost from its bound.
        gaps = ((part.cost or 0) - (part.cost_lower_bound or 0) for part in parts.values())
        least_cost = in_hand.cost(scored) - math.fsum(gaps)
    else:
        least_cost = math.fsum(end.weight * turns[end] for end in ends)
        least_cost += math.fsum(part.cost_lower_bound or 0 for part in parts.values())
    least_worst = max(
        turns[end] + (0 if end.solved else parts[end.clues].worst_lower_bound or 1) for end in ends
    )
    if in_hand.objective == "worst":
        proven = bool(in_hand.best) and scored.worst == least_worst
    else:
        proven = all(part.proven for part in parts.values())
    return solution_of(in_hand, Findings(least_cost, least_worst, proven, None, stopped), opening)


def _ends(position: Position, words: Sequence[str]) -> Iterator[Position]:
    """Yield each position in which the words are all played, or one of them has won."""
    if position.solved or not words:
        yield position
    else:
        for bucket in position.split(words[0]):
            yield from _ends(bucket, words[1:])


def _joined(position: Position, words: Sequence[str], parts: _Parts) -> Tree:
    if not words:
        part = parts[position.clues]
        tree = part.fallback.tree if part.fallback else part.tree
        assert tree, "a search that is stopped still has a complete strategy"
        return tree
    buckets = list(position.split(words[0]))
    branches = {b.clues[-1].pattern: _joined(b, words[1:], parts) for b in buckets if not b.solved}
    return Tree(words[0], branches, is_answer=len(branches) < len(buckets))
