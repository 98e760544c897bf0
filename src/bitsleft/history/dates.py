"""Dates as people and spreadsheets write them. A whole column settles which number is the day."""

import datetime
import re
from collections.abc import Sequence

from dateutil import parser

from bitsleft.files.text_files import TextFile
from bitsleft.history.puzzles import FIRST_DAY

# These only find a date among a line's other cells.
MONTH = rf"(?:{'|'.join(name for names in parser.parserinfo.MONTHS for name in names)})\.?"
_DAY, _GAP = r"\d\d?(?:st|nd|rd|th|\.)?", r"(?:[-/]|,? +(?:of )?)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? +)?"
_TIME = r"(?:(?:T|,? +(?:at )?)\d\d?:\d[\d:.]+(?: ?(?:[ap]m|Z|UTC|GMT)\b| ?[-+]\d[\d:]+)*)?"
# No date takes a number from another, as it could beside the answer MARCH.
_SPELLINGS = [
    rf"(?ai)(?<![\w/])(?<!\d-){_WEEKDAY}({date}){_TIME}(?![\w/]|-\d)"
    for date in (
        r"\d{1,4}(?P<mark>[-/.–‑]|\. )\d\d?(?P=mark)\d{1,4}",
        # Before day-first, which would take the number in `0 June 19 2021` for the day.
        rf"{MONTH}{_GAP}{_DAY}(?:[-/]|, *| +)\d{{4}}",
        rf"{_DAY}{_GAP}{MONTH}{_GAP}(?:\d\d){{1,2}}",
        rf"\d{{4}}[-/ ]{MONTH}[-/ ]{_DAY}|{MONTH}{_GAP}{_DAY}(?:[-/]|,? +)\d\d",
    )
]
_PLAIN = re.compile(r"\d{1,4}-\d\d?-\d{1,4}")
_PLAIN_LINE = re.compile(r"(\d{4}-\d\d-\d\d[,;\t ])?[a-zA-Z,]*")
_SPREADSHEET_DAYS = re.compile(r"[45]\d{4}([.,]0*)?")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)")
_UNIX_TIME = re.compile(r"(1[6-9]\d{8})(000)?([.,]\d*)?")
_LATE_IN_UTC = re.compile(r"[T ](1[3-9]|2\d):[03]0:00(\.0+)?(Z| ?UTC|\+00)")
# Where the year, the month and the day stand.
_ORDERS = ((2, 1, 0), (2, 0, 1), (0, 1, 2))


def with_plain_dates(text: str) -> str:
    """Return text with each date as three numbers and two hyphens, which no delimiter splits."""
    lines = re.sub("[\xa0\u202f\u2009]", " ", text).split("\n")
    for number, line in enumerate(lines):
        # The usual line needs none of the spellings, which are slow even to compile.
        if not _PLAIN_LINE.fullmatch(line):
            for spelling in _SPELLINGS:
                lines[number] = re.sub(spelling, _plain, lines[number])
    return "\n".join(lines)


def as_date(cell: str) -> str | None:
    """Return the plain date in a cell, which may be a program's count of days or seconds."""
    if _PLAIN.fullmatch(cell):
        return cell
    if _SPREADSHEET_DAYS.fullmatch(cell):
        return str(_SPREADSHEET_EPOCH + datetime.timedelta(days=int(cell[:5])))
    if match := _COMPACT.fullmatch(cell):
        return "-".join(match.groups())
    if match := _UNIX_TIME.fullmatch(cell):
        return str(datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC).date())
    return None


def check_not_a_day_early(file: TextFile, line: int | None, cells: Sequence[str]) -> None:
    """Refuse a file whose dates are all times in UTC at which it is midnight in the east."""
    seconds = (int(match[1]) % 86400 for match in map(_UNIX_TIME.fullmatch, cells) if match)
    late = sum(second >= 13 * 3600 and second % 1800 == 0 for second in seconds)
    if late + len(_LATE_IN_UTC.findall(file.text)) >= len(cells):
        cause = "its times are late in UTC, and may be midnight of the next day elsewhere."
        raise file.error(line, f"{cause} Write the dates as YYYY-MM-DD.")


def read_dates(file: TextFile, dates: Sequence[tuple[int, str]]) -> list[datetime.date]:
    """Return the puzzle days that plain dates stand for. Each comes with its line."""
    open_orders = _ORDERS[:1] if all(text.find("-") == 4 for _, text in dates) else _ORDERS
    readings = [[_day(text, order) for _, text in dates] for order in open_orders]
    best, *others = sorted(readings, key=lambda days: days.count(None))
    for number, (line, text) in enumerate(dates):
        if best[number] is None and any(other[number] for other in others):
            cause = f"{text} has its day and month in another order than the other dates."
            raise file.error(line, cause)
        if best[number] is None:
            raise file.error(line, f"{text} is no puzzle's date. The first was {FIRST_DAY}.")
    for other in others:
        for (line, text), one, two in zip(dates, best, other, strict=True):
            if one != two and None not in other:
                cause = f"{text} may be {one} or {two}, and no other date settles which."
                raise file.error(line, f"{cause} Write the dates as YYYY-MM-DD.")
    return [day for day in best if day]


def _plain(match: re.Match[str]) -> str:
    if mark := match.groupdict().get("mark"):
        return match[1].replace(mark, "-")
    try:
        return str(parser.parse(re.sub("[.,]", " ", match[1])).date())
    except parser.ParserError:
        return match[0]


def _day(text: str, order: tuple[int, int, int]) -> datetime.date | None:
    parts = text.split("-")
    year, month, day = (parts[place] for place in ((0, 1, 2) if len(parts[0]) == 4 else order))
    try:
        found = datetime.date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    except ValueError:
        return None
    return found if found >= FIRST_DAY else None
