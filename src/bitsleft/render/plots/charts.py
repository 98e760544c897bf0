"""One chart for each kind of result that has one."""

from collections import Counter
from functools import singledispatch

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, DrawingArea
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from bitsleft.errors import InputError
from bitsleft.player.explanation import Explanation
from bitsleft.player.log.season import Season
from bitsleft.render.palette import ACCENT, ALARM, FAINT, INK, MAIN, MUTED, TILES
from bitsleft.render.plots.canvas import finish, frame, label_points
from bitsleft.render.plots.contest import contest_chart
from bitsleft.render.plots.season import season_chart
from bitsleft.render.wording.lab import shape_of
from bitsleft.render.wording.phrases import plural
from bitsleft.results import percent
from bitsleft.rules import capitals, in_capitals
from bitsleft.strategies.curve import STOCK_CURVE
from bitsleft.studies.lab.contest import Contest
from bitsleft.studies.lab.fit import Fit
from bitsleft.studies.lab.prior import PriorCurve
from bitsleft.studies.opener_rows import Openers
from bitsleft.studies.scores import Scores

_MOST_NAMED = 40
_MOST_ROWS = 25


@singledispatch
def chart(result: object) -> Figure:
    """Return the chart of a result."""
    raise InputError(
        f"There is no picture of {type(result).__name__}. There is one of an explanation, "
        "a simulation, a backtest, a season, openers, a contest, a fit and a prior's curve."
    )


chart.register(Season, season_chart)
chart.register(Contest, contest_chart)


