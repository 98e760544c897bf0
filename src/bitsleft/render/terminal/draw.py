"""Blocks as Rich shows them. All is `Text` and never markup, so that a user's word stays text."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich import table
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.text import Text

from bitsleft.game.clues import Clue
from bitsleft.render.blocks import Bar, Block, Line, Page, SideBySide, Table, Tiles
from bitsleft.render.printable import printable
from bitsleft.rules import GREEN, GREY, YELLOW, capitals

TILE_STYLES = {
    GREEN: "bold bright_white on green4",
    YELLOW: "bold black on gold3",
    GREY: "bold bright_white on grey35",
}
_STYLES = {"plain": "", "strong": "bold", "quiet": "dim", "alarm": "bold red"}


def new_console() -> Console:
    """Return a console on standard output that takes text as text."""
    return Console(markup=False, highlight=False, emoji=False)


def has_colour(console: Console) -> bool:
    """Return whether a console can show tiles."""
    return not console.no_color and console.color_system is not None


def draw(page: Page) -> RenderableType:
    """Return a page, ready to print."""
    return Group(*map(_draw, page))


def _draw(block: Block | str) -> RenderableType:
    match block:
        case str():
            return Text(printable(block))
        case Line(text, style, tip):
            return Text(printable(text + tip), _STYLES[style])
        case Tiles(clue, tight):
            return _Tiles(clue, tight) if clue.guess else Text(clue.pattern)
        case Bar(share, characters):
            return Text("█" * round(share * characters) or ("▏" if share else ""), "green4")
        case Table():
            return _table(block)
        case SideBySide(pages):
            return Columns(map(draw, pages), padding=(0, 3, 1, 0))


def _table(block: Table) -> table.Table:
    grid = table.Table(box=None, pad_edge=False, header_style="dim")
    for heading in block.columns:
        numbers = heading.startswith(">")
        grid.add_column(
            Text(heading.removeprefix(">")), justify="right" if numbers else "left", overflow="fold"
        )
    for row in block.rows:
        grid.add_row(*map(_draw, row))
    return grid


@dataclass(frozen=True)
class _Tiles:
    """A clue as coloured tiles, or as its word and letters where there is no colour."""

    clue: Clue
    tight: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        yield self._text(console)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> object:
        return self._text(console).__rich_measure__(console, options)

    def _text(self, console: Console) -> Text:
        word, pattern = printable(capitals(self.clue.guess)), self.clue.pattern
        if not has_colour(console):
            return Text(pattern if self.tight else f"{word} {pattern}")
        pairs = zip(word, pattern, strict=False)
        pad = " " if console.width >= 12 * len(word) and not self.tight else ""
        return Text.assemble(
            *((f"{pad}{letter}{pad}", TILE_STYLES[colour]) for letter, colour in pairs)
        )
