"""The pieces that notebook display is made of. Text is escaped unless it is already `Html`.

Styles are inline, since some viewers drop style sheets, and text takes the notebook's own colour,
so that it reads in a light theme and in a dark one.
"""

from collections.abc import Iterable, Sequence
from html import escape

from bitsleft.game.clues import Clue
from bitsleft.render.palette import MAIN, TILES
from bitsleft.render.text import printable
from bitsleft.rules import GREEN, GREY, YELLOW, capitals

_COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}
_CELL = "padding:3px 18px 3px 0;border:0;vertical-align:middle;white-space:nowrap"


class Html(str):
    """Markup that is safe as it is."""


def tag(name: str, style: str, *content: str, **attributes: str) -> Html:
    """Return an element. An underscore in an attribute's name stands for a hyphen."""
    inner = "".join(part if isinstance(part, Html) else escape(printable(part)) for part in content)
    pairs = {"style": style, **attributes}.items()
    named = "".join(f' {key.replace("_", "-")}="{escape(printable(text))}"' for key, text in pairs)
    return Html(f"<{name}{named}>{inner}</{name}>")


def stack(*parts: str) -> Html:
    """Return parts one under another, leaving out the empty ones."""
    style = "display:flex;flex-direction:column;align-items:flex-start;gap:8px;margin:4px 0"
    return tag(
        "div", style, *(tag("div", "max-width:100%;overflow:auto", part) for part in parts if part)
    )


def side_by_side(*parts: str) -> Html:
    """Return parts in a row that wraps."""
    return tag("div", "display:flex;flex-wrap:wrap;gap:8px 28px", *parts)


def strong(text: str) -> Html:
    """Return text in bold."""
    return tag("b", "", text)


def quiet(text: str) -> Html:
    """Return text as small print."""
    return tag("span", "opacity:.7;font-size:90%", text)


def tiles(clue: Clue, pixels: int = 22) -> Html:
    """Return a clue as a row of tiles, which a screen reader spells out."""
    pairs = list(zip(capitals(clue.guess), clue.pattern, strict=False))
    style = (
        f"display:inline-block;width:{pixels}px;height:{pixels}px;"
        f"font:bold {pixels * 0.55:.0f}px/{pixels}px "
        "sans-serif;text-align:center;border-radius:3px;background:{};color:{}"
    )
    return tag(
        "div",
        f"display:flex;gap:{pixels // 10}px",
        *(tag("span", style.format(*TILES[colour]), letter) for letter, colour in pairs),
        role="img",
        aria_label=", ".join(f"{letter} {_COLOUR_NAMES[colour]}" for letter, colour in pairs),
    )


def board(clues: Sequence[Clue], pixels: int = 34) -> str:
    """Return a row of tiles for each clue, or nothing where there are none."""
    rows = [tiles(clue, pixels) for clue in clues]
    return tag("div", "display:grid;gap:3px", *rows) if rows else ""


def bar(share: float, pixels: int = 120) -> Html:
    """Return a bar that fills a share of a width."""
    return tag("div", f"width:{max(share * pixels, 1):.0f}px;height:10px;background:{MAIN}")


def table(columns: Sequence[str], rows: Iterable[Iterable[str]]) -> Html:
    """Return a table. A heading that begins with `>` marks a column of numbers."""
    styles = [f"{_CELL};text-align:{'right' if c.startswith('>') else 'left'}" for c in columns]

    def row(name: str, cells: Iterable[str], more: str = "") -> Html:
        pairs = zip(styles, cells, strict=True)
        return tag("tr", "background:none", *(tag(name, s + more, cell) for s, cell in pairs))

    headings = (column.removeprefix(">") for column in columns)
    return tag(
        "table",
        "border-collapse:collapse;margin:0;color:inherit;font-size:inherit;"
        "font-variant-numeric:tabular-nums",
        row("th", headings, ";font-weight:normal;opacity:.7;border-bottom:1px solid #8886"),
        *(row("td", cells) for cells in rows),
    )
