"""What a page of output is made of, whatever shows it. All text in a block is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bitsleft.game.clues import Clue

Style: TypeAlias = Literal["plain", "strong", "quiet", "alarm"]


@dataclass
class Line:
    """Text, or with none a gap."""

    text: str = ""
    style: Style = "plain"
    tip: str = ""
    """What to type next. It follows the text on the command line alone."""


@dataclass
class Tiles:
    """A clue in its colours. With an empty guess, the colours alone."""

    clue: Clue
    tight: bool = False
    """Whether a terminal gives each tile one character, and without colour leaves out the word."""


@dataclass
class Bar:
    """A bar that fills a share of so many characters."""

    share: float
    characters: int = 30


Cell: TypeAlias = str | Line | Tiles | Bar


@dataclass
class Table:
    """Rows under headings. A heading that begins with `>` marks a column of numbers."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass
class SideBySide:
    """Pages in a row that wraps."""

    pages: Sequence["Page"]


Block: TypeAlias = Line | Tiles | Bar | Table | SideBySide
Page: TypeAlias = Sequence[Block]
