"""A win against the adversary."""

from bitsleft.proof.adversary.reply import TIE_RULE
from bitsleft.proof.adversary.solution import AdversarySolution
from bitsleft.render.blocks import Cell, Line, Page, Table, Tiles
from bitsleft.render.wording.phrases import board, footer, guess_count
from bitsleft.rules import capitals


def describe(result: AdversarySolution) -> Page:
    """Return the shortest win, and how much of that is proven."""
    rows: list[list[Cell]] = [
        [Tiles(c), f"{left:,}"] for c, left in zip(result.path, result.left, strict=True)
    ]
    path: Page = [Line(), Table(["guess", ">left"], rows)] if rows else []
    first = [f"first {capitals(result.first)}"] if result.first else []
    return [
        *board(result.clues),
        Line(_verdict(result), "strong", " Raise --max-guesses." * (result.solvable is False)),
        *path,
        *footer(result.settings, *first),
        Line(TIE_RULE, "quiet"),
    ]


def _verdict(result: AdversarySolution) -> str:
    if result.solvable is False:
        return "Proven: the adversary cannot be beaten within the limit."
    bound = f"Stopped before the proof: a win takes at least {result.total_lower_bound}."
    if not result.path:
        return f"No win was found. {bound}"
    length = guess_count(len(result.path)) + (" from here" if result.clues else "")
    return f"A win in {length}. {'Proven: none is shorter.' if result.proven else bound}"
