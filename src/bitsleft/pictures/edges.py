"""Where a board ends, and whether more of it may be hidden there."""

import numpy as np

from bitsleft.core.arrays import Floats
from bitsleft.pictures.colours import is_among, palette_of
from bitsleft.pictures.grids import Cell
from bitsleft.pictures.survey import ACROSS, DOWN, GLOSS, Survey
from bitsleft.words.letters import LONGEST

USUAL_ROWS, _USUAL_COLUMNS = 6, 5


def grow(survey: Survey) -> None:
    """Take in the lines beside the grid whose tiles are cut off, covered or not filled."""
    lettered = [row for row in survey.rows if any(map(survey.has_letter, survey.line(row)))]
    for _ in range(LONGEST):
        left, right = survey.columns.start - 1, survey.columns.stop
        if _belongs(survey, [(left, row) for row in lettered], DOWN):
            survey.columns = range(left, right)
        elif _belongs(survey, [(right, row) for row in lettered], DOWN):
            survey.columns = range(left + 1, right + 1)
    played = _played(survey)

    def is_played(cell: Cell) -> bool:
        return _is_tile(survey, cell, ACROSS) and is_among(survey.tile(cell).fill, played)

    for _ in range(USUAL_ROWS - len(survey.rows)):
        top, bottom = survey.rows.start - 1, survey.rows.stop
        # One tile is enough at the top, where a lost row would go unnoticed.
        if _belongs(survey, survey.line(top), ACROSS) or any(map(is_played, survey.line(top))):
            survey.rows = range(top, bottom)
        elif _belongs(survey, survey.line(bottom), ACROSS):
            survey.rows = range(top + 1, bottom + 1)


def lacks_top(survey: Survey) -> bool:
    """Return whether the board is short of rows, with something in their place."""
    seen = [row for row in survey.rows if _tiles_in(survey, row)]
    above = survey.line(seen[0] - 1)
    if len(seen) == 1:
        # One row does not tell how far apart rows are, so the others may have been missed.
        lines = above, survey.line(seen[0] - 2)
        return any(not any(map(survey.is_blank, line)) for line in lines)
    has_remnant = any(
        survey.tile(cell).share_of(fill) > 0.04 and not survey.is_blank(cell)
        for fill in _played(survey)
        for cell in above
    )
    last, below = (survey.line(seen[-1] + n)[-1] for n in (0, 1))
    # A game may show no empty rows, and its picture may then be cropped to any number.
    is_cropped = (
        survey.tile(above[0]).in_view < 0.5
        and survey.tile(below).in_view > 0.95
        and (survey.is_empty(last) or len(seen) == USUAL_ROWS - 1)
    )
    is_short = USUAL_ROWS - 3 <= len(seen) < USUAL_ROWS
    return is_short and (has_remnant or is_cropped or _is_covered(survey, seen[0] - 1, seen[0]))


def lacks_side(survey: Survey) -> bool:
    """Return whether the board is short of columns, and is neither free nor cropped close."""
    beside = (survey.columns.start - 1, survey.columns.stop)
    cells = [(column, row) for column in beside for row in survey.rows]
    in_view = [cell for cell in cells if survey.tile(cell).in_view > 0]
    free = sum(survey.tile(c).contrast < GLOSS and not survey.stands_out(c) for c in in_view)
    return len(survey.columns) < _USUAL_COLUMNS and bool(in_view) and free < 0.7 * len(cells)


def hides(survey: Survey, row: int) -> bool:
    """Return whether the row after those that were played cannot be seen, if there is one."""
    is_missing = 2 * _tiles_in(survey, row) < len(survey.columns)
    is_marked = not all(map(survey.is_blank, survey.line(row)))
    goes_on = any(other > row for _, other in survey.found)
    return (is_missing and is_marked and goes_on) or _is_covered(survey, row, row - 1)


def _played(survey: Survey) -> list[Floats]:
    """Return the colours of the tiles that have letters, less that of the page."""
    cells = (cell for cell in survey.found if survey.has_letter(cell) and survey.stands_out(cell))
    return palette_of(survey.tile(cell).fill for cell in cells)


def _belongs(survey: Survey, line: list[Cell], towards_next: tuple[float, float]) -> bool:
    """A pattern on the page may look like letters too, but is fainter."""
    tiles = sum(
        (survey.has_letter(cell) and survey.tile(cell).contrast > 0.6 * survey.least_contrast)
        or _is_tile(survey, cell, towards_next)
        for cell in line
    )
    return tiles > 0.55 * len(line)


def _is_tile(survey: Survey, cell: Cell, towards_next: tuple[float, float]) -> bool:
    return survey.stands_out(cell) and survey.has_gap(cell, towards_next)


def _tiles_in(survey: Survey, row: int) -> int:
    return sum(cell in survey.found or survey.has_letter(cell) for cell in survey.line(row))


def _is_covered(survey: Survey, row: int, next_to: int) -> bool:
    """Return whether something such as a dialog lies where a row would be."""
    margin = survey.colour_at((survey.columns.start - 1, next_to), (0, 0))

    def is_strange(cell: Cell) -> bool:
        fill, gap = survey.tile(cell).fill, survey.colour_at(cell, ACROSS)
        # A notification may be barely darker than the page, and has no gaps, as buttons have.
        apart = min(np.abs(fill - other).max() for other in (survey.page, margin))
        return bool(apart > 6 and np.abs(gap - survey.page).max() > 6)

    line = (c for c in survey.line(row) if c not in survey.found and survey.tile(c).in_view > 0.5)
    return 2 * sum(map(is_strange, line)) > len(survey.columns)
