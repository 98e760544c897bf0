"""The scores of many games in a terminal."""

from rich.console import Group, RenderableType

from bitsleft.render.text import bar, footer, line, plural, some_words, table
from bitsleft.rules import capitals
from bitsleft.studies.simulation import Scores, Simulation


def scores(result: Scores, sampled: bool) -> RenderableType:
    """Return the mean and the histogram. Only a sample has a standard error worth showing."""
    error = f" ± {result.standard_error:.4f}" if sampled and result.standard_error else ""
    tallest = max(result.histogram.values())
    rows = ([str(n), f"{games:,}", bar(games / tallest)] for n, games in result.histogram.items())
    return Group(
        line(
            f"{plural(result.games, 'game')}, {plural(result.total, 'guess', 'guesses')}: "
            f"mean {result.mean:.4f}{error}, {result.lost:,} lost.",
            "bold",
        ),
        line(),
        table([">guesses", ">games", ""], rows),
    )


def draw_simulation(result: Simulation) -> RenderableType:
    """Return the scores, and the words that were lost."""
    return Group(
        scores(result, sampled=result.games < result.settings.answers),
        *([line(), line(f"Lost: {some_words(result.lost_words, 12)}")] if result.lost else []),
        footer(result.settings, f"strategy {result.strategy}", f"first {capitals(result.first)}"),
    )
