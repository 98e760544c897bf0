"""The real game's calendar: one numbered puzzle a day."""

import datetime

from bitsleft.errors import InputError

FIRST_DAY = datetime.date(2021, 6, 19)
"""The day of puzzle 0."""


def puzzle_number(day: datetime.date) -> int:
    """Return the number of a day's puzzle."""
    if day < FIRST_DAY:
        raise InputError(f"There was no puzzle on {day}: the first was on {FIRST_DAY}.")
    return (day - FIRST_DAY).days


def puzzle_date(number: int) -> datetime.date:
    """Return the day of a puzzle."""
    if not 0 <= number <= puzzle_number(datetime.date.max):
        raise InputError(f"There is no puzzle {number}. They count from 0, on {FIRST_DAY}.")
    return FIRST_DAY + datetime.timedelta(days=number)


def today() -> datetime.date:
    """Return the day of the current puzzle, which changes at the player's own midnight."""
    return datetime.date.today()
