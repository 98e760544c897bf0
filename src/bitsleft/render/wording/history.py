"""The stored history, and its replay, in a terminal."""

from rich.console import Group, RenderableType

from bitsleft.history.puzzles import puzzle_number
from bitsleft.history.upkeep import History, HistoryChange
from bitsleft.render.text import footer, line, plural, table
from bitsleft.render.wording.simulation import scores
from bitsleft.rules import capitals
from bitsleft.studies.backtest import Backtest

_MOST_LOST_SHOWN = 12


def draw_history(result: History, top: int = 10) -> RenderableType:
    """Return a summary, and the latest answers."""
    if not result.days:
        return line(
            "No past answers are stored. "
            "Get them with `bitsleft history update` or `bitsleft history import FILE`."
        )
    latest = list(result.answers.items())[-top:]
    rows = ([str(day), f"{puzzle_number(day):,}", capitals(word)] for day, word in latest)
    return Group(
        line(f"{plural(result.days, 'day')} stored, from {result.first} to {result.last}.", "bold"),
        line(f"{plural(result.repeats, 'repeat')}, {result.outside:,} outside the answer list."),
        *_missing(result.missing),
        line(),
        table(["date", ">puzzle", "answer"], rows),
        line(),
        line(f"File: {result.path}", "dim"),
    )


def draw_change(result: HistoryChange) -> RenderableType:
    """Return what was added, and what is stored now."""
    replaced = f" and replaced {result.replaced:,}" if result.replaced else ""
    return Group(
        line(f"Added {plural(result.added, 'day')}{replaced}: {result.days:,} stored.", "bold"),
        *_missing(result.missing),
        *(line(f"Note: {note}", "dim") for note in result.notes),
    )


def draw_backtest(result: Backtest) -> RenderableType:
    """Return the scores, how well the prior foresaw the answers, and the games that were lost."""
    lost = [
        line(f"Lost on {day.date}: {' '.join(map(capitals, day.guesses))}")
        for day in result.days
        if day.lost
    ]
    span = f"{result.days[0].date} to {result.days[-1].date}"
    openers = " or ".join(dict.fromkeys(capitals(day.guesses[0]) for day in result.days))
    return Group(
        scores(result, sampled=True),
        line(),
        line(f"Log loss of the prior: {result.log_loss:.2f} bits a day."),
        *lost[:_MOST_LOST_SHOWN],
        footer(result.settings, span, f"strategy {result.strategy}", f"first {openers}"),
    )


def _missing(days: int) -> list[RenderableType]:
    return [line(f"{plural(days, 'past day')} missing: run `bitsleft history update`.")] * (
        days > 0
    )
