"""CSV in which a word stays text: a spreadsheet would run `-1+5=4` as a formula."""

import csv
import io
from collections.abc import Iterable

_MARK = "'"
_RISKY_STARTS = ("=", "+", "-", "@", _MARK)


def csv_text(rows: Iterable[Iterable[str | float | None]]) -> str:
    """Return rows as CSV, with an apostrophe before any text that could pass for a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_marked, row) for row in rows)
    return text.getvalue()


def unmarked(cell: str) -> str:
    """Return a cell without the apostrophe that `csv_text` gave it."""
    return cell[1:] if cell.startswith(_MARK) and cell[1:].startswith(_RISKY_STARTS) else cell


def _marked(cell: str | float | None) -> str | float | None:
    return _MARK + cell if isinstance(cell, str) and cell.startswith(_RISKY_STARTS) else cell
