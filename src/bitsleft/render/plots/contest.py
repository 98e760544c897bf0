"""The chart of a contest of openers: a panel for each objective."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bitsleft.render.palette import ACCENT, INK, MAIN, MUTED
from bitsleft.render.plots.canvas import finish, headed, quieten
from bitsleft.render.wording.contest import TITLES, headline
from bitsleft.rules import WORDLE, capitals
from bitsleft.studies.lab.contest import Contest, Entrant

_MOST_ROWS = 20


def contest_chart(result: Contest) -> Figure:
    """Return each objective's best openers, with their values under the rule and truly."""
    other = result.rule != WORDLE
    key = " Dots are by this rule, and rings by the true one." if other else ""
    figure = headed(
        headline(result).rstrip("."),
        f"Played by {result.strategy}. Better is to the right.{key}",
    )
    for place, by in enumerate(TITLES):
        axes = figure.add_axes((0.1 + 0.315 * place, 0.165, 0.225, 0.62), facecolor="white")
        _panel(axes, getattr(result, by)[:_MOST_ROWS], by, other)
    return finish(axes, result.settings)


def _panel(axes: Axes, entrants: tuple[Entrant, ...], by: str, other: bool) -> None:
    rows = range(len(entrants))
    values, true_values = [one.value for one in entrants], [one.true_value for one in entrants]
    if other:
        axes.hlines(rows, values, true_values, MUTED, linewidth=1)
        axes.scatter(true_values, rows, 85, "white", edgecolors=INK, linewidths=0.9, zorder=2)
    axes.scatter(values, rows, 30, [ACCENT, *[MAIN] * (len(rows) - 1)], zorder=3)
    axes.set_yticks(rows, [capitals(one.word) for one in entrants], parse_math=False)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.set_title(TITLES[by], size=10, color=INK)
    axes.set_xlabel("guesses in all" if by == "simulated" else "bits", color=MUTED, size=9)
    axes.margins(x=0.12)
    axes.xaxis.set_inverted(by == "simulated")
    axes.xaxis.set_major_locator(MaxNLocator(3, integer=by == "simulated", steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,g}")
    quieten(axes)
    axes.tick_params(axis="y", labelcolor=INK)
