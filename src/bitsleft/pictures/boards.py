"""Which grid is the board, and which of its rows have been played."""

from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.errors import FileError
from bitsleft.pictures.boxes import boxes_in
from bitsleft.pictures.colours import is_among, is_vivid, palette_of
from bitsleft.pictures.edges import USUAL_ROWS, grow, hides, lacks_side, lacks_top
from bitsleft.pictures.grids import grids
from bitsleft.pictures.keyboards import without_keys
from bitsleft.pictures.letters import SHAPES
from bitsleft.pictures.pixels import Pixels
from bitsleft.pictures.survey import GLOSS, Square, Survey
from bitsleft.words.letters import LONGEST, SHORTEST

_MOST_ROWS = 16
_LOGO = "wordle"


@dataclass(frozen=True)
class Board:
    """The rows that have been played, from the top. `source` is what messages call the picture."""

    source: str
    rows: list[list[Square]]
    length: int
    lettered: bool = False
    colourless: bool = False
    may_end_typed: bool = False
    """Whether the last row looks the same played as typed."""
    is_turning: bool = False
    covered_above: bool = False
    covered_below: bool = False
    covered_beside: bool = False


def board_in(name: str, pixels: Pixels) -> Board:
    """Return the one board of a picture, or raise `FileError`."""
    boards: list[Board] = []
    least_area = 0.0
    for grid in grids(without_keys(pixels, boxes_in(pixels))):
        columns, rows = grid.extent()
        if grid.area < least_area or len(columns) > LONGEST or len(rows) > _MOST_ROWS:
            continue
        if board := _board_of(name, Survey(pixels, grid)):
            boards.append(board)
            # What is far smaller than a board is an example, or a logo.
            least_area = max(least_area, 0.4 * grid.area)
    if not boards:
        raise FileError(
            f"{name} shows no board that can be read. Take a screenshot of the whole board, with "
            "nothing over it, or type its rows."
        )
    played = [board for board in boards if board.rows]
    played = [board for board in played if board.lettered] or played
    if len(played) > 1:
        raise FileError(f"{name} shows {len(played)} boards. Crop it to one, or type its rows.")
    return (played or boards)[0]


def _board_of(name: str, survey: Survey) -> Board | None:
    if survey.other_marks > max(0.6 * survey.letters, 0.2 * len(survey.found)):
        return None
    grow(survey)
    if not SHORTEST <= len(survey.columns) <= LONGEST:
        return None
    # The shine on squares may pass for a letter, but is faint, and the same on each.
    is_bold = any(survey.tile(cell).contrast > GLOSS for cell in survey.found)
    is_lettered = survey.letters > 1 and (is_bold or not survey.has_one_shape())
    board = _of_words(name, survey) if is_lettered else _of_squares(name, survey)
    # A board is not empty just because its first row is hidden.
    return board if board and (board.rows or not lacks_top(survey)) else None


def _of_squares(name: str, survey: Survey) -> Board | None:
    """Return an empty board, or the squares of a shared game. Icons have smaller grids."""
    lines, length = [*map(survey.line, survey.rows)], len(survey.columns)
    if length < 4 or len(survey.found) < 0.6 * len(lines) * length:
        return None
    squares = ([*map(survey.square, line)] for line in lines)
    rows = [[replace(one, clear=one.tile.contrast < GLOSS) for one in row] for row in squares]
    fills = _fills(rows)
    if len(fills) > 1 and any(map(is_vivid, fills)):
        # Where grey squares melt into the page, a whole row or column of them may be lost.
        unseen = (survey.tile(c).fill for line in lines for c in line if c not in survey.found)
        is_share = len(fills) <= 4 and not is_among(survey.page, unseen)
        return Board(name, rows, length) if is_share else None
    is_whole = all(any(map(survey.is_empty, line)) for line in lines[:2])
    return Board(name, [], length) if len(rows) >= 4 and is_whole else None


