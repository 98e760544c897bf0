"""Games in JSON, such as the state that the game itself saves, as the rows of a table."""

import datetime
from collections.abc import Iterator
from typing import Any

from bitsleft.files.json_values import json_value
from bitsleft.files.tables import Row
from bitsleft.files.text_files import TextFile
from bitsleft.history.dates import as_date, with_plain_dates
from bitsleft.player.log.columns import MOST_COLUMNS

_DAYS = frozenset({"date", "puzzle"})


def record_rows(file: TextFile, value: Any) -> list[Row]:
    """Return a header, and a row for each game wherever it is nested. Rows have no lines."""
    try:
        records = list(_records(file, value, {}))
    except RecursionError as error:
        raise file.error(None, "its JSON is nested too deep.") from error
    keys = list(dict.fromkeys(key for record in records for key in record))[: MOST_COLUMNS + 1]
    if not records:
        raise file.error(None, "its JSON has no game with a day. Totals alone make no log.")
    cells = [keys, *([record.get(key, "") for key in keys] for record in records)]
    return [Row(0, [cell.lower() for cell in row]) for row in cells]


def _records(file: TextFile, value: Any, around: dict[str, str]) -> Iterator[dict[str, str]]:
    """Yield each game's members, with those of the objects `around` it, which may have its day."""
    # A browser's storage keeps JSON as text.
    if isinstance(value, str) and value.startswith("{") and "boardState" in value:
        value = json_value(TextFile(file.name, value))
    if isinstance(value, list):
        yield from (record for item in value for record in _records(file, item, around))
    elif isinstance(value, dict) and value and all(as_date(with_plain_dates(k)) for k in value):
        for day, item in value.items():
            said = item if isinstance(item, dict) else {"guesses": item}
            yield from _records(file, {"date": day, **said}, around)
    elif isinstance(value, dict):
        settings = value.get("settings")
        around = around | _cells(settings if isinstance(settings, dict) else {}) | _cells(value)
        inner = [] if "boardState" in value else [*_records(file, [*value.values()], around)]
        is_game = "boardState" in value or _DAYS.intersection(map(str.lower, value))
        yield from inner or [around] * bool(is_game)


def _cells(members: dict[str, Any]) -> dict[str, str]:
    cells = {}
    for key, item in members.items():
        if key == "lastPlayedTs" and isinstance(item, int) and 0 < item < 10**13:
            # The oldest saves have no day but this. The game turns at the player's own midnight.
            key, item = "date", datetime.date.fromtimestamp(item / 1000)
        elif isinstance(item, bool):
            item = "yes" if item else "no"
        elif isinstance(item, list) and all(isinstance(word, str) for word in item):
            item = " ".join(item)
        if item is not None and not isinstance(item, dict | list):
            cells[key] = with_plain_dates(str(item)).strip()
    return cells
