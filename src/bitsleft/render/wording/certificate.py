"""The verdict on a certificate."""

from collections.abc import Iterator

from bitsleft.proof.certificates.checking import Check
from bitsleft.render.blocks import Line, Page
from bitsleft.render.wording.phrases import footer, guess_count, plural
from bitsleft.render.wording.totals import amount, at_most
from bitsleft.rules import capitals


def describe(result: Check) -> Page:
    """Return the verdict, and what is proven or what is wrong."""
    if result.valid:
        lines = [
            Line(f"Valid: {plural(result.claims, 'claim')} checked.", "strong"),
            *_proven(result),
        ]
    else:
        lines = [Line("Not valid.", "strong"), *map(Line, result.problems)]
    penalty = [] if result.loss_penalty is None else [f"loss penalty {result.loss_penalty:g}"]
    return [*lines, *footer(result.settings, *penalty)]


def _proven(result: Check) -> Iterator[Line]:
    if result.clues:
        yield Line(f"It is only about the position after {' '.join(result.clues)}.")
    starts = f" that starts with {capitals(result.first)}" if result.first else ""
    if (lower := result.cost_lower_bound) is None:
        limit = guess_count(result.settings.max_guesses or 0)
        yield Line(f"There is no sure win{starts} within {limit}.")
        return
    priced = result.loss_penalty is not None
    rivals, measure = (f"strategy{starts}", "cost") if priced else (f"sure win{starts}", "total")
    assert result.total is not None and result.cost is not None
    cost = f", cost {amount(result.cost)}" * priced
    yield Line(
        f"Its strategy has total {amount(result.total)}{cost}, mean {result.mean:.4f}, "
        f"worst {result.worst}."
    )
    if doubt := result.cost - lower:
        yield Line(
            f"That is optimal, but for the rounding of the weights: no {rivals} has a {measure} "
            f"that is smaller by more than {at_most(doubt)}."
        )
    else:
        yield Line(f"That is optimal: no {rivals} has a smaller {measure}.")
