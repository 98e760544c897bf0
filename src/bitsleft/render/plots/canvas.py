"""What every chart shares: its frame, its headings, and labels that keep clear of each other."""

from collections.abc import Iterable
from itertools import product

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from bitsleft.render.palette import FAINT, INK, MUTED
from bitsleft.render.printable import printable
from bitsleft.render.wording.phrases import other_rule
from bitsleft.results import Settings

_LEFT, _RIGHT = 0.1, 0.965
_LABEL_POINTS = 8


def headed(title: str, subtitle: str) -> Figure:
    """Return a figure with a headline. It belongs to no window and to no global state."""
    figure = Figure(figsize=(8, 5), facecolor="white")
    _write(figure, 0.93, title, 14, INK, "bold")
    _write(figure, 0.88, subtitle, 10, MUTED)
    return figure


def frame(title: str, subtitle: str, x: str, y: str) -> Axes:
    """Return quiet axes under a headline."""
    axes = headed(title, subtitle).add_axes(
        (_LEFT, 0.165, _RIGHT - _LEFT, 0.665), facecolor="white"
    )
    axes.set_xlabel(x, color=MUTED, labelpad=6)
    axes.set_ylabel(y, color=MUTED, labelpad=6)
    quieten(axes)
    return axes


def quieten(axes: Axes) -> None:
    """Leave axes a base line and a faint grid."""
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.tick_params(colors=MUTED, labelsize=9, left=False)
    axes.grid(axis="y", color=FAINT)
    axes.set_axisbelow(True)


def finish(axes: Axes, settings: Settings | None) -> Figure:
    """Return the figure, signed with the lists, prior and mode that it is about."""
    figure = axes.figure
    assert isinstance(figure, Figure)
    if settings:
        day = f" on {settings.date}" if settings.date else ""
        about = f"Lists {settings.words}, prior {settings.prior}{day}, {settings.mode} mode"
        _write(figure, 0.025, ", ".join([about, *other_rule(settings)]) + ".", 8, MUTED)
    return figure


def label_points(axes: Axes, points: Iterable[tuple[str, float, float]]) -> None:
    """Name points, the most important first, leaving out a name for which there is no room."""
    axes.autoscale_view()
    named = [(name, (x, y), axes.transData.transform((x, y))) for name, x, y in points]
    taken = [Bbox.from_bounds(x - 4, y - 4, 8, 8) for _, _, (x, y) in named]
    for name, point, _ in named:
        for side, rise in product((1, -1), (1, -1)):
            label = axes.annotate(
                name,
                point,
                (4 * side, 4 * rise),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="bottom" if rise > 0 else "top",
                size=_LABEL_POINTS,
                color=INK,
                parse_math=False,
            )
            box = label.get_window_extent()
            inside = axes.bbox.contains(*box.min) and axes.bbox.contains(*box.max)
            if inside and not box.count_overlaps(taken):
                taken.append(box.padded(1))
                break
            label.remove()


def _write(
    figure: Figure, height: float, words: str, size: float, colour: str, weight: str = "normal"
) -> None:
    """Write a line across the figure, smaller if it would not fit."""
    margin = 1 - _RIGHT
    text = figure.text(
        margin, height, printable(words), size=size, color=colour, weight=weight, parse_math=False
    )
    room = figure.bbox.width * (1 - 4 * margin)
    text.set_fontsize(size * min(1, room / max(text.get_window_extent().width, 1)))
