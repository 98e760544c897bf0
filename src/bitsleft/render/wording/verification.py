"""The verdict on a tree in a terminal."""

from rich.console import Group, RenderableType

from bitsleft.proof.verification import Verification
from bitsleft.render.text import footer, line, plural

_SHOWN = 20


def draw_verification(result: Verification) -> RenderableType:
    """Return the verdict, the figures and the first problems."""
    verdict = "Valid" if result.valid else f"Not valid, {plural(len(result.problems), 'problem')}"
    figures = plural(result.games, "game")
    if result.mean is not None:
        total = f"{result.total:,}" if isinstance(result.total, int) else f"{result.total:,.10g}"
        figures += f", total {total}, mean {result.mean:.4f}, worst {result.worst}"
    problems = [line(problem) for problem in result.problems[:_SHOWN]]
    if len(result.problems) > _SHOWN:
        problems.append(line(f"And {len(result.problems) - _SHOWN:,} more, which --json lists."))
    return Group(
        line(f"{verdict}: {figures}.", "bold"),
        *([line(), *problems] if problems else []),
        footer(result.settings, *([f"after {' '.join(result.clues)}"] if result.clues else [])),
    )
