"""Positions and advice, on one board or on several."""

import math
from collections.abc import Sequence

from bitsleft.game.boards import Boards
from bitsleft.game.clues import BoardsClue, Clue
from bitsleft.game.position import Position
from bitsleft.player.advice import Advice, Board, BoardsAdvice, Candidate, board_of, candidates_of
from bitsleft.render.blocks import Line, Page, SideBySide, Table, Tiles
from bitsleft.render.wording.phrases import (
    ROWS,
    board,
    by_heuristic,
    footer,
    guess_count,
    percent,
    plural,
    some_words,
)
from bitsleft.rules import capitals
from bitsleft.strategies.base import Suggestion

_WORDS_FOR_A_BOARD = 5


def describe(value: Advice | BoardsAdvice | Position | Boards, top: int = ROWS) -> Page:
    """Return the boards, what is left on them, and the best guesses if it is advice."""
    match value:
        case Position(solved=True) | Advice(suggestions=()):
            return [*board(value.clues), solved(len(value.clues))]
        case Boards(solved=True) | BoardsAdvice(suggestions=()):
            return [*grids(value.clues), all_solved(len(value.clues))]
        case Position():
            left = (
                what_is_left(value.remaining, value.bits_left),
                likeliest(candidates_of(value), top),
            )
            return [*board(value.clues), *left, *footer(value.game.settings)]
        case Boards():
            each = left_on_boards([*map(board_of, value.positions)], top)
            return [*grids(value.clues), each, *footer(value.settings)]
        case Advice():
            how = f"strategy {value.strategy}"
            return [*board(value.clues), *counsel(value, top), *footer(value.settings, how)]
        case BoardsAdvice():
            how = by_heuristic(len(value.boards), value.strategy)
            return [*grids(value.clues), *counsel(value, top), *footer(value.settings, how)]


def counsel(advice: Advice | BoardsAdvice, top: int) -> Page:
    """Return what is left, the best guesses, and how sure the first is."""
    if isinstance(advice, BoardsAdvice):
        return [left_on_boards(advice.boards, top), Line(), _guesses(advice.suggestions)]
    sure = _how_sure(advice)
    return [
        what_is_left(advice.remaining, advice.bits_left),
        likeliest(advice.candidates, top),
        Line(),
        _guesses(advice.suggestions),
        *([Line(), Line(sure)] if sure else []),
    ]


def solved(turns: int) -> Line:
    """Return the end of a game that was won."""
    return Line(f"Solved in {guess_count(turns)}.", "strong")


def all_solved(turns: int) -> Line:
    """The same for several boards."""
    return Line(f"Every board solved in {guess_count(turns)}.", "strong")


def grids(clues: Sequence[BoardsClue]) -> Page:
    """Return the boards side by side, and a gap below them if there are any clues."""
    if not clues:
        return []
    pages: list[Page] = [
        [
            Line(f"Board {n + 1}", "quiet"),
            *(Tiles(Clue(clue.guess, clue.patterns[n])) for clue in clues if clue.patterns[n]),
        ]
        for n in range(len(clues[0].patterns))
    ]
    return [SideBySide(pages), Line()]


def left_on_boards(boards: Sequence[Board], top: int) -> Table:
    """Return a row for each board, with its likeliest words."""
    rows = [
        [
            str(number),
            *(["solved", ""] if one.solved else [f"{one.remaining:,}", f"{one.bits_left:.2f}"]),
            some_words(
                [candidate.word for candidate in one.candidates], min(top, _WORDS_FOR_A_BOARD)
            ),
        ]
        for number, one in enumerate(boards, 1)
    ]
    return Table([">board", ">left", ">bits", "words"], rows)


def what_is_left(remaining: int, bits: float) -> Line:
    """Return the line that counts the words and bits left."""
    like = f", like {2**bits:,.1f} equally likely words" if remaining > 1 else ""
    return Line(f"{plural(remaining, 'word')} left: {bits:.2f} bits{like}.", "strong")


def likeliest(candidates: Sequence[Candidate], count: int) -> Line:
    """Return the line of the likeliest answers, with their chances if those differ."""
    if candidates[0].chance == candidates[-1].chance:
        return Line(some_words([candidate.word for candidate in candidates], count))
    shown = (f"{capitals(one.word)} {percent(one.chance)}" for one in candidates[: min(count, 5)])
    return Line(f"Likeliest: {', '.join(shown)}")


def _guesses(suggestions: Sequence[Suggestion]) -> Table:
    """Return the table of guesses, with their risks if those are known."""
    shown = 4 if suggestions[0].risk is None else 5
    rows = [
        (
            Line(capitals(row.word), "strong" if number == 0 else "plain"),
            f"{row.bits:.2f}",
            percent(row.chance),
            f"{row.expected:.3f}",
            percent(row.risk),
        )[:shown]
        for number, row in enumerate(suggestions)
    ]
    return Table(["guess", ">bits", ">chance", ">expected", ">risk"][:shown], rows)


def _how_sure(advice: Advice) -> str:
    """Return what is proven of the first guess, or nothing if the strategy proves nothing."""
    best = capitals(advice.suggestions[0].word)
    subject = f"The play after {best}" if advice.first else best
    if advice.proven:
        return f"{subject} is proven optimal."
    if advice.gap is None:
        return ""
    return f"{subject} is within {math.ceil(advice.gap * 1000) / 1000} of optimal."
