"""The verdict on a tree."""

from bitsleft.proof.trees.verification import Verification
from bitsleft.render.blocks import Line, Page
from bitsleft.render.wording.phrases import (
    footer,
    plural,
)

_SHOWN = 20


def describe(result: Verification) -> Page:
    """Return the verdict, the figures and the first problems."""
    verdict = "Valid" if result.valid else f"Not valid, {plural(len(result.problems), 'problem')}"
    figures = plural(result.games, "game")
    if result.mean is not None:
        total = f"{result.total:,}" if isinstance(result.total, int) else f"{result.total:,.10g}"
        figures += f", total {total}, mean {result.mean:.4f}, worst {result.worst}"
    problems = [Line(problem) for problem in result.problems[:_SHOWN]]
    if len(result.problems) > _SHOWN:
        problems.append(
            Line(f"And {len(result.problems) - _SHOWN:,} more", tip=", which --json lists.")
        )
    return [
        Line(f"{verdict}: {figures}.", "strong"),
        *([Line(), *problems] if problems else []),
        *footer(result.settings, *([f"after {' '.join(result.clues)}"] if result.clues else [])),
    ]