def _of_words(name: str, survey: Survey) -> Board | None:
    cells = [cell for row in survey.rows for cell in survey.line(row)]
    empty = palette_of(survey.tile(cell).fill for cell in cells if survey.is_empty(cell))
    unplayed = empty or [survey.page]
    span = _whole_rows(survey, unplayed)
    rows = [[*map(survey.square, survey.line(row))] for row in span]
    if len(survey.rows) == 1 and (not rows or _spelt(rows[0]) in _LOGO):
        return None
    if _is_colourless(rows, unplayed):
        tinted = [[*map(survey.tinted, survey.line(row))] for row in span]
        # Some clones colour just the letter or the outline. A mere style tints a whole row alike.
        if any(len(_fills([row])) > 1 for row in tinted):
            rows, unplayed = tinted, [tint for tint in _fills(tinted) if not is_vivid(tint)]
    is_followed = any(map(survey.has_letter, survey.line(span.stop))) and span.stop in survey.rows
    is_played = is_followed or _is_played(rows, unplayed)
    if is_played is False:
        rows.pop()
    if 3 * sum(square.clear for row in rows for square in row) < sum(map(len, rows)):
        return None
    return Board(
        source=name,
        rows=rows,
        length=len(survey.columns),
        lettered=True,
        colourless=_is_colourless(rows, unplayed),
        is_turning=_is_turning(rows, unplayed),
        may_end_typed=is_played is None,
        covered_above=lacks_top(survey),
        covered_beside=lacks_side(survey),
        covered_below=len(rows) < USUAL_ROWS and hides(survey, span.start + len(rows)),
    )


def _whole_rows(survey: Survey, unplayed: list[Floats]) -> range:
    """Return the rows that have all their letters, be those hidden or not."""

    def is_bare(row: int) -> bool:
        line = survey.line(row)
        return all(map(survey.is_blank, line)) and 2 * sum(map(survey.is_empty, line)) > len(line)

    used = [*takewhile(lambda row: not is_bare(row), dropwhile(is_bare, survey.rows))]
    lettered = [cell for row in used for cell in survey.line(row) if survey.has_letter(cell)]
    if not lettered:
        return range(0)
    last = lettered[-1][1]
    is_plain = len(palette_of(survey.tile(c).fill for c in lettered if c[1] == last)) == 1
    if is_plain and survey.is_empty(survey.line(last)[-1]):
        return range(used[0], last)
    fills = palette_of(survey.tile(cell).fill for cell in lettered)
    played = [fill for fill in fills if not is_among(fill, [*unplayed, survey.page])]

    def is_filled(row: int) -> bool:
        line = survey.line(row)
        return 2 * sum(is_among(survey.tile(cell).fill, played) for cell in line) > len(line)

    return range(used[0], last + 1 + len([*takewhile(is_filled, range(last + 1, used[-1] + 1))]))


def _is_played(rows: list[list[Square]], unplayed: list[Floats]) -> bool | None:
    """Return whether the last row of letters was played or only typed, or None if either may be."""
    last, earlier = _fills(rows[-1:]), _fills(rows[:-1])
    if len(last) != 1:
        return True
    if is_among(last[0], unplayed):
        # Some games leave their grey tiles unfilled.
        return None if is_among(last[0], earlier) else False
    has_other_grey = not all(map(is_vivid, earlier))
    return is_vivid(last[0]) or is_among(last[0], earlier) or not has_other_grey


def _is_turning(rows: list[list[Square]], unplayed: list[Floats]) -> bool:
    """Return whether the last row has got its colours only in part, as they come from the left."""
    bare = [is_among(square.colour, unplayed) for row in rows for square in row if square.clear]
    return any(bare) and bare == sorted(bare) and sum(bare) < len(rows[-1])


def _is_colourless(rows: list[list[Square]], unplayed: list[Floats]) -> bool:
    """Return whether the fills say nothing. Three grey rows are rare, and so are several greys."""
    fills = _fills(rows)
    shades = [square.colour.mean() for row in rows for square in row if square.clear] or [0]
    are_grey = not any(map(is_vivid, fills)) and (len(rows) >= 3 or np.ptp(shades) > 10)
    return are_grey or all(is_among(fill, unplayed) for fill in fills)


def _fills(rows: list[list[Square]]) -> list[Floats]:
    return palette_of(square.colour for row in rows for square in row if square.clear)


def _spelt(row: list[Square]) -> str:
    return "".join(SHAPES[one.shapes.argmax()] for one in row if one.shapes is not None).lower()
