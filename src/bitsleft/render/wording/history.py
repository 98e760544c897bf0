"""The stored history, and what was added to it."""

from bitsleft.history.puzzles import puzzle_number
from bitsleft.history.upkeep import History, HistoryChange
from bitsleft.render.blocks import Cell, Line, Page, Table
from bitsleft.render.wording.phrases import (
    ROWS,
    notes,
    plural,
)
from bitsleft.rules import capitals


def describe(result: History | HistoryChange, top: int = ROWS) -> Page:
    """Return a summary of the history with its `top` latest answers, or of a change to it."""
    return _history(result, top) if isinstance(result, History) else _change(result)


def _history(result: History, top: int) -> Page:
    if not result.days:
        return [
            Line(
                "No past answers are stored. "
                "Get them with `bitsleft history update` or `bitsleft history import FILE`."
            )
        ]
    latest = list(result.answers.items())[-top:]
    rows: list[list[Cell]] = [
        [str(day), f"{puzzle_number(day):,}", capitals(word)] for day, word in latest
    ]
    return [
        Line(
            f"{plural(result.days, 'day')} stored, from {result.first} to {result.last}.", "strong"
        ),
        Line(f"{plural(result.repeats, 'repeat')}, {result.outside:,} outside the answer list."),
        *_missing(result.missing),
        Line(),
        Table(["date", ">puzzle", "answer"], rows),
        Line(),
        Line(f"File: {result.path}", "quiet"),
    ]


def _change(result: HistoryChange) -> Page:
    replaced = f" and replaced {result.replaced:,}" if result.replaced else ""
    return [
        Line(f"Added {plural(result.added, 'day')}{replaced}: {result.days:,} stored.", "strong"),
        *_missing(result.missing),
        *notes(result.notes),
    ]


def _missing(days: int) -> Page:
    if not days:
        return []
    return [Line(f"{plural(days, 'past day')} missing: run `bitsleft history update`.")]
