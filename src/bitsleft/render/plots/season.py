"""A season of logged games, as guesses given away and luck through time."""

import numpy as np
from matplotlib import dates
from matplotlib.figure import Figure

from bitsleft.player.log.season import Season
from bitsleft.render.palette import ACCENT, ALARM, MUTED
from bitsleft.render.plots.canvas import finish, frame
from bitsleft.render.wording.log import trend_sentence
from bitsleft.render.wording.phrases import plural


def season_chart(season: Season) -> Figure:
    """Return each game's loss as a dot, and each month's loss and luck with their errors."""
    axes = frame(
        f"{plural(season.games, 'game')} at {season.mean:.2f} guesses, {season.lost:,} lost",
        trend_sentence(season),
        "",
        "guesses a game",
    )
    days = dates.date2num([day.date for day in season.days])  # type: ignore[no-untyped-call]
    # A game or a month with no marks is not a number, and so is not drawn.
    losses = np.array([day.loss for day in season.days], float)
    axes.scatter(days, losses, 9, ALARM, alpha=0.25, linewidths=0, label="given away in one game")
    ends = np.cumsum([month.games for month in season.by_month])
    middles = [some.mean() for some in np.split(days, ends[:-1])]
    for name, colour, marks in (
        ("given away", ALARM, [(m.loss, m.loss_error or 0) for m in season.by_month]),
        ("luck", ACCENT, [(m.luck, m.luck_error or 0) for m in season.by_month]),
    ):
        means, errors = np.array(marks, float).T
        label = f"{name} by month, ± standard error"
        axes.errorbar(middles, means, errors, color=colour, marker="o", capsize=3, label=label)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    axes.set_xlim(days[0] - 3, days[-1] + 3)
    axes.xaxis_date()
    locator = axes.xaxis.get_major_locator()
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=3, frameon=False, fontsize=9)
    return finish(axes, season.settings)
