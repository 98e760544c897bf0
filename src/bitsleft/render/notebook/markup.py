"""Blocks as HTML. Text is escaped unless it is already `Html`.

Styles are inline, since some viewers drop style sheets, and text takes the notebook's own colour,
so that it reads in a light theme and in a dark one.
"""

from collections.abc import Iterable, Sequence
from html import escape

from bitsleft.game.clues import Clue
from bitsleft.render.blocks import Bar, Block, Line, Page, SideBySide, Table, Tiles
from bitsleft.render.palette import ALARM, MAIN, TILES
from bitsleft.render.printable import printable
from bitsleft.render.wording.phrases import plural
from bitsleft.rules import GREEN, GREY, YELLOW, capitals

_COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}
_STYLES = {
    "plain": "",
    "strong": "font-weight:bold",
    "quiet": "opacity:.7;font-size:90%",
    "alarm": f"color:{ALARM}",
}
_MOST_ROWS = 50
_CELL = "padding:3px 18px 3px 0;border:0;vertical-align:middle;white-space:nowrap"


class Html(str):
    """Markup that is safe as it is."""


def draw(page: Page) -> Html:
    """Return the blocks of a page, one under another."""
    style = "display:flex;flex-direction:column;align-items:flex-start;gap:3px;margin:4px 0"
    return _tag(
        "div", style, *(_tag("div", "max-width:100%;overflow:auto", _draw(b)) for b in page)
    )


def _draw(block: Block | str, tile_pixels: int = 32) -> str:
    match block:
        case str():
            return block
        case Line(text, style):
            return _tag("div", f"white-space:pre-wrap;min-height:4px;{_STYLES[style]}", text)
        case Tiles(clue):
            return _tiles(clue, tile_pixels)
        case Bar(share, characters):
            width = max(share * characters * 8, 1)
            return _tag("div", f"width:{width:.0f}px;height:10px;background:{MAIN}")
        case Table(columns, rows) if len(rows) > _MOST_ROWS:
            more = Line(f"{plural(len(rows) - _MOST_ROWS, 'more row')}.", "quiet")
            return draw([Table(columns, rows[:_MOST_ROWS]), more])
        case Table(columns, rows):
            return _table(columns, ([_draw(cell, 24) for cell in row] for row in rows))
        case SideBySide(pages):
            return _tag("div", "display:flex;flex-wrap:wrap;gap:8px 28px", *map(draw, pages))


def _tag(name: str, style: str, *content: str, **attributes: str) -> Html:
    """Return an element. An underscore in an attribute's name stands for a hyphen."""
    inner = "".join(part if isinstance(part, Html) else escape(printable(part)) for part in content)
    pairs = {"style": style, **attributes}.items()
    named = "".join(f' {key.replace("_", "-")}="{escape(printable(text))}"' for key, text in pairs)
    return Html(f"<{name}{named}>{inner}</{name}>")


def _tiles(clue: Clue, pixels: int) -> Html:
    """Return a clue as a row of tiles, which a screen reader spells out."""
    pairs = list(zip(capitals(clue.guess) or " " * len(clue.pattern), clue.pattern, strict=False))
    style = (
        f"display:inline-block;width:{pixels}px;height:{pixels}px;"
        f"font:bold {pixels * 0.55:.0f}px/{pixels}px "
        "sans-serif;text-align:center;border-radius:3px;background:{};color:{}"
    )
    return _tag(
        "div",
        f"display:flex;gap:{pixels // 10}px",
        *(_tag("span", style.format(*TILES[colour]), letter) for letter, colour in pairs),
        role="img",
        aria_label=", ".join(f"{letter} {_COLOUR_NAMES[colour]}" for letter, colour in pairs),
    )


def _table(columns: Sequence[str], rows: Iterable[Iterable[str]]) -> Html:
    styles = [f"{_CELL};text-align:{'right' if c.startswith('>') else 'left'}" for c in columns]

    def row(name: str, cells: Iterable[str], more: str = "") -> Html:
        pairs = zip(styles, cells, strict=True)
        return _tag("tr", "background:none", *(_tag(name, s + more, cell) for s, cell in pairs))

    headings = (column.removeprefix(">") for column in columns)
    return _tag(
        "table",
        "border-collapse:collapse;margin:0;color:inherit;font-size:inherit;"
        "font-variant-numeric:tabular-nums",
        row("th", headings, ";font-weight:normal;opacity:.7;border-bottom:1px solid #8886"),
        *(row("td", cells) for cells in rows),
    )
