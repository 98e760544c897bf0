"""A win against the adversary in a terminal."""

from rich.console import Group, RenderableType

from bitsleft.proof.adversary import TIE_RULE
from bitsleft.proof.adversary_solution import AdversarySolution
from bitsleft.render.text import Tiles, board, footer, line, plural, table
from bitsleft.rules import capitals


def draw(result: AdversarySolution) -> RenderableType:
    """Return the shortest win, and how much of that is proven."""
    rows = ([Tiles(c), f"{left:,}"] for c, left in zip(result.path, result.left, strict=True))
    first = [f"first {capitals(result.first)}"] if result.first else []
    return Group(
        board(result.clues),
        line(_verdict(result), "bold"),
        Group(line(), table(["guess", ">left"], rows)) if result.path else Group(),
        footer(result.settings, *first),
        line(TIE_RULE, "dim"),
    )


def _verdict(result: AdversarySolution) -> str:
    if result.solvable is False:
        return "Proven: the adversary cannot be beaten within the limit. Raise --max-guesses."
    bound = f"Stopped before the proof: a win takes at least {result.total_lower_bound}."
    if not result.path:
        return f"No win was found. {bound}"
    length = plural(len(result.path), "guess", "guesses") + (" from here" if result.clues else "")
    return f"A win in {length}. {'Proven: none is shorter.' if result.proven else bound}"
