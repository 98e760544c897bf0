"""A replay of past days."""

from bitsleft.render.blocks import Line, Page
from bitsleft.render.wording.phrases import footer
from bitsleft.render.wording.simulation import scores
from bitsleft.rules import capitals, in_capitals
from bitsleft.studies.backtest import Backtest

_MOST_LOST_SHOWN = 12


def describe(result: Backtest) -> Page:
    """Return the scores, how well the prior foresaw the answers, and the games that were lost."""
    lost = [
        Line(f"Lost on {day.date}: {in_capitals(day.guesses)}") for day in result.days if day.lost
    ]
    span = f"{result.days[0].date} to {result.days[-1].date}"
    openers = " or ".join(dict.fromkeys(capitals(day.guesses[0]) for day in result.days))
    return [
        *scores(result, sampled=True),
        Line(),
        Line(f"Log loss of the prior: {result.log_loss:.2f} bits a day."),
        *lost[:_MOST_LOST_SHOWN],
        *footer(result.settings, span, f"strategy {result.strategy}", f"first {openers}"),
    ]
