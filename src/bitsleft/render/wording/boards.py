"""Several boards in a terminal."""

from collections.abc import Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType

from bitsleft.game.boards import BoardsClue
from bitsleft.game.clues import Clue
from bitsleft.player.boards import BoardsAdvice, BoardsSimulation
from bitsleft.render.text import Tiles, footer, line, plural, some_words, table
from bitsleft.render.wording.advice import guesses
from bitsleft.render.wording.simulation import scores
from bitsleft.rules import capitals

_WORDS_SHOWN = 5
_LOSSES_SHOWN = 3


def grids(clues: Sequence[BoardsClue]) -> Group:
    """Return the boards side by side, and a blank line below them if there are any clues."""
    if not clues:
        return Group()
    boards = (
        Group(
            line(f"Board {board + 1}", "dim"),
            *(Tiles(Clue(c.guess, c.patterns[board])) for c in clues if c.patterns[board]),
        )
        for board in range(len(clues[0].patterns))
    )
    return Group(Columns(boards, padding=(0, 3, 1, 0)), line())


def what_is_left(advice: BoardsAdvice, top: int = 10) -> RenderableType:
    """Return a row for each board, with its likeliest words."""
    rows = (
        [
            str(number),
            *(
                ["solved", ""]
                if board.solved
                else [f"{board.remaining:,}", f"{board.bits_left:.2f}"]
            ),
            some_words([one.word for one in board.candidates], min(top, _WORDS_SHOWN)),
        ]
        for number, board in enumerate(advice.boards, 1)
    )
    return table([">board", ">left", ">bits", "words"], rows)


def draw_advice(advice: BoardsAdvice, top: int = 10) -> RenderableType:
    """Return the boards, what is left on each, and the best guesses."""
    if not advice.suggestions:
        won = f"Every board solved in {plural(len(advice.clues), 'guess', 'guesses')}."
        return Group(grids(advice.clues), line(won, "bold"))
    return Group(
        grids(advice.clues),
        what_is_left(advice, top),
        line(),
        guesses(advice.suggestions),
        footer(advice.settings, *_how(len(advice.boards), advice.strategy)),
    )


def draw_simulation(result: BoardsSimulation) -> RenderableType:
    """Return the scores, and the answers of some games that were lost."""
    lost = [
        line(f"Lost: {some_words(answers, len(answers))}")
        for answers in result.lost_games[:_LOSSES_SHOWN]
    ]
    how = _how(result.boards, result.strategy)
    return Group(
        scores(result, sampled=True),
        *([line(), *lost] if lost else []),
        footer(result.settings, *how, f"first {capitals(result.first)}", f"seed {result.seed}"),
    )


def _how(boards: int, strategy: str) -> tuple[str, str]:
    return plural(boards, "board"), f"heuristic strategy {strategy}"
