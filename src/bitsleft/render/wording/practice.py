"""Drills, and the mark of an answer to one."""

from bitsleft.player.practice.drills import Drill, Practice
from bitsleft.player.practice.moves import MarkedMove
from bitsleft.render.blocks import Line, Page
from bitsleft.render.wording.log import HABIT_NAMES
from bitsleft.render.wording.phrases import board
from bitsleft.rules import capitals


def describe(result: Practice | MarkedMove) -> Page:
    """Return every drill, or one mark."""
    if isinstance(result, MarkedMove):
        return mark(result)
    count = len(result.drills)
    return [line for n, one in enumerate(result.drills, 1) for line in question(one, n, count)]


def origin(drill: Drill) -> str:
    """Return where a position comes from, and any habit to beware of."""
    source = f"Your game of {drill.date}." if drill.played else "A fresh position."
    habit = f" Beware of {HABIT_NAMES[drill.habit]}." if drill.habit else ""
    return source + habit + (f" It is in {drill.mode} mode." if drill.mode != "normal" else "")


def question(drill: Drill, number: int, count: int) -> Page:
    """Return a drill as it is set."""
    return [Line(f"{number} of {count}. {origin(drill)}", "strong"), *board(drill.clues)]


def headline(move: MarkedMove) -> str:
    """Return how good a word was, in a few words."""
    if move.verdict == "best":
        return "Right."
    cost = f"gives away {move.loss:.2f} guesses" if move.loss >= 0.005 else "is riskier"
    return f"{'Close' if move.verdict == 'good' else 'Not this one'}: it {cost}."


def recollection(drill: Drill) -> str | None:
    """Return what the player did in their own game."""
    if not (drill.played and drill.loss):
        return None
    return f"On the day you played {capitals(drill.played)}, which gave away {drill.loss:.2f}."


def mark(move: MarkedMove) -> Page:
    """Return the verdict, its cause, and the better word with its reason."""
    better = [Line(move.reason)] if move.best_guess != move.guess else []
    return [Line(headline(move), "strong"), Line(move.comment), *better]
