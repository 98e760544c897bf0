"""The `Solution` that the strategies in hand and the bounds on them make."""

import math
from collections import Counter
from typing import NamedTuple

from bitsleft.proof.exact.families import Family
from bitsleft.proof.solving.in_hand import InHand, Scored
from bitsleft.proof.solving.solution import Fallback, Solution, Stopped


class Findings(NamedTuple):
    """What a search has shown."""

    least_cost: float
    """Infinite if there is no sure win."""
    least_worst: int
    proven: bool
    family: Family | None
    stopped: Stopped | None


def solution_of(in_hand: InHand, findings: Findings, opening: tuple[str, ...]) -> Solution:
    """Return the result of a search whose first guesses were fixed as `opening`."""
    position, best, lower = in_hand.position, in_hand.best, findings.least_cost
    weights = position.unranked.weights
    losing = in_hand.losing if findings.stopped and not best else None
    # A sure win's total is its cost. A strategy that loses games may total less.
    least_total = min(lower, best.total) if best else lower
    return Solution(
        solvable=(None if best.lost else True) if best else False if findings.proven else None,
        guess=best.tree.guess if best else None,
        total=_whole(best.total) if best else None,
        mean=best.total / position.weight if best else None,
        worst=best.worst if best else None,
        total_lower_bound=_whole(least_total) if lower < math.inf else None,
        worst_lower_bound=findings.least_worst if best and in_hand.objective == "worst" else None,
        proven=findings.proven,
        objective=in_hand.objective,
        stopped=findings.stopped,
        family=findings.family,
        histogram=dict(sorted(Counter(best.lengths.tolist()).items())) if best else {},
        first=next(iter(opening), None),
        remaining=position.remaining,
        clues=position.clues,
        settings=position.game.settings,
        weight=position.weight,
        tree=best.tree if best else None,
        weighted=bool(weights.min() != weights.max()),
        loss_penalty=in_hand.loss_penalty,
        cost=_whole(in_hand.cost(best)) if best else None,
        cost_lower_bound=_whole(lower) if lower < math.inf else None,
        lost=best.lost if best else (),
        risk=best.lost_weight / position.weight if best else None,
        fallback=_as_fallback(losing, position.weight) if losing else None,
        opening=opening,
    )


def _as_fallback(losing: Scored, weight: float) -> Fallback:
    total, mean, risk = _whole(losing.total), losing.total / weight, losing.lost_weight / weight
    return Fallback(losing.tree.guess, total, mean, losing.worst, losing.lost, risk, losing.tree)


def _whole(total: float) -> float:
    return int(total) if total.is_integer() and total < 2**53 else total
