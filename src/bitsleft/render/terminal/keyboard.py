"""The keyboard of a game that is played in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from rich.console import Console, ConsoleOptions
from rich.text import Text

from bitsleft.render.printable import printable
from bitsleft.render.terminal.draw import TILE_STYLES, has_colour
from bitsleft.rules import GREY, capitals

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_IN_A_ROW = 10


@dataclass(frozen=True)
class Keyboard:
    """The letters in the colours that they have had, or in two lists where there is no colour."""

    alphabet: str
    colours: Mapping[str, str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        if not has_colour(console):
            found = [one for one in self.alphabet if self.colours.get(one, GREY) != GREY]
            untried = [one for one in self.alphabet if one not in self.colours]
            yield Text(printable(f"Found:   {capitals(' '.join(found)) or 'none'}"))
            yield Text(printable(f"Untried: {capitals(' '.join(untried)) or 'none'}"))
            return
        for indent, row in enumerate(self._rows()):
            keys = ((f" {printable(capitals(key))} ", self._style(key)) for key in row)
            yield Text.assemble(" " * indent if row in _QWERTY else "", *keys)

    def _rows(self) -> Sequence[str]:
        if self.alphabet == ascii_lowercase:
            return _QWERTY
        starts = range(0, len(self.alphabet), _KEYS_IN_A_ROW)
        return [self.alphabet[start : start + _KEYS_IN_A_ROW] for start in starts]

    def _style(self, key: str) -> str:
        if key not in self.colours:
            return "bold"
        return "dim strike grey42" if self.colours[key] == GREY else TILE_STYLES[self.colours[key]]
