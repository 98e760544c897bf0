"""Suggestions and explanations in a terminal."""

import math
from collections.abc import Sequence

from rich.console import Group, RenderableType

from bitsleft.game.clues import Clue
from bitsleft.player.advice import Advice, Candidate, Explanation
from bitsleft.render.text import Tiles, bar, board, footer, line, percent, plural, some_words, table
from bitsleft.rules import capitals
from bitsleft.strategies.base import Suggestion


def draw_advice(advice: Advice, top: int = 10) -> RenderableType:
    """Return the board, what is left, and the best guesses."""
    if not advice.suggestions:
        won = f"Solved in {plural(len(advice.clues), 'guess', 'guesses')}."
        return Group(board(advice.clues), line(won, "bold"))
    return Group(
        board(advice.clues),
        what_is_left(advice.remaining, advice.bits_left),
        likeliest(advice.candidates, top),
        line(),
        suggestions(advice),
        footer(advice.settings, f"strategy {advice.strategy}"),
    )


def what_is_left(remaining: int, bits: float) -> RenderableType:
    """Return the line that counts the words and bits left."""
    like = f", like {2**bits:,.1f} equally likely words" if remaining > 1 else ""
    return line(f"{plural(remaining, 'word')} left: {bits:.2f} bits{like}.", "bold")


def likeliest(candidates: Sequence[Candidate], count: int) -> RenderableType:
    """Return the line of the likeliest answers, with their chances if those differ."""
    if candidates[0].chance == candidates[-1].chance:
        return line(some_words([candidate.word for candidate in candidates], count))
    shown = (f"{capitals(one.word)} {percent(one.chance)}" for one in candidates[: min(count, 5)])
    return line(f"Likeliest: {', '.join(shown)}")


def guesses(suggestions: Sequence[Suggestion]) -> RenderableType:
    """Return the table of guesses, with their risks if those are known."""
    columns = ["guess", ">bits", ">chance", ">expected"] + [">risk"] * (
        suggestions[0].risk is not None
    )
    rows = (
        [
            line(capitals(row.word), "bold" if number == 0 else ""),
            f"{row.bits:.2f}",
            percent(row.chance),
            f"{row.expected:.3f}",
            percent(row.risk),
        ][: len(columns)]
        for number, row in enumerate(suggestions)
    )
    return table(columns, rows)


def suggestions(advice: Advice) -> RenderableType:
    """Return the table of guesses, and how sure the first is."""
    grid, sure = guesses(advice.suggestions), how_sure(advice)
    return Group(grid, line(), line(sure)) if sure else grid


def how_sure(advice: Advice) -> str:
    """Return what is proven of the first guess, or nothing if the strategy proves nothing."""
    best = capitals(advice.suggestions[0].word)
    subject = f"The play after {best}" if advice.first else best
    if advice.proven:
        return f"{subject} is proven optimal."
    if advice.gap is None:
        return ""
    return f"{subject} is within {math.ceil(advice.gap * 1000) / 1000} of optimal."


def draw_explanation(explanation: Explanation, top: int = 10) -> RenderableType:
    """Return the likeliest buckets of a guess."""
    return Group(
        board(explanation.clues),
        buckets(explanation, top),
        footer(explanation.settings),
    )


def buckets(explanation: Explanation, top: int) -> RenderableType:
    """Return a sentence on a guess, and the table of its likeliest buckets."""
    word, every = explanation.word, explanation.buckets
    rows = (
        [
            Tiles(Clue(word, bucket.pattern)),
            percent(bucket.chance),
            bar(bucket.chance / every[0].chance, 10),
            some_words(bucket.words, 4),
        ]
        for bucket in every[:top]
    )
    rest = sum(bucket.chance for bucket in every[top:])
    more = f"{plural(len(every) - top, 'more bucket')}: {percent(rest)}. See them with --top."
    return Group(
        line(
            f"{capitals(word)} splits {plural(explanation.remaining, 'word')} into "
            f"{plural(len(every), 'bucket')}: {explanation.bits:.2f} of the "
            f"{explanation.bits_left:.2f} bits left.",
            "bold",
        ),
        line(f"It leaves {explanation.expected_left:,.1f} words on average."),
        line(),
        table(["pattern", ">chance", "", "words"], rows),
        *([line(more, "dim")] if len(every) > top else []),
    )
