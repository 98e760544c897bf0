"""The rows of a screenshot."""

from bitsleft.pictures.reading import Reading
from bitsleft.render.blocks import Cell, Line, Page, Table, Tiles


def describe(reading: Reading) -> Page:
    """Return each row as tiles and as it is typed, and then any doubts."""
    if not reading.patterns:
        return [Line("The board has no coloured row yet.")]
    rows: list[list[Cell]] = [
        [str(number), Tiles(row), row.typed] for number, row in enumerate(reading.turns, 1)
    ]
    doubts = [Line(f"{doubt} Check it against your game.", "alarm") for doubt in reading.doubts]
    return [Table([">row", "tiles", "typed"], rows), *([Line(), *doubts] if doubts else [])]