@chart.register
def _buckets(result: Explanation) -> Figure:
    chances = [bucket.chance for bucket in result.buckets]
    count = len(chances)
    axes = frame(
        f"{capitals(result.word)} tells {result.bits:.2f} of the {result.bits_left:.2f} bits left",
        f"It splits {plural(result.remaining, 'word')} into {plural(count, 'bucket')}, and leaves "
        f"{result.expected_left:,.1f} on average. The flatter the bars, the more bits.",
        "patterns, likeliest first",
        "chance",
    )
    if count <= 250:
        axes.bar(range(1, count + 1), chances, 0.8, color=MAIN, snap=False)
    else:
        axes.stairs(chances, np.arange(count + 1) + 0.5, fill=True, color=MAIN)
    axes.set_xlim(0.5 - count / 100, max(count, 6) * 1.01 + 0.5)
    axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if count <= _MOST_NAMED:
        axes.set_xticks([])
        axes.set_position((0.1, 0.27, 0.865, 0.56))
        axes.xaxis.labelpad = 54
        for place, bucket in enumerate(result.buckets, 1):
            _tiles(axes, bucket.pattern, (place, 0), upright=True)
        return finish(axes, result.settings)
    # Too many to draw under their bars, so the likeliest go in the corner that the bars leave free.
    axes.set_xticks([1, *(tick for tick in axes.get_xticks() if count / 20 < tick <= count)])
    axes.set_ylim(0, max(chances[0] * 1.05, chances[count // 2] * 2))
    axes.add_patch(Rectangle((0.56, 0.6), 0.44, 0.4, transform=axes.transAxes, color="w", zorder=2))
    for row, bucket in enumerate(result.buckets[:5]):
        height = 0.95 - 0.07 * row
        _tiles(axes, bucket.pattern, (0.74, height), upright=False)
        words = f"{percent(bucket.chance)}, {plural(len(bucket.words), 'word')}"
        axes.text(0.76, height, words, transform=axes.transAxes, va="center", size=9, color=INK)
    return finish(axes, result.settings)


def _tiles(axes: Axes, pattern: str, at: tuple[float, float], upright: bool) -> None:
    """Draw a pattern downward from a bar's foot, or leftward from a place on the axes."""
    step = min(9 if upright else 13, (45 if upright else 75) / len(pattern))
    length = step * len(pattern)
    area = DrawingArea(*((step, length + 4) if upright else (length, step)))
    for place, colour in enumerate(pattern):
        corner = (0.5, length - (place + 1) * step) if upright else (place * step, 0.5)
        area.add_artist(Rectangle(corner, step - 1, step - 1, facecolor=TILES[colour][0]))
    axes.add_artist(
        AnnotationBbox(
            area,
            at,
            xycoords="data" if upright else "axes fraction",
            box_alignment=(0.5, 1) if upright else (1, 0.5),
            frameon=False,
            annotation_clip=False,
        )
    )


@chart.register
def _histogram(result: Scores) -> Figure:
    settings, strategy = getattr(result, "settings", None), getattr(result, "strategy", None)
    first, limit = getattr(result, "first", None), settings and settings.max_guesses
    played = f" on {boards} boards" if (boards := getattr(result, "boards", None)) else ""
    played += f", played by {strategy}" if strategy else ""
    opening = getattr(result, "opening", ()) or [first] * bool(first)
    played += f" from {in_capitals(opening)}" if opening else ""
    title = f"{result.mean:.3f} guesses a game, {result.lost:,} lost"
    if weighted := getattr(result, "weighted_mean", None):
        title = f"{weighted:.3f} guesses a game by the prior; unweighted, {result.mean:.3f}"
    axes = frame(
        title,
        f"{plural(result.games, 'game')}{played}.",
        "guesses",
        "games",
    )
    shortest, longest = min(result.histogram), max(result.histogram)
    lengths = range(1 if shortest < 4 else shortest - 1, max(longest, min(limit or 0, 6)) + 1)
    games = [result.histogram.get(length, 0) for length in lengths]
    colours = [ALARM if limit and length > limit else MAIN for length in lengths]
    bars = axes.bar(lengths, games, 0.72, color=colours)
    if len(lengths) <= 20:
        axes.bar_label(bars, [f"{count:,}" for count in games], padding=3, color=INK, size=9)
        axes.set_xticks(lengths)
    if limit and longest > limit:
        axes.axvline(limit + 0.5, color=ALARM, linewidth=1, linestyle=":")
        axes.text(limit + 0.5, 0.95, "  lost", color=ALARM, transform=axes.get_xaxis_transform())
    axes.margins(y=0.1)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    return finish(axes, settings)


@chart.register
def _openers(result: Openers) -> Figure:
    if result.by == "bits":
        return _openers_by_bits(result)
    two_step = result.by == "two-step"
    points = [
        (capitals(opener.word), opener.bits, score)
        for opener in result.openers
        if (score := opener.value if two_step else opener.mean) is not None
    ]
    unsure = len(result.openers) - len(points)
    left_out = f" Not shown: {unsure:,} with no sure win." if unsure else ""
    if not points:
        axes = frame("No opener is sure to win", left_out.strip(), "", "")
        axes.set(xticks=[], yticks=[])
        return finish(axes, result.settings)
    best, most_bits = points[0], max(points, key=lambda point: point[1])
    measure = {"two-step": "two-step bits", "simulated": "simulated play"}.get(
        result.by, "optimal play"
    )
    axes = frame(
        f"{best[0]} has the most bits, and does best"
        if best is most_bits
        else f"{most_bits[0]} has the most bits, but {best[0]} does best",
        f"{plural(len(points), 'opener')}, by {measure}. Higher up is better.{left_out}",
        "bits of the first guess",
        "bits of two guesses" if two_step else "guesses a game",
    )
    _, bits, scores = zip(*points, strict=True)
    crowded = len(points) > 300
    axes.scatter(bits, scores, 5 if crowded else 26, MAIN, alpha=0.4 if crowded else 0.8, lw=0)
    axes.scatter(*best[1:], 60, ACCENT, edgecolors=INK, linewidths=0.8, zorder=3)
    axes.margins(0.09)
    axes.grid(color=FAINT)
    axes.ticklabel_format(useOffset=False)
    axes.yaxis.set_inverted(not two_step)
    named = [best, most_bits, *([points[-1]] if crowded else points[:_MOST_NAMED])]
    label_points(axes, dict.fromkeys(named))
    return finish(axes, result.settings)


def _openers_by_bits(result: Openers) -> Figure:
    best, count = result.openers[0], len(result.openers)
    bits, words = zip(*((one.bits, capitals(one.word)) for one in result.openers), strict=True)
    title = f"{words[0]} tells the most: {best.bits:.3f} bits"
    subtitle = f"{plural(count, 'opener')}, by the expected bits of the first guess."
    if count > _MOST_ROWS:
        axes = frame(title, subtitle, "rank", "bits")
        axes.plot(range(1, count + 1), bits, color=MAIN, linewidth=2)
        axes.margins(0.03, 0.08)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        ranks = np.linspace(0, count - 1, 7).astype(int).tolist()
        _mark(axes, [(words[rank], rank + 1, bits[rank]) for rank in ranks])
    else:
        # Dots, since bars would have to start at zero, where they all look alike.
        axes = frame(title, subtitle, "bits", "")
        axes.scatter(bits, range(count), 40, MAIN)
        axes.set_yticks(range(count), words, color=INK, parse_math=False)
        axes.set_ylim(count - 0.4, -0.6)
        axes.set_position((0.14, 0.165, 0.825, 0.665))
        axes.ticklabel_format(axis="x", useOffset=False)
    return finish(axes, result.settings)


@chart.register
def _sigmoid(result: PriorCurve) -> Figure:
    axes = frame(
        "The commoner the word, the likelier the answer",
        shape_of(result),
        "rank by frequency",
        "weight",
    )
    count = len(result.weights)
    axes.plot(range(1, count + 1), result.weights, color=MAIN, linewidth=2)
    axes.fill_between(range(1, count + 1), result.weights, color=MAIN, alpha=0.12, linewidth=0)
    if 0 < result.common < count:
        axes.vlines(result.common, 0, 0.5, MUTED, ":", linewidth=1)
    axes.set_ylim(0, 1.06)
    axes.margins(x=0.015)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    samples = result.samples[:: 1 + len(result.samples) // _MOST_NAMED]
    _mark(axes, [(capitals(one.word), one.rank, one.weight) for one in samples])
    return finish(axes, result.settings)


@chart.register
def _fit(result: Fit) -> Figure:
    axes = frame(
        "Bits left foretell the guesses still needed",
        f"Every turn of {plural(result.training_games, 'game')} played by {result.strategy}. "
        "A disc's area is its number of turns.",
        "bits left",
        "guesses still needed",
    )
    # To the nearest quarter of a bit, or most discs would be too small to see.
    discs: Counter[tuple[float, int]] = Counter()
    for (left, needed), count in result.turns.items():
        discs[round(left * 4) / 4, needed] += count
    bits, guesses = np.array(list(discs)).T
    turns = np.array(list(discs.values()))
    axes.scatter(bits, guesses, 900 * turns / turns.max(), MUTED, alpha=0.35, linewidths=0)
    span = np.linspace(0, bits.max(), 200)
    axes.plot(span, result.curve(span), color=MAIN, linewidth=2.2, label=f"fitted: {result.curve}")
    axes.plot(span, STOCK_CURVE(span), "--", color=INK, linewidth=1, label="stock curve")
    means = np.array([(one.mean_bits, one.mean_guesses) for one in result.bins]).T
    axes.scatter(means[0], means[1], 34, ACCENT, edgecolors=INK, lw=0.8, zorder=3, label="mean")
    axes.set_yticks(range(1, int(guesses.max()) + 1, 1 + int(guesses.max()) // 12))
    axes.set_ylim(0.4, guesses.max() * 1.12 + 0.4)
    axes.legend(loc="upper left", frameon=False, fontsize=9, labelcolor=INK, ncols=3, borderpad=0)
    return finish(axes, result.settings)


def _mark(axes: Axes, points: list[tuple[str, float, float]]) -> None:
    _, x, y = zip(*points, strict=True)
    axes.scatter(x, y, 28, ACCENT, edgecolors=INK, linewidths=0.8, zorder=3, clip_on=False)
    label_points(axes, points)
