"""The buckets of a guess."""

from bitsleft.game.clues import Clue
from bitsleft.player.explanation import Explanation
from bitsleft.render.blocks import Bar, Cell, Line, Page, Table, Tiles
from bitsleft.render.wording.phrases import (
    ROWS,
    board,
    footer,
    plural,
    some_words,
)
from bitsleft.results import percent
from bitsleft.rules import capitals


def describe(explanation: Explanation, top: int = ROWS) -> Page:
    """Return the likeliest buckets of a guess."""
    return [
        *board(explanation.clues),
        *buckets(explanation, top),
        *footer(explanation.settings),
    ]


def buckets(explanation: Explanation, top: int) -> Page:
    """Return a sentence on a guess, and the table of its likeliest buckets."""
    word, every = explanation.word, explanation.buckets
    rows: list[list[Cell]] = [
        [
            Tiles(Clue(word, bucket.pattern)),
            percent(bucket.chance),
            Bar(bucket.chance / every[0].chance, 10),
            some_words(bucket.words, 4),
        ]
        for bucket in every[:top]
    ]
    rest = sum(bucket.chance for bucket in every[top:])
    more = f"{plural(len(every) - top, 'more bucket')}: {percent(rest)}."
    return [
        Line(
            f"{capitals(word)} splits {plural(explanation.remaining, 'word')} into "
            f"{plural(len(every), 'bucket')}: {explanation.bits:.2f} of the "
            f"{explanation.bits_left:.2f} bits left.",
            "strong",
        ),
        Line(f"It leaves {explanation.expected_left:,.1f} words on average."),
        Line(),
        Table(["pattern", ">chance", "", "words"], rows),
        *([Line(more, "quiet", " See them with --top.")] if len(every) > top else []),
    ]
